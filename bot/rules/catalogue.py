"""Actions as JSON, which is how the ledger keeps them for ever.

A field that is empty (null, false, 0 or []) is left out. No field has any other default, so none can change.
"""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from bot.rules.action import Action
from bot.rules.damage import Damage, Hit, MagicDamage
from bot.rules.defences import Aim, Countermagic, Dodge, Resist, Sense, Soak
from bot.rules.extended import Progress
from bot.rules.initiative import Combatant, Initiative
from bot.rules.magic import Backlash, Cast, Crossing
from bot.rules.opposition import Opposition, Side
from bot.rules.pool import Pool, Sum

_STORED: tuple[Any, ...] = (
    *(Pool, Sum, Cast, Backlash, Countermagic, Resist, Sense, Aim, Dodge, Soak, Damage, MagicDamage, Hit),
    *(Initiative, Opposition, Progress, Crossing, Combatant, Side),
)
KINDS = {stored.kind: stored for stored in _STORED}
_REQUIRED = object()


def dump_action(action: Any) -> dict[str, Any]:
    given = {name: value for name, value in vars(action).items() if value != getattr(type(action), name, _REQUIRED)}
    return {"kind": action.kind} | {name: _dumped(value) for name, value in given.items()}


def load_action(stored: Mapping[str, Any]) -> Action:
    """Raises KeyError or TypeError for what this version did not write."""
    action: Action = KINDS[stored["kind"]](**{name: _loaded(value) for name, value in stored.items() if name != "kind"})
    return action


def _dumped(value: object) -> object:
    if isinstance(value, tuple):
        return [_dumped(item) for item in value]
    return dump_action(value) if is_dataclass(value) else value


def _loaded(value: object) -> object:
    if isinstance(value, list):
        return tuple(_loaded(item) for item in value)
    return load_action(value) if isinstance(value, dict) else value
