"""Verifies a JSON Lines export, which takes no config, database or private key."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from bot.audit.verify.checker import check
from bot.audit.verify.verdict import Fault, Record, Verdict
from bot.errors import BadInput
from bot.ledger.entry import digest_of

_LONGEST_LINE = 20_000_000
_CURE = "Give first the file that `rollbot export --format jsonl` wrote, or the bot mailed, and then any mail."


def verify_export(path: Path, mails: Sequence[Path] = (), advance: Callable[[int], None] = lambda _: None) -> Verdict:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            records = _records(file, path, advance)
            if not mails:
                return check(records, lambda record, facts: None)
            from bot.audit.verify.pinning import check_against_mail

            return check_against_mail(records, mails, advance)
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename or path} ({error.strerror}). {_CURE}") from None


def _records(file: TextIO, path: Path, advance: Callable[[int], None]) -> Iterator[Record]:
    """Raises BadInput at once if the file is no export at all."""
    lines = ((place, line) for place, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1))
    filled = ((place, line) for place, line in lines if not line.isspace())
    place, line = next(filled, (0, ""))
    if "\0" in line:
        raise BadInput(f"{path} is not UTF-8 text, as an export is. Unpack it, or save it again as UTF-8.")
    if not (line.lstrip().startswith("{") and '"seal"' in line and '"n"' in line):
        raise BadInput(f"{path} is {'no export in JSON Lines' if line else 'empty'}. {_CURE}")

    def read(place: int, line: str) -> Iterator[Record]:
        n = 0
        while line:
            try:
                record = _record(line)
            except (LookupError, RecursionError, TypeError, ValueError, AttributeError):
                raise Fault(f"Entry {n + 1} cannot be read: line {place} was changed or cut short.") from None
            yield record
            advance(1)
            n, (place, line) = record.n, next(filled, (0, ""))

    return read(place, line)


def _record(line: str) -> Record:
    given = json.loads(line)
    n, seal = given["n"], bytes.fromhex(given["seal"])
    if type(n) is not int:
        raise TypeError
    if given.keys() == {"n", "seal", "digest"}:
        return Record(n, seal, _sized(given["digest"], 32))
    if given.keys() == {"n", "seal", "salt", "body"}:
        return Record(n, seal, digest_of(_sized(given["salt"], 16), given["body"]), given["body"])
    raise ValueError


def _sized(text: str, size: int) -> bytes:
    value = bytes.fromhex(text)
    if len(value) != size:
        raise ValueError
    return value
