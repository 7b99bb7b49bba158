"""Reads what a form's groups hold into a command's terms, and tells names and topics from the words of a story."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any

from bot.language import traits
from bot.language.command_forms import KINDS
from bot.language.command_line import Typed, has_dice
from bot.language.grammar import longest
from bot.language.parser import parse_request
from bot.language.requests import Context
from bot.language.scanner import OPENERS
from bot.language.sheet_words import DICE_WORDS, PROSE_WORDS, TRACKERS, trait_name
from bot.language.tokens import number, split, vocabulary
from bot.report import Problem, line
from bot.rules.settings import Rules

Terms = dict[str, Any]

_VERBS = vocabulary("repeats teaches tells shows says suggests arrives comes came wanted needed lesson apply")
_NOT_NAMES = vocabulary("up down out off in on over away all and to with picks")
_NOT_GAMES = vocabulary("on over off time night day tonight today tomorrow master plan face changer ends starts")
_SUBJECTS = KINDS | vocabulary(
    """roll rolls rolling dice request requests command commands magic sheets rote rotes botch botches success
    successes failure failures secret blind hidden combat damage health tens opposition gauntlet spheres trackers
    ghouls vampires foci mine me all last since from before page voided flagged today yesterday"""
)
_ANYTHING = vocabulary("anything everything all me")


class Prose(Exception):
    """The line fits a form, but is an ordinary sentence."""


@dataclass(frozen=True, slots=True)
class Group:
    """One named group of a line that fits a form."""

    text: str
    start: int
    kind: str
    typed: Typed
    context: Context


def read_terms(kind: str, match: re.Match[str], typed: Typed, context: Context) -> Terms:
    terms: Terms = {}
    for name, text in match.groupdict().items():
        if text is not None:
            terms |= _READERS.get(name, _as_typed)(name, Group(text, match.start(name), kind, typed, context))
        elif name in _UNSTATED:
            terms[name] = _UNSTATED[name]
    return terms


def malformed(kind: str, text: str) -> Problem:
    return Problem(line(f"commands.form_{kind}"), text)


def is_prose(text: str) -> bool:
    return not (PROSE_WORDS | _VERBS).isdisjoint(split(text))


def is_name(text: str, typed: Typed, context: Context) -> bool:
    """One that the game knows, or else one that a slip of the fingers or a new character would explain."""
    if _is_among(text, context.characters):
        return True
    words = split(text)
    if words[0] == "the" and text.split()[-1][0].isupper():
        words = words[1:]
    return (PROSE_WORDS | _NOT_NAMES).isdisjoint(words) and (typed.deliberate or not text.islower())


def _is_among(text: str, names: Iterable[str]) -> bool:
    words = split(text)
    return any(words in (split(name), split(name)[-1:], split(name)[:1]) for name in names)


def _kind_named(text: str) -> str | None:
    words = split(text)
    grammar, end = longest(OPENERS, [*words, ""], 0)
    return grammar.kind if grammar and end == len(words) else None


def _as_typed(name: str, group: Group) -> Terms:
    return {name: group.text}


def _number(name: str, group: Group) -> Terms:
    return {name: int(group.text)}


def _name(name: str, group: Group) -> Terms:
    if not is_name(group.text, group.typed, group.context) and "@" not in group.typed.text:
        raise Prose
    return {name: group.text}


def _member(_: str, group: Group) -> Terms:
    if not _is_among(group.text, group.context.characters) and (group.typed.sentence or group.text.islower()):
        raise Prose
    return _name("name", group)


def _amount(name: str, group: Group) -> Terms:
    word = group.text.lower().lstrip("+")
    if word.startswith(("all", "fully")):
        return {name: None}
    amount = 1 if word in ("a", "an") else number(word)
    if not amount:
        raise malformed(group.kind, group.typed.text)
    return {name: -amount if group.kind in ("spend", "heal") else amount}


def _tracker(name: str, group: Group) -> Terms:
    return {name: TRACKERS.get(trait_name(group.text), "banality")}


def _purpose(_: str, group: Group) -> Terms:
    if re.search(DICE_WORDS, group.text, re.IGNORECASE):
        raise Prose
    return {}


def _subject(text: str, group: Group) -> bool:
    """Whether these words after `help`, `rules` or `history` say what is wanted, and do not go on as a sentence."""
    words = split(re.sub(r'["“].*["”]', "0", text))
    if is_prose(" ".join(word for word in words if word != "may")):
        return False
    return group.typed.deliberate or any(
        word in _SUBJECTS or word.isdigit() or traits.full_name(word) or _kind_named(word) for word in words
    )


def _topic(name: str, group: Group) -> Terms:
    topic = group.text.lower().removeprefix("the ")
    if group.kind == "help" and topic == "me" and group.context.private:
        return {name: None}
    if len(topic.split()) > 3 or "," in topic or has_dice(topic) or not _subject(topic, group):
        raise Prose
    return {name: topic}


def _filters(_: str, group: Group) -> Terms:
    named = any(_is_among(word, group.context.characters) for word in group.text.split())
    words = re.sub(r"\b(?:the|this|me)\b", "", group.text)
    if not _subject(f"{words} 0" if named else words, group):
        raise Prose
    return {"words": group.text}


def _game(name: str, group: Group) -> Terms:
    if group.text.lower() in _NOT_GAMES and ":" not in group.typed.text:
        raise Prose
    return {name: group.text.lower()}


def _saved(_: str, group: Group) -> Terms:
    """`Save the girl: dex+athletics 5d` is a request with a story before it."""
    rescued = is_prose(group.text) or _is_among(group.text, group.context.characters)
    if rescued and "=" not in group.typed.text:
        raise Prose
    return {"name": group.text.lower()}


def _forgotten(_: str, group: Group) -> Terms:
    if group.text.lower() not in group.context.saved and (not group.typed.deliberate or is_prose(group.text)):
        raise Prose
    return {"name": group.text.lower()}


def _request(name: str, group: Group) -> Terms:
    whole = group.typed.text
    first, *others = split(group.text) or [""]
    named = traits.full_name(first) not in (None, *map(traits.full_name, traits.EVERYDAY & {first})) or _kind_named(
        first
    )
    if first == "are" and group.kind == "odds":
        raise Prose
    try:
        return {name: parse_request(group.text, group.context)}
    except Problem as fault:
        if not (has_dice(whole) or "=" in whole or (named and not is_prose(" ".join(others)))):
            raise Prose from None
        before, after = whole[: group.start], whole[group.start + len(group.text) :]
        inside = fault.span if fault.text == group.text else None
        span = (inside[0] + group.start, inside[1] + group.start) if inside else None
        raise Problem(fault.why, whole, span, fault.correction and before + fault.correction + after) from None


def _names(name: str, group: Group) -> Terms:
    if rote := re.match(r"rotes?:? [\"“]?(.+?)[\"”]?$", group.text, re.IGNORECASE):
        return {name: (rote[1],)}
    names = filter(None, re.split(r" ?[,;] ?(?:and )?| and ", group.text))
    return {name: tuple(traits.full_name(each, group.context.traits) or each for each in names)}


def _what(name: str, group: Group) -> Terms:
    found = []
    rolled = "roll" in group.typed.text.lower()  # without that word, "Never mind" would name a Sphere
    for words in re.split(r" ?[,+/&] ?(?:and )?(?:my )?| (?:and|or) (?:my )?", group.text.lower()):
        trait = traits.full_name(words, group.context.traits) if rolled or words == "dodge" else None
        if not (meant := "anything" if rolled and words in _ANYTHING else trait or _kind_named(words)):
            raise Prose
        found.append(meant)
    return {name: ("anything",) if "anything" in found else tuple(dict.fromkeys(found))}


def _amendment(_: str, group: Group) -> Terms:
    words = re.sub(r"(?i)^to ", "rules to ", re.sub(r"(?i)^the ", "", group.text))
    parts = re.split(r" to | ?[=:] ?", words, maxsplit=1, flags=re.IGNORECASE)
    if len(parts) == 1:
        settings = "|".join(setting.name.replace("_", "[ _-]") for setting in fields(Rules))
        known = re.fullmatch(rf"({settings}|rules) (.+)", words, re.IGNORECASE)
        parts = [*known.groups()] if known else words.rsplit(" ", 1)
    if len(parts) == 1 or is_prose(parts[0]):
        raise Prose
    return {"setting": re.sub(r"[ -]", "_", parts[0].lower()), "value": parts[1].strip("\"“”'")}


_UNSTATED: Terms = dict.fromkeys(("topic", "character", "number", "call", "date", "player")) | {"storyteller": False}
_READERS: dict[str, Callable[[str, Group], Terms]] = {
    **dict.fromkeys(("number", "call", "version"), _number),
    **dict.fromkeys(("name", "character", "player"), _name),
    **dict.fromkeys(("change", "points"), _amount),
    "member": _member,
    "tracker": _tracker,
    "purpose": _purpose,
    "topic": _topic,
    "filters": _filters,
    "id": _game,
    "saved": _saved,
    "forgotten": _forgotten,
    "request": _request,
    "names": _names,
    "what": _what,
    "amendment": _amendment,
    "action": lambda _, group: {"name": group.text},
    "address": lambda name, group: {name: group.text.lower()},
    "storyteller": lambda name, _: {name: True},
}
