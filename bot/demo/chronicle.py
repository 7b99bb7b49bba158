"""Plays the sample chronicle through a real bot, on a clock that is set some weeks back."""

import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from bot.config import Config
from bot.demo.script import EPISODES, HABITS, LOOSE_ENDS, SHEETS, Beat
from bot.demo.stage import BOT, LIST, Stage, staged, write
from bot.ledger.rolls import read_rolls
from bot.mail.inbox import Arrival

_DAY = 86_400
_DAYS = 42
_POSTS = 26  # in each episode, of one or two rolls each
_DIFFICULTIES = (5, 6, 6, 6, 7, 7, 8)


def play_chronicle(folder: Path, advance: Callable[[int], None] = lambda _: None) -> Config:
    """Leaves `config.toml` and a ledger of some 300 rolls in the folder. The mails are always the same, the dice never.

    `advance` hears of each mail.
    """
    beats = list(_beats(Random(9)))
    start = time.time() - _DAYS * _DAY
    with staged(folder, start) as stage:
        for place, (subject, beat) in enumerate(beats, 1):
            now = start + _DAYS * _DAY * (place - 0.9 * Random(place).random()) / len(beats)
            _send(stage, subject, beat, now)
            if number := _regretted(stage):
                _send(stage, subject, Beat(beat.writer, BOT, f"negate {number}"), now + 60)
            advance(1)
        return stage.bot.config


def _beats(chance: Random) -> Iterator[tuple[str, Beat]]:
    yield from (("My sheet", Beat(player, BOT, f"set {sheet}")) for player, sheet in SHEETS.items())
    for subject, beats in EPISODES.items():
        yield from ((subject, beat) for beat in beats)
        for player in chance.choices(list(HABITS), k=_POSTS):
            habits = chance.sample(HABITS[player], chance.randint(1, 2))
            text = "\n\n".join(habit.format(chance.choice(_DIFFICULTIES)) for habit in habits)
            yield subject, Beat(player, LIST, text)
    yield from ((subject, beat) for beat in LOOSE_ENDS)


def _send(stage: Stage, subject: str, beat: Beat, now: float) -> None:
    soon = datetime.fromtimestamp(now + 4 * _DAY, UTC).date()
    text = beat.text.format(last=stage.game.chain.head.roll, soon=soon)
    stage.bot.inbox.store([Arrival(write(beat.writer, beat.to, subject, text, now, vouched=beat.vouched), now)])
    stage.tick(now)


def _regretted(stage: Stage) -> int | None:
    """The latest roll, if it is a botch and its player has Willpower to spare."""
    with stage.bot.worker.ledger.read() as db:
        for roll in read_rolls(db, stage.game.id, [stage.game.chain.head.roll]):
            willpower = stage.game.state["trackers"].get(roll.facts["character"], {}).get("willpower", 0)
            plain = roll.audience is None and not roll.later and "willpower" not in roll.action
            if plain and roll.result.get("outcome") == "botch" and willpower > 4:
                return roll.number
    return None
