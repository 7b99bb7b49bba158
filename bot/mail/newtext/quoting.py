"""Sort lines into new, quoted and doubtful."""

import re
from enum import IntEnum

from bot.mail.newtext.openings import Opening, Thread, Weight, find_openings


class Kind(IntEnum):
    NEW = 0
    DOUBTFUL = 1
    QUOTED = 2


_MARK = re.compile(
    r"""\s*+(?:>(?![._]<|:-?[()]|>>\s[^>].{0,200}\d:\d\d.{0,20}>>>\s*$)  # but not a face, or GroupWise's attribution
    |\|(?!.*\S.*\|\s*$)  # but not a table's row
    |[A-Z]{1,4}>)
    |\s{2,}+[\w.-]{1,20}>(?:\s|$)  # Supercite""",
    re.VERBOSE,
)
_OTHER_MARK = re.compile(r"\s*+([\w.-]{1,20}>|[:}#%»│](?=\s)|\|)")  # believed only under an attribution
_BRACKETS = {"<<": ">>", "[quote": "[/quote]"}  # AOL; forums with a mail gateway
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]*]*\s*$")
_INDENTS = ("  ", "\t")


def sort_lines(lines: list[str], thread: Thread, wrapped: bool) -> list[Kind]:
    """The kind of each line. Where a program's words follow the sender's on one line, they are cut from `lines`."""
    marked = [bool(_MARK.match(line[:400])) for line in lines]
    if not thread.reply:
        return _sort_post(lines, marked, thread, wrapped)
    openings = _openings(lines, marked, thread)
    for opening in openings:
        if opening.attribution:
            _mark_by_example(lines, marked, _next_text(lines, opening.end))
    kinds = [Kind.QUOTED if mark else Kind.NEW for mark in marked]
    if wrapped:
        _doubt_tails(lines, marked, kinds)
    _apply(openings, lines, marked, kinds)
    return kinds


def _sort_post(lines: list[str], marked: list[bool], thread: Thread, wrapped: bool) -> list[Kind]:
    """A mail that is no reply quotes nothing, unless its text shows that the header has lost the signs of one."""
    kinds = [Kind.NEW] * len(lines)
    for opening in _openings(lines, marked, thread):
        following = _next_text(lines, opening.end)
        leads_marks = opening.attribution and following < len(lines) and marked[following]
        banner = not opening.attribution and opening.end == opening.start + 1
        if leads_marks or opening.weight is Weight.CERTAIN or (banner and opening.weight is Weight.PLAIN):
            rest = lines[opening.start :]
            floor = Kind.QUOTED if leads_marks or opening.weight is Weight.CERTAIN else Kind.DOUBTFUL
            kinds[opening.start :] = [
                min(kind, floor) for kind in sort_lines(rest, thread._replace(reply=True), wrapped)
            ]
            lines[opening.start :] = rest
            break
    return kinds


def _openings(lines: list[str], marked: list[bool], thread: Thread) -> list[Opening]:
    return list(find_openings(["" if mark else line for line, mark in zip(lines, marked, strict=True)], thread))


def _next_text(lines: list[str], index: int) -> int:
    while index < len(lines) and not lines[index].strip():
        index += 1
    return index


def _mark_by_example(lines: list[str], marked: list[bool], first: int) -> None:
    """Mark a quote whose first line shows how it is set off: by a sign of its own on each line, or by brackets."""
    if first == len(lines) or marked[first]:
        return
    if sign := _OTHER_MARK.match(lines[first]):
        for index in range(first, len(lines)):
            marked[index] |= lines[index].lstrip().startswith(sign[1])


def _apply(openings: list[Opening], lines: list[str], marked: list[bool], kinds: list[Kind]) -> None:
    """Drop each opening, and with it all that follows unless the quote that it opens is marked line by line."""
    doubting = False
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        first, stop = _next_text(lines, opening.end), following.start if following else len(lines)
        rest = _kind_after(opening, following, lines, marked, first, stop)
        doubting |= rest is Kind.DOUBTFUL
        if opening.weight > Weight.POSSIBLE or (first < len(lines) and marked[first]):
            own = kinds[opening.start]
            kinds[opening.start : opening.end] = [Kind.QUOTED] * (opening.end - opening.start)
            if opening.before:
                lines[opening.start], kinds[opening.start] = opening.before, own
        if rest is Kind.QUOTED:
            kinds[opening.end :] = [Kind.QUOTED] * (len(lines) - opening.end)
            return
        if doubting:
            end = min(stop + 1, len(lines))
            kinds[opening.end : end] = [max(kind, Kind.DOUBTFUL) for kind in kinds[opening.end : end]]


def _kind_after(
    opening: Opening, following: Opening | None, lines: list[str], marked: list[bool], first: int, stop: int
) -> Kind:
    """What the unmarked lines after an opening are. Its text runs from `first` to `stop`."""
    if first == len(lines):
        return Kind.NEW
    if marked[first]:
        # Under header fields, the marks may be the quoted mail's own.
        return Kind.NEW if opening.attribution or all(marked[first:stop]) else Kind.DOUBTFUL
    if following and first == stop and not opening.attribution and opening.end == opening.start + 1:
        if following.attribution:  # Proton puts a banner above its attribution
            after = _next_text(lines, following.end)
            return Kind.NEW if after < len(lines) and marked[after] else Kind.QUOTED
        return Kind.QUOTED
    if opening.weight is Weight.POSSIBLE:
        return Kind.DOUBTFUL
    if opening.attribution and any(marked[first:stop]):
        return Kind.DOUBTFUL  # perhaps typed between the attribution and its quote
    return Kind.QUOTED


def _doubt_tails(lines: list[str], marked: list[bool], kinds: list[Kind]) -> None:
    """Re-wrapping leaves the tail of a quoted line without its mark, where an answer could also stand."""
    starts = [i for i in range(1, len(lines)) if marked[i - 1] and not marked[i] and lines[i].strip()]
    if not starts:
        return
    width = min(70, max(len(line) for line, mark in zip(lines, marked, strict=True) if mark))

    def overflows(index: int, least: int) -> bool:
        above = len(lines[index - 1].rstrip())
        return bool(lines[index].strip()) and above <= 100 and above + 1 + len(lines[index].split()[0]) > least

    broken = {i for i in starts if overflows(i, max(width, 30)) and not _SENTENCE_END.search(lines[i - 1][-20:])}
    for start in starts:
        if overflows(start, max(width, 30 if broken else 60)):
            end = start + 1
            while end < len(lines) and not marked[end] and overflows(end, width):
                end += 1
            kinds[start:end] = [Kind.DOUBTFUL] * (end - start)
