"""Goes through the sentences of a passage, letting each bear on its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.language import pasted, secrecy, talk
from bot.language.anchors import Anchor, anchor
from bot.language.cues import has_cue, has_notation
from bot.language.parser import parse_requests
from bot.language.requests import Command, Context, Reading, Request, Talk
from bot.language.runons import loose_clauses, run_on
from bot.language.scanner import KINDS, POOL, Scanner
from bot.language.sentences import Sentence
from bot.language.settling import Asked, Stray, settle
from bot.language.tokens import tidy
from bot.language.verdicts import Verdict, judge
from bot.report import Problem, line


@dataclass(slots=True)
class Passage:
    context: Context
    found: list[Asked | Command | Problem] = field(default_factory=list)
    talk: list[Talk] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)
    heard: list[str] = field(default_factory=list)  # all of the text but commands, folded

    def add(self, command: Command | Problem) -> None:
        self.found.append(command)

    def reading(self) -> Reading:
        return settle(self.found, self.strays, self.talk, "\n".join(self.heard), self.context)

    def read(self, sentences: Sequence[Sentence]) -> None:
        last: Asked | None = None  # the request in the sentence before
        carried: str | None = None  # why the sentence before makes a list of dice talk
        for at, sentence in enumerate(sentences):
            before = sentences[at - 1] if at else None
            if last and self._follows(last, sentence):
                continue
            cued = has_cue(sentence.folded, self.context) and sentence.folded[0] != ">"
            scanner = Scanner(sentence.text, self.context) if cued else None
            start = anchor(scanner) if scanner else None
            if not (scanner and start):
                if scanner and has_notation(sentence.folded):
                    self._stray(sentence, scanner)
                last, carried = (last if sentence.opens == "clause" else None), None
                continue
            if before and not carried and not last:
                carried = self._introduced(before, sentence)
            verdict = judge(sentence, scanner, start, carried)
            last = self._take(verdict, sentence, start)
            if last and before and not self._heading(last, before) and len(self.found) > 1:
                self._inherit(last, self.found[-2], sentence)
            following = sentences[at + 1] if at + 1 < len(sentences) else None
            if verdict.why == "condition" and following and following.opens == "clause":
                carried = None if following.folded.startswith(("but", "so", "now")) else "condition"
            elif not following or following.opens != "line":
                carried = None

    def _introduced(self, before: Sentence, sentence: Sentence) -> str | None:
        if sentence.bracket and sentence.host[0] or not talk.introduces(before.folded):
            return None
        why = talk.around(before.folded)
        ended = before.folded.rstrip("\"')]")[-1:] in ".!?" and not before.folded.endswith("...")
        unmarked = before.folded[-1] != ":" and not before.folded.endswith("...")
        if (ended and why not in ("example", "negation", "past")) or (unmarked and why in ("status", "later")):
            return None
        return why

    def _heading(self, asked: Asked, before: Sentence) -> bool:
        """Takes the clauses in a heading such as `Secret rolls:` or `Spending willpower.`"""
        short = len(before.folded) < 60 and (before.folded[-1] == ":" or "roll" in before.folded)
        if not short or any(isinstance(other, Asked) and other.sentence is before for other in self.found[-2:]):
            return False
        scanner = Scanner(before.text, self.context)
        if scanner.words[0] in ("don't", "not", "no"):
            return False
        asked.heading = [scanner.typed(at, found.end) for at, found in loose_clauses(scanner, scanner.count)]
        if asked.heading and self.strays and self.strays[-1].sentence is before:
            self.strays.pop()
        return bool(asked.heading)

    def _inherit(self, asked: Asked, previous: Asked | Command | Problem, sentence: Sentence) -> None:
        if isinstance(previous, Asked) and sentence.opens == "line" and previous.sentence.opens:
            asked.heading = [clause for clause in previous.heading if clause.lower().endswith("rolls")]

    def _take(self, verdict: Verdict, sentence: Sentence, start: Anchor) -> Asked | None:
        if verdict.action == "talk":
            self.talk.append(Talk(sentence.text, line(f"language.talk_{verdict.why}")))
            return None
        asked = Asked(verdict, sentence, start.signs, verdict.text)
        self.found.append(asked)
        return asked

    def _follows(self, asked: Asked, sentence: Sentence) -> bool:
        """Whether this sentence belongs to the request before it: as more of it, its result, or its withdrawal."""
        folded = sentence.folded
        if talk.retracts(folded):
            asked.verdict = Verdict("talk", "negation")
            return True
        kind = asked.signs & {"kind", "keyword"}
        if not kind and pasted.is_result(folded):
            asked.verdict = Verdict("talk", "result")
            return True
        if len(folded) > 160 or folded[-1] == "?" or sentence.spoken:
            return False
        scanner = Scanner(sentence.text, self.context)
        opening = Scanner(asked.text[:80], self.context)
        grammar = next(filter(None, (opening.opener(at)[0] for at in range(opening.count))), POOL) if kind else POOL
        more = run_on(scanner, grammar if sentence.opens != "paragraph" else POOL)
        if not more or talk.after(folded):
            return False
        start = anchor(scanner)
        if start and ("joined" in start.signs or "kind" in start.signs or ("pool" in start.signs and "pool" in asked.signs)):
            return False
        joined = f"{asked.text.rstrip(' .!?;,')}, {more}"
        try:
            parse_requests(joined, self.context)
        except Problem as fault:
            if fault.why.key == "language.left_over" and fault.span and fault.span[0] > len(asked.text):
                return False
        asked.text, asked.signs = joined, asked.signs | (start.signs if start else frozenset())
        asked.verdict = asked.verdict._replace(plain=True)
        return True

    def _stray(self, sentence: Sentence, scanner: Scanner) -> None:
        """Keeps a Willpower point or a difficulty that stands in prose, since a request nearby may be meant to have it."""
        if sentence.spoken or sentence.folded[-1] == "?" or '"' in sentence.folded or talk.around(sentence.folded) in ("past", "example"):
            return
        others = (scanner.character(at)[0] for at in range(scanner.count))
        subject = next(filter(None, others), None)
        if subject and subject not in self.context.own and scanner.character(0)[0]:
            return
        for at, found in loose_clauses(scanner, scanner.count):
            if found.clause.key in ("willpower", "difficulty", "extra_dice") and found.value:
                self.strays.append(Stray(sentence, found.clause.key, found.value, scanner.typed(at, found.end), len(self.found)))
