"""The grammar of each kind of roll. `grammar.py` explains the notation."""

from bot.language.grammar import Clause, Grammar

GRAMMARS: tuple[Grammar, ...] = (
    Grammar("pool"),
    Grammar(
        "soak",
        "soak|soaking",
        (Clause("aggravated", "aggravated|agg [damage]"), Clause("armour", "armour|armor <n>")),
        bare=True,
    ),
)
