"""What falls due in a game by the clock alone."""

from bot.game import rulebook
from bot.game.calls import CALL_SECONDS, open_calls
from bot.game.commands.calling import closing
from bot.game.turn import Turn


def enact_amendments(turn: Turn) -> None:
    """Before any mail is read, so that mail from after the day finds the new rules."""
    for number, amendment in rulebook.coming(turn.game.state):
        if amendment["since"] <= turn.now:
            turn.record(rulebook.in_force(turn.game.state, number, amendment))


def close_old_calls(turn: Turn) -> None:
    """Only a day after they stop taking answers, since one that came in time may still be in the mailbox."""
    for call in open_calls(turn.game.state, 0):
        if call.at + CALL_SECONDS + 86_400 <= turn.now:
            turn.record(closing(call))
