"""Finds where the dice begin in a sentence, and weighs how surely they are dice."""

from typing import NamedTuple

from bot.language import traits
from bot.language.clauses import COURTESIES, DETERMINERS, GLUE, REMARKS, ROLL, STOPS
from bot.language.scanner import JOINS, POOL, Scanner
from bot.language.tokens import number, vocabulary

_POOLS = ("dice", "sided", "one_die", "wod")
_BETWEEN = vocabulary(", : = ( ) [ ] - — roll check test pool with at of is")
_NUMBERED_THINGS = vocabulary(
    """flat apt apartment room suite unit seat row block gate cell level floor class section page in on to for figure
    table chapter platform bay ward lot no number size about only than another all those these extra"""
)
FILLERS = vocabulary("a an my his her the some for on me us another quick straight simple plain new more one just out up")


class Anchor(NamedTuple):
    """The place where a request would begin, and the signs of one from there on."""

    at: int
    signs: frozenset[str]  # of "traits", "joined", "pool", "difficulty", "kind", "keyword", "saved" and "answer"

    @property
    def weight(self) -> int:
        signs = self.signs
        return len(signs & {"traits", "pool", "difficulty", "keyword", "saved"}) + 2 * ("kind" in signs)


def anchor(line: Scanner) -> Anchor | None:
    found = next(filter(None, (_at(line, at) for at in range(line.count))), None)
    if found and "pool" not in found.signs | _signs(line, found.at, _colon(line, found.at)) and "kind" not in found.signs:
        colon = _colon(line, found.at)  # `Perception check: per+alertness 5d` begins after its heading
        better = _at(line, colon + 1)
        return better if better and "traits" in better.signs and "keyword" not in found.signs else found
    return found or _answer(line)


def _colon(line: Scanner, at: int) -> int:
    return next((place for place in range(at, line.count) if line.words[place] in (":", "-", "—")), line.count)


def after_roll(line: Scanner, at: int) -> bool:
    """Whether `roll`, and at most a few small words, come before this place."""
    words = line.words
    while at > 0 and (words[at - 1] in FILLERS or words[at - 1] in ("secret", "blind", "to", ":")):
        at -= 1
    return at > 0 and words[at - 1] in ROLL


def _opens_clause(line: Scanner, at: int) -> bool:
    return not line.words[at - 1][:1].isalnum() or line.words[at - 1] in COURTESIES or after_roll(line, at)


def _at(line: Scanner, at: int) -> Anchor | None:
    word = line.words[at]
    if not word[:1].isalnum():
        return None
    sign = _keyword(line, at) or _traits(line, at) or _numbers(line, at)
    return Anchor(at, _signs(line, at, line.count) | {sign}) if sign else None


def _signs(line: Scanner, start: int, end: int) -> frozenset[str]:
    signs = set()
    for at in range(start, min(end, start + 40)):
        found = line.clause(at)
        if found and found.clause.key in _POOLS:
            signs |= {"pool", "difficulty"} if found.clause.key == "wod" else {"pool"}
        elif found and found.clause.key == "difficulty" and (found.clause.sure or line.boundary(found.end)):
            signs.add("difficulty")
        elif line.rolls(at):
            after = line.trait(at)[1]
            rated = line.words[after + (line.words[after] == "(")].isdecimal()
            signs |= {"traits", "pool"} if rated else {"traits", "joined"}
    return frozenset(signs)


