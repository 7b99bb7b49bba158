"""Verifies the ledger itself: each game's record, all that is stored beside it, and the head file."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Any

from sqlalchemy import Connection, LargeBinary, cast, select, union

from bot.audit.verify.checker import Facts, check
from bot.audit.verify.verdict import Fault, Record, Verdict
from bot.config import Config
from bot.ledger import index, tables
from bot.ledger.chain import Head
from bot.ledger.database import Ledger
from bot.ledger.entry import digest_of
from bot.ledger.state import State, changed
from bot.ledger.tables import entries, rolls
from bot.ledger.witness import Witness

_BESIDE = ("game", "kind", "audience", "roll")
_RESTORE = "If it was restored from a backup, `rollbot run` will declare that to the list."


def verify_ledger(config: Config, advance: Callable[[int], None] = lambda _: None) -> list[Verdict]:
    """One verdict for each game. The ledger is sound if none has faults."""
    witness = Witness(config.database)  # before the snapshot, or a running bot could note a head that is not in it
    with closing(Ledger(config.database)) as ledger, ledger.read() as db:
        stored = db.scalars(union(*(select(table.c.game) for table in (entries, rolls, tables.state))))
        games = {*stored, *(game for game, head in witness.heads.items() if head.n)}
        return [_Audit(db, game, witness, advance).verdict() for game in sorted(games, key=str)]


class _Audit:
    def __init__(self, db: Connection, game: str, witness: Witness, advance: Callable[[int], None]) -> None:
        self.db, self.game, self.witness, self.advance = db, game, witness, advance
        self.head = witness.heads.get(game)
        self.witnessed: bytes | None = None  # the seal of the entry that the head file names
        self.beside: dict[str, Any] = {}  # the columns of the entry in hand
        self.state: State = {}
        self.setters: dict[tuple[str, str], int] = {}  # the last entry to change each row of the state
        self.rows = db.execute(select(rolls).filter_by(game=game).order_by(rolls.c.number)).mappings()
        self.doubts: dict[int, tuple[int, dict[str, Any]]] = {}  # by roll: an entry, and columns to check at the end

    def verdict(self) -> Verdict:
        verdict = check(self._records(), self._watch)
        verdict.game = self.game
        if not verdict.faults:
            found = (*self._head_faults(verdict.last.n), *self._roll_faults(), *self._state_faults())
            verdict.faults += found
        return verdict

    def _records(self) -> Iterator[Record]:
        # As bytes, since SQLite lets any column hold anything.
        stored = (cast(column, LargeBinary) for column in (entries.c.salt, entries.c.seal, entries.c.body))
        query = select(entries.c.n, *stored, *(entries.c[name] for name in _BESIDE)).where(entries.c.game == self.game)
        for n, salt, seal, raw, *beside in self.db.execute(query.order_by(entries.c.n)):
            self.beside, body = dict(zip(_BESIDE, beside, strict=True)), raw.decode(errors="replace")
            yield Record(n, seal, digest_of(salt, body), body)
            self.advance(1)

    def _watch(self, record: Record, facts: Facts | None) -> None:
        assert facts is not None
        for name, value in self.beside.items():
            if facts.get(name) != value:
                raise Fault(f"is stored with the {name} {value!r}, but its text gives {facts.get(name)!r}")
        if self.head and record.n == self.head.n:
            self.witnessed = record.seal
        self.state = changed(self.state, facts["changes"])
        for _, path, _ in facts["changes"]:
            self.setters[path[0], path[1]] = record.n
        if facts["kind"] == "roll":
            self._compare_row(record.n, index.row_of(facts))
        elif "roll" in facts and (columns := index.amendment_of(facts)):
            self.doubts[facts["roll"]] = record.n, self.doubts.get(facts["roll"], (0, {}))[1] | columns

    def _compare_row(self, n: int, due: dict[str, Any]) -> None:
        """A column that differs may yet be put right by a correction."""
        row = self.rows.fetchone()
        if row is None or row["number"] != due["number"]:
            raise Fault("is not the next row of the table `rolls`, which was changed")
        if differing := {name: value for name, value in due.items() if row[name] != value}:
            self.doubts[due["number"]] = n, differing

    def _roll_faults(self) -> Iterator[str]:
        if row := self.rows.fetchone():
            yield f"The table `rolls` has a roll {row['number']}, whose entry is missing."
        for number, (n, due) in self.doubts.items():
            row = self.db.execute(select(rolls).filter_by(game=self.game, number=number)).mappings().first()
            if differing := [name for name, value in due.items() if row is None or row[name] != value]:
                yield f"Entry {n} and the table `rolls` differ on roll {number} ({differing[0]}): one was changed."

    def _state_faults(self) -> Iterator[str]:
        due = {(shelf, key): value for shelf, values in self.state.items() for key, value in values.items()}
        columns = tables.state.c.shelf, tables.state.c.key, cast(tables.state.c.value, LargeBinary)
        for shelf, key, value in self.db.execute(select(*columns).where(tables.state.c.game == self.game)):
            wanted = due.pop((shelf, key), None)
            with suppress(ValueError, RecursionError):
                if wanted is not None and json.loads(value) == wanted:
                    continue
            yield self._state_fault(shelf, key)
        yield from (self._state_fault(*row) for row in due)

    def _state_fault(self, shelf: str, key: str) -> str:
        if n := self.setters.get((shelf, key)):
            return f"Entry {n}, with those before it, and the table `state` differ on {shelf}/{key}: one was changed."
        return f"The table `state` has {shelf}/{key}, which no entry sets."

    def _head_faults(self, last: int) -> Iterator[str]:
        head, path = self.head, self.witness.path
        if head is None:
            yield f"The head file {path} is missing or damaged, so entries after {last} may be gone. {_RESTORE}"
        elif head.n > last:
            yield f"Entry {last + 1} is missing: the head file says that the ledger reached entry {head.n}. {_RESTORE}"
        elif head != Head() and self.witnessed != head.seal:
            yield f"Entry {head.n} has another seal than the head file noted: it or an earlier entry was rewritten."
