"""The passages of a mail: its lines, less what is quoted and the list's footer, with the signature in doubt."""

import re
from itertools import groupby

from bot.mail.letter import Passage
from bot.mail.newtext.quoting import Kind, sort_lines
from bot.mail.newtext.signs import Thread

_FOOTER_LINES = 40
_RULE = re.compile(r"\s*(?:--|[-_=*~.,+#]{3,})\s*")
_FOOTER_WORDS = re.compile(
    r"unsubscribe|mailing list|/listinfo/|you receive(?:d this message| all messages)|groups\.io links", re.IGNORECASE
)
_POSTSCRIPT = re.compile(r"\W*(?:p\.? ?(?:p\.? ?)*s\b|ooc\b|edit\b|btw\b|oh\b|oops\b)|\s*(?:\[|\(\()", re.IGNORECASE)
_NAME = re.compile(r"[^\d]{0,40}[^\d.!?]")


def find_passages(lines: list[str], thread: Thread, via: str | None, wrapped: bool) -> tuple[Passage, ...]:
    kinds = sort_lines(lines, thread, wrapped)
    if via:
        del kinds[_footer_start(lines, kinds, via) :]
    _doubt_signatures(lines, kinds)
    runs = groupby(zip(kinds, lines, strict=False), key=lambda pair: pair[0])
    texts = ((kind, "\n".join(line.rstrip() for _, line in run)) for kind, run in runs if kind is not Kind.QUOTED)
    return tuple(Passage(text.strip("\n"), kind is Kind.DOUBTFUL) for kind, text in texts if text.strip("\n-_"))


def _footer_start(lines: list[str], kinds: list[Kind], via: str) -> int:
    """A footer is the last block, set off by a rule, that names the list. Some lists add two such blocks."""
    start = end = len(lines)
    for index in range(len(lines) - 1, max(-1, len(lines) - _FOOTER_LINES), -1):
        if kinds[index] is Kind.QUOTED and lines[index].strip():
            break
        if _RULE.fullmatch(lines[index]):
            block = "\n".join(lines[index + 1 : end]).strip().lower()
            opening = block.partition("\n\n")[0]
            if _FOOTER_WORDS.search(opening) or (start == len(lines) and _names_list(opening, via)):
                start = index
            elif block:
                break
            end = index
    return start


def _names_list(text: str, via: str) -> bool:
    name, _, domain = via.partition("@")
    return bool(re.search(rf"\b{re.escape(name)}(?:[-+]\w+)?@{re.escape(domain)}|{re.escape(domain)}/", text))


def _doubt_signatures(lines: list[str], kinds: list[Kind]) -> None:
    """A signature goes out with every mail, but people also type in it. It ends at a blank line or a postscript."""
    signed = begun = False
    for index, kind in enumerate(kinds if "-- " in lines or "--" in lines else ()):
        line = lines[index]
        if line in ("--", "-- ") and kind is Kind.NEW:
            # Without its space it may be a typed scene break, unless a name follows.
            signed, begun = line != "--" or bool(_NAME.fullmatch("".join(lines[index + 1 : index + 2]))), False
        elif signed and (kind is not Kind.NEW or _POSTSCRIPT.match(line[:80]) or (begun and not line.strip())):
            signed = False
        if signed:
            kinds[index] = Kind.DOUBTFUL
            begun = begun or line.strip() not in ("", "--")
