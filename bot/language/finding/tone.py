"""Tells a paragraph of table talk from one of play.

No one word of it proves anything, so the kinds of mark are counted. They weigh only on dice that run on in the prose of
a list post, with no word that asks for them.
"""

import re
from collections.abc import Sequence

from bot.language.finding import marks
from bot.language.finding.case import Case
from bot.language.tokens import any_of, fold

DOUBTFUL, CERTAIN = 2, 3  # kinds of mark

_KINDS = {
    "outcome": r"""
        (?<!need )(?<!need \d )success(?:es)?(?! (?:needed|required))|botch(?:e[sd]|ing)?|failed|rolled|scored|results?
        (?:two|three|four|five|\d) (?:ones|tens|1s|10s)|came up|odds|average|percent|luck|lucky|unlucky
    """,
    "memory": r"""
        (?:i|we|you|my \w+|mine|roll(?: \w+){0,3}) (?:\w+ly )?(?:was|were|had|did|got|made|threw|took|[a-z]+[^e\W]ed)
        ago|yesterday|years|anniversary|used to|should have|mine is
        last (?:week|night|time|year|session)|back (?:then|when)
    """,
    "supposal": r"would|wouldn't|should|could|might|ought|(?:i|you|we|it|that)'d|probably|suppose|instead of|on paper",
    "table": r"""
        games?|chronicle|campaign|chapter|session|scene|\w*book says|the book|rules?|ruling|edition|xp|experience
        characters?|build|players?|sheet|pools|difficulties|real dice|forum|podcast|episode|archive|discord
        dream|dreamt|real life|real-life|spoilers
    """,
    "address": r"(?<!thank )you|your|you're|you'll|we|our",
    "opinion": r"honestly|i think|i reckon|turns out|(?:better|worse|more|less|rather) (?:\w+ ){0,2}than|only|still",
}
_MARKS = re.compile(
    "|".join(rf"(?P<{kind}>\b(?:{any_of(words)})\b)" for kind, words in _KINDS.items()) + r"|(?P<question>\?)"
)
_ASKING = re.compile(
    r"\b(?:please|pls|ooc|rolling|here goes|bot)\b|^\W*roll\b"
    r"|\b(?:i|i'll|i will|let me|so|then|and|that's a|like to) roll\b"
)
_UPSHOT = re.compile(r"(?:so|now|anyway|then|but|(?:for )?this (?:time|one))\b[^:]{0,30}:|.*\bhere (?:it|he|she) \w+:")


def runs_in_prose(case: Case) -> bool:
    """Whether the dice are neither set apart nor asked for in so many words."""
    apart = case.lead.style == "own" and case.sentence.opens in ("line", "paragraph") and not case.sentence.bracket
    return not (case.deliberate or apart or _UPSHOT.match(case.sentence.folded) or _ASKING.search(case.sentence.folded))


def table_talk(paragraph: Sequence[str], request: str | None) -> int:
    """How many kinds of mark its sentences have, outside what characters say.

    A request that fills a sentence is asked for in any company, unless what follows tells how its dice fell.
    """
    own = next((at for at, one in enumerate(paragraph) if request and one.rstrip(" .!") == fold(request)), None)
    if own is not None and "outcome" not in _kinds_in(paragraph[own:]):
        return 0
    return len(_kinds_in(paragraph))


def _kinds_in(sentences: Sequence[str]) -> set[str | None]:
    return {mark.lastgroup for mark in _MARKS.finditer(marks.SPEECH.sub("", " ".join(sentences)))}
