"""One game's chain of entries: reading it, and appending to it with all that follows from the entry."""

import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select

from bot.ledger import index, tables
from bot.ledger.entry import FIRST_SEAL, FORMAT, Audience, Entry, canonical, digest_of, seal_after
from bot.ledger.prepared import Prepared
from bot.ledger.state import Change, State, changed
from bot.ledger.tables import entries

_APPEND = Prepared(insert(entries))
_STORE = Prepared(insert(tables.state).prefix_with("OR REPLACE"))
_OF_GAME = entries.c.game == bindparam("game")
_LAST_ROLL = select(func.max(entries.c.roll)).where(_OF_GAME).scalar_subquery()
_HEAD = select(entries.c.n, entries.c.seal, _LAST_ROLL).where(_OF_GAME).order_by(entries.c.n.desc()).limit(1)


class Head(NamedTuple):
    n: int = 0
    seal: bytes = FIRST_SEAL
    roll: int = 0


def read_head(db: Connection, game: str) -> Head:
    row = db.execute(_HEAD, {"game": game}).first()
    return Head(row[0], row[1], row[2] or 0) if row else Head()


def read_state(db: Connection, game: str) -> State:
    state: dict[str, dict[str, Any]] = {}
    for _, shelf, key, value in db.execute(select(tables.state).where(tables.state.c.game == game)):
        state.setdefault(shelf, {})[key] = json.loads(value)
    return state


def read_entries(db: Connection, game: str, *where: ColumnElement[bool]) -> Iterator[Entry]:
    """Oldest first, streamed."""
    columns = entries.c.n, entries.c.salt, entries.c.seal, entries.c.body, entries.c.mail
    for row in db.execute(select(*columns).where(entries.c.game == game, *where).order_by(entries.c.n)):
        yield Entry(*row)


def stored_games(db: Connection) -> Sequence[str]:
    return db.scalars(select(entries.c.game).distinct().order_by(entries.c.game)).all()


class Chain:
    """The head and state of a game, kept between transactions for as long as nobody else appends."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.head = Head()
        self.state: State = {}

    def refresh(self, db: Connection) -> None:
        head = read_head(db, self.game)
        if head.seal != self.head.seal:
            self.state = read_state(db, self.game)
            self.head = head._replace(roll=max(head.roll, self.state.get("game", {}).get("lost_rolls", 0)))

    def skip_to(self, n: int, roll: int) -> None:
        """Leave a gap in the numbers, which the next entry must declare."""
        self.head = Head(max(n, self.head.n), self.head.seal, max(roll, self.head.roll))

    def append(
        self,
        db: Connection,
        kind: str,
        facts: Mapping[str, Any],
        *,
        at: int,
        audience: Audience,
        changes: Sequence[Change] = (),
        mail: int | None = None,
    ) -> Entry:
        n = self.head.n + 1
        frame = {"v": FORMAT, "game": self.game, "n": n, "kind": kind, "at": at, "audience": audience}
        body = canonical({**facts, **frame, "changes": changes})
        salt = secrets.token_bytes(16)
        entry = Entry(n, salt, seal_after(self.head.seal, digest_of(salt, body)), body, mail)
        roll = facts.get("roll")
        row = {"game": self.game, "n": n, "kind": kind, "audience": audience, "roll": roll, "mail": mail}
        _APPEND.run(db, {**row, "salt": salt, "seal": entry.seal, "body": body})
        index.note(db, entry.facts)
        self.head = Head(n, entry.seal, max(self.head.roll, roll or 0))
        if changes:
            self._store(db, entry.facts["changes"])
        return entry

    def _store(self, db: Connection, changes: Sequence[Change]) -> None:
        self.state = changed(self.state, changes)
        for shelf, key in {(path[0], path[1]) for _, path, _ in changes}:
            row = {"game": self.game, "shelf": shelf, "key": key}
            if key in self.state[shelf]:
                _STORE.run(db, {**row, "value": canonical(self.state[shelf][key])})
            else:
                db.execute(delete(tables.state).filter_by(**row))
