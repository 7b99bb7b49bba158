"""Spending, gaining, hurting and healing."""

from bot.audit.sheets import condition
from bot.game.consequences import POOLS, ceiling, moved
from bot.game.plan import Plan, sheet_of
from bot.game.turn import Deed
from bot.language.requests import Command
from bot.ledger.entry import EVERYONE, STORYTELLERS
from bot.ledger.state import add
from bot.report import Problem, Report, line


def adjust(plan: Plan, command: Command) -> None:
    """The list hears of the difference; only the sender hears where the tracker now stands."""
    character, tracker = plan.character(command.terms["character"]), command.terms["tracker"]
    if character.key == plan.person.character and plan.person.storyteller:
        raise Problem(line("game.whose_tracker"))
    kept, change = sheet_of(plan.state, character).trackers, command.terms["change"]
    has, most = kept.get(tracker, 0), ceiling(plan.state, character.key, tracker)
    raising = command.kind in ("gain", "hurt")
    if tracker in POOLS and tracker not in kept and not (raising and tracker == "quintessence"):
        raise Problem(line("game.not_kept", name=character.name, tracker=tracker))
    whole = change is None
    if whole:
        change = (most or 0) - has if raising else -has
    if has + change < 0 and command.kind == "spend":
        raise Problem(line("game.cannot_pay", name=character.name, tracker=tracker, has=has, wants=-change))
    if tracker == "quintessence":
        plan.suppose([add("trackers", character.key, tracker, by=0)])
    changes = list(moved(plan.state, character.key, {tracker: change}))
    if not changes:
        raise Problem(line("game.no_change", name=character.name, tracker=tracker, has=has))
    audience = EVERYONE if character.owner else STORYTELLERS
    proxy = plan.person.storyteller and bool(character.owner)
    told = line(
        "game.adjusted", name=character.name, verb=command.kind, tracker=tracker, points=abs(changes[0][2]), proxy=proxy
    )
    tell = [EVERYONE if character.owner else plan.person.number]
    plan.record(Deed("adjust", [told], audience, changes, {"character": character.key}, tell))
    plan.answer_later(lambda state: Report(condition(state, character.key, character.name)))
