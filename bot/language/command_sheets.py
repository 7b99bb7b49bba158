"""Finds a sheet in a mail: on a `set` line, pasted under a keyword, or pasted with none."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.language.command_line import Typed
from bot.language.command_terms import is_name, malformed
from bot.language.requests import Command, Context
from bot.language.sheet_facts import Fact, read_line, section_after
from bot.language.sheet_tables import sheet_lines
from bot.language.sheet_words import DICE_WORDS, TRACKERS, VALUE, Section, book_trait
from bot.language.sheets import SHEET_CHARACTERS, read_sheet
from bot.language.tokens import fold, tidy
from bot.language.traits import ABILITIES, ATTRIBUTES
from bot.report import Problem

_GAP = 12  # lines of other text, such as equipment, that a sheet may hold between its ratings
_WIDEST = 2000
_UNMISTAKABLE = 6  # Attributes and Abilities, which a status block under a post does not list

_WHO = r"(?P<who>[^\W_][\w'’.-]*(?: [^\W_][\w'’.-]*){0,3}?)"
_SHEET = r"(?:new |updated )?(?:character |char )?sheet"
_OPENERS = (
    rf"(?:(?:set|update|here is|here['’]s) )?(?:(?:my |the )?{_SHEET})(?: (?:as |for |of )?{_WHO})?(?::|$) ?(?P<rest>.*)",
    rf"(?:(?:set|update|here is|here['’]s) )?{_WHO}['’]s? {_SHEET}(?::|$) ?(?P<rest>.*)",
    rf"set (?:as|for) {_WHO}(?:[:,]|$) ?(?P<rest>.*)",
    rf"set {_WHO}['’]s (?P<rest>.+)",
    r"set (?:as|for) (?P<who>\S+) (?P<rest>.+)",
    rf"set:? (?P<rest>(?!rote).*[^a-z]|creature \w+),? (?:as|for) {_WHO}",
    r"set(?: ?: ?| |$)(?P<rest>.*)",
)
# A cheap sign that a line may hold a rating, or open a sheet.
_LIKELY = re.compile(r"[\d●•○◆■★*]|\b[oOxX]{2,}\b|^\W*(?i:name|character)\b")


@dataclass(frozen=True, slots=True)
class Pasted:
    """A mail's lines, in which sheets are looked for."""

    lines: Sequence[str]
    context: Context
    is_command: Callable[[str], bool]

    def under_keyword(self, typed: Typed, start: int) -> tuple[int, Command | Problem] | None:
        """The `set` that this line and those from `start` on make, and where it ends."""
        if not (opened := _opener(typed, self.context)):
            return None
        character, rest = opened
        end = self._end(start, gap=0 if rest and typed.word == "set" else _GAP)[0]
        if rest and not _is_meant(typed, rest):
            return None
        command = _set(typed.text, character, [rest, *self.lines[start:end]])
        if isinstance(command, Problem):
            return end, command
        sheet = command.terms["sheet"]
        # `sheet` over a signature or a status block asks to see it.
        if not sheet.empty and (typed.word == "set" or ":" in typed.text or _count(sheet.ratings)):
            return end, command
        return (start, malformed("set", typed.text)) if typed.word == "set" and (rest or typed.deliberate) else None

    def unannounced(self, start: int) -> tuple[int, Command | Problem | None]:
        """How far this search went, and the sheet that begins on this line, if one unmistakably does."""
        if not _LIKELY.search(self.lines[start]) or not _belongs(self._facts(start, "ratings")):
            return start + 1, None
        end, facts = self._end(start, _GAP)
        if _count(fact.name for fact in facts if fact.part == "rating") < _UNMISTAKABLE:
            return max(end, start + 1), None
        return end, _set(tidy(self.lines[start]), None, self.lines[start:end])

    def _facts(self, at: int, section: Section) -> list[Fact]:
        text = self.lines[at]
        return read_line(text, section) if len(text) <= _WIDEST else [Fact("unread", "")]

    def _end(self, start: int, gap: int) -> tuple[int, list[Fact]]:
        """A sheet reaches to its last rating, and over what else a sheet holds that follows that line directly."""
        end, skipped, size = start, 0, 0
        section: Section = "ratings"
        seen: list[Fact] = []
        for at in range(start, len(self.lines)):
            text = self.lines[at]
            if not text.strip() and gap:
                continue
            facts = self._facts(at, section)
            if not text.strip() or skipped > gap or size > SHEET_CHARACTERS or self._interrupts(at, facts):
                break
            facts = facts if _is_sure(facts) else self._under_names(at, start) or facts
            section, size = section_after(facts, section), size + len(text) + 1
            seen += facts
            if _is_sure(facts) or (at == end and (_belongs(facts) or (gap and end > start and ":" in text))):
                end, skipped = at + 1, 0
            elif not _belongs(facts):
                skipped += 1
        return end, seen

    def _under_names(self, at: int, start: int) -> list[Fact]:
        """The ratings of a line of values whose names are on the line before."""
        pair = self.lines[max(start, at - 1) : at + 1]
        if len(pair) < 2 or max(map(len, pair)) > _WIDEST or not re.search(rf"(?:^|[\s,;]){VALUE}\s*$", pair[1]):
            return []
        facts = [fact for row in sheet_lines("\n".join(pair)) for fact in read_line(row, "ratings")]
        return facts if not _is_sure(self._facts(at - 1, "ratings")) else []

    def _interrupts(self, at: int, facts: list[Fact]) -> bool:
        """A command or a request ends a sheet, but not the heading `History` or the dice of a weapon."""
        text = self.lines[at].strip()
        if facts and all(fact.part in ("heading", "aside") for fact in facts) and "sheet" not in text.lower():
            return False
        if _has_dice(facts) and (
            not self.lines[at - 1].strip() or re.match(r"\W*(?:roll|cast)\b", text, re.IGNORECASE)
        ):
            return True
        return self.is_command(text)


