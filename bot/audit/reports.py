"""Entries as Reports, the same wherever they are shown."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from bot.ledger.entry import short
from bot.report import Line, Report, line
from bot.rules.action import Result

_RESULT = [field.name for field in fields(Result)]


def dump_result(result: Result) -> dict[str, Any]:
    return {name: value for name in _RESULT if (value := getattr(result, name)) not in (None, (), {})}


def load_result(stored: Mapping[str, Any]) -> Result:
    return Result(**{name: stored[name] for name in _RESULT if name in stored})


def roll_title(roll: Mapping[str, Any]) -> Line:
    return line("game.roll_title", name=roll["name"], headline=roll["result"]["headline"])


def entry_report(facts: Mapping[str, Any], seal: bytes) -> Report:
    if facts["kind"] != "roll":
        headline, *lines = facts["told"]
        return Report(headline, tuple(lines), (line("game.entry_seal", n=facts["n"], seal=short(seal)),))
    label, result = facts.get("label"), facts["result"]
    opening = line(
        "game.roll_opening",
        name=facts["name"],
        player=facts["player"],
        proxy=facts.get("proxy", False),
        label=label,
        attempt=bool(label) and f"to {label}".lower() in facts.get("words", "").lower(),
        hidden=facts["audience"] is not None,
        blind=facts["audience"] == 0,
    )
    footer = (
        *_chance(result),
        line("game.rules_cited", preset=facts["preset"], version=facts["rules"]),
        line("game.roll_seal", number=facts["roll"], seal=short(seal)),
    )
    return Report(opening, (*facts.get("notes", ()), *result["working"]), footer)


def _chance(result: Mapping[str, Any]) -> list[Line]:
    if result.get("outcome") == "botch" and "odds" in result:
        return [line("game.botch_chance", chance=result["odds"][1])]
    return [line("game.chance", chance=result["chance"])] if "chance" in result else []
