"""Reads one line of a sheet, which may hold several columns, into the facts that it states."""

import re

from bot.language.sheets import words
from bot.language.sheets.entries import read_entries, read_rotes, read_specialty
from bot.language.sheets.words import FIELD, VALUE, Fact, Section, book_trait, heading, matched, plain
from bot.language.tokens import visible

WIDEST = 2000  # room for a whole sheet on one line
# A column ends at a tab, a separator, wide space or the next field, but never inside brackets.
_NEXT_FIELD = rf"(?<=\w) (?=(?:{FIELD}):)(?<!character )(?<!player )(?<!apparent )(?<!total )"
_BREAK = rf"(?:[\t,;|│]|\s\s|\s/\s(?=[^\W\d])|{_NEXT_FIELD})(?![^()]{{0,80}}\))"


def read_line(text: str, section: Section = "ratings") -> list[Fact]:
    """The facts of a line that stands under that heading."""
    if len(text.strip()) > WIDEST:
        return [Fact("unread", f"{text.strip()[:60]}…")]
    text = words.without_emphasis(re.sub(r"[^\S\t]", " ", visible(text))).strip()
    text = re.sub(r"^(?:[-*•·+]|\d+[.)]) +(?=[^\W\d])", "", text)
    if section != "rotes" and words.opens_request(text) and not re.search(r"[:(\t]|  ", text) and not heading(text):
        return [Fact("unread", text)]
    if rotes := read_rotes(text, section):
        return rotes
    facts: list[Fact] = []
    for cell in _cells(text):
        facts += _cell(cell, section_after(facts, section))
    return facts


def section_after(facts: list[Fact], section: Section) -> Section:
    """Headings side by side open ratings, unless they all agree."""
    opened = {heading(fact.text) for fact in facts if fact.part == "heading"}
    return (opened.pop() or section) if len(opened) == 1 else "ratings" if opened else section


def _cells(text: str) -> list[str]:
    """The line's columns, each name together with its value."""
    pieces = (piece.strip().replace("\t", ", ") for piece in re.split(_BREAK, text, flags=re.IGNORECASE))
    cells: list[str] = []
    for piece in filter(None, pieces):
        if cells and re.match(rf"{VALUE}(?!\w)|[(\[:=.…]", piece, re.IGNORECASE):
            cells[-1] += f" {piece}"
        elif cells and matched(rf"(?:{FIELD}) ?:?", cells[-1]) and not (heading(piece) or ":" in piece):
            cells[-1] = f"{cells[-1].rstrip(' :')}: {piece}"
        else:
            cells.append(piece)
    return cells


def _cell(text: str, section: Section) -> list[Fact]:
    if heading(text):
        return [Fact("heading", text)]
    if not plain(text) and not re.search(r"[●•○]", text):
        return []
    if (known := _health(text) or _field(text)) is not None:
        return [known]
    opening = re.match(r"([\w &]+(?: ?\(\w+\))?):\s*", text)
    if not opening or not heading(opening[1]):
        opening = re.match(r"(\w+)\s+(?=\w)", text)
    if opening and (opened := heading(opening[1])) and (":" in opening[0] or _is_inline(opened, text[opening.end() :])):
        return [Fact("heading", opening[1]), *_cell(text[opening.end() :], opened)]
    facts = read_entries(text, section)
    return facts or (section == "specialties" and read_specialty(text)) or [Fact("unread", text)]


def _is_inline(section: Section, rest: str) -> bool:
    """`specialty dodge sidestep` and `Physical Strength 2` need no colon, but `Magic Skill 3` is one trait."""
    return section == "specialties" or bool(book_trait(rest.split()[0]))


def _health(text: str) -> Fact | None:
    levels = "|".join(words.HEALTH_LEVELS)
    penalty = r"(?:\s*\(?(?:[-−–]\d|0)\)?)?"
    if match := matched(rf"(?:health(?: level)?|wounds?)[\s:=]+({levels}|{'|'.join(words.UNHURT)}){penalty}\.?", text):
        state = match[1].lower()
        return Fact(
            "current", text, "Wounds", str(0 if state in words.UNHURT else words.HEALTH_LEVELS.index(state) + 1)
        )
    box = r"[\s:]*(?:[\[(]?[x/*☒☑■●][\])]?|\[[ _]?\]|[☐□○o_]+)?\s*"
    if match := matched(rf"({box})({levels}){penalty}({box})", text):
        if re.search("[xX/*☒☑■●]", match[1] + match[3]):
            return Fact("level", text, "Wounds", str(words.HEALTH_LEVELS.index(match[2].lower()) + 1))
        return Fact("heading", "health")
    return None


def _field(text: str) -> Fact | None:
    if match := matched(rf"(?:{words.NAME_FIELD})(?: ?[:=] ?| [-–—] | is | )([^\W\d][^:]{{0,59}})", text):
        sentence = ":" not in text and match[1].islower() and " " in match[1]
        return None if sentence or heading(match[1]) or matched(FIELD, match[1]) else Fact("name", text, value=match[1])
    if match := matched(rf"(?:{words.CREATURE_FIELD})(?: ?[:=] ?| to | )([^\W\d][\w -]{{0,29}})", text):
        return Fact("creature", text, value=match[1].lower())
    if matched(rf"(?:{FIELD})(?: ?[:=].*|[\s.(-]+\d.*)", text):
        return Fact("aside", text)
    return None