def _has_dice(facts: list[Fact]) -> bool:
    return any(fact.part == "unread" and re.search(DICE_WORDS, fact.text, re.IGNORECASE) for fact in facts)


def _is_sure(facts: list[Fact]) -> bool:
    """Whether only a sheet would hold this line."""
    return not _has_dice(facts) and any(
        fact.part in ("rote", "specialty", "level", "creature")
        or (
            fact.part in ("rating", "current")
            and (fact.name in TRACKERS or book_trait(fact.name) or not fact.value[0].isdigit())
        )
        or (fact.part == "heading" and len(facts) > 1 and facts[1].part == "rating")
        for fact in facts
    )


def _belongs(facts: list[Fact]) -> bool:
    return _is_sure(facts) or (bool(facts) and all(fact.part != "unread" for fact in facts))


def _count(names: Iterable[str]) -> int:
    return len({*names} & {*ATTRIBUTES, *ABILITIES})


def _set(text: str, character: str | None, lines: Sequence[str]) -> Command | Problem:
    try:
        return Command("set", text, {"character": character, "sheet": read_sheet("\n".join(lines))})
    except Problem as problem:
        return problem


def opens_sheet(typed: Typed, context: Context) -> bool:
    opened = _opener(typed, context)
    return bool(opened and (not opened[1] or _is_meant(typed, opened[1])))


def _opener(typed: Typed, context: Context) -> tuple[str | None, str] | None:
    """Whose sheet the line opens, and what of it stands on the line."""
    text = typed.text
    if (typed.word != "set" and "sheet" not in text.lower()) or "@" in text:
        return None
    for name in sorted(context.characters, key=len, reverse=True):
        if known := re.match(rf"set (?:as |for )?({re.escape(fold(name))})(?:[:,]? (?!\d|sheet)|:?$)", fold(text)):
            return text[known.start(1) : known.end(1)], text[known.end() :]
    for pattern in _OPENERS:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            who = match.groupdict().get("who")
            if not who or (is_name(who, typed, context) and not re.search(r"^(?:rote|spec)|\d \D", who.lower())):
                return who, match["rest"]
    return None


def _is_meant(typed: Typed, rest: str) -> bool:
    """Whether the words after `set` are about a sheet, as those of "Set in stone" and "Set phasers to 3" are not."""
    facts = read_line(rest[:_WIDEST], "ratings")
    if _is_sure(facts) or (_belongs(facts) and (typed.deliberate or " to " not in rest)):
        return True
    first, *others = rest.lower().split()
    if first.rstrip(":") in ("specialty", "speciality", "rote", "creature"):
        return True
    if re.search(r"\d", rest) and typed.deliberate:
        return any(map(book_trait, re.findall(r"[^\W\d]+", rest)[:3]))
    return bool(book_trait(first)) and (len(others) <= typed.deliberate or bool(re.match(r"[-+]?\d", others[0])))