def _keyword(line: Scanner, at: int) -> str | None:
    words = line.words
    name, end = line.saved(at)
    if name and words[end] != "+" and _opens_clause(line, at) and line.boundary(end):
        return "saved"
    grammar, end = line.opener(at)
    if not grammar or (words[end] == "+" and line.trait(at)[0]):
        return None
    then = end
    while words[then] in ("roll", "check", ":", ",", "with", "(", "-", "—", "a", "using", "for") and then < end + 3:
        then += 1
    line.speak(grammar, next((parts for parts in grammar.parts if not parts.after), None))
    found = line.clause(then)
    counted = words[end].isdecimal() and not grammar.rated and words[end + 1] in ("", ".")
    goes_on = line.rolls(then) or bool(found and (found.clause.sure or found.owner) and line.boundary(found.end))
    if not goes_on and (grammar.parts or grammar.rated):  # a name may come first
        goes_on = _opens_clause(line, at) and any(map(line.rolls, range(then, min(then + 4, line.count))))
    sphere = line.trait(then)[0] and grammar.rated and _opens_clause(line, at) and line.boundary(line.trait(then)[1])
    line.speak(POOL)
    if goes_on or sphere:
        return "kind"
    alone = words[end + (words[end] in ("roll", "check"))] in COURTESIES | {"", ".", "!", "?", ",", "for", "to", "as", "from"}
    named = grammar.parts and line.character(then)[0]
    if grammar.bare and (alone or counted or named or after_roll(line, at)) and words[at - 1] not in DETERMINERS - FILLERS:
        return "keyword" if _opens_clause(line, at) or words[end] in ("roll", "check") else None
    return None


def _traits(line: Scanner, at: int) -> str | None:
    words = line.words
    name, end = line.trait(at)
    end = end if name else at + 1
    end += words[end] == "." and words[end + 1] == "+"
    if not name and (not words[at].isalpha() or words[at] in GLUE or words[at] in REMARKS):
        return None
    rest = _past_rating(line, end)
    if words[rest] == "+" and words[rest + 1].isalpha() and not line.clause(rest):
        known = name or line.trait(rest + 1)[0] or _measure(line, _past_rating(line, rest + 2))
        return "traits" if known else None
    if not name:
        stands = _opens_clause(line, at) and words[at] not in _NUMBERED_THINGS and not line.character(at)[0]
        pooled = _measure(line, end) == "pool" or (rest > end and _measure(line, rest))
        return "pool" if stands and pooled and words[end] not in STOPS - {"("} and not line.clause(at) else None
    if words[at] in traits.EVERYDAY and words[end] not in JOINS:
        return None
    joined = False
    while (other := line.trait(rest + (words[rest] in JOINS or words[rest] == ",")))[0]:
        if words[other[1]] == "+" and words[rest] != "+":
            return None
        joined, rest = joined or words[rest] in JOINS, _past_rating(line, other[1])
    if words[at] in traits.EVERYDAY and not joined:
        return None
    if _measure(line, rest) and not (name == "Willpower" and not _opens_clause(line, at)):
        return "traits"
    named = words[rest] in ("roll", "check") or after_roll(line, at)
    plain = name not in traits.SPHERES or joined or rest > end
    return "traits" if named and plain and (line.boundary(rest) or words[rest] in GLUE or joined or line.context.storyteller) else None


def _past_rating(line: Scanner, at: int) -> int:
    words = line.words
    if words[at] == "(" and words[at + 1].isdecimal() and words[at + 2] == ")":
        return at + 3
    return at + (words[at].isdecimal() and not line.clause(at))


def _measure(line: Scanner, at: int) -> str | None:
    """Whether a pool or a difficulty comes next."""
    for place in range(at, at + 4):
        if found := line.clause(place):
            if found.clause.key in _POOLS:
                return "pool"
            if found.clause.key == "difficulty" and (found.clause.sure or line.boundary(found.end)):
                return "difficulty"
        if line.words[place] not in _BETWEEN:
            break
    return None


def _numbers(line: Scanner, at: int) -> str | None:
    words = line.words
    found = line.clause(at)
    if not found:
        return "pool" if number(words[at]) and after_roll(line, at) and _measure(line, at + 1) == "difficulty" else None
    if found.clause.key in _POOLS:
        return None if words[at - 1] in _NUMBERED_THINGS and not _measure(line, found.end) and not after_roll(line, at) else "pool"
    if found.clause.key == "difficulty" and found.clause.sure:
        then = found.end + (words[found.end] in (",", ":"))
        return "difficulty" if _traits(line, then) or _measure(line, then) == "pool" else None
    return None


def _answer(line: Scanner) -> Anchor | None:
    """A bare `roll`, which answers a call."""
    for at, word in enumerate(line.words if line.context.called else ()):
        after = line.words[at + 1 : at + 2]
        if word in ROLL and (after[0] in COURTESIES | {"", ".", "!", ",", "it", "now"} or line.clause(at + 1)):
            return Anchor(at + 1, frozenset({"answer"}))
    return None
