"""Builds again all that the ledger derives from a game's entries, and holds the stored tables against it."""

import json
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import Connection, LargeBinary, MetaData, Table, cast, except_, func, select

from bot.audit.verify.checker import Facts
from bot.ledger import index, tables
from bot.ledger.state import State, changed
from bot.ledger.tables import entries

_INDEXED = tables.rolls, tables.totals, tables.raises
_MOST = 20


def shadow_tables(db: Connection) -> None:
    """SQLite looks a name up among temporary tables first, so `index.note` now fills these and not the ledger's."""
    shadows = MetaData(schema="temp")
    for table in tables.metadata.tables.values():
        if table is not entries:
            table.to_metadata(shadows, schema="temp")
    shadows.create_all(db, checkfirst=False)


def projected_games(db: Connection) -> set[str]:
    return {
        game for table in (*_INDEXED, tables.state) for game in db.scalars(select(_stored(table).c.game).distinct())
    }


class Projections:
    """For a connection whose tables are shadowed."""

    def __init__(self, db: Connection, game: str) -> None:
        self._db, self._game = db, game
        self._state: State = {}
        self._setters: dict[tuple[str, str], int] = {}  # the last entry to change each row of the state

    def note(self, facts: Facts) -> None:
        index.note(self._db, facts)
        self._state = changed(self._state, facts["changes"])
        for _, path, _ in facts["changes"]:
            self._setters[path[0], path[1]] = facts["n"]

    def faults(self) -> Iterator[str]:
        for table in _INDEXED:
            for key in self._differing(table):
                yield self._fault(table, key, self._entry_of(key[0]) if table is tables.rolls else None)
        for key in self._differing_state():
            yield self._fault(tables.state, key, self._setters.get(key))

    def _differing(self, table: Table) -> list[tuple[object, ...]]:
        """The keys of rows that are on one side alone."""
        sides = [select(side).filter_by(game=self._game) for side in (table, _stored(table))]
        keys: dict[tuple[object, ...], None] = {}
        for rows in (except_(*sides).subquery(), except_(*reversed(sides)).subquery()):
            query = select(*(rows.c[column.name] for column in table.primary_key if column.name != "game"))
            keys |= dict.fromkeys(map(tuple, self._db.execute(query.limit(_MOST))))
        return list(keys)

    def _differing_state(self) -> Iterator[tuple[str, str]]:
        due = {(shelf, key): value for shelf, values in self._state.items() for key, value in values.items()}
        stored = _stored(tables.state).c
        query = select(stored.shelf, stored.key, cast(stored.value, LargeBinary)).where(stored.game == self._game)
        for shelf, key, value in self._db.execute(query):
            with suppress(KeyError, RecursionError, ValueError):
                if due.pop((shelf, key)) == json.loads(value):
                    continue
            yield shelf, key
        yield from due

    def _entry_of(self, roll: object) -> int | None:
        n: int | None = self._db.scalar(select(func.min(entries.c.n)).filter_by(game=self._game, roll=roll))
        return n

    @staticmethod
    def _fault(table: Table, key: tuple[object, ...], n: int | None) -> str:
        row = f"the row {'/'.join(map(str, key))} of the table `{table.name}`"
        if n is None:
            return f"The entries do not give {row} as it is stored: it was changed, or an entry was removed."
        return f"Entry {n} does not agree with {row}: one of them was changed."


def _stored(table: Table) -> Table:
    return table.to_metadata(MetaData(), schema="main")
