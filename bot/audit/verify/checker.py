"""Walks one game's entries, oldest first, and stops at the first that does not hold."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any

from bot.audit.verify.scores import Scores
from bot.audit.verify.tickets import Tickets
from bot.audit.verify.verdict import Fault, Record, Verdict
from bot.ledger.dice import decode_public, fingerprint
from bot.ledger.entry import EVERYONE, FIRST_SEAL, FORMAT, seal_after
from bot.rules.settings import Rules

Facts = Mapping[str, Any]
# Hears of each entry that passed, and may raise a Fault of its own. A withheld entry has no facts.
Watcher = Callable[[Record, Facts | None], None]

# What reading an entry of the wrong shape can raise. Its writer may be a forger, so every shape must be expected.
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


def check(records: Iterable[Record], watch: Watcher) -> Verdict:
    with closing(Scores()) as scores:
        checker = _Checker(scores)
        try:
            for record in records:
                checker.take(record, watch)
        except Fault as fault:
            checker.verdict.faults.append(str(fault))
        checker.verdict.notes += [*checker.tickets.notes(), *scores.notes()]
    return checker.verdict


class _Checker:
    def __init__(self, scores: Scores) -> None:
        self.verdict, self.tickets, self.scores = Verdict(), Tickets(), scores
        self.roll = 0  # the last number that is known to be taken
        self.unseen = 0  # the entries withheld since, each of which may have taken another
        self.withheld: set[int] = set()

    def take(self, record: Record, watch: Watcher) -> None:
        verdict, facts = self.verdict, None
        try:
            facts = None if record.body is None else _parse(record.body)
            self._place(record, facts)
            self._seal(record)
            if facts is None:
                self._withhold(record)
            else:
                self._read(record, facts)
            watch(record, facts)
        except _Missing:
            raise
        except Fault as fault:
            raise Fault(f"{_name(record, facts)} {fault}.") from None
        except _MALFORMED:
            raise Fault(f"{_name(record, facts)} is not a well-formed entry: it was changed or damaged.") from None
        verdict.entries, verdict.last = verdict.entries + 1, record

    def _place(self, record: Record, facts: Facts | None) -> None:
        before = self.verdict.last.n
        due = before + 1
        if facts and facts["kind"] == "restored" and facts["lost"] and facts["lost"]["entries"][0] == due:
            due = max(due, facts["lost"]["entries"][1] + 1)
        if record.n > due:
            where = f"after entry {before} comes" if before else "the record begins with"
            raise _Missing(f"Entry {before + 1} is missing or out of place: {where} entry {record.n}.")
        if record.n < due:
            raise Fault(f"is out of place: it comes after entry {before}")
        if facts and facts["n"] != record.n:
            raise Fault(f"holds the text of entry {facts['n']!r}: entries were moved or removed")

    def _seal(self, record: Record) -> None:
        if seal_after(self.verdict.last.seal or FIRST_SEAL, record.digest) != record.seal:
            raise Fault("does not match its seal: it was changed")

    def _withhold(self, record: Record) -> None:
        if record.n == 1:
            raise Fault("is withheld, though it must give the game's key")
        self.withheld.add(record.n)
        self.verdict.withheld += 1
        self.unseen += 1

    def _read(self, record: Record, facts: Facts) -> None:
        if facts["v"] != FORMAT:
            raise Fault(f"is in format {facts['v']!r}, which this rollbot does not know. If it is newer, upgrade")
        if record.n == 1:
            self.verdict.game = facts["game"]
            if facts["kind"] != "key":
                raise Fault("does not give the game's key")
        if facts["game"] != self.verdict.game:
            raise Fault(f"belongs to another game, {facts['game']!r}")
        self.tickets.note(facts)
        for change in facts["changes"]:
            self._change(facts, *change)
        if step := _STEPS.get(facts["kind"]):
            step(self, facts)
        if "roll" in facts and not 0 < facts["roll"] <= self.roll + self.unseen:
            raise Fault("is about a roll that had not been made")

    def _change(self, facts: Facts, _: str, path: list[str], value: Any) -> None:
        """Keys and rules come only in public entries of their own, and a version of the rules is never rewritten."""
        shelf = "key" if path[:2] == ["game", "key"] else path[0]
        if shelf not in ("key", "rules"):
            return
        if facts["kind"] != shelf or facts["audience"] is not EVERYONE or len(path) != 2:
            raise Fault(f"changes the {shelf}, which only a public “{shelf}” entry may")
        if shelf == "key":
            self.tickets.key = decode_public(value)
            self.verdict.fingerprints.append(fingerprint(value))
        elif path[1] == str(facts["version"]) == str(len(self.scores.rules) + 1):
            self.scores.rules[facts["version"]] = Rules.load(value["settings"])
        else:
            raise Fault(f"is not version {len(self.scores.rules) + 1} of the rules, which was next")

    def _key(self, facts: Facts) -> None:
        if [path for _, path, _ in facts["changes"]] != [["game", "key"]]:
            raise Fault("does not give one key")

    def _roll(self, facts: Facts) -> None:
        self._reach(facts["roll"] - 1)
        self.roll += 1
        self.scores.check_roll(facts, self.tickets.proofs(facts))
        self.verdict.rolls += 1

    def _reach(self, roll: int) -> None:
        """The entry says that this was the last roll before it."""
        if not self.roll <= roll <= self.roll + self.unseen:
            raise Fault(f"breaks the numbering of rolls: roll {self.roll + 1} was next")
        self.roll, self.unseen = roll, 0

    def _correction(self, facts: Facts) -> None:
        self.scores.check_correction(facts)

    def _reveal(self, facts: Facts) -> None:
        if closed := self.withheld.intersection(facts["opens"]):
            raise Fault(f"reveals entry {min(closed)}, which is withheld all the same")

    def _restored(self, facts: Facts) -> None:
        extent = "What was lost is not known."
        if lost := facts["lost"]:
            first, last = lost["rolls"]
            self._reach(first - 1)
            self.roll = max(self.roll, last)
            extent = f"Lost: {_span('entry', 'entries', *lost['entries'])}, and {_span('roll', 'rolls', first, last)}."
        self.verdict.notes.append(f"Entry {facts['n']} declares that the ledger was restored from a copy. {extent}")


_STEPS: dict[str, Callable[[_Checker, Facts], None]] = {
    "key": _Checker._key,
    "roll": _Checker._roll,
    "negate": _Checker._correction,
    "rescore": _Checker._correction,
    "reveal": _Checker._reveal,
    "restored": _Checker._restored,
}


class _Missing(Fault):
    """A whole sentence, about another entry than the one in hand."""


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers differ on which of two equal keys counts, so such a text could tell two stories."""
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("a key is given twice")
    return members


_parse: Callable[[str], Facts] = json.JSONDecoder(object_pairs_hook=_unambiguous).decode


def _name(record: Record, facts: object) -> str:
    roll = facts.get("roll") if isinstance(facts, dict) and facts.get("kind") == "roll" else None
    return f"Entry {record.n} (roll {roll})" if isinstance(roll, int) else f"Entry {record.n}"


def _span(one: str, many: str, first: int, last: int) -> str:
    return f"no {one}" if first > last else f"{one} {first}" if first == last else f"{many} {first} to {last}"
