"""Puts Lines into words, from the templates that ship or from a folder that overrides them."""

import re
import tomllib
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, TemplateNotFound, select_autoescape

# Line breaks, terminal escapes, lone surrogates, and the marks that turn the direction of text around.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_REMEMBERED = 2000


def one_line(text: str) -> str:
    """Someone's text, made safe for a header, a terminal or a log."""
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


class Row(NamedTuple):
    """A line of working in words. One whose facts hold `faces` can be drawn as dice."""

    label: str
    text: str
    faces: Sequence[int]
    difficulty: int | None


def _plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def _listed(names: Sequence[object], last: str = "and") -> str:
    words = [str(name) for name in names]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def _marked(faces: Sequence[int], difficulty: int | None = None) -> str:
    return "  ".join(f"{face}*" if difficulty and face >= difficulty else str(face) for face in faces)


def _column(rows: Sequence[Row]) -> list[str]:
    width = max((len(row.label) for row in rows), default=0) + 2
    return [row.label.ljust(width) + row.text if row.label else row.text for row in rows]


def _percent(chance: float) -> str:
    if 0 < chance < 0.001:
        return "under 0.1%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{chance:.1%}" if 0 < chance < 0.01 or 0.99 < chance < 1 else f"{chance:.0%}"


def _day(moment: float) -> str:
    date = datetime.fromtimestamp(moment, UTC)
    return f"{date.day} {date:%B %Y}"


def _minute(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M}"


_FILTERS: dict[str, Callable[..., Any]] = {
    "plural": _plural,
    "listed": _listed,
    "marked": _marked,
    "percent": _percent,
    "column": _column,
    "signed": "{:+d}".format,
    "day": _day,
    "minute": _minute,
    "one_line": one_line,
}


class _Jinja(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies them, which is slow for Jinja's own ChainMap."""
        return {**self.globals, **(d or {})}


class Wording:
    """A phrase is a Jinja string, or a table of `label` and `text`. Each is compiled when first used."""

    def __init__(self, overrides: Path | None = None) -> None:
        self._loaders = [*([FileSystemLoader(overrides)] if overrides else []), PackageLoader("bot")]
        self.jinja = _Jinja(
            loader=ChoiceLoader(self._loaders),
            autoescape=select_autoescape(default_for_string=False),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.jinja.filters.update(_FILTERS, say=self.say, row=self.row, rows=self.rows, sentences=self.sentences)
        self._rows: dict[str, Row] = {}
        self._areas: dict[str, dict[str, Any]] = {}
        self._compiled: dict[str, tuple[str, Callable[..., str]]] = {}

    def phrases(self, area: str) -> dict[str, Any]:
        if area not in self._areas:
            found: dict[str, Any] = {}
            for loader in reversed(self._loaders):
                with suppress(TemplateNotFound):
                    found |= tomllib.loads(loader.get_source(self.jinja, f"phrases/{area}.toml")[0])
            self._areas[area] = found
        return self._areas[area]

    def _phrase(self, key: str) -> tuple[str, Callable[..., str]]:
        if key not in self._compiled:
            area, _, name = key.partition(".")
            phrase = self.phrases(area)[name]
            label, text = ("", phrase) if isinstance(phrase, str) else (phrase["label"], phrase["text"])
            self._compiled[key] = label, self.jinja.from_string(text).render
        return self._compiled[key]

    def say(self, line: Sequence[Any]) -> str:
        """The words of a Line, or of the pair that stands for it in JSON."""
        return self.row(line).text

    def row(self, line: Sequence[Any]) -> Row:
        """Remembered, since each line is worded for text and for HTML, and most recur from roll to roll."""
        seen = repr(line)
        if (row := self._rows.get(seen)) is None:
            key, facts = line
            label, phrase = self._phrase(key)
            row = Row(label, one_line(phrase(facts)), facts.get("faces", ()), facts.get("difficulty"))
            if len(self._rows) > _REMEMBERED:
                self._rows.clear()
            if len(seen) < 1000:
                self._rows[seen] = row
        return row

    def rows(self, lines: Iterable[Sequence[Any]]) -> list[Row]:
        return [self.row(line) for line in lines]

    def sentences(self, lines: Iterable[Sequence[Any]]) -> str:
        return " ".join(row.text for row in self.rows(lines))

    def render(self, template: str, /, **facts: Any) -> str:
        return self.jinja.get_template(template).render(facts)
