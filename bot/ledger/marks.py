"""What makes a player's roll worth a second look, found as the roll is stored so that a search need not."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import and_, bindparam, case, func, or_, select

from bot.ledger.tables import raises, rolls

AGAIN_SECONDS, AGAIN_ROLLS = 6 * 3600, 200  # how far back a repeat is looked for; the nearer of the two holds
RAISED_SECONDS = 86_400
LOW_DIFFICULTY = 4
_FORCED = ("damage", "magic-damage", "soak", "hit", "initiative")  # a fight calls for these again and again

_before = rolls.alias("before")
AGAIN = (
    select(case((and_(_before.c.outcome != "success", ~_before.c.void), _before.c.number)))
    .where(
        _before.c.game == bindparam("of_game"),
        _before.c.number > bindparam("after_roll"),
        _before.c.character == bindparam("of_character"),
        _before.c.kind == bindparam("of_kind"),
        _before.c.traits == bindparam("of_traits"),
        or_(_before.c.traits != "||", _before.c.dice == bindparam("of_dice")),
        _before.c.origin != bindparam("of_origin"),
        _before.c.at >= bindparam("again_since"),
    )
    .order_by(_before.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
RAISED = (
    select(func.max(raises.c.entry))
    .where(
        raises.c.game == bindparam("of_game"),
        raises.c.character == bindparam("of_character"),
        raises.c.at >= bindparam("raised_since"),
        func.instr(bindparam("of_traits"), raises.c.trait) > 0,
    )
    .scalar_subquery()
)


def of(roll: Mapping[str, Any], row: Mapping[str, Any]) -> dict[str, Any]:
    """The marks that the roll shows by itself, and the parameters by which AGAIN and RAISED find the others."""
    notes = dict(roll.get("notes", ()))
    own = roll["by"] == roll["owner"]
    differs = notes.get("binding.sheet_differs")
    called = notes.get("game.answers_call", {}).get("difficulty")
    difficulty = roll["action"].get("base") or roll["action"].get("difficulty")
    chosen = own and difficulty and not called and row["kind"] != "initiative"
    prompted = roll.keys() & {"tally", "uses", "follows", "call"} and "game.second_answer" not in notes
    free = own and not prompted and row["kind"] not in _FORCED
    return {f"of_{name}": row[name] for name in ("game", "character", "kind", "traits", "dice", "origin")} | {
        "above": differs["dice"] if own and differs and differs["typed"] > differs["dice"] else None,
        "easy": difficulty if chosen and difficulty <= LOW_DIFFICULTY else None,
        "after_roll": roll["roll"] - AGAIN_ROLLS if free else roll["roll"],
        "again_since": roll["at"] - AGAIN_SECONDS,
        "raised_since": roll["at"] - RAISED_SECONDS,
    }
