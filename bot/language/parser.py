"""Reads a line that is known to ask for dice, word by word. No word is passed over unread."""

from collections.abc import Iterator
from dataclasses import replace

from bot import limits
from bot.language import traits
from bot.language.clauses import GLUE, LABEL_MARKS, REMARKS, ROLL, STOPS, WEIGHTY
from bot.language.draft import Draft, left_over, problem
from bot.language.grammar import Parts
from bot.language.labels import label_end, label_text, unread
from bot.language.requests import Context, Request, Trait
from bot.language.scanner import JOINS, POOL, Found, Scanner
from bot.language.tokens import nearest, number, tidy, vocabulary
from bot.report import Problem, line

LONGEST = 2000  # characters in a request, which is room for a long label and many combatants
_ANYONE = Context()
_VERSUS = vocabulary("vs v versus against")
_SEPARATORS = vocabulary(", ; . and & then also plus | /")


def parse_request(text: str, context: Context = _ANYONE) -> Request:
    """The one request that a text is, or a Problem that points at the word."""
    first, *others = parse_requests(text, context, chained=True)
    if others:
        raise Problem(line("language.several"), tidy(text))
    return first


def parse_requests(text: str, context: Context, chained: bool = False) -> list[Request]:
    """The requests that follow each other in a text. A correction is offered only if it can itself be read."""
    if len(text) > LONGEST:
        raise Problem(line("language.too_long", most=LONGEST), tidy(text[:80]))
    try:
        return _read(tidy(text), context, chained)
    except Problem as fault:
        try:
            _read(fault.correction or "", context, chained)
        except Problem:
            fault.correction = None
        raise


def _read(text: str, context: Context, chained: bool) -> list[Request]:
    scanner = Scanner(text, context)
    requests: list[Request] = []
    for request, dependent in reversed(list(_each(scanner, chained))):
        if dependent:
            request = replace(request, text=text[text.rfind(request.text) :].removesuffix("."), then=requests.pop())
        requests.append(request)
    return requests[::-1]


def _each(scanner: Scanner, chained: bool) -> Iterator[tuple[Request, bool]]:
    """Each request, and whether the next is rolled only if it succeeds."""
    at = 0
    while True:
        parser = _Parser(scanner, at)
        request = parser.read()
        at = parser.at + (scanner.words[parser.at] == "then")
        following = _Parser(scanner, at).whole.grammar if at > parser.at else None
        yield request, bool(following and (chained or following.follows))
        if at >= scanner.count and not following:
            return


