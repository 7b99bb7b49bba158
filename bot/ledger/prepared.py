"""The statements that run for every mail. SQLAlchemy compiles each once, and the driver runs it directly."""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Insert, Select, Update
from sqlalchemy.dialects.sqlite import dialect


def driver(db: Connection) -> sqlite3.Connection:
    connection: sqlite3.Connection = db.connection.driver_connection  # type: ignore[assignment]
    return connection


class Prepared:
    """Values go to SQLite and come back as they are, so a Boolean column gives 0 or 1."""

    def __init__(self, statement: Insert | Update | Select[*tuple[Any, ...]]) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, dict[str, Any]]] = {}

    def run(self, db: Connection, values: Mapping[str, Any]) -> sqlite3.Cursor:
        names = tuple(values)
        if names not in self._compiled:
            compiled = self._statement.compile(dialect=dialect(paramstyle="named"), column_keys=names)
            self._compiled[names] = str(compiled), dict(compiled.params or {})
        sql, constants = self._compiled[names]
        return driver(db).execute(sql, {**constants, **values})

    def rows(self, db: Connection, **values: Any) -> list[Any]:
        return [self._row(*row) for row in self.run(db, values)]

    def value(self, db: Connection, **values: Any) -> Any:
        return next((row[0] for row in self.run(db, values).fetchall()), None)

    @cached_property
    def _row(self) -> Any:
        return namedtuple("Row", map(str, self._statement.exported_columns.keys()))
