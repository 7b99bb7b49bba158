"""Reads the words that lead up to dice: whether they ask for a roll, and whose it is."""

from typing import Literal, NamedTuple

from bot.language import talk
from bot.language.anchors import FILLERS, Anchor
from bot.language.clauses import COURTESIES, ROLL
from bot.language.scanner import Scanner
from bot.language.tokens import vocabulary

_ASIDES = COURTESIES | vocabulary(
    """ok okay right so and but then also now well oh hi hello hey bot rollbot dicebot ooc ps p s anyway alright fine yes
    yeah sure first second third finally lastly plus sorry oops again dear here goes go"""
)
_BREAKS = vocabulary(", : ; - — ( ) [ ] . ! ? \" > = so and but then")
_COLONS = vocabulary(": - — > = . ) ] ; ! ? |")
_TRYING = vocabulary(
    """use uses using try tries trying attempt attempts attempting make makes making throw throws throwing do doing does
    go goes going give gimme get need needs want like have take taking request requesting here's"""
)
_BEING = vocabulary("that's it's thats is be makes")
_SKIPPED = FILLERS | vocabulary("secret blind hidden private secretly privately this \" ' ( + ! / again with")
Style = Literal["own", "verb", "colon", "comma", "trying", "prose"]


class Lead(NamedTuple):
    """`style` is how the dice are brought in. `clause` is the words before the verb, and `host` all before those."""

    style: Style
    clause: range = range(0)
    host: int = 0


def lead(line: Scanner, anchor: Anchor) -> Lead:
    words, end = line.words, anchor.at
    while end > 0 and words[end - 1] in _SKIPPED:
        end -= 1
    if all(word in _ASIDES or not word.isalpha() for word in words[:end]):
        return Lead("own")
    last = words[end - 1]
    punctuated = last in _COLONS or last == ","
    verb = _verb(line, end - punctuated)
    if verb is not None and (not punctuated or _is_verb(line, verb)):
        return _governed("verb", line, verb)
    if punctuated:
        return Lead("comma" if last == "," else "colon", host=anchor.at)
    if last in _ASIDES and words[end - 2] in _BREAKS:
        return Lead("comma", host=anchor.at)
    if last in _TRYING:
        return _governed("trying", line, end - 1)
    if "kind" in anchor.signs and end == anchor.at:  # the keyword is the verb: `I cast forces 3`
        return _governed("trying", line, end)
    return Lead("prose", host=anchor.at)


def _verb(line: Scanner, end: int) -> int | None:
    """The `roll` that the dice are the object of: just before them, or before its purpose, as in `roll to hit with`."""
    words = line.words
    for at in range(end - 1, max(-1, end - 9), -1):
        if words[at] in ROLL:
            between = words[at + 1 : end]
            return at if not between or between[0] in ("to", "for", "as", "this", "it", "me") else None
        if words[at] in _BREAKS:
            break
    return None


def _is_verb(line: Scanner, at: int) -> bool:
    """Before a colon, `roll` is as often a noun, or the end of an apology for not rolling."""
    before = line.words[max(0, at - 4) : at]
    return not ({"forgot", "a", "the", "my", "this", "that", "last", "next", "his", "her", "your"} & set(before))


def _governed(style: Style, line: Scanner, verb: int) -> Lead:
    start = verb
    while start > 0 and line.words[start - 1] not in _BREAKS:
        start -= 1
    return Lead(style, range(start, verb), start)


def reason(line: Scanner, found: Lead, folded: str, anchor: Anchor) -> str | None:
    """Why the lead makes the dice talk, if it does."""
    clause = [line.words[at] for at in found.clause]
    if line.context.commands:
        clause = talk.without_politeness(clause)
    host = folded[: line.start(found.host)]
    if found.style in ("verb", "trying"):
        whole = folded[: line.start(anchor.at)]
        if talk.condition(whole) or host.startswith(("when ", "whenever ", "once ")) and line.words[found.clause.stop] == "roll":
            return "condition"
        why = talk.around(host) if host and line.words[found.host - 1] not in ("so", "but") else None
        return talk.verb(clause) or (why if why != "past" or not clause else None)
    return talk.around(host) if host else None


def equates(line: Scanner, anchor: Anchor) -> bool:
    """Whether the dice are brought in as in `that's dex+dodge`."""
    return line.words[anchor.at - 1] in _BEING or (line.words[anchor.at - 1] in FILLERS and line.words[anchor.at - 2] in _BEING)


def subject(line: Scanner, found: Lead, anchor: Anchor) -> str | None:
    """Who is said to roll: `Marcus rolls`, `Marcus: dex+dodge`, `as Marcus`. Only the storyteller's may be unknown."""
    words = line.words
    start = found.clause.start if found.clause else 0
    for at in range(anchor.at):
        if words[at] == "as" and (at == 0 or words[at - 1] in ROLL or words[at - 1] in _BREAKS):
            name, end = line.stranger(at + 1)
            if name and (end == anchor.at or words[end] in (",", ":", "-", "roll")) and not line.clause(at):
                return name
    while start < anchor.at and (words[start] in _ASIDES or words[start] in ("for", ":", ",")):
        start += 1
    name, end = line.character(start)
    if not name and line.context.storyteller and (line.capital(start) or words[start] == "the"):
        name, end = line.stranger(start)
        if words[end] not in (":", "rolls") or words[start] in _HEADINGS:
            return None
    if found.clause:
        return name
    return name if name and (words[end] in (":", ",", "-", "—", "rolls") and end + 3 > anchor.at - (words[end + 1] in ROLL) or end == anchor.at) else None


_HEADINGS = vocabulary("attack defence defense action note roll rolls dice secret blind test check request result example")
