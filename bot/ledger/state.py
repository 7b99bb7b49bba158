"""The state of a game: nested JSON that follows from the `changes` of its entries, and from nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

State = Mapping[str, Mapping[str, Any]]  # by shelf and key; never changed in place, so a scratch view costs nothing
Change = tuple[str, Sequence[str], Any]  # "set" or "add"; a path that starts with shelf and key; a value


def put(*path: str, value: Any) -> Change:
    """A value of None removes what is there."""
    return "set", path, value


def add(*path: str, by: int) -> Change:
    return "add", path, by


def changed(state: State, changes: Iterable[Change]) -> State:
    for operation, path, value in changes:
        state = _at(state, path, operation, value)
    return state


def _at(node: Mapping[str, Any], path: Sequence[str], operation: str, value: Any) -> dict[str, Any]:
    copy, key = dict(node), path[0]
    if len(path) > 1:
        copy[key] = _at(node.get(key, {}), path[1:], operation, value)
    elif operation == "add":
        copy[key] = node.get(key, 0) + value
    elif value is None:
        copy.pop(key, None)
    else:
        copy[key] = value
    return copy
