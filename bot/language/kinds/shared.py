"""Clauses that several kinds have, and short ways to declare others."""

from bot.language.grammar import Clause

SUCCESSES = "successes|success|sux|succ"
SHAPECHANGER = "werewolf|shapechanger|shapeshifter|garou"

AGAINST = Clause("against", "against|vs|versus # <n>; against|vs|versus roll <roll>; # <n>")
STATED = Clause("successes", f"<n> [net] {SUCCESSES}")
# The trait, where the common clauses would take the word for a point spent.
WILLPOWER = Clause("will", "willpower <n> [d|dice]"), Clause("will", "willpower")
EXTENDED = (
    Clause("extended", "extended|teamwork [action|roll] [:|on|for] <name>"),
    Clause("extended", "extended|teamwork [action|roll]"),
)
MANNER = (
    Clause("manner", "coincidental|coincidentally|coincidence|coinc|co-incidental [magic|effect]", "coincidental"),
    Clause("manner", "vulgar [magic|effect]", "vulgar"),
)
OUTMATCHED = Clause("outmatched", "outmatched [by] <n> [level|levels]")


def choices(key: str, before: str, values: dict[str, str]) -> tuple[Clause, ...]:
    """One clause for each value of a term, from its forms; each may follow the words `before`."""
    return tuple(
        Clause(key, "; ".join(f"{before} {form}" for form in forms.split("; ")), value)
        for value, forms in values.items()
    )


def graded(key: str, forms: str, slot: str = "<signed>") -> tuple[Clause, Clause]:
    """A term that holds its number, or True if none was given."""
    return Clause(key, "; ".join(f"{form} [:|at|of] {slot}" for form in forms.split("; "))), Clause(key, forms)
