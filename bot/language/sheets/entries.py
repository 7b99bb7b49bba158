"""Reads what a sheet rates: a trait with its value, a specialty, a Rote."""

import re
from collections.abc import Iterator

from bot.language.sheets import words
from bot.language.sheets.dots import DOTS
from bot.language.sheets.words import SCORE, VALUE, Fact, Section, book_trait, heading, matched, plain, trait_name
from bot.language.tokens import NUMBERS
from bot.language.traits import SPHERES

_WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)?(?![^\W\d_])"
_NAME = rf"{_WORD}(?:(?:\.? |-){_WORD}){{0,3}}?"
_LEADER = r"(?:[\s:=._…·–—-]|(?<= )(?:to|is|at)(?= )|(?<= )x(?=\d))*?"
_REMARK = r"[-+]\d|[^()\[\]]{0,40}?\b(?:was|xp|exp|freebies?|raised|bought|from \d)\b"  # on how the rating came about
_ENTRY = (
    rf"\s*(?:and |& )?(?:my )?(?P<name>{_NAME})(?: ?[(\[](?P<before>[^\W\d][^()\[\]]+)[)\]]|: (?P<field>{_NAME}))??"
    rf"{_LEADER}(?:(?P<dots>{DOTS})(?:\s+\(?(?P<check>\d+)\)?)?"
    rf"|(?P<score>{SCORE})\*?(?:\s+(?P<drawn>{DOTS}))?"
    rf"|[(\[](?P<bracketed>{VALUE})[)\]])"
    r"(?:\s*\((?:(?:current(?:ly)?|temp(?:orary)?|now):? (?P<now>\d+)|(?P<left>\d+) (?:current|temp|left))\))?"
    rf"(?:\s*[(\[](?!{_REMARK})(?:spec(?:iali?ty)?:? )?(?P<after>[^\W\d][^()\[\]]+)[)\]])?"
    rf"(?:\s*[(\[](?P<remark>(?:{_REMARK})[^()\[\]]*)[)\]])?"
    r"\.?(?=\s*$|\s+[^\W\d_]|\s+& |(?P<note>\s+[-–—] .*))"
)
_SPHERE = rf"\b({'|'.join(SPHERES)}|corr|ent|force)\b[\s:]*(\d+|{DOTS}(?!\w))"
_ROTE = (
    r"(?P<label>rotes?\b[\s:]+)?"
    r"(?P<name>[^\d\s:=(](?:[^\d:=(\t]|\d(?=\d* ?[:(])){0,80}?)(?P<mark>\s*[:=(\[]|\s[-–—]|\s)\s*"
    rf"(?P<spheres>(?:{_SPHERE}(?:[\s,;/+&]|and\b)*)+)(?P<rest>.*)"
)


def read_entries(text: str, section: Section) -> list[Fact]:
    """Every `name value` of a cell, or none if anything else is in it."""
    spelled = matched(r"([\w ]{2,30}?)(?: to|:)? ([a-z]+)\.?", text)
    if spelled and spelled[2].lower() in NUMBERS and book_trait(spelled[1]):
        text = f"{spelled[1]} {NUMBERS[spelled[2].lower()]}"
    facts: list[Fact] = []
    entry, position = re.compile(_ENTRY, re.IGNORECASE), 0
    while position < len(text):
        if not (match := entry.match(text, position)) or not (found := list(_entry(match, section))):
            return []
        facts += found
        if match["note"]:
            return [*facts, Fact("unread", match["note"].strip(" -–—"))]
        position = match.end()
    return facts


def _entry(match: re.Match[str], section: Section) -> Iterator[Fact]:
    text = match[0].strip()
    name, current = _trait(match["name"], match["before"] or "")
    values = [match[group] for group in ("dots", "check", "score", "drawn", "bracketed") if match[group]]
    if not _is_rating(name, values[0], section) or (
        match["field"] and (book_trait(match["field"]) or not book_trait(name))
    ):
        return
    for value in values:
        yield Fact("current" if current else "rating", text, name, value)
    if now := match["now"] or match["left"]:
        yield Fact("current", text, name, now) if name in words.TRACKERS else Fact("unread", text)
    if match["remark"]:
        yield Fact("aside", match["remark"])
    if (specialty := match["before"] or match["field"] or match["after"]) and name not in words.TRACKERS:
        yield Fact("specialty", text, name, specialty.strip())


def _trait(typed: str, bracket: str) -> tuple[str, bool]:
    """A trait's full name, and whether the number beside it is a tracker's present value."""
    current = r"\b(?:current|temp(?:orary)?|left|remaining)\b"
    bare = re.sub(rf"{current}|\b(?:perm(?:anent)?|max(?:imum)?|points?|pool|rating)\b", "", plain(typed))
    if (name := trait_name(bare)) in words.TRACKERS:
        return name, name != "Willpower" or bool(re.search(current, plain(f"{typed} {bracket}")))
    return trait_name(typed), False


def _is_rating(name: str, value: str, section: Section) -> bool:
    if name in words.TRACKERS or book_trait(name):
        return not (section == "rotes" and name in SPHERES) and not value.startswith("+")
    if words.PROSE_WORDS.intersection(plain(name).split()) or re.search(words.DICE_WORDS, plain(name)):
        return False
    if matched(words.FIELD, name) or heading(name):
        return False
    if name in ("Armour", "Power"):
        return True
    return bool(
        matched(DOTS, value) or (section != "other" and matched(r"(?:\d|10)(?:\.0+)?(?:/(?:5|10))?(?: dots?)?", value))
    )


def read_specialty(text: str) -> list[Fact]:
    """`Dodge (sidestep)`, `Dodge: sidestep`, `dodge sidestep`, `martial arts to kicks`."""
    marked = re.split(r"\s*[:=(]\s*|\s[-–—]\s|\sto\s", text.rstrip(")."), maxsplit=1)
    parts = text.rstrip(".").split()
    for trait, specialty in [(" ".join(parts[:size]), " ".join(parts[size:])) for size in (2, 1)]:
        if len(marked) == 1 and book_trait(trait) and specialty:
            marked = [trait, specialty]
    if len(marked) == 1 or not marked[1] or not book_trait(marked[0]):
        return []
    return [Fact("specialty", text, trait_name(marked[0]), marked[1])]


def read_rotes(text: str, section: Section) -> list[Fact]:
    """Outside the Rotes, only a name, a mark and Spheres alone make one: `Ball of Fire: Forces 3, Prime 2`."""
    if not re.search(_SPHERE, text, re.IGNORECASE) or not (match := matched(_ROTE, text)):
        return []
    name, rest = match["name"].strip(" \"'“”‘’,-–—"), match["rest"].strip(" .,;)]")
    if not name or heading(name):
        return []
    if not match["label"] and section != "rotes":
        odd = book_trait(name) or re.search(words.DICE_WORDS, plain(name))
        if odd or rest or not match["mark"].strip():
            return []
    spheres = re.findall(_SPHERE, match["spheres"], re.IGNORECASE)
    rote = Fact("rote", text, name, spheres=tuple((trait_name(sphere), level) for sphere, level in spheres))
    if not re.search(_SPHERE, rest, re.IGNORECASE):
        return [rote]
    others = read_rotes(rest, "rotes") if re.match(r"[)\]][,;]", match["rest"]) else []
    return [rote, *others] if others else [Fact("unread", text)]
