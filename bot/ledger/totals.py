"""Adds each roll to the sums from which fairness is judged.

Only a roll's own entry counts. Whether a roll is negated, rescored or voided depends on how it fell, so to follow
those corrections would bias the sums.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, text

from bot.ledger.entry import Audience
from bot.ledger.tables import totals

PUBLIC = -1
FACES = {face: f"face_{face}" for face in range(1, 11)}
SUMS = [column.name for column in totals.c if not column.primary_key]

# As text, since SQLAlchemy compiles its own upsert for SQLite anew at every use.
_COUNT = text(
    f"INSERT INTO totals ({', '.join(totals.c.keys())}) VALUES (:{', :'.join(totals.c.keys())}) "
    f"ON CONFLICT ({', '.join(totals.primary_key.columns.keys())}) "
    f"DO UPDATE SET {', '.join(f'{name} = {name} + excluded.{name}' for name in SUMS)}"
)


def count(db: Connection, roll: Mapping[str, Any], audience: Audience, times: int = 1) -> None:
    sums: dict[str, float] = dict.fromkeys(SUMS, 0) | {"rolls": times}
    if roll["action"].get("sides", 10) == 10:
        for pool in roll.get("pools", ()):
            for face in pool["faces"]:
                sums[FACES[face]] += times
    if odds := roll["result"].get("odds"):
        sums |= {"pools": times, "success_due": times * odds[0], "botch_due": times * odds[1]}
        if (outcome := roll["result"]["outcome"]) != "failure":
            sums[outcome] = times
    key = {name: roll[name] for name in ("game", "owner", "name")}
    db.execute(_COUNT, {**key, "audience": PUBLIC if audience is None else audience, **sums})
