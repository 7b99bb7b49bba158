"""Reads one line of a sheet, which may hold several columns, into the facts that it states."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.language import sheet_words as words
from bot.language.sheet_dots import DOTS
from bot.language.sheet_words import SCORE, VALUE, Section, book_trait, trait_name, heading, plain
from bot.language.tokens import visible
from bot.language.traits import SPHERES


class Fact(NamedTuple):
    """An "aside" belongs on a sheet but is not kept. Numbers and dots are still as typed."""

    part: Literal["name", "creature", "rating", "current", "level", "specialty", "rote", "heading", "aside", "unread"]
    text: str
    name: str = ""
    value: str = ""
    spheres: tuple[tuple[str, str], ...] = ()


_WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)?(?![^\W\d_])"
_NAME = rf"{_WORD}(?:[ -]{_WORD}){{0,3}}?"
_LEADER = r"(?:[\s:=._…·–—-]|(?<= )(?:to|is|at)(?= )|(?<= )x(?=\d))*?"
_ENTRY = (
    rf"\s*(?:and |& )?(?:my )?(?P<name>{_NAME})(?: ?[(\[](?P<before>[^\W\d][^()\[\]]+)[)\]]|: (?P<field>{_NAME}))??"
    rf"{_LEADER}(?:(?P<dots>{DOTS})(?:\s+\(?(?P<check>\d+)\)?)?|(?P<score>{SCORE})(?:\s+(?P<drawn>{DOTS}))?"
    rf"|[(\[](?P<bracketed>{VALUE})[)\]])"
    r"(?:\s*\((?:(?:current(?:ly)?|temp(?:orary)?|now):? (?P<now>\d+)|(?P<left>\d+) (?:current|temp|left))\))?"
    r"(?:\s*[(\[](?:spec(?:iali?ty)?:? )?(?P<after>[^\W\d][^()\[\]]+)[)\]])?"
    r"\.?(?=\s*$|\s+[^\W\d_]|\s+& |(?P<note>\s+[-–—] .*))"
)
_SPHERE = rf"\b({'|'.join(SPHERES)}|dimensional science|corr|ent|force)\b[\s:]*(\d+|{DOTS}(?!\w))"
_ROTE = (
    r"(?P<label>rotes?\b[\s:]+)?(?P<name>[^\d\s:=(][^\d:=(\t]{0,80}?)(?P<mark>\s*[:=(\[]|\s[-–—]|\s)\s*"
    rf"(?P<spheres>(?:{_SPHERE}(?:[\s,;/+&]|and\b)*)+)(?P<rest>.*)"
)
_FIELD = f"{words.NAME_FIELD}|{words.CREATURE_FIELD}|{words.OTHER_FIELD}"
# A column ends at a tab, a separator, wide space or the next field, but never inside brackets.
_BREAK = rf"(?:[\t,;|│]|\s\s|\s/\s(?=[^\W\d])|(?<=\w) (?=(?:{_FIELD}):)(?<!character )(?<!player )(?<!apparent ))(?![^()]*\))"


def read_line(text: str, section: Section) -> list[Fact]:
    """The facts of a line that stands under that heading."""
    text = words.without_emphasis(re.sub(r"[^\S\t]", " ", visible(text))).strip()
    text = re.sub(r"^(?:[-*•·+]|\d+[.)]) +(?=[^\W\d])", "", text)
    if rote := _rote(text, section):
        return [rote]
    facts: list[Fact] = []
    for cell in _cells(text):
        facts += _cell(cell, section_after(facts, section))
    return facts


def section_after(facts: list[Fact], section: Section) -> Section:
    """Headings side by side open ratings, unless they all agree."""
    opened = {heading(fact.text) for fact in facts if fact.part == "heading"}
    return (opened.pop() or section) if len(opened) == 1 else "ratings" if opened else section


def _matched(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _rote(text: str, section: Section) -> Fact | None:
    """Outside the Rotes, only a name, a mark and Spheres alone make one: `Ball of Fire: Forces 3, Prime 2`."""
    if not (match := _matched(_ROTE, text)):
        return None
    name = match["name"].strip(" \"'“”‘’,-–—")
    if not name or heading(name) or heading(name.split("\t")[0]):
        return None
    if not match["label"] and section != "rotes":
        odd = book_trait(name) or re.search(words.DICE_WORDS, plain(name))
        if odd or not match["mark"].strip() or match["rest"].strip(" .)]"):
            return None
    if re.search(_SPHERE, match["rest"], re.IGNORECASE):
        return Fact("unread", text)
    spheres = re.findall(_SPHERE, match["spheres"], re.IGNORECASE)
    return Fact("rote", text, name, spheres=tuple((trait_name(sphere), level) for sphere, level in spheres))


def _cells(text: str) -> list[str]:
    """The line's columns, each name together with its value."""
    cells: list[str] = []
    for piece in filter(None, map(str.strip, re.split(_BREAK, text, flags=re.IGNORECASE))):
        if cells and _continues(cells[-1], piece):
            cells[-1] += f" {piece}"
        else:
            cells.append(piece)
    return cells


def _continues(cell: str, piece: str) -> bool:
    if re.match(rf"{VALUE}(?!\w)|[(\[:=.…]", piece, re.IGNORECASE):
        return True
    return bool(_matched(rf"(?:{_FIELD}) ?:?", cell)) and not (heading(piece) or re.match(r"[\w ]+:", piece))


