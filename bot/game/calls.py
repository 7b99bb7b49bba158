"""The storyteller's open calls, and which of them a request answers."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from bot.game.plan import Plan
from bot.game.roster import Character
from bot.language.requests import Request, Trait
from bot.ledger.entry import STORYTELLERS, Audience, covers
from bot.ledger.rolls import read_rolls
from bot.ledger.state import State
from bot.report import Line, Problem, line

CALL_SECONDS = 14 * 86_400
_SOON = 6 * 3600  # after an answer, in which the same roll is taken for another
_BLANK = Request()


def dump_request(request: Request) -> dict[str, Any]:
    """Calls and saved rolls are kept as they were read, so that a later change to the language cannot change them."""
    given = {f.name: value for f in fields(request) if (value := getattr(request, f.name)) != getattr(_BLANK, f.name)}
    if request.parts:
        given["parts"] = [dump_request(part) for part in request.parts]
    if request.then:
        given["then"] = dump_request(request.then)
    return given


def load_request(stored: Mapping[str, Any]) -> Request:
    nested = {
        "traits": tuple(Trait(*trait) for trait in stored.get("traits", ())),
        "modifiers": tuple(stored.get("modifiers", ())),
        "terms": {name: _frozen(value) for name, value in stored.get("terms", {}).items()},
        "parts": tuple(map(load_request, stored.get("parts", ()))),
        "then": load_request(stored["then"]) if "then" in stored else None,
    }
    return Request(**{**stored, **nested})


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def overlaid(base: Request, typed: Request) -> Request:
    """What was typed, with all that it leaves unsaid taken from a saved roll or a call."""
    unsaid = {f.name: getattr(base, f.name) for f in fields(base) if getattr(typed, f.name) == getattr(_BLANK, f.name)}
    merged: dict[str, Any] = {
        "extra_dice": base.extra_dice + typed.extra_dice,
        "modifiers": base.modifiers if typed.modifiers == base.modifiers else base.modifiers + typed.modifiers,
        "saved": None,
        "terms": {**base.terms, **typed.terms},
        "hidden": "blind" if "blind" in (base.hidden, typed.hidden) else base.hidden or typed.hidden,
    }
    return replace(typed, **unsaid | merged)


@dataclass(frozen=True, slots=True)
class Call:
    number: str
    request: Request
    who: Mapping[str, str]  # names, by key
    everyone: bool
    audience: Audience
    origin: str
    at: int
    answers: Mapping[str, tuple[str, Audience]]  # who made each answering roll, and who may see it
    thread: str | None = None

    def includes(self, character: Character) -> bool:
        return character.key in self.who or (self.everyone and bool(character.owner))

    def answered(self, key: str, readers: Audience) -> str | None:
        """The character's first answer that those readers may know of."""
        seen = [roll for roll, (who, audience) in self.answers.items() if who == key and covers(audience, readers)]
        return min(seen, key=int, default=None)

    def waiting(self, readers: Audience) -> list[str]:
        return [name for key, name in self.who.items() if not self.answered(key, readers)]

    def asks_for(self, request: Request) -> bool:
        called, typed = ({trait.name for trait in one.traits} for one in (self.request, request))
        if request.kind == "cast" and called == {"Arete"}:
            return True
        return request.kind == self.request.kind and (request.kind != "pool" or (bool(called) and called == typed))


def open_calls(state: State, moment: float) -> list[Call]:
    """Oldest first."""
    rows = sorted(state.get("calls", {}).items(), key=lambda item: int(item[0]))
    return [
        Call(number, **{"answers": {}, **row, "request": load_request(row["request"])})
        for number, row in rows
        if row["at"] + CALL_SECONDS > moment
    ]


def call_answered(plan: Plan, request: Request, character: Character) -> Call | None:
    # A mail that was on its way before a call was made is no answer to it.
    arrived = plan.source.arrived
    calls = [call for call in open_calls(plan.state, arrived) if call.includes(character) and call.at <= arrived]
    traitless = request.kind == "pool" and not request.traits
    fitting = calls if traitless else [call for call in calls if call.asks_for(request)]
    if not fitting:
        return None
    origins = set(plan.source.answers())
    fitting = [call for call in fitting if not _is_past(plan, call, request, character, origins)]
    replied_to = [call for call in fitting if call.origin in origins]
    waiting = [call for call in replied_to or fitting if not call.answered(character.key, 0)]
    if traitless and request.dice and not (waiting and replied_to):
        # `5d diff 8 to jump` is a roll of its own, unless nothing sets it apart from the call.
        fitting = waiting = [
            c for c in waiting if not request.label and request.difficulty in (None, c.request.difficulty)
        ]
    candidates = waiting or (fitting and replied_to) or fitting
    if traitless and len(candidates) > 1:
        raise Problem(line("game.which_call", calls=[[call.number, call.request.text] for call in candidates]))
    return candidates[-1] if candidates else None


def _is_past(plan: Plan, call: Call, request: Request, character: Character, origins: set[str]) -> bool:
    """Whether the character has answered the call, and this roll plainly belongs to another moment of the story."""
    answer, source = int(call.answered(character.key, STORYTELLERS) or 0), plan.source
    if answer <= 0 or not (request.difficulty or request.label):
        return False
    for first in read_rolls(plan.db, plan.game.id, [answer]):
        same_thread = source.thread is not None and source.thread in (call.thread, first.facts.get("thread"))
        if same_thread or origins & {call.origin, first.facts["origin"]}:
            return False
        return bool(source.thread is not None and request.difficulty) or source.arrived > first.facts["at"] + _SOON
    return False


def as_answer(call: Call, request: Request) -> Request:
    base = replace(
        call.request, character=None, willpower=None, label=call.request.label if call.audience is None else None
    )
    if request.kind != base.kind and request.kind != "pool":
        base = replace(base, kind=request.kind, traits=(), terms={})
    return replace(overlaid(base, request), difficulty=call.request.difficulty or request.difficulty)


def answer_note(call: Call, typed: Request) -> Line:
    difficulty = call.request.difficulty
    replaced = typed.difficulty if difficulty and typed.difficulty != difficulty else None
    return line("game.answers_call", number=call.number, difficulty=difficulty, replaced=replaced)


def second_answer(character: Character, first: str | None) -> Line:
    return line("game.second_answer", name=character.name, first=max(int(first or 0), 0))
