"""Each kind of request or command, by the name of its grammar: who may use it, what proof it needs, and its handler."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bot.game.commands import (
    amending,
    auditing,
    calling,
    corrections,
    guiding,
    holds,
    people,
    rolling,
    sheets,
    trackers,
)
from bot.game.plan import Plan
from bot.language.requests import Command, Request
from bot.report import Problem, line

Item = Request | Command


class Kind(NamedTuple):
    handler: Callable[[Plan, Any], None]
    storyteller: bool = False  # only a storyteller may
    # Lists accept a forged From, so their word is enough only for what discloses nothing and can be undone.
    by_list: bool = False


REQUEST = Kind(rolling.roll, by_list=True)
KINDS = {
    "hit": Kind(rolling.roll, storyteller=True, by_list=True),
    "practice": Kind(rolling.practise, by_list=True),
    "odds": Kind(rolling.odds, by_list=True),
    "save": Kind(rolling.save),
    "forget": Kind(rolling.forget),
    "saved": Kind(rolling.list_saved),
    "help": Kind(guiding.show_help, by_list=True),
    "game": Kind(guiding.choose_game, by_list=True),
    "recap": Kind(guiding.recap),
    "end": Kind(guiding.end, storyteller=True),
    "sheet": Kind(sheets.show),
    "set": Kind(sheets.set_sheet),
    "unset": Kind(sheets.unset),
    "lock": Kind(sheets.lock, storyteller=True),
    "unlock": Kind(sheets.lock, storyteller=True),
    "spend": Kind(trackers.adjust, by_list=True),
    "gain": Kind(trackers.adjust, by_list=True),
    "hurt": Kind(trackers.adjust, by_list=True),
    "heal": Kind(trackers.adjust, by_list=True),
    "call": Kind(calling.call, storyteller=True, by_list=True),
    "close": Kind(calling.close, storyteller=True, by_list=True),
    "late": Kind(calling.late, storyteller=True, by_list=True),
    "calls": Kind(calling.list_calls),
    "order": Kind(calling.order),
    "orders": Kind(calling.list_orders),
    "negate": Kind(corrections.negate, by_list=True),
    "reveal": Kind(corrections.reveal),
    "void": Kind(corrections.void, storyteller=True),
    "rescore": Kind(corrections.rescore, storyteller=True),
    "award": Kind(corrections.award, storyteller=True),
    "rules": Kind(amending.rules, by_list=True),
    "amend": Kind(amending.amend, storyteller=True),
    "ruling": Kind(amending.rule, storyteller=True),
    "cancel": Kind(amending.cancel, storyteller=True),
    "announce": Kind(amending.announce, storyteller=True),
    "roster": Kind(people.show),
    "character": Kind(people.character),
    "add": Kind(people.add, storyteller=True),
    "remove": Kind(people.remove, storyteller=True),
    "address": Kind(people.address, storyteller=True),
    "history": Kind(auditing.history),
    "show": Kind(auditing.show),
    "stats": Kind(auditing.stats),
    "export": Kind(auditing.export),
    "held": Kind(holds.held, storyteller=True),
    "release": Kind(holds.release, storyteller=True),
}


def kind_of(item: Item) -> Kind:
    return KINDS[item.kind] if isinstance(item, Command) or item.kind == "hit" else REQUEST


def make_plan(plan: Plan, items: Iterable[Item]) -> list[Problem]:
    """Add each to the plan, in order. If this gives any problem, the plan must be dropped."""
    problems = []
    for item in items:
        kind = kind_of(item)
        try:
            if kind.storyteller and not plan.person.storyteller:
                raise Problem(line("game.storyteller_only", kind=item.kind))
            kind.handler(plan, item)
        except Problem as problem:
            problems.append(_placed(problem, item))
    return problems


def _placed(problem: Problem, item: Item) -> Problem:
    """The problem, pointing into the words that were typed, which may hold more than the part that failed."""
    inner, start = problem.text, item.text.find(problem.text)
    if not inner or start < 0:
        return Problem(problem.why, item.text)
    span = problem.span and (problem.span[0] + start, problem.span[1] + start)
    return Problem(problem.why, item.text, span, problem.correction and item.text.replace(inner, problem.correction, 1))