def _cell(text: str, section: Section) -> list[Fact]:
    if heading(text):
        return [Fact("heading", text)]
    if not plain(text) and not re.search(r"[●•○]", text):
        return []
    if (known := _health(text) or _field(text)) is not None:
        return [known]
    opening = re.match(r"([\w &]+?(?: ?\(\w+\))?)(?::\s*|\s+(?=\w))", text)
    if opening and (opened := heading(opening[1])) and (":" in opening[0] or _is_inline(opened, text[opening.end() :])):
        return [Fact("heading", opening[1]), *_cell(text[opening.end() :], opened)]
    facts = list(_entries(text, section))
    return facts or (section == "specialties" and _specialty(text)) or [Fact("unread", text)]


def _is_inline(section: Section, rest: str) -> bool:
    """`specialty dodge sidestep` and `Physical Strength 2` need no colon, but `Magic Skill 3` is one trait."""
    return section == "specialties" or bool(book_trait(rest.split()[0]))


def _health(text: str) -> Fact | None:
    levels = "|".join(words.HEALTH_LEVELS)
    penalty = r"(?:\s*\(?(?:[-−–]\d|0)\)?)?"
    if match := _matched(rf"(?:health(?: level)?|wounds?)[\s:=]+({levels}|{'|'.join(words.UNHURT)}){penalty}\.?", text):
        state = match[1].lower()
        return Fact(
            "current", text, "Wounds", str(0 if state in words.UNHURT else words.HEALTH_LEVELS.index(state) + 1)
        )
    box = r"[\s:]*(?:[\[(]?[x/*☒☑■●][\])]?|\[[ _]?\]|[☐□○o_]+)?\s*"
    if match := _matched(rf"({box})({levels}){penalty}({box})", text):
        if re.search("[xX/*☒☑■●]", match[1] + match[3]):
            return Fact("level", text, "Wounds", str(words.HEALTH_LEVELS.index(match[2].lower()) + 1))
        return Fact("heading", "health")
    return None


def _field(text: str) -> Fact | None:
    if match := _matched(rf"(?:{words.NAME_FIELD})(?: ?[:=] ?| [-–—] | is | )([^\W\d][^:]{{0,59}})", text):
        sentence = ":" not in text and match[1].islower() and " " in match[1]
        return None if sentence or heading(match[1]) else Fact("name", text, value=match[1])
    if match := _matched(rf"(?:{words.CREATURE_FIELD})(?: ?[:=] ?| to | )([^\W\d][\w -]{{0,29}})", text):
        return Fact("creature", text, value=match[1].lower())
    if _matched(rf"(?:{_FIELD})(?: ?[:=].*|[\s.(-]+\d.*)", text):
        return Fact("aside", text)
    return None


def _entries(text: str, section: Section) -> list[Fact]:
    """Every `name value` of a cell, or none if anything else is in it."""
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
    name, current = _trait(match["name"])
    values = [match[group] for group in ("dots", "check", "score", "drawn", "bracketed") if match[group]]
    if not _is_rating(name, values[0], section) or (
        match["field"] and (book_trait(match["field"]) or not book_trait(name))
    ):
        return
    for value in values:
        yield Fact("current" if current else "rating", text, name, value)
    if now := match["now"] or match["left"]:
        yield Fact("current", text, name, now) if name in words.TRACKERS else Fact("unread", text)
    if specialty := match["before"] or match["field"] or match["after"]:
        yield Fact("specialty", text, name, specialty.strip())


def _trait(typed: str) -> tuple[str, bool]:
    """A trait's full name, and whether the number beside it is a tracker's present value."""
    current = r"\b(?:current|temp(?:orary)?|left|remaining)\b"
    bare = re.sub(rf"{current}|\b(?:perm(?:anent)?|max(?:imum)?|points?|pool|rating)\b", "", plain(typed))
    if (name := trait_name(bare)) in words.TRACKERS:
        return name, name != "Willpower" or bool(re.search(current, plain(typed)))
    return trait_name(typed), False


def _is_rating(name: str, value: str, section: Section) -> bool:
    if name in words.TRACKERS or book_trait(name):
        return not (section == "rotes" and name in SPHERES) and not value.startswith("+")
    if words.PROSE_WORDS.intersection(plain(name).split()) or re.search(words.DICE_WORDS, plain(name)):
        return False
    if _matched(_FIELD, name) or heading(name):
        return False
    if name in ("Armour", "Power"):
        return value.isdigit() or bool(_matched(DOTS, value))
    return bool(
        _matched(DOTS, value)
        or (section != "other" and _matched(r"(?:\d|10)(?:\.0+)?(?:/(?:5|10))?(?: dots?)?", value))
    )


def _specialty(text: str) -> list[Fact]:
    """`Dodge (sidestep)`, `Dodge: sidestep`, `dodge sidestep`, `martial arts to kicks`."""
    marked = re.split(r"\s*[:=(]\s*|\s[-–—]\s|\sto\s", text.rstrip(")."), maxsplit=1)
    parts = text.rstrip(".").split()
    for trait, specialty in [(" ".join(parts[:size]), " ".join(parts[size:])) for size in (2, 1)]:
        if len(marked) == 1 and book_trait(trait) and specialty:
            marked = [trait, specialty]
    if len(marked) == 1 or not marked[1] or not _matched(_NAME, marked[0]):
        return []
    return [Fact("specialty", text, trait_name(marked[0]), marked[1])]
