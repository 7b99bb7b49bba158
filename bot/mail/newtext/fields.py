"""The block of header fields that Outlook and its like put above an unmarked quote."""

import re

from bot.mail.newtext import words
from bot.mail.newtext.signs import ADDRESS, DATE, LONGEST, TIME, Opening, Shape, Thread, Weight, plain_or_certain
from bot.mail.subjects import bare_subject

_BLOCK_LINES = 24
_FIELD = re.compile(r"[\s*]*+([^\W\d][\w\u0900-\u0e7f -]{0,24}+)[\s*]*+[:：](?!//)[\s*]*+(.*)")
_RUN_ON_FIELD = re.compile(r"([^\W\d_]{1,12}+) ?[:：] ")
_LOTUS_FIELD = re.compile(r"^\s*+(To|cc|Subject)(?::|\s|$)", re.MULTILINE)


def header_block(lines: list[str], index: int, thread: Thread) -> Opening | None:
    """`From: / Sent: / To: / Subject:`, in any order."""
    first = _field(lines[index])
    if not first or (first[0] not in words.FIELDS and not ADDRESS.search(first[1])):
        return None
    fields, end = _fields(lines, index)
    weight = _weight(fields, thread) if len(fields) > 1 else None
    return Opening(Shape.FIELDS, index, end, weight) if weight else None


def one_line_block(line: str, index: int, thread: Thread) -> Opening | None:
    """The same fields, where a phone has made its plain text by dropping the line breaks of its HTML."""
    if line.count(": ") < 3:
        return None
    _, *pieces = _RUN_ON_FIELD.split(line[: 2 * LONGEST])
    fields = {name.lower(): value.strip() for name, value in zip(pieces[::2], pieces[1::2], strict=True)}
    if len(words.FIELDS.intersection(fields)) < 3 or not (weight := _weight(fields, thread)):
        return None
    start = next(field.start() for field in _RUN_ON_FIELD.finditer(line) if field[1].lower() in words.FIELDS)
    return Opening(Shape.FIELDS, index, index + 1, weight, line[:start].rstrip("_- "))


def lotus_block(lines: list[str], index: int, floor: int) -> Opening | None:
    """Lotus Notes gives the sender and the time with no names, and then `To`, `cc` and `Subject`, colons or not."""
    line = lines[index]
    if not (12 <= len(line) <= 120 and DATE.search(line) and TIME.search(line)):
        return None
    below = "\n".join(lines[index + 1 : index + _BLOCK_LINES])[: 5 * LONGEST]
    if "Subject" not in below or len(set(_LOTUS_FIELD.findall(below))) < 3:
        return None
    named_above = index > floor and not ADDRESS.search(line) and re.search("[@/]", lines[index - 1])
    return Opening(Shape.FIELDS, index - bool(named_above), index + 1, Weight.PLAIN)


def _field(line: str) -> tuple[str, str] | None:
    return (found[1].rstrip().lower(), found[2].strip()) if (found := _FIELD.match(line, 0, LONGEST)) else None


def _fields(lines: list[str], index: int) -> tuple[dict[str, str], int]:
    """The fields from here on, whose values may wrap and which may be double-spaced, and the line after the last."""
    fields: dict[str, str] = {}
    name, end = "", index
    for at in range(index, min(index + _BLOCK_LINES, len(lines))):
        line, field = lines[at], _field(lines[at])
        if field and field[0] in fields:
            break
        if field and (not fields or lines[at - 1].strip() or field[0] in words.FIELDS):
            name, end = field[0], at + 1
            fields[name] = field[1]
        elif at - end >= 3 or (line.strip() and not lines[at - 1].strip()):
            break
        elif line.strip() and name not in words.SUBJECT:
            fields[name] += f" {line[:LONGEST].strip()}"
    return fields, end


def _weight(fields: dict[str, str], thread: Thread) -> Weight | None:
    text = " ".join(fields.values())
    signs = sum(bool(sign.search(text)) for sign in (ADDRESS, DATE, TIME))
    if words.FROM.isdisjoint(fields):  # an unknown language, or else a sheet or the heading of a scene
        return plain_or_certain(text, thread) if len(fields) >= 3 and signs == 3 else None
    subjects = [bare_subject(value) for name, value in fields.items() if name in words.SUBJECT]
    same_subject = thread.reply and bool(thread.subject) and thread.subject in subjects
    if same_subject and signs:
        return Weight.CERTAIN
    if signs >= 2:
        return plain_or_certain(text, thread)
    return (
        Weight.POSSIBLE if same_subject or ADDRESS.search(text) or (signs and "sent" in fields and subjects) else None
    )
