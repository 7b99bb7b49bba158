"""Mail that is held or set aside, and letting it through."""

import json

from sqlalchemy import Connection, or_

from bot.game.plan import Plan
from bot.language.requests import Command
from bot.ledger import mails
from bot.ledger.mails import Fate
from bot.ledger.tables import mails as table
from bot.report import Line, Problem, Report, line


def waiting_on_someone(db: Connection, game: str | None) -> list[Fate]:
    of_game = [or_(table.c.game == game, table.c.game.is_(None))] if game else []
    return list(mails.find(db, table.c.state.in_(("held", "aside")), *of_game))


def held_report(fates: list[Fate]) -> Report:
    return Report(line("game.held", count=len(fates)), tuple(part for fate in fates for part in _described(fate)))


def _described(fate: Fate) -> list[Line]:
    facts = {name: getattr(fate, name) for name in ("id", "state", "sender", "subject", "arrived")}
    asked = (line("game.held_request", words=words) for words in json.loads(fate.asked or "{}"))
    return [line("game.held_row", **facts, reason=json.loads(fate.reason)), *asked]


def held(plan: Plan, _: Command) -> None:
    # A mail that was set aside before its game was known may be another game's.
    fates = [fate for fate in waiting_on_someone(plan.db, plan.game.id) if fate.game]
    plan.answer(held_report(fates))


def release(plan: Plan, command: Command) -> None:
    number = command.terms["number"]
    if not mails.find(plan.db, id=number, state="held", game=plan.game.id):
        raise Problem(line("game.not_held", number=number))
    plan.steps.append(lambda turn: mails.requeue(turn.db, number, "storyteller"))
    plan.answer(Report(line("game.released", number=number)))
