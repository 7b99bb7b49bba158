"""Tells how far a pasted sheet reaches, so that the requests and the sign-off below it are still read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.language.sheets.facts import WIDEST, read_line, section_after
from bot.language.sheets.reader import SHEET_CHARACTERS
from bot.language.sheets.tables import sheet_lines
from bot.language.sheets.words import DICE_WORDS, TRACKERS, Fact, Section, book_trait, opens_request

_GAP = 15  # lines of other text, such as equipment, that a sheet may hold between its ratings


def is_sure(facts: Sequence[Fact]) -> bool:
    """Whether only a sheet would hold this line."""
    headed = any(fact.part == "heading" for fact in facts)
    return not _has_dice(facts) and any(
        fact.part in ("rote", "specialty", "level", "creature", "current")
        or (fact.part == "rating" and (headed or _is_known(fact.name) or not fact.value[0].isdigit()))
        for fact in facts
    )


def belongs(facts: Sequence[Fact]) -> bool:
    """Whether a sheet may hold this line."""
    return is_sure(facts) or (bool(facts) and all(fact.part != "unread" for fact in facts))


def _is_known(name: str) -> bool:
    return name in TRACKERS or bool(book_trait(name))


def _has_dice(facts: Sequence[Fact]) -> bool:
    unread = [fact.text for fact in facts if fact.part == "unread"]
    return any(re.search(DICE_WORDS, text, re.IGNORECASE) or opens_request(text) for text in unread)


class Block(NamedTuple):
    end: int
    rated: set[str]
    searched: int  # no other sheet begins before this line


@dataclass(frozen=True, slots=True)
class Extent:
    lines: Sequence[str]
    is_command: Callable[[str], bool]

    def run(self, start: int) -> int:
        """The end of the ratings that directly follow a `set` line."""
        end = start
        while end < len(self.lines) and belongs(read_line(self.lines[end])) and not self.is_command(self.lines[end]):
            end += 1
        return end

    def opens(self, at: int) -> bool:
        """Whether a sheet may begin here, with something that it holds or with the header of a table."""
        if belongs(read_line(self.lines[at])):
            return True
        return self._same_table(at, at + 1) and belongs(self._under_names(at + 1) or read_line(self.lines[at + 1]))

    def block(self, start: int) -> Block:
        end = at = start
        skipped = size = 0
        section: Section = "ratings"
        rated: set[str] = set()
        for at in range(start, len(self.lines)):
            if size > SHEET_CHARACTERS and not skipped:
                return Block(len(self.lines), rated, at)  # too long, so there is no need to read on
            if skipped > _GAP:
                break
            size += len(self.lines[at]) + 1
            if not (facts := read_line(self.lines[at], section)):
                continue
            if self._interrupts(at, facts, first=at == start):
                break
            facts = facts if is_sure(facts) or at == start else self._under_names(at) or facts
            section = section_after(facts, section)
            rated.update(fact.name for fact in facts if fact.part == "rating")
            if is_sure(facts) or self._trails(at, facts, directly=at == end, inside=end > start, skipped=skipped):
                end, skipped = at + 1, 0
            else:
                skipped += 1
        return Block(end, rated, at)

    def _trails(self, at: int, facts: Sequence[Fact], directly: bool, inside: bool, skipped: int) -> bool:
        """Whether a line that is no sure rating is part of the sheet above it, even if it is the last."""
        if all(fact.part == "aside" for fact in facts):
            return not skipped
        if all(fact.part == "heading" for fact in facts):
            return directly and not self.is_command(self.lines[at])
        return directly and (belongs(facts) or (inside and (":" in self.lines[at] or self._same_table(at - 1, at))))

    def _same_table(self, *pair: int) -> bool:
        counts = {len(re.findall(r"[\t;|]|,(?! )", self.lines[at])) if at < len(self.lines) else 0 for at in pair}
        return len(counts) == 1 and counts != {0}

    def _under_names(self, at: int) -> list[Fact]:
        """The ratings of a line of values, whose names are on the line above, or above a rule."""
        rows = [row for row in self.lines[max(at - 2, 0) : at + 1] if re.search(r"[^\s|:=-]", row)][-2:]
        if max(map(len, rows), default=0) > WIDEST or not re.search(r"\d|^\W*[oOxX]*\W*$", self.lines[at]):
            return []
        facts = [fact for row in sheet_lines("\n".join(rows)) for fact in read_line(row)]
        return facts if len(rows) == 2 and is_sure(facts) and not is_sure(read_line(rows[0])) else []

    def _interrupts(self, at: int, facts: Sequence[Fact], first: bool) -> bool:
        """A command or a request ends a sheet, but not the heading `History` or the dice of a weapon."""
        text = self.lines[at]
        if all(fact.part == "heading" for fact in facts) and ("sheet:" if first else "sheet") not in text.lower():
            return False
        asked = not self.lines[at - 1].strip() or re.match(r"(?i)\W*(?:roll|cast)\b", text)
        return bool(asked and _has_dice(facts)) or self.is_command(text)
