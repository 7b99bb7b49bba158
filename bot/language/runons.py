"""Finds the parts of a request that stand apart from it: in the words before it, or in sentences of their own."""

from collections.abc import Iterator

from bot.language import talk
from bot.language.clauses import GLUE, ROLL, STOPS
from bot.language.grammar import Grammar
from bot.language.scanner import POOL, Found, Scanner
from bot.language.tokens import vocabulary

_SMALL = GLUE | vocabulary(
    """( - — i've he she he's she's it this that these one has have got will be should would make for on oh ps ooc plus but
    here as well all both each them comes to gives me him going want like i'd ok okay think guess roll thats its per st"""
)
_SPENT = ("spend", "burn", "blow")


def loose_clauses(line: Scanner, end: int) -> Iterator[tuple[int, Found]]:
    """The clauses in a stretch of prose that can only be meant for a roll."""
    at, words = 0, line.words
    while at < end:
        found = line.clause(at)
        if found and found.end <= end and _is_meant(line, at, found):
            yield at, found
        at = found.end if found else at + 1
        if words[at - 1] in ("if", "unless"):
            return


def _is_meant(line: Scanner, at: int, found: Found) -> bool:
    key, words = found.clause.key, line.words
    set_off = words[at - 1] in STOPS and words[found.end] in STOPS
    if key == "willpower":
        typed = words[at : found.end]
        counted = {"wp", "point", "a", "1", "one"} & set(typed) or typed[0].startswith(_SPENT) or set_off
        clause = words[max(0, at - 4) : at]
        return bool(counted) and not words[found.end].isdecimal() and talk.verb([word for word in clause if word != "all"]) is None
    if key == "hidden":
        return set_off or words[found.end - 1] == "roll" or words[found.end] in ROLL or words[at - 1] in ROLL or line.rolls(found.end)
    if key in ("specialty", "will", "repeat"):
        return set_off and words[at] not in ("willpower", "twice") or (key == "specialty" and found.end > at + 1)
    return key in ("difficulty", "extra_dice") and found.clause.sure


def run_on(line: Scanner, grammar: Grammar) -> str | None:
    """The words to add to the request before, if this sentence is nothing but more of it."""
    line.speak(grammar)
    start = _first_clause(line, grammar)
    line.speak(POOL)
    return None if start is None else line.text[line.start(start) :]


def _first_clause(line: Scanner, grammar: Grammar) -> int | None:
    words, at = line.words, 0
    if {"paradox", "health"} & set(words) or any(word == "/" and words[at + 1].isdecimal() for at, word in enumerate(words[:-1])):
        return None  # a status line
    while at < line.count:
        found = line.clause(at)
        if found and found.clause.key not in ("nothing", "at"):
            status = found.clause.key == "will" and (words[found.end] == ":" or words[found.end].isdecimal())
            whole = line.boundary(found.end) or words[found.end] in _SMALL or found.clause.sure
            return at if whole and not status and not (found.clause.key == "will" and words[at] != "wp" and line.count > 2) else None
        if line.rolls(at) and (grammar.rated or words[line.trait(at)[1]] != "+"):
            return at if grammar.rated or sum(map(line.rolls, range(line.count))) > 1 else None
        name, end = line.character(at)
        if words[at] == "as" and line.character(at + 1)[0] and line.boundary(line.character(at + 1)[1]):
            return at
        if not (found or name in line.context.own or words[at] in _SMALL):
            return None
        at = found.end if found else max(end, at + 1)
    return None
