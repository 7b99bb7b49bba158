"""The lines with which a mail program opens a quote: an attribution, a banner or a block of header fields.

They come in any language, so shape decides: a program gives an address, a date and a time of day, where a story's
letters and diaries seldom give two of them. Words only add weight.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from bot.mail.newtext import words
from bot.mail.subjects import bare_subject

_LONGEST = 400  # no opening line is longer, and so no pattern here can stall
_BLOCK_LINES = 24

_ADDRESS = re.compile(r"[\w\"]@[\w-]+\.\w|\w at [\w-]+\.[\w.]+>|mailto:")
_TIME = re.compile(r"(?<![\d:.])[0-2]?\d(?:[:：h][0-5]\d(?!\d)|\.[0-5]\d(?![\d/-]|\.\d{4})|[時时시] ?\d)")
_DATE = re.compile(r"(?<!\d)(?:199\d|20[0-4]\d|25[5-9]\d|\d\d?([./-])(?:\d\d?|[A-Za-z]{3})\1\d\d)(?!\d)")
_WROTE = re.compile(rf"(?<![a-z])(?:{words.WROTE})(?![a-z])", re.IGNORECASE)
_ENDING = re.compile(rf"(?:[:：]|(?:{words.WROTE})\.*|@\S+>|\d ?(?:[AP]M)? >>>)[\s*_-]*$", re.IGNORECASE)
_NAME_WROTE = re.compile(
    rf"\W*(?!(?:I|He|She|They|We|It|Someone|Then|And|The|A)\b)(?:[^\W\da-z]\S* ){{1,4}}(?:{words.WROTE}) ?:|Quoting .*:"
)
_RUN_ON = re.compile(r"(?:On|Le|Am|El|Op|Em|Den|Il giorno) (?:[^\W\d]+\.?,? ){0,2}\d")
_BANNER = re.compile(
    rf"[-_=*‐—─]{{2}} ?(?:{words.BANNER})\b[^-]{{0,120}}(?:[-_=*‐—─]{{2}}|$)|^\W*(?:{words.BANNER}) ?[:：]?$",
    re.IGNORECASE,
)
_FIELD = re.compile(r"[\s*]*+([^\W\d][\w\u0900-\u0e7f -]{0,24}?)[\s*]*+[:：](?!//)[\s*]*+(.*)")
_LOTUS_FIELD = re.compile(r"\s*(To|cc|Subject)(?::|\s|$)")
_CANDIDATE = re.compile(r"[:：@]|--|__|==|\*\*|[‐—─]{2}|^\W*[oOfF]\w+ [mM]|(?:wrote|writes)\W*$")


class Thread(NamedTuple):
    """What the header says of the mail that may be quoted."""

    reply: bool
    subject: str
    addresses: tuple[str, ...]  # the bot's and its lists'


class Weight(IntEnum):
    POSSIBLE = 1  # a story might say the same
    PLAIN = 2  # the shape that programs write
    CERTAIN = 3  # and it names this game's list or bot, or this mail's subject


class Opening(NamedTuple):
    start: int
    end: int
    weight: Weight
    attribution: bool = False  # says who wrote, as programs do that go on to mark each quoted line
    before: str = ""  # the sender's words, where a program has run its own on after them


def find_openings(lines: list[str], thread: Thread) -> Iterator[Opening]:
    """The openings among lines from which quoted ones have been blanked, in order."""
    floor = 0
    for index, line in enumerate(lines):
        if index >= floor and line and _CANDIDATE.search(line[:_LONGEST]):
            opening = (
                _header_block(lines, index, thread)
                or _banner(line, index)
                or _attribution(lines, index, floor, thread)
                or _lotus_block(lines, index, floor)
            )
            if opening:
                floor = opening.end
                yield opening


def _weigh(text: str, thread: Thread) -> Weight:
    lowered = text.lower()
    return Weight.CERTAIN if any(address in lowered for address in thread.addresses) else Weight.PLAIN


def _banner(line: str, index: int) -> Opening | None:
    """`-----Original Message-----`. Samsung's runs on from the new text, and into the fields."""
    if not (found := _BANNER.search(line[: 2 * _LONGEST].strip())):
        return None
    before = line.strip()[: found.start()].rstrip("-_=*‐—─ <")
    ruled = not found[0][0].isalnum() or found[0].lower().startswith("begin")
    return Opening(index, index + 1, Weight.PLAIN if ruled else Weight.POSSIBLE, before=before)


