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
    r"\b(?:please|pls|ooc|rolling|here goes|bot|(?:i|i'll|i will|let me|so|then|and|that's a) roll)\b|^\W*roll\b"
)
_UPSHOT = re.compile(r"(?:so|now|anyway|then|but|(?:for )?this (?:time|one))\b[^:]{0,30}:")


def runs_in_prose(case: Case) -> bool:
    """Whether the dice are neither set apart nor asked for in so many words."""
    apart = case.lead.style == "own" and case.sentence.opens in ("line", "paragraph") and not case.sentence.bracket
    return not (case.deliberate or apart or _UPSHOT.match(case.sentence.folded) or _ASKING.search(case.sentence.folded))


def table_talk(paragraph: Sequence[str], dice: str) -> int:
    """How many kinds of mark its sentences have, outside what characters say; none if it ends on the bare dice."""
    if paragraph[-1].rstrip(" .!") == fold(dice) and ", and " not in dice:
        return 0
    return len({mark.lastgroup for mark in _MARKS.finditer(marks.SPEECH.sub("", " ".join(paragraph)))})
