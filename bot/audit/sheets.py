"""A character's sheet and trackers as a Report."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.language.traits import ABILITIES, ATTRIBUTES, SPHERES
from bot.ledger.state import State
from bot.report import Line, Report, line
from bot.rules.health import wound_level

GROUPS = {"attributes": ATTRIBUTES, "abilities": ABILITIES, "spheres": SPHERES}


def grouped(ratings: Mapping[str, int]) -> dict[str, list[tuple[str, int]]]:
    """In the book's order, with whatever it does not list under "others"."""
    groups = {group: [(name, ratings[name]) for name in names if name in ratings] for group, names in GROUPS.items()}
    listed = {name for names in GROUPS.values() for name in names}
    groups["others"] = sorted(item for item in ratings.items() if item[0] not in listed)
    return {group: items for group, items in groups.items() if items}


def condition(state: State, key: str, name: str) -> Line:
    trackers = state.get("trackers", {}).get(key, {})
    rating = state.get("characters", {}).get(key, {}).get("ratings", {}).get("Willpower")
    level, _ = wound_level(trackers.get("wounds", 0))
    return line("game.condition", name=name, trackers=trackers, rating=rating, level=level)


def sheet_report(state: State, key: str, name: str) -> Report:
    row = state.get("characters", {}).get(key, {})
    headline = line("game.sheet", name=name, locked=row.get("locked", False), empty=not row.get("ratings"))
    return Report(headline, (*_lines(row), condition(state, key, name)))


def _lines(row: Mapping[str, Any]) -> Iterator[Line]:
    if "creature" in row:
        yield line("game.sheet_creature", creature=row["creature"])
    for group, items in grouped(row.get("ratings", {})).items():
        yield line(f"game.sheet_{group}", items=items)
    for part in ("specialties", "rotes"):
        if row.get(part):
            yield line(f"game.sheet_{part}", items=list(row[part].items()))
