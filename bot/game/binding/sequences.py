"""Rolls that belong together: the shares of a split pool, one that waits on another, and extended actions."""

from dataclasses import replace
from typing import Any

from bot.game.binding.binding import Binding, Refusal, counted
from bot.game.binding.scene import Bound, Tally
from bot.language.requests import Request
from bot.rules.action import Action, Result
from bot.rules.extended import Progress, kept
from bot.rules.magic import Cast
from bot.rules.opposition import Opposition
from bot.rules.pool import Pool, Roll


def split(whole: Binding) -> list[Bound]:
    request = whole.request
    if len(request.parts) < 2 or request.terms or any(part.kind != "share" or not part.dice for part in request.parts):
        raise Refusal("split_shares")
    if request.willpower:
        raise Refusal("split_willpower")
    pool, shares = whole.pool(), [part.dice or 0 for part in request.parts]
    if sum(shares) > pool["dice"]:
        raise Refusal("split_too_many", shares=shares, dice=pool["dice"])
    bounds = []
    for place, part in enumerate(request.parts):
        inherited = {} if part.difficulty else {"difficulty": request.difficulty, "modifiers": request.modifiers}
        share = Binding(replace(part, label=part.label or request.label, **inherited), whole.scene, whole.sheet)
        share.notes += whole.notes if place == 0 else []
        share.note("share", place=place + 1, shares=shares, dice=pool["dice"])
        action = Pool(
            dice=counted(shares[place] + part.extra_dice),
            traits=tuple(trait.name for trait in part.traits) or pool["traits"],
            specialty=part.specialty or request.specialty,
            willpower=part.willpower,
            needed=part.needed or request.needed,
            **_target(share),
        )
        bounds.append(share.bound(action))
    return bounds


def _target(share: Binding) -> dict[str, Any]:
    try:
        return share.target()
    except Refusal as refusal:
        refusal.fixed = None  # It would stand for the share alone.
        raise


def check_then(then: Request, request: Request, head: Action) -> None:
    if not isinstance(head, Roll | Opposition):
        raise Refusal("then_without_success")
    if then.repeat > 1 or then.character not in (None, request.character) or any(p.kind == "share" for p in then.parts):
        raise Refusal("then_one_roll")


def on_success(bound: Bound) -> Bound:
    def finish(previous: Result | None, tally: Tally | None) -> Action | None:
        if not previous or not previous.achieved:
            return None
        return bound.finish(previous, tally) if bound.finish else bound.action

    return replace(bound, finish=finish)


def extended(binding: Binding, bound: Bound) -> Bound:
    """The roll as one of an extended action, if it is one."""
    name, outmatched, action = binding.terms.get("extended"), binding.terms.get("outmatched", 0), bound.action
    name = binding.request.label if name is True else name
    if not name or not isinstance(action, Roll | Opposition):
        if outmatched or "extended" in binding.terms:
            raise Refusal("extended_name")
        return bound
    start = replace(action, extended=Progress(name=name, outmatched=outmatched))
    # Only magic and contests of power grow harder after a failed roll.
    strained = isinstance(action, Cast) or outmatched or binding.request.kind == "oppose"
    strain = binding.rules.tables["modifiers"]["failed-roll"][0] if strained else 0

    def finish(_: Result | None, tally: Tally | None) -> Action:
        if not tally:
            return start
        progress = Progress(name=tally.name, rolls=len(tally.rolls), earlier=kept(tally.rolls), outmatched=outmatched)
        now = replace(start, extended=progress, needed=start.needed or tally.needed)
        return now.harder(strain) if strain and tally.rolls and tally.rolls[-1][0] == "failure" else now

    return replace(bound, action=start, tally=name, needed=start.needed, finish=finish)