def _attribution(lines: list[str], index: int, floor: int, thread: Thread) -> Opening | None:
    """`On Thursday, Zoë wrote:`, ending at this line and wrapped over as many as four."""
    text, start = lines[index].strip(), index
    if not _ENDING.search(text[-60:]):
        return None
    for above in range(index - 1, max(floor, index - 3) - 1, -1):
        line = lines[above].strip()
        if not line or len(line) > 100 or line.endswith(":") or (_DATE.search(text) and _starts_whole(text)):
            break
        if _DATE.search(line) or _TIME.search(line) or _ADDRESS.search(line) or _RUN_ON.match(line):
            text, start = " ".join(each.strip() for each in lines[above : index + 1]), above
    before = ""
    if (run_on := _RUN_ON.search(text, max(0, len(text) - _LONGEST))) and _DATE.search(text, run_on.start()):
        before, text = text[: run_on.start()].rstrip("-> "), text[run_on.start() :]
    weight = _attribution_weight(text, thread) if len(text) < _LONGEST else None
    return Opening(start, index + 1, weight, True, before) if weight else None


def _starts_whole(text: str) -> bool:
    return len(text) > 40 or bool(_RUN_ON.match(text))


def _attribution_weight(text: str, thread: Thread) -> Weight | None:
    address, date, time, wrote = (bool(sign.search(text)) for sign in (_ADDRESS, _DATE, _TIME, _WROTE))
    if text.endswith(">") and not (date and len(text) < 120 and (time or text[0].isdigit())):
        return None
    if (address and (date or time or wrote)) or (date and time and (wrote or text.endswith(">>>"))):
        return _weigh(text, thread)
    if (wrote and (date or (time and text.startswith("On ")))) or _NAME_WROTE.fullmatch(text):
        return Weight.POSSIBLE
    return None


def _header_block(lines: list[str], index: int, thread: Thread) -> Opening | None:
    """`From: / Sent: / To: / Subject:`, in any order. A sheet or a scene's heading has no sender among its fields."""
    if not (first := _FIELD.match(lines[index][:_LONGEST])):
        return None
    if first[1].lower() not in words.FIELDS and not _ADDRESS.search(first[2]):
        return None
    fields, end = _fields(lines, index)
    text = " ".join(fields.values())
    address, date, time = (bool(sign.search(text)) for sign in (_ADDRESS, _DATE, _TIME))
    if words.FROM.isdisjoint(fields):
        mailed = len(fields) >= 3 and address and date and time
        return Opening(index, end, _weigh(text, thread)) if mailed else None
    subjects = [bare_subject(value) for name, value in fields.items() if name in words.SUBJECT]
    if thread.reply and thread.subject and thread.subject in subjects and (address or date or time):
        return Opening(index, end, Weight.CERTAIN)
    if len(fields) >= 2 and address + date + time >= 2:
        return Opening(index, end, _weigh(text, thread))
    if len(fields) >= 2 and (address or thread.subject in subjects):
        return Opening(index, end, Weight.POSSIBLE)
    return None


def _fields(lines: list[str], index: int) -> tuple[dict[str, str], int]:
    """The fields from here on, whose values may wrap and which may be double-spaced, and the line after the last."""
    fields: dict[str, str] = {}
    name, end = "", index
    for at, line in enumerate(lines[index : index + _BLOCK_LINES], index):
        field = _FIELD.match(line[:_LONGEST])
        if field and field[1].lower() in fields:
            break
        if field and (not fields or lines[at - 1].strip() or field[1].lower() in words.FIELDS):
            name, end = field[1].lower(), at + 1
            fields[name] = field[2].strip()
        elif at - end >= 3 or (line.strip() and not lines[at - 1].strip()):
            break
        elif line.strip() and name not in words.SUBJECT:
            fields[name] += f" {line[:_LONGEST].strip()}"
    return fields, end


def _lotus_block(lines: list[str], index: int, floor: int) -> Opening | None:
    """Lotus Notes gives the sender and the time with no names, and then `To`, `cc` and `Subject` with no colons."""
    line = lines[index]
    if len(line) > 120 or not (_TIME.search(line) and _DATE.search(line)):
        return None
    names = {field[1] for each in lines[index + 1 : index + _BLOCK_LINES] if (field := _LOTUS_FIELD.match(each))}
    return Opening(max(floor, index - 1), index + 1, Weight.PLAIN) if len(names) == 3 else None
