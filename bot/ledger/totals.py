"""Adds each roll to the sums from which fairness is judged.

Only a roll's own entry counts. Whether a roll is negated, rescored or voided depends on how it fell, so to follow
those corrections would bias the sums.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.dialects.sqlite import insert

from bot.ledger.entry import Audience
from bot.ledger.prepared import Prepared
from bot.ledger.tables import totals

PUBLIC = -1
FACES = {face: f"face_{face}" for face in range(1, 11)}
SUMS = [column.name for column in totals.c if not column.primary_key]

_NEW = insert(totals)
_ADDED = {name: totals.c[name] + _NEW.excluded[name] for name in SUMS}
_COUNT = Prepared(_NEW.on_conflict_do_update(index_elements=totals.primary_key, set_=_ADDED))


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
    _COUNT.run(db, {**key, "audience": PUBLIC if audience is None else audience, **sums})
