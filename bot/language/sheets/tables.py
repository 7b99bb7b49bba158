"""Turns the rows of a sheet kept as a table, long, wide or as a grid, into lines that read like a typed sheet."""

import csv
import re
from collections.abc import Iterator

from bot.language.sheets.words import CREATURE_FIELD, NAME_FIELD, VALUE, book_trait, heading, plain

_SEPARATORS = "\t;,|"
# A header's words, and the part of a line that its column holds.
_COLUMNS = {
    "trait": r"(?:trait|stat|attribute|ability|skill|field|item|key)s?(?: name)?|name",
    "rating": r"(?:rating|value|dot|score|level|rank|point)s?|perm(?:anent)?|max(?:imum)?",
    "current": r"current|temp(?:orary)?",
    "specialty": r"spec(?:iali?t(?:y|ies))?",
    "group": r"category|type|group|section|kind",
}


def sheet_lines(text: str) -> Iterator[str]:
    """The lines of a sheet, with a table's cells set apart by tabs and each name beside its value."""
    rows = _without_titles(_rows(text))
    columns: list[str | None] = []
    wide: list[str] = []
    for row, following in zip(rows, [*rows[1:], []], strict=False):
        if header := _header(row):
            columns = header
        elif _is_under(wide, row):
            yield from (f"{name}: {cell}" for name, cell in zip(wide, _spread(row), strict=False) if cell)
            wide = wide if len(wide) > 1 else []  # the boxes below Willpower's dots are no second character
        elif _is_under(wide := _spread(row), following):
            continue
        elif columns and len(row) > 1:
            yield _long_line(columns, row)
        else:
            yield "\t".join(cell for cell in row if cell)


def _without_titles(rows: list[list[str]]) -> list[list[str]]:
    """Above a table's header, only a row that names the character or a trait says anything."""
    pairs = zip(rows, [*rows[1:], []], strict=False)
    tops = (at for at, (row, below) in enumerate(pairs) if _header(row) or (len(row) > 1 and _is_under(row, below)))
    top = next(tops, 0)
    if any(_tells(row) for row in rows[:top]):
        return rows
    return rows[top:]


def _tells(row: list[str]) -> bool:
    words = plain(" ".join(row))
    return bool(re.match(rf"(?:{NAME_FIELD}|{CREATURE_FIELD}) (?!sheet)", words)) or any(map(book_trait, words.split()))


def _rows(text: str) -> list[list[str]]:
    """The separator is the one that best sets values apart. Typed text has none, and each line is one cell."""
    lines = [row for row in text.splitlines() if not row.startswith(("```", "sep="))]
    tables = [[[row] for row in lines], *(_split(lines, separator) for separator in _SEPARATORS if separator in text)]
    best = max(tables, key=lambda rows: sum(_is_value(cell) for row in rows if len(row) > 1 for cell in row))
    rows = [[re.sub(r"^(\d+),(\d+)$", r"\1.\2", cell.strip()) for cell in row] for row in best]
    return [row for row in rows if any(cell.strip("-:=") for cell in row)]


def _split(lines: list[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader((f"{row} " for row in lines), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _is_value(cell: str) -> bool:
    return re.fullmatch(VALUE, cell.strip(), re.IGNORECASE) is not None


def _header(row: list[str]) -> list[str | None]:
    """What each column holds, if this is the header of a table with one trait a row."""
    columns = [
        next((part for part, words in _COLUMNS.items() if re.fullmatch(words, plain(cell))), None) for cell in row
    ]
    return (
        columns
        if {"trait", "rating"} <= {*columns} and not any(_is_value(cell) or book_trait(cell) for cell in row)
        else []
    )


def _long_line(columns: list[str | None], row: list[str]) -> str:
    """Several tables may stand side by side, so a column that comes again starts the next trait."""
    records: list[dict[str, str]] = [{}]
    for part, cell in zip(columns, row, strict=False):
        if part in records[-1]:
            records.append({})
        if part:
            records[-1][part] = cell
    return "\t".join(filter(None, map(_entry, records)))


def _entry(record: dict[str, str]) -> str:
    group, trait, rating, current, specialty = (
        record.get(part, "") for part in ("group", "trait", "rating", "current", "specialty")
    )
    value = f"{rating} (current {current})" if rating and current not in ("", rating) else rating or current
    words = (group if heading(group) else "", trait, value, f"({specialty})" if specialty else "")
    return "\t".join(filter(None, words))


def _spread(row: list[str]) -> list[str]:
    """The cells of a row, which in typed text only spaces set apart."""
    if len(row) != 1:
        return row
    words = row[0].split()
    if all(map(book_trait, words)) or all(word.isdigit() for word in words):
        return words
    return re.split(r"\s{2,}", row[0])


def _is_under(names: list[str], row: list[str]) -> bool:
    """Whether this row holds the values of a row of names, as in a table with one trait a column."""
    cells = _spread(row)
    if len(names) == len(cells) == 1:  # as a table in HTML mail comes, a cell to a line
        return _is_value(cells[0]) and not (heading(names[0]) or re.search(rf"(?i)\d|(?<!\w){VALUE}$", names[0]))
    under = [cell for name, cell in zip(names, cells, strict=False) if book_trait(name)]
    return (
        any(map(_is_value, under))
        and not any(map(book_trait, under))
        and not any(map(_is_value, names))
        and (len(row) > 1 or len(cells) == len(names))
    )
