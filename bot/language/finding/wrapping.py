"""Joins again the lines that a mail program wrapped."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.language.finding.cues import has_notation
from bot.language.finding.marks import MAIN_CLAUSE
from bot.language.tokens import fold, vocabulary

_WIDTH = 64  # mail programs wrap at 65 to 80 columns
_BULLET = re.compile(r"(?:[-*•·‣◦–—]+|\(?(?:\d{1,2}|[a-hA-H])[.)]|#\d[.):]|\d{1,2} ?[:-](?= ))\s+(?=\S)|[•·‣◦]")
_ENDED = re.compile(r"[.!?:][\"')\]]* *$")
_UNFINISHED = re.compile(r"(?:[,+(\[=/&@]| [-—]|\b(?:diff?|vs)\.|\b(?:diff|difficulty|pool):) *$")
_OWN_LINE = re.compile(r"(?:[+!/]?roll )?(?:[a-z\d ]{2,16}\+|\w+ \d+ ?d|\d+ ?d).*\d(?:[^.?,]*|[^.?]{0,20})(?<![,+])$")
_SENTENCE = re.compile(
    r"(?:when|which|is|was|were|would) .*\?$|which (?!is|was|i\b|\w+ed\b)|last (?!week|time|night|turn|round|session)"
    r"|(?:in|on|that|then) (?!.*\b(?:was|were)\b)(?:\S+ ){2}\S"
)
_DANGLING = vocabulary(
    """a an the my his their your our to for of with without at against vs versus from by than like as and or but
    if unless when whether that because i i'd i'll i'm i've we you he she they is was were be been would should could
    might will not don't didn't never rolled rolls diff dif difficulty tn dc target spending using need no say said"""
)
_CARRYING_ON = vocabulary(
    """to for and or but if unless when because since so as with without at against vs is was were would seems instead
    last yesterday earlier dice die d of on in which that then + = - —"""
)


class Line(NamedTuple):
    text: str
    gap: bool  # a blank line comes before it


def unwrap(text: str) -> Iterator[Line]:
    pieces: list[str] = []
    gap, before = True, ""
    for raw in [*text.split("\n"), ""]:
        typed = " ".join(raw.split())
        bullet = _BULLET.match(typed)
        if pieces and not (typed and _runs_on(before, typed, bullet is not None)):
            yield Line(" ".join(pieces), gap)
            pieces, gap = [], False
        if typed:
            pieces.append(typed[bullet.end() :] if bullet and not pieces else typed)
        gap, before = gap or not typed, typed


def _runs_on(typed_before: str, typed: str, bulleted: bool) -> bool:
    before, after = fold(typed_before).strip(), fold(typed).strip()
    last, first = before.rpartition(" ")[2], after.partition(" ")[0]
    if bulleted:  # `diff` and then `8. He dives` is no numbered list
        return last in ("diff", "dif", "difficulty", "vs", "tn") and first[:1].isdigit()
    if _UNFINISHED.search(before[-12:]):
        return True
    if _ENDED.search(before[-6:]) or not after or after[0] in "[>" or after.startswith("(("):
        return False
    if last in _DANGLING or (last in ("roll", "rolling") and (not typed[0].isupper() or _is_long(before, first))):
        return True
    if (
        typed[0].islower()
        and after[-1] == "."
        and not has_notation(after)
        and " to " in before.replace(" for ", " to ")
    ):
        return True  # the end of a label
    if first in _CARRYING_ON and not typed[0].isupper() and not _stands_alone(after, first):
        return True
    if not _is_long(before, first) or (len(after) < 120 and first != "rolls" and _OWN_LINE.match(after)):
        return False
    if not typed[0].isupper() or not has_notation(before):
        return True
    return last.isalpha() and " " in after and (has_notation(after) or after[-1] in ".?") and ":" not in first


def _stands_alone(line: str, first: str) -> bool:
    """Whether a line that opens as the rest of a sentence might is a whole one."""
    if first in ("if", "when") and MAIN_CLAUSE.match(line):
        return True
    return _SENTENCE.match(line) is not None and not has_notation(line)


def _is_long(before: str, first: str) -> bool:
    return len(before) + 1 + len(first) > _WIDTH
