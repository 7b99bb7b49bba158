"""Finds where the dice begin in a sentence, and weighs how surely they are dice."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.language import traits
from bot.language.clauses import COURTESIES, DETERMINERS, GLUE, POOLS, ROLL
from bot.language.grammar import Grammar
from bot.language.pools import may_name_a_trait
from bot.language.scanner import JOINS, POOL, Scanner
from bot.language.tokens import number, vocabulary

FILLERS = vocabulary(
    "a an my his her the some for on me us another quick straight simple plain new more one just out up"
)
_BETWEEN = vocabulary(", : = ( ) [ ] - — roll check test pool with at of is")
_HEADING = vocabulary(": - —")
_ALONE = COURTESIES | {"", ".", "!", "?", ",", "for", "to", "as", "from"}
_NUMBERED_THINGS = vocabulary(
    """flat apt apartment room suite unit seat row block gate cell level floor class section page in on to for figure
    table chapter platform bay ward lot no number size about only than all those these extra"""
)


class Anchor(NamedTuple):
    """The place where a request would begin, and the signs of one from there on.

    The signs are "traits", "joined" (by a plus), "pool", "difficulty", "saved", "answer" (a bare `roll`), "keyword"
    (a kind's, alone) and "kind" (a keyword that goes on as its kind does).
    """

    at: int
    signs: frozenset[str]

    @property
    def weight(self) -> int:
        return len(self.signs & {"traits", "pool", "difficulty", "keyword", "saved"}) + 2 * ("kind" in self.signs)


def anchor(line: Scanner) -> Anchor | None:
    """The first dice in the sentence, unless they only lead up to others: `Perception check: per+alertness 5d`."""
    places = _places(line)
    at, sign = next(places, (0, ""))
    if not sign:
        return _answer(line)
    for later, later_sign in places if sign not in ("kind", "keyword") else ():
        if _supersedes(line, at, later, later_sign):
            at, sign = later, later_sign
            break
    return Anchor(_widened(line, at), _signs(line, at, line.count) | {sign})


def _supersedes(line: Scanner, first: int, later: int, sign: str) -> bool:
    mark = line.words[later - 1]
    if not _opens_clause(line, first) and line.words[first - 1] not in (
        "use",
        "uses",
        "using",
        "a",
        "my",
        "his",
        "her",
    ):
        return (
            after_roll(line, later)
            or (mark == ":" and line.words[later - 2] == "so")
            or (mark in ":-—" and sign != "pool")
        )
    heading = _signs(line, first, later) <= {"traits", "joined"}
    return heading and sign in ("traits", "kind") and (mark in ":-—" or after_roll(line, later))


def _places(line: Scanner) -> Iterator[tuple[int, str]]:
    for at in range(line.count):
        if line.words[at][0].isalnum() and (sign := _keyword(line, at) or _traits(line, at) or _numbers(line, at)):
            yield at, sign


def _widened(line: Scanner, at: int) -> int:
    """Takes in what belongs to the request just before its dice: `3x`, `as Guard`, a rating, a word before a `+`."""
    words = line.words
    for start in range(max(0, at - 6), at):
        found = line.clause(start)
        if found and found.end == at and (found.clause.key in ("repeat", "will", "temporary") or found.owner):
            return start
        if words[start] == "as" and _opens_clause(line, start) and line.stranger(start + 1)[1] == at > start + 1:
            return start
    while at > 1 and words[at - 1] == "+" and words[at - 2] not in GLUE:
        at -= 2
    rating = words[at - 1].isdecimal() and words[at + 1] == "+" and words[at + 2].isdecimal()
    return at - rating


def after_roll(line: Scanner, at: int) -> bool:
    """Whether `roll`, and at most a few small words, come before this place."""
    words = line.words
    while at > 0 and (words[at - 1] in FILLERS or words[at - 1] in ("secret", "blind", "to", ":")):
        at -= 1
    return at > 0 and words[at - 1] in ROLL


def _opens_clause(line: Scanner, at: int) -> bool:
    return not line.words[at - 1][:1].isalnum() or line.words[at - 1] in COURTESIES or after_roll(line, at)


def _signs(line: Scanner, start: int, end: int) -> frozenset[str]:
    signs = set()
    for at in range(start, min(end, start + 40)):
        if measure := _measure_at(line, at):
            signs |= {"pool", "difficulty"} if line.key(at) == "wod" else {measure}
        elif line.rolls(at):
            after = line.trait(at)[1]
            rated = line.words[after + (line.words[after] == "(")].isdecimal()
            signs |= {"traits", "pool" if rated else "joined"}
    return frozenset(signs)


def _measure_at(line: Scanner, at: int) -> str | None:
    found = line.clause(at)
    if line.words[at] == ">" and line.glued(at) and line.words[at + 1].isdecimal():
        return "difficulty"
    if found and found.clause.key == "difficulty":
        return "difficulty" if found.clause.sure or line.boundary(found.end) else None
    changes = at > 0 and line.key(at - 1) == "extra_dice"
    return "pool" if found and found.clause.key in POOLS and not changes else None


def _measure(line: Scanner, at: int) -> str | None:
    """Whether a pool or a difficulty comes next."""
    for place in range(at, at + 4):
        if (measure := _measure_at(line, place)) or line.words[place] not in _BETWEEN:
            return measure
    return None


def _keyword(line: Scanner, at: int) -> str | None:
    words = line.words
    name, end = line.saved(at)
    if name and words[end] != "+" and _opens_clause(line, at) and line.boundary(end):
        return "saved"
    grammar, end = line.opener(at)
    if not grammar or (line.trait(at)[0] and (words[end] == "+" or words[at - 1] in JOINS)):
        return None
    everyday = line.trait(at)[0] or not (grammar.bare or grammar.follows or grammar.rated)
    if everyday and (words[end] in _HEADING or words[at - 1] == "to" or words[end] == ","):
        return None  # `Dodge: dex+dodge 4d` and `roll to hit: ...` only say what the roll is for
    if _goes_on(line, grammar, at, end):
        return "kind"
    named = words[end] in ("roll", "check")
    counted = words[end].isdecimal() and not grammar.rated and words[end + 1] in ("", ".")
    alone = words[end + named] in _ALONE or counted or (grammar.parts and line.character(end)[0])
    opens = (_opens_clause(line, at) or named) and words[at - 1] not in DETERMINERS - FILLERS
    return "keyword" if grammar.bare and alone and opens else None


def _goes_on(line: Scanner, grammar: Grammar, at: int, end: int) -> bool:
    words, then = line.words, end
    line.speak(grammar, next((parts for parts in grammar.parts if not parts.after), None))
    while (
        then < end + 3 and not line.clause(then) and (words[then] in _BETWEEN or words[then] in ("a", "using", "for"))
    ):
        then += 1
    places = (
        range(then, min(then + 4, line.count))
        if (grammar.parts or grammar.rated) and _opens_clause(line, at)
        else [then]
    )
    goes_on = any(line.rolls(place) or _is_own_clause(line, place) for place in places)
    name, after = line.trait(then)
    sphere = name in traits.SPHERES and grammar.rated and _opens_clause(line, at) and bool(line.clause(after))
    line.speak(POOL)
    return goes_on or sphere


def _is_own_clause(line: Scanner, at: int) -> bool:
    """Plain words are not enough: `casts fast` and `hit a vampire` are story."""
    found = line.clause(at)
    if not found or not (found.clause.sure or found.owner) or not line.boundary(found.end):
        return False
    counted = any(word.isdecimal() for word in line.words[at : found.end])
    return found.clause.sure or counted or not line.capital(0) or line.context.private


def _traits(line: Scanner, at: int) -> str | None:
    words = line.words
    name, end = line.trait(at)
    if not name:
        return _unknown_trait(line, at) if may_name_a_trait(words[at]) else None
    end += words[end] == "." and words[end + 1] == "+"
    rest, joined = _past_rating(line, end), False
    if words[rest] == "+" and (words[rest + 1].isalpha() or line.trait(rest + 2)[0]) and not line.clause(rest):
        return "traits"
    while (other := line.trait(rest + (words[rest] in JOINS or words[rest] == ",")))[0]:
        if words[other[1]] == "+":
            return None
        joined, rest = joined or words[rest] in JOINS, _past_rating(line, other[1])
    if words[at] in traits.EVERYDAY and not joined and not (_opens_clause(line, at) and _measure_at(line, rest)):
        return None
    if _measure(line, rest):
        spent = name == "Willpower" and not (_opens_clause(line, at) or words[rest] in ("roll", "check"))
        return None if spent or (words[at - 1] == "to" and not after_roll(line, at)) else "traits"
    rolled = after_roll(line, at) and words[at - 1] != "to" and not (words[at] == "wp" and line.context.called)
    named = rolled or words[rest] in ("roll", "check")
    ends = line.boundary(rest) or words[rest] in GLUE or joined or line.context.storyteller
    return "traits" if named and ends and (name not in traits.SPHERES or joined or rest > end) else None


def _unknown_trait(line: Scanner, at: int) -> str | None:
    words = line.words
    rest = _past_rating(line, at + 1)
    if words[rest] == "+" and words[rest + 1].isalpha() and not line.clause(rest):
        return "traits" if line.trait(rest + 1)[0] or _measure(line, _past_rating(line, rest + 2)) else None
    pooled = _measure_at(line, at + 1 + (words[at + 1] == "(")) == "pool" or (rest > at + 1 and _measure_at(line, rest))
    if not pooled or words[at] in _NUMBERED_THINGS or words[at] in FILLERS:
        return None
    return "pool" if _opens_clause(line, at) and not (line.character(at)[0] or line.clause(at)) else None


def _past_rating(line: Scanner, at: int) -> int:
    words = line.words
    if words[at] == "(" and words[at + 1].isdecimal() and words[at + 2] == ")":
        return at + 3
    digit = at + (words[at] == ":")
    return digit + 1 if words[digit].isdecimal() and line.key(digit) not in POOLS else at


def _numbers(line: Scanner, at: int) -> str | None:
    words, found = line.words, line.clause(at)
    if not found:
        return "pool" if number(words[at]) and after_roll(line, at) and _measure(line, at + 1) == "difficulty" else None
    if found.clause.key in POOLS:
        numbered = words[at - 1] in _NUMBERED_THINGS and not _measure(line, found.end) and not after_roll(line, at)
        return None if numbered or not _measure_at(line, at) else "pool"
    if found.clause.key == "difficulty" and found.clause.sure:
        then = found.end + (words[found.end] in (",", ":"))
        return "difficulty" if _traits(line, then) or _measure(line, then) == "pool" else None
    return None


def _answer(line: Scanner) -> Anchor | None:
    """A bare `roll`, which answers a call."""
    for at in range(line.count if line.context.called else 0):
        if line.words[at] in ROLL and (
            line.words[at + 1] in _ALONE - {"to", "from", "for"} | {"it", "now"} or line.clause(at + 1)
        ):
            return Anchor(at + 1, frozenset({"answer"}))
    return None