class _Parser:
    __slots__ = ("at", "draft", "line", "parts", "whole", "words")

    def __init__(self, scanner: Scanner, start: int) -> None:
        self.line, self.words, self.at = scanner, scanner.words, start
        self.whole = self.draft = Draft(scanner, POOL, start)
        self.parts: Parts | None = None
        scanner.speak(POOL)
        while (word := self.words[self.at]) in GLUE or (word == "+" and self.words[self.at + 1] in ROLL):
            if scanner.clause(self.at) or scanner.saved(self.at)[0]:
                break
            self.at += 1
        self._open()

    def _open(self) -> bool:
        """Take the keyword of a kind, or the name of a saved roll, if nothing has yet said what is rolled."""
        whole, scanner = self.whole, self.line
        if whole.grammar is not POOL or whole.traits or "saved" in whole.fields:
            return False
        grammar, end = scanner.opener(self.at)
        if scanner.context.saved:
            name, name_end = scanner.saved(self.at)
            if name and name_end >= end and self.words[name_end] != "+":
                whole.put("saved", name, (self.at, name_end))
                self.at = name_end
                return True
        if not grammar or self.words[end] == "+" and scanner.trait(self.at)[0]:
            return False
        whole.grammar, self.at = grammar, end
        scanner.speak(grammar)
        for parts in grammar.parts:
            if not parts.after and parts.by != "name":
                self._begin_part(parts)
        return True

    def read(self) -> Request:
        while self.words[self.at] and not self._next_request():
            self._step()
        whole = self.whole
        if self.parts:
            self._end_part()
        if self.parts and self.parts.by == "name" and len(whole.parts) == 1 and not whole.traits:
            return replace(
                whole.parts[0],
                kind=whole.grammar.kind,
                text=whole.finish(self.at).text,
                terms={**whole.terms, **whole.parts[0].terms},
            )
        request = whole.finish(self.at)
        if request.kind == "pool" and not (request.traits or request.dice or request.saved or request.parts):
            if not (self.line.context.called and ROLL.intersection(self.words)) and not request.terms:
                raise Problem(line("language.no_dice"), self.line.text)
        return request

    def _next_request(self) -> bool:
        whole, words, at = self.whole, self.words, self.at
        if words[at] == "then":
            return bool(whole.fields or whole.traits or whole.grammar is not POOL) and words[at + 1] not in (
                "",
                ".",
                "!",
            )
        if words[at - 1] not in _SEPARATORS or at == whole.start or words[at] in _SEPARATORS:
            return False
        while words[at] in ROLL or words[at] in ("a", "an", "my"):
            at += 1
        if self.line.opener(at)[0] and not self.line.clause(at):
            return whole.has_pool or bool(whole.traits) or whole.grammar is not POOL
        if self.parts or whole.grammar.rated:
            return False
        found = self.line.clause(at)
        if found and found.clause.key in ("dice", "sided", "wod", "one_die"):
            own_difficulty = "difficulty" in whole.fields and self.words[found.end] not in ("", ".")
            return "dice" in whole.fields and (own_difficulty or "sides" in whole.fields or self.line.rolls(found.end))
        complete = "dice" in whole.fields or "difficulty" in whole.fields
        return complete and bool(whole.traits) and self.line.rolls(at)

    def _step(self) -> None:
        at, word = self.at, self.words[self.at]
        if self.whole.grammar.parts and self._part():
            return
        found = self.line.clause(at)
        if found and not self._is_trait(found):
            self._clause(found)
        elif not (self._open() or self._traits() or self._character() or self._total() or self._label()):
            if word not in GLUE and (word[0].isalnum() or word in "+><@%-"):
                raise left_over(self.line, at)
            self.at += 1

    def _is_trait(self, found: Found) -> bool:
        """`willpower 5` and `willpower + wits` roll the trait, and `temp` alone is a clause."""
        if found.clause.key != "will" or found.owner:
            return False
        after = self.words[found.end : found.end + 3]
        digit = next((at for at, word in enumerate(after[:2]) if word.isdecimal()), None)
        rated = digit is not None and after[0] in (after[digit], "(", ":") and not self.line.clause(found.end + digit)
        return (rated or after[0] == "+") and (not self.draft.traits or self.draft.grammar.rated)

    def _clause(self, found: Found) -> None:
        draft, key, value, place = self.draft, found.clause.key, found.value, (self.at, found.end)
        self.at = found.end
        if found.owner and key == "parts":
            self._begin_part(value)
        elif found.owner:
            (draft if found.owner is draft.grammar else self.whole).put_term(found, place[0])
        elif key in ("difficulty", "at"):
            if key == "at" and not (draft.has_pool and self.line.boundary(found.end)):
                raise problem(self.line, "loose_number", place, f"diff {value}")
            self._difficulty(value, place)
        elif key in ("sided", "one_die"):
            count, sides = value if key == "sided" else (1, value)
            draft.put("dice", count, place)
            draft.put("sides", sides, place)
            self._plus()
        elif key == "wod":
            draft.put("dice", value[0], place)
            draft.put("difficulty", value[1], place)
        elif key == "extra_dice":
            draft.fields[key] = draft.fields.get(key, 0) + value
        elif key == "will":
            draft.put(key, self.words[place[0]], place)
        elif key not in ("nothing", "usual"):
            (self.whole if key in ("hidden", "repeat") else draft).put(
                key, bool(value) if key == "specialty" else value, place
            )

    def _signed(self) -> int | None:
        """Take a number with a sign, unless it counts dice or the like."""
        sign, digits = self.words[self.at : self.at + 2]
        if sign not in ("+", "-", "—") or not digits.isdecimal() or self.line.clause(self.at):
            return None
        self.at += 2
        return int(digits[:6]) * (1 if sign == "+" else -1)

    def _difficulty(self, value: int, place: tuple[int, int]) -> None:
        self.draft.put("difficulty", value, place)
        while self.line.glued(self.at) and (change := self._signed()) is not None:
            self.draft.fields["modifiers"] = (*self.draft.fields.get("modifiers", ()), change)
        if (
            self.words[self.at] in (".", "/", ",")
            and self.line.glued(self.at + 1)
            and self.words[self.at + 1].isdecimal()
        ):
            if not self.line.clause(self.at + 1):
                raise problem(self.line, "loose_number", (place[0], self.at + 2))

    def _plus(self) -> None:
        start = self.at
        while not self.line.clause(self.at + 1) and (change := self._signed()) is not None:
            self.draft.fields["plus"] = self.draft.fields.get("plus", 0) + change
            self.draft.places["plus"] = start, self.at

    def _traits(self) -> bool:
        """Take a row of traits, each perhaps with its rating."""
        draft, words = self.draft, self.words
        if not (taken := self._trait(self.at, joined=False)):
            return False
        if draft.traits and not draft.grammar.rated and draft.fields.keys() & {"dice", "difficulty"}:
            raise left_over(self.line, self.at)
        while taken:
            name, end = taken
            end += words[end] == "." and words[end + 1] == "+"
            rating, self.at = self._rating(end)
            draft.traits.append(Trait(name, rating))
            if rating is not None:
                draft.places["rating"] = end, self.at
            taken = self._trait(self.at + 1, joined=words[self.at] == "+") if words[self.at] in JOINS else None
            if taken and taken[0] == "Willpower" and not draft.grammar.rated:
                if words[self.at + 1] == "wp" or words[self.at] != "+":
                    break
                if len(draft.traits) > 1:
                    raise problem(self.line, "which_willpower", (self.at, taken[1]), " wp")
        return True

    def _trait(self, at: int, joined: bool) -> tuple[str, int] | None:
        scanner, word = self.line, self.words[at]
        name, end = scanner.trait(at)
        leads = self.words[end if name else at + 1] == "+" and not scanner.clause(end if name else at + 1)
        if name and (joined or leads or word not in traits.EVERYDAY or self._before_pool(end, word)):
            return name, end
        if not word.isalpha() or word in GLUE or word in LABEL_MARKS or word in REMARKS or number(word) is not None:
            return None
        if scanner.clause(at) or word in WEIGHTY or word == "then":
            return None
        if joined:
            two = self.words[at + 1].isalpha() and self._before_pool(at + 2, "") and not scanner.boundary(at + 1)
            end = (
                at + 1 + (two and not nearest(self.words[at + 1], WEIGHTY) and self.words[at + 1] not in GLUE | REMARKS)
            )
        elif leads or (not self.draft.traits and self.draft.grammar is POOL and self._stands_for_trait(at)):
            end = at + 1
        else:
            return None
        return scanner.typed(at, end).title(), end

    def _stands_for_trait(self, at: int) -> bool:
        """Whether an unknown word is placed as `gnosis` is in `gnosis 5d` or `5d gnosis diff 6`."""
        word, fields = self.words[at], self.draft.fields
        if nearest(word, WEIGHTY) or self.line.character(at)[0] or "saved" in fields or "difficulty" in fields:
            return False
        if "dice" in fields:
            found = self.line.clause(at + 1)
            return bool(found and found.clause.key == "difficulty")
        return self._before_pool(at + 1, word)

    def _before_pool(self, at: int, word: str) -> bool:
        at += self.words[at] in ("(", ",", ":")
        found = self.line.clause(at)
        if word in ("for", "do", "will", "are") and self.draft.traits:
            return word == "do" and bool(found)
        return found.clause.key in ("dice", "sided", "difficulty") if found else self.words[at].isdecimal()

    def _rating(self, at: int) -> tuple[int | None, int]:
        words = self.words
        opened = words[at] in ("(", "[")
        digit = at + (opened or words[at] in (":", "of") or (words[at] == "=" and self.draft.grammar.rated))
        value = number(words[digit])
        if value is None or (opened and words[digit + 1] not in (")", "]")):
            return None, at
        found = self.line.clause(digit)
        if found and not opened and not (self.line.clause(digit + 1) and found.clause.key in ("repeat", "willpower")):
            return None, at
        return value, digit + 1 + opened

    def _total(self) -> bool:
        """A bare number that its place explains: `(4)`, `= 4`, `roll 4 diff 6`, or a difficulty as `+roll` takes it."""
        words, at, draft = self.words, self.at, self.draft
        value = number(words[at])
        if value is None:
            return False
        before, place = words[at - 1], (at, at + 1)
        following = self.line.clause(at + 1 + (words[at + 1] == ","))
        leads_difficulty = bool(following and following.clause.key == "difficulty") and "dice" not in draft.fields
        if before == "=" and words[:2] == ["+", "roll"]:
            self.at += 1
            self._difficulty(value, place)
            return True
        shared = self.parts and self.parts.by == "dice" and "dice" not in draft.fields
        counted = draft.grammar.kind != "pool" and not draft.grammar.rated and at and self.line.opener(at - 1)[0]
        if not (
            shared
            or counted
            or leads_difficulty
            or (before, words[at + 1]) == ("(", ")")
            or (before == "=" and draft.has_pool)
        ):
            return False
        draft.put("dice", value, place)
        self.at += 1
        return True

    def _character(self) -> bool:
        if self.words[self.at] != "as":
            return False
        name, end = self.line.stranger(self.at + 1)
        if not name or not (
            self.line.boundary(end) or self.words[end] in ROLL or self.at == self.whole.start or self.line.trait(end)[0]
        ):
            return False
        self.draft.put("character", name, (self.at, end))
        self.at = end
        return True

    def _label(self) -> bool:
        scanner, at, mark = self.line, self.at, self.words[self.at]
        if mark not in LABEL_MARKS and mark not in REMARKS:
            return False
        start = at + (mark in LABEL_MARKS)
        if self._holds_clause(at + 1, mark):
            self.at += 1
            return True
        if mark == "#" and self.words[start].isdecimal() and scanner.glued(start):
            raise problem(scanner, "roll_number", (at, at + 2), "")
        if mark == "-" and self.words[start].isdecimal():
            raise left_over(scanner, at)
        if mark in "-—(" and self.words[start] in ("to", "for"):
            start += 1
        end = label_end(scanner, start, mark)
        if (suspect := unread(scanner, start, end)) is not None:
            raise left_over(scanner, suspect)
        text = label_text(scanner, start, end)
        if len(text) > limits.LABEL_CHARACTERS:
            raise problem(scanner, "long_label", (start, start + 3), most=limits.LABEL_CHARACTERS)
        if text:
            owner = self.draft if self.parts and self.parts.by == "dice" else self.whole
            owner.labels.append((mark in REMARKS or mark == "(" or self.words[at - 1] in ("die", "wp"), text))
        self.at = max(end + (mark == '"' and self.words[end] == '"'), at + 1)
        return True

    def _holds_clause(self, at: int, mark: str) -> bool:
        """Whether the request itself goes on after a mark that might have opened a label."""
        scanner, words = self.line, self.words
        if mark in GLUE and words[at] in ("my", "a", "his", "her"):
            at += 1
        found = scanner.clause(at)
        if mark in ('"', "#"):
            return words[at] == "" or bool(found and found.clause.sure)
        if mark == "-" and words[at].isdecimal() and scanner.glued(at):
            return False
        if found and (found.clause.sure or (mark != "to" and scanner.boundary(found.end))):
            return True
        if mark == "(" and words[at].isdecimal() and words[at + 1] == ")":
            return True
        unnamed = not self.draft.traits and self.whole.grammar is POOL and not self.draft.has_pool
        if mark == "to" or words[at] in STOPS:
            return words[at] == "" or (unnamed and (words[at] in ROLL or bool(scanner.opener(at)[0])))
        if unnamed and (scanner.opener(at)[0] or scanner.trait(at)[0]) and words[at] not in traits.EVERYDAY:
            return True
        return scanner.rolls(at) or (words[at] == "as" and mark in "-—(")

    def _part(self) -> bool:
        """Begin the next part if one begins here."""
        parts, scanner, at = self.parts, self.line, self.at
        word = self.words[at]
        if parts and parts.by == "vs":
            difficulty = number(self.words[at + 1]) is not None and not scanner.clause(at + 1)
            if word not in _VERSUS or difficulty or self.words[at + 1] in ("diff", "difficulty"):
                return False
            self.at += 1
            self._begin_part(parts)
        elif parts and parts.by == "dice":
            found = scanner.clause(at)
            count = found.clause.key in ("dice", "sided") if found else number(word) is not None
            if count and "dice" in self.draft.fields:
                self._begin_part(parts)
            return False
        else:
            parts = next((parts for parts in self.whole.grammar.parts if parts.by == "name"), None)
            start = at + (word in ("as", "for") and not scanner.clause(at))
            if not parts or not (scanner.capital(start) or scanner.character(start)[0] or word == "as"):
                return False
            name, end = scanner.stranger(start)
            if not name or (word == "for" and not (scanner.boundary(end))):
                return False
            self._begin_part(parts)
            self.draft.put("character", name, (at, end))
            self.at = end
        return True

    def _begin_part(self, parts: Parts) -> None:
        if self.parts:
            self._end_part()
        self.parts, self.draft = parts, Draft(self.line, parts.grammar, self.at)
        self.line.speak(self.whole.grammar, parts)

    def _end_part(self) -> None:
        self.whole.parts.append(self.draft.finish(self.at))
