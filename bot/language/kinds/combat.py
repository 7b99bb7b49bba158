"""The grammars of a fight."""

from bot.language.grammar import Clause, Grammar, Parts
from bot.language.kinds.shared import (
    AGAINST,
    SHAPECHANGER,
    STATED,
    SUCCESSES,
    choices,
)

_SOURCE = Clause("source", "# <n>; from|for|after # <n>; from|after <roll>; for roll <roll>")
_AGGRAVATED = Clause("aggravated", "aggravated|agg [damage]")
_HALVE = Clause("halve", "halve|halved|half [it|them|the-dice]")
_SOAKING = (
    _AGGRAVATED,
    Clause("armour", "[with|+|plus] armour|armor [:|+] <n>"),
    Clause("prime", "[with|using] prime <n>"),
    *choices(
        "creature", "[a|as-a]", {"mortal": "mortal|sleeper|human", "other": f"supernatural|vampire|{SHAPECHANGER}"}
    ),
)
_INCOMING = (
    Clause("levels", "[vs|against] <n> levels|level|lethal|bashing|damage [damage|of-damage]"),
    Clause("unclear", "<n> aggravated|agg"),
)
_COMBATANT = (
    Clause("bonus", "bonus <signed>; <change>"),
    Clause("extra_actions", "[with] <n> extra actions|action; extra actions : <n>"),
    Clause("extra_actions", "[with] an extra action", 1),
)
_MAGIC_DAMAGE = (STATED, _SOURCE, _HALVE, _AGGRAVATED)

GRAMMARS = (
    Grammar(
        "initiative",
        "initiative|init",
        _COMBATANT,
        bare=True,
        parts=(Parts(Grammar("combatant", clauses=_COMBATANT), "name"),),
    ),
    Grammar("aim", "aim|aiming"),
    Grammar("dodge", "dodge|dodging", (AGAINST, Clause("ranged", "ranged; at range")), bare=True),
    Grammar("soak", "soak|soaking", (*_SOAKING, *_INCOMING, AGAINST), bare=True),
    Grammar(
        "damage",
        "damage|dmg",
        (Clause("bonus", f"+|plus [extra|net|my|the] {SUCCESSES}"), _SOURCE, _HALVE, _AGGRAVATED),
        follows=True,
    ),
    Grammar("magic-damage", "magic|magical|magick|spell damage|dmg", _MAGIC_DAMAGE, rated=True, follows=True),
    Grammar("halve", "halve [magic] [damage]", _MAGIC_DAMAGE, rated=True, follows=True),
    Grammar(
        "hit",
        "hit",
        (
            Clause("source", "with [roll] <roll>"),
            Clause("dodged", "dodged|dodge|dodging [by|with] <roll>"),
            Clause("aimed", "aimed|aim|attack [by|with] <roll>"),
            Clause("soak", "soak <n> [d|dice]"),
            Clause("soak", "no soak; unsoakable|unsoaked", 0),
            *_SOAKING,
        ),
        parts=(Parts(Grammar("victim"), "name"),),
    ),
)
