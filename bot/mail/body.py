"""The text that a mail shows its reader, and its attached tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot import limits
from bot.mail.html import html_lines
from bot.mail.mime import Part, TooLong

_TABLE_KINDS = {"text/csv", "application/csv", "text/x-csv", "text/comma-separated-values"}
_TEXT_KINDS = ("text/plain", "text/html")
_PICTURE = re.compile(r"data:image/[\w+]++;base64,[\w+/=\s]++")  # pasted into HTML, and no part of its text
_INVISIBLE = re.compile("[\0\ud800-\udfff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Body(NamedTuple):
    lines: list[str]
    wrapped: bool  # a line may have been broken by a program, and not by its writer
    tables: tuple[str, ...]


def read_body(mail: Part) -> Body:
    """Raises TooLong, or what `Part.text` raises."""
    shown = list(_shown(mail))
    texts = [_PICTURE.sub("", part.text()) if part.kind == "text/html" else part.text() for part in shown]
    tables = tuple(_INVISIBLE.sub("", part.text()) for part in mail.walk() if _is_table(part))
    if sum(len(text) - text.count("\r\n") for text in (*texts, *tables)) > limits.TEXT_CHARACTERS:
        raise TooLong
    lines: list[str] = []
    for part, text in zip(shown, texts, strict=True):
        lines += [*_lines(part, text), ""]
    return Body(lines, any(part.kind == "text/plain" and not _is_flowed(part) for part in shown), tables)


def _shown(part: Part) -> Iterator[Part]:
    if part.kind.startswith("multipart/"):
        part.check()
    if part.kind == "multipart/alternative":
        versions = [[each for each in _shown(branch) if each.data().strip()] for branch in part.branches]
        yield from min(filter(None, versions), key=lambda parts: _TEXT_KINDS.index(parts[0].kind), default=[])
    elif part.kind in _TEXT_KINDS and not part.attached:
        yield part
    else:
        for branch in part.branches[:1] if part.kind == "multipart/related" else part.branches:
            yield from _shown(branch)


def _is_table(part: Part) -> bool:
    # Windows calls a CSV file application/vnd.ms-excel, as it does a real workbook, so the name decides.
    return part.kind in _TABLE_KINDS or part.filename.lower().endswith(".csv")


def _is_flowed(part: Part) -> bool:
    return part.parameter("format") == "flowed"


def _lines(part: Part, text: str) -> list[str]:
    if part.kind == "text/html":
        return [_INVISIBLE.sub("", line) for line in html_lines(text)]
    # `splitlines` would also break at U+0085 and U+2028, and so part a quoted line from its mark.
    lines = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    return list(_unflowed(lines, part.parameter("delsp") == "yes")) if _is_flowed(part) else lines


def _unflowed(lines: list[str], delete_space: bool) -> Iterator[str]:
    """Join the lines that format=flowed has parted (RFC 3676)."""
    pieces: list[str] = []
    marks = ""
    for line in lines:
        text = line.lstrip(">")
        depth, text = line[: len(line) - len(text)], text.removeprefix(" ")
        if pieces and (depth != marks or text in ("", "-- ")):
            yield "".join(pieces)
            pieces = []
        if not pieces:
            pieces, marks = [f"{depth} " if depth else ""], depth
        flows = text.endswith(" ") and text != "-- " and not text.isspace()
        pieces.append(text[:-1] if flows and delete_space else text)
        if not flows:
            yield "".join(pieces)
            pieces = []
    if pieces:
        yield "".join(pieces)
