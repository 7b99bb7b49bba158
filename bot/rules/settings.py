"""The rules that a game plays by: a preset, with any setting or row of a table overridden."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from bot.report import Problem, line
from bot.rules.tables import TABLES, Tables

CHOICES: dict[str, tuple[Any, ...]] = {
    "tens": ("explode", "specialty-explodes", "specialty-doubles"),
    "botch": ("ones-outnumber", "no-successes"),
    "extra_ones_cancel": (True, False),
    "willpower_cancellable": (True, False),
    "initiative": ("d10", "pool"),
    "extra_actions_add_initiative": (True, False),
    "paradox_each_extended_roll": (True, False),
    "garou_power": ("gnosis", "rank"),
    "quintessence_limit": ("avatar-or-prime", "avatar-up-to-3", "avatar"),
    "vulgar_paradox": (0, 1, 2, 3, 4, 5, "highest-sphere"),
    "magic_damage": ("unset", "successes-times-sphere", "successes-plus-sphere", "chart"),
}
_SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}

# What keeps a changed table playable: the range of its numbers, and the tables to which rows may be added.
_RANGES = {"difficulties": (2, 10), "health": (-10, 0), "modifiers": (-9, 9), "damage_spheres": (-9, 9)}
_RANGES |= {"casting": (0, 10), "gauntlet": (1, 99)}
_NUMBERED = ("gauntlet", "damage_chart")


@dataclass(frozen=True)
class Rules:
    """The defaults are the house rules. A setting that is added later must default to how the bot played before it."""

    preset: str = "house"
    tens: str = "explode"
    botch: str = "ones-outnumber"
    extra_ones_cancel: bool = True
    willpower_cancellable: bool = True
    initiative: str = "d10"
    extra_actions_add_initiative: bool = True
    paradox_each_extended_roll: bool = True
    garou_power: str = "gnosis"
    quintessence_limit: str = "avatar-or-prime"
    vulgar_paradox: int | str = 1
    magic_damage: str = "unset"
    tables: Tables = field(default_factory=lambda: TABLES, repr=False, hash=False)

    def changed(self, overrides: Mapping[str, Any]) -> "Rules":
        settings, tables = {}, _copied(self.tables)
        for path, value in _leaves(overrides):
            name = _known(path[0].replace("-", "_"), [*CHOICES, *tables], "rulings.no_such_setting")
            if name in tables:
                _set_cell(name, tables[name], path[1:], value)
            else:
                settings[name] = _chosen(name, ".".join(path[1:]) or value)
        return replace(self, **settings, tables=tables)

    def dump(self) -> dict[str, Any]:
        return {**vars(self), "tables": _copied(self.tables)}

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Rules":
        """Whatever the stored rules lack takes its default, and whatever this version does not know is left out."""
        tables = {name: rows | stored.get("tables", {}).get(name, {}) for name, rows in TABLES.items()}
        return cls(**{name: stored[name] for name in ("preset", *CHOICES) if name in stored}, tables=tables)


_BOOK = Rules(extra_actions_add_initiative=False, paradox_each_extended_roll=False, magic_damage="chart")
_LATER = replace(
    _BOOK, botch="no-successes", extra_ones_cancel=False, willpower_cancellable=False, quintessence_limit="avatar"
)
PRESETS = {
    "house": Rules(),
    "second-edition": replace(
        _BOOK,
        preset="second-edition",
        tens="specialty-explodes",
        initiative="pool",
        quintessence_limit="avatar-up-to-3",
    ),
    "revised": replace(_LATER, preset="revised", tens="specialty-explodes", vulgar_paradox="highest-sphere"),
    "m20": replace(_LATER, preset="m20", tens="specialty-doubles"),
}


def resolve_rules(preset: str, overrides: Mapping[str, Any]) -> Rules:
    rules = PRESETS[_known(_plain(preset), PRESETS, "rulings.no_such_preset")]
    return rules.changed(overrides) if overrides else rules


def _plain(word: object) -> str:
    return "-".join(str(word).lower().replace("_", " ").split())


def _copied(tables: Tables) -> Tables:
    return {
        name: {key: dict(row) if isinstance(row, dict) else row for key, row in rows.items()}
        for name, rows in tables.items()
    }


def _leaves(overrides: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in overrides.items():
        path = (*above, *_plain(key).split("."))
        if isinstance(value, Mapping):
            yield from _leaves(value, path)
        else:
            yield (path[1:] if path[0] == "tables" and path[1:] else path), value


def _known(word: str, names: Iterable[str], key: str, **facts: Any) -> str:
    names = list(names)
    if word not in names:
        near = get_close_matches(word, names, 1) or [name for name in names if word and word in name]
        raise Problem(line(key, word=word, near=near[0] if near else None, names=names, **facts))
    return word


def _chosen(name: str, value: object) -> Any:
    choices = {_plain(choice): choice for choice in CHOICES[name]}
    word = _SWITCHES.get(_plain(value), _plain(value)) if "true" in choices else _plain(value)
    return choices[_known(word, choices, "rulings.no_such_value", setting=name)]


def _set_cell(name: str, table: dict[str, Any], path: tuple[str, ...], value: object) -> None:
    key = path[0] if path else ""
    if name in _NUMBERED and len(path) == 1 and key in map(str, range(1, 100)):
        table.setdefault(key, 0)
    row = table[_known(key, table, "rulings.no_such_row", table=name)]
    place, key = (row, ".".join(path[1:])) if isinstance(row, dict) else (table, ".".join(path))
    _known(key, place, "rulings.no_such_row", table=name if place is table else f"{name}.{path[0]}")
    place[key] = _cell(".".join((name, *path)), place[key], value)


def _cell(cell: str, old: object, value: object) -> Any:
    """The value in the shape of the one that it replaces: a name, a number, or a list of either."""
    table, column = cell.partition(".")[0], cell.rpartition(".")[2]
    items = value if isinstance(value, list | tuple) else str(value).strip("[]").split(",")
    words = [word for item in items if (word := str(item).strip("\"' "))]
    if isinstance(old, str):
        return " ".join(words).title()
    if column in ("pool", "only", "full", "touch"):
        return [name.strip().title() for word in words for name in word.split("+")]
    low, high = _RANGES["difficulties"] if column == "difficulty" else _RANGES.get(table, (0, 99))
    numbers = {str(number): number for number in range(low, high + 1)}
    found = [numbers.get(word.removeprefix("+")) for word in words]
    if not found or None in found or (len(found) > 1 and isinstance(old, int)):
        raise Problem(line("rulings.bad_cell", cell=cell, word=str(value), low=low, high=high))
    return found[0] if isinstance(old, int) else found
