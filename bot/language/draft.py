"""A request while it is being read, and the checks that it must pass to become one."""

from typing import Any

from bot import limits
from bot.language.clauses import WEIGHTY
from bot.language.grammar import Grammar
from bot.language.requests import Request, Trait
from bot.language.scanner import Found, Scanner
from bot.language.tokens import nearest
from bot.report import Problem, line

Place = tuple[int, int]  # from one token up to another
_RANGES = {"dice": (1, limits.DICE), "difficulty": (2, 10), "repeat": (1, limits.REQUESTS), "needed": (1, 1000)}
_SIDES = 2, 1000


def problem(scanner: Scanner, key: str, place: Place, instead: str | None = None, **facts: Any) -> Problem:
    """A Problem that points at those words. With `instead`, the line is offered with that in their place."""
    text, (start, end) = scanner.text, scanner.span(*place)
    correction = None if instead is None else " ".join(f"{text[:start]}{instead}{text[end:]}".split()).strip(" ,")
    return Problem(line(f"language.{key}", word=text[start:end], **facts), text, (start, end), correction)


def left_over(scanner: Scanner, at: int) -> Problem:
    word, after = scanner.words[at : at + 2]
    if word in "+-" and after.isdecimal():
        joined = scanner.words[at - 1].isdecimal() and scanner.words[at - 2] in ("diff", "difficulty")
        return problem(scanner, "loose_modifier", (at, at + 2), f"{' ' * (not joined)}{word}{after}d")
    if word == ">" and after.isdecimal():
        return problem(scanner, "greater_than", (at, at + 2), f" diff {after}", face=int(after[:3]))
    if word in ("diff", "dif", "difficulty", "tn", "dc", "vs", "@"):
        return problem(scanner, "no_difficulty", (at, at + 1))
    if word.isdecimal():
        has_difficulty = any(other in scanner.words for other in ("diff", "difficulty", "vs", "@"))
        return problem(scanner, "loose_number", (at, at + 1), f"{word}d" if has_difficulty else f"diff {word}")
    if meant := nearest(word, WEIGHTY):
        return problem(scanner, "misspelt", (at, at + 1), meant, meant=meant)
    return problem(scanner, "left_over", (at, at + 1), None if after.isdecimal() else "")


class Draft:
    __slots__ = ("fields", "grammar", "labels", "line", "parts", "places", "start", "terms", "traits")

    def __init__(self, scanner: Scanner, grammar: Grammar, start: int) -> None:
        self.line, self.grammar, self.start = scanner, grammar, start
        self.fields: dict[str, Any] = {}
        self.places: dict[str, Place] = {}
        self.terms: dict[str, Any] = {}
        self.traits: list[Trait] = []
        self.labels: list[tuple[bool, str]] = []  # whether it is a mere remark, and its words
        self.parts: list[Request] = []

    @property
    def has_pool(self) -> bool:
        return "dice" in self.fields or (bool(self.traits) and self.traits[-1].rating is not None)

    def put(self, key: str, value: Any, place: Place) -> None:
        if key in self.fields and self.fields[key] != value:
            raise problem(self.line, "twice", place, "", first=self.line.typed(*self.places[key]))
        self.fields[key], self.places[key] = value, place

    def put_term(self, found: Found, at: int) -> None:
        key = found.clause.key
        if found.clause.many:
            self.terms[key] = (*self.terms.get(key, ()), found.value)
        elif self.terms.setdefault(key, found.value) != found.value:
            raise problem(self.line, "twice", (at, found.end), "", first=self.line.typed(*self.places[f".{key}"]))
        self.places[f".{key}"] = at, found.end

    def finish(self, end: int) -> Request:
        fields, kind = self.fields, self.grammar.kind
        if "will" in fields:
            self._settle_will()
        if "sides" in fields and self._is_sum():
            kind, self.traits = "sum", []
        elif self.traits and not self.grammar.rated:
            self._sum_ratings()
        for key, (least, most) in _RANGES.items():
            if key in fields and not least <= fields[key] <= most:
                raise problem(self.line, f"{key}_range", self.places[key], least=least, most=most)
        if self.labels:
            fields["label"] = min(self.labels, key=lambda label: label[0])[1]
        text = self.line.text[self.line.start(self.start) : self.line.start(end)].strip(" ,;")
        return Request(kind, text, tuple(self.traits), terms=self.terms, parts=tuple(self.parts), **fields)

    def _settle_will(self) -> None:
        """A bare `wp` or `willpower` is the trait if it leads a pool that has no other, and else a point spent."""
        word, place = self.fields.pop("will"), self.places["will"]
        before = {key for key in ("dice", "difficulty") if key in self.fields and self.places[key] < place}
        if self.traits or "saved" in self.fields or self.grammar.kind != "pool":
            self.put("willpower", "before", place)
        elif word == "wp" and ("dice" in before or "dice" not in self.fields) and self._after_something(place):
            self.put("willpower", "before", place)
        elif len(before) == 2:
            raise problem(self.line, "which_willpower", place, "wp")
        else:
            self.traits.append(Trait("Willpower"))

    def _after_something(self, place: Place) -> bool:
        pooled = "dice" in self.fields
        return pooled or (self.line.context.called and "difficulty" not in self.fields and place[0] > 0)

    def _is_sum(self) -> bool:
        fields = self.fields
        sides, plus, count = fields.pop("sides"), fields.pop("plus", None), fields["dice"]
        pooled = self.traits or fields.keys() & {"difficulty", "willpower", "specialty", "needed", "extra_dice"}
        if sides == 10 and plus is None and (pooled or count > 1 or self.grammar.kind != "pool"):
            return False
        if pooled and plus is not None and sides == 10:
            raise left_over(self.line, self.places["plus"][0])
        if pooled:
            instead = f"{count}d" if "difficulty" in fields or sides > 10 else f"{count}d diff {sides}"
            raise problem(self.line, "not_ten_sided", self.places["sides"], instead)
        if not _SIDES[0] <= sides <= _SIDES[1]:
            raise problem(self.line, "sides_range", self.places["sides"], least=_SIDES[0], most=_SIDES[1])
        if self.grammar.kind != "pool":
            self.labels.append((True, self.grammar.kind.replace("_", " ")))
        self.terms = {"sides": sides, "plus": plus or 0}
        return True

    def _sum_ratings(self) -> None:
        *others, last = self.traits
        ratings = [trait.rating for trait in self.traits if trait.rating is not None]
        if not ratings:
            return
        total, place = sum(ratings), self.places["rating"]
        if others and len(ratings) == 1 and last.rating is not None and self.fields.get("dice", total) == total:
            self.traits[-1] = Trait(last.name)  # `dex + dodge (4)` gives the whole pool
        elif len(ratings) < len(self.traits):
            return
        elif self.fields.get("dice", total) != total:
            if self.fields["dice"] != total + self.fields.get("extra_dice", 0):
                raise problem(self.line, "wrong_sum", self.places["dice"], f"{total} dice", total=total)
            del self.fields["dice"]  # `Dex 3 + Dodge 2, -1 die = 4 dice` has counted the change already
        self.put("dice", total, self.places.get("dice", place))
