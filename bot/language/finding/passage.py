"""Goes through the sentences of a passage, letting each bear on its neighbours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.language.clauses import ROLL
from bot.language.finding import pasted, talk
from bot.language.finding.anchors import Anchor, anchor
from bot.language.finding.case import Case
from bot.language.finding.cues import has_cue, has_notation
from bot.language.finding.runons import loose_clauses, run_on
from bot.language.finding.sentences import Sentence
from bot.language.finding.verdicts import Verdict, judge
from bot.language.parser import parse_requests
from bot.language.requests import Command, Context
from bot.language.scanner import POOL, Scanner
from bot.report import Problem

_MENDING = re.compile(
    r"\b(?:i mean|i meant|make (?:that|it)|correction|or rather|should (?:be|read)|no,? wait|oops|scratch that)\b"
)
_TOLD = re.compile(r"(?<!with )\bdiff(?:iculty)? (?:\w+ ){1,4}([2-9]|10)\W*$")
_SORRY = re.compile(r"\W*(?:actually|sorry|wait|no)\b")


@dataclass(slots=True)
class Mention:
    """Dice as they were found, before they are parsed."""

    verdict: Verdict
    sentence: Sentence
    signs: frozenset[str]
    text: str
    introduced: str | None  # why the sentence that introduced it makes it talk
    heading: list[str] = field(default_factory=list)  # clauses from the sentence that introduced it


class Stray(NamedTuple):
    """A clause that stands in prose, and may be meant for a request nearby."""

    key: str
    value: Any
    typed: str
    place: int  # how much had been found before it
    mends: bool  # it is given as a correction


class Passage:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.found: list[Mention | Command | Problem] = []
        self.strays: list[Stray] = []
        self._last: Mention | None = None  # the dice in the sentence before
        self._asked: Mention | None = None  # the last request so far

    def read(self, sentences: Sequence[Sentence]) -> None:
        self._last, before = None, None
        for sentence in sentences:
            if not (self._last and self._last.verdict.text and self._follows(self._last, sentence)):
                self._read(sentence, before)
            before = sentence

    def _read(self, sentence: Sentence, before: Sentence | None) -> None:
        cued = sentence.folded[0] != ">" and has_cue(sentence.folded, self.context)
        line = Scanner(sentence.text, self.context) if cued else None
        start = anchor(line) if line else None
        if line and has_notation(sentence.folded) and (not start or self._mends(sentence, line, start)):
            self._keep_strays(sentence, line)
            start = None
        if not (line and start):
            self._last = self._last if sentence.opens == "clause" else None
            return
        introduced = self._introduced(sentence, before)
        announced = bool(before and not self._last and talk.announces_a_roll(before.folded))
        verdict = judge(Case(sentence, line, start, announced), introduced)
        mention = Mention(verdict, sentence, start.signs, verdict.text, introduced)
        if verdict.action != "talk":
            mention.heading = self._heading(sentence, before)
            if self._asked and _MENDING.search(sentence.folded, 0, line.start(start.at)):
                self._asked.verdict, mention.verdict = (
                    Verdict("talk", "negation"),
                    verdict._replace(action="doubt", why="mended"),
                )
            self._asked = mention
        self.found.append(mention)
        self._last = mention

    def _mends(self, sentence: Sentence, line: Scanner, start: Anchor) -> bool:
        """`Sorry, 5 dice` is no second request."""
        opening = sentence.folded[: line.start(start.at)]
        return bool(self._asked and "traits" not in start.signs and (_MENDING.search(opening) or _SORRY.match(opening)))

    def _introduced(self, sentence: Sentence, before: Sentence | None) -> str | None:
        """Why what went before makes these dice talk: an introduction, which holds for a whole list, or a condition."""
        last = self._last
        if before and sentence.opens != "paragraph" and talk.depends(before.folded.rpartition('"')[2], sentence.folded):
            return "condition"
        if last and last.verdict.action == "talk":
            if sentence.opens == "clause" and not sentence.folded.startswith(("but", "so", "now", "this time")):
                return "condition" if last.verdict.why == "condition" else None
            tabled = last.verdict.why in ("example", "result") and sentence.folded[1:6] == last.sentence.folded[1:6]
            return (last.introduced or (last.verdict.why if tabled else None)) if sentence.opens == "line" else None
        return talk.introduces(before.folded) if before and not last and not sentence.host[0] else None

    def _heading(self, sentence: Sentence, before: Sentence | None) -> list[str]:
        """The clauses in a heading such as `Secret rolls:`, which hold for the whole list under it."""
        if self._last:
            return self._last.heading if sentence.opens == "line" and self._last.verdict.action != "talk" else []
        if not before or len(before.folded) > 60 or talk.around(before.folded) or before.folded[-1] == "?":
            return []
        line = Scanner(before.text, self.context)
        if (before.folded[-1] != ":" and ROLL.isdisjoint(line.words)) or talk.in_clause(line.words[:3]) == "negation":
            return []
        return [line.typed(at, found.end) for at, found in loose_clauses(line, line.count)]

    def _follows(self, last: Mention, sentence: Sentence) -> bool:
        """Whether this sentence belongs to the request before it: as more of it, its result, or its withdrawal."""
        folded, kind = sentence.folded, last.signs & {"kind", "keyword"}
        why = "negation" if talk.retracts(folded) else "result" if not kind and pasted.is_result(folded) else None
        if why:
            last.verdict = Verdict("talk", why)
            return not has_notation(folded)
        if len(folded) > 160 or folded[-1] == "?" or sentence.spoken:
            return False
        line, grammar = Scanner(sentence.text, self.context), POOL
        if kind and sentence.opens != "paragraph":
            opening = Scanner(last.text[:80], self.context)
            grammar = next(filter(None, (opening.opener(at)[0] for at in range(opening.count))), POOL)
        signs = start.signs if (start := anchor(line)) else frozenset()
        heads = last.signs == {"keyword"} and (last.sentence.folded[-1] == ":" or " to " in last.sentence.folded)
        more = sentence.text if heads and start and not start.at else run_on(line, grammar)  # `Soak:`, then its dice
        another = "kind" in signs or ("joined" in signs and not heads) or "pool" in signs & last.signs
        if not more or another or talk.after(folded):
            return False
        joined = f"{last.text.rstrip(':')}, {more.rstrip(' .!;,')}"
        if self._ends_in_prose(joined, len(last.text)):
            return False
        action = "roll" if last.verdict.action == "talk" else last.verdict.action
        last.text, last.signs, last.verdict = (
            joined,
            last.signs | signs,
            last.verdict._replace(action=action, plain=True),
        )
        return True

    def _ends_in_prose(self, text: str, start: int) -> bool:
        try:
            parse_requests(text, self.context)
        except Problem as fault:
            return fault.why.key == "language.left_over" and fault.span is not None and fault.span[0] > start
        return False

    def _keep_strays(self, sentence: Sentence, line: Scanner) -> None:
        folded = sentence.folded
        anothers = line.character(0)[0] not in (None, *self.context.own)
        if (
            sentence.spoken
            or '"' in folded
            or anothers
            or talk.around(folded) in ("past", "example")
            or talk.after(folded) == "past"
        ):
            return
        mends = bool(_MENDING.search(folded) or _SORRY.match(folded))
        clauses = list(loose_clauses(line, line.count))
        clauses += [
            (at, found)
            for at in range(line.count if mends else 0)
            if (found := line.clause(at)) and found.clause.key == "dice"
        ]
        if not clauses and (told := _TOLD.search(folded)):
            self.strays.append(
                Stray("difficulty", int(told[1]), sentence.text[slice(*told.span())], len(self.found), mends)
            )
        for at, found in clauses:
            wonders = folded[-1] == "?" and found.clause.key == "willpower"
            if found.clause.key in ("willpower", "difficulty", "extra_dice", "dice") and found.value and not wonders:
                self.strays.append(
                    Stray(found.clause.key, found.value, line.typed(at, found.end), len(self.found), mends)
                )
