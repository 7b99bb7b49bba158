"""The search columns of rolls, which follow from the entries."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, insert, update

from bot.ledger.tables import rolls

_ADD = insert(rolls)
_MARKS: dict[str, dict[str, Any]] = {"void": {"void": True}, "reveal": {"audience": None}}


def _scored(result: Mapping[str, Any]) -> dict[str, Any]:
    return {name: result.get(name) for name in ("dice", "difficulty", "outcome", "successes")}


def row_of(roll: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "game": roll["game"],
        "number": roll["roll"],
        "at": roll["at"],
        "person": roll["by"],
        "character": roll["character"],
        "kind": roll["action"]["kind"],
        "traits": " + ".join(roll["traits"]),
        "audience": roll["audience"],
        "void": False,
        "words": roll.get("words", ""),
        "thread": roll.get("thread"),
        "uses": f" {' '.join(map(str, roll['uses']))} " if roll.get("uses") else None,
        **_scored(roll["result"]),
    }


def amendment_of(correction: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that a later entry about a roll changes."""
    if "result" in correction:
        return _scored(correction["result"])
    return _MARKS.get(correction["kind"], {})


def note(db: Connection, facts: Mapping[str, Any]) -> None:
    if facts["kind"] == "roll":
        db.execute(_ADD, row_of(facts))
    elif "roll" in facts and (columns := amendment_of(facts)):
        db.execute(update(rolls).filter_by(game=facts["game"], number=facts["roll"]).values(columns))
