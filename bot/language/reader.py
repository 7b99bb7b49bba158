"""Reads a passage of someone's new text: its commands, its requests, and the talk that only looks like them."""

from bot import limits
from bot.language import pasted
from bot.language.commands import find_commands
from bot.language.cues import windows
from bot.language.passage import Passage
from bot.language.requests import Command, Context, Reading, Request, Talk
from bot.language.sentences import sentences
from bot.language.tokens import fold, visible
from bot.report import Problem, line

_MOST_PARSED = 60_000  # characters around anything like dice: far more than 50 requests need


def read_text(text: str, context: Context) -> Reading:
    if len(text) > limits.TEXT_CHARACTERS:
        return _refused("text_too_long", limits.TEXT_CHARACTERS)
    lines = visible(text).splitlines()
    passage, done, room = Passage(context), 0, _MOST_PARSED
    for taken, command in [*find_commands(lines, context), (range(len(lines), len(lines)), None)]:
        if taken.start > done:
            room -= _read("\n".join(lines[done : taken.start]), passage, room)
        if room < 0:
            return _refused("too_much_dice", limits.REQUESTS)
        if command:
            passage.add(command)
        done = taken.stop
    reading = passage.reading()
    if sum(map(_rolls, reading.items)) > limits.REQUESTS:
        return _refused("too_many", limits.REQUESTS)
    return reading


def _read(text: str, passage: Passage, room: int) -> int:
    """Reads the text between two commands, unless there is no room for it, and says how much that takes."""
    folded = fold(text)
    passage.heard.append(folded)
    stretches = windows(folded, passage.context)
    size = sum(end - start for start, end in stretches)
    for start, end in stretches if size <= room else ():
        done, own = start, []
        for first, last in pasted.announcements(folded[start:end]):
            own.append(text[done : start + first])
            passage.talk.append(Talk(" ".join(text[start + first : start + last].split()), line("language.talk_announcement")))
            done = start + last
        passage.read(sentences("\n\n".join([*own, text[done:end]]), passage.context))
    return size


def _rolls(item: Request | Command) -> int:
    return item.repeat * (1 + (_rolls(item.then) if item.then else 0)) if isinstance(item, Request) else 0


def _refused(key: str, most: int) -> Reading:
    return Reading(problems=(Problem(line(f"language.{key}", most=most)),))
