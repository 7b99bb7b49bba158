"""Reads a passage of someone's new text: its commands, its requests, and the talk that only looks like them."""

from dataclasses import replace

from bot import limits
from bot.language.commands import find_commands
from bot.language.finding import pasted
from bot.language.finding.cues import windows
from bot.language.finding.passage import Passage
from bot.language.finding.sentences import sentences
from bot.language.finding.settling import settle
from bot.language.requests import Command, Context, Reading, Request, Talk
from bot.language.tokens import fold, tidy, visible
from bot.report import Problem, line

_MOST_PARSED = 60_000  # characters around anything like dice: room for 50 requests, each deep in its own story


def read_text(text: str, context: Context) -> Reading:
    if len(text) > limits.TEXT_CHARACTERS:
        return _refused("text_too_long", limits.TEXT_CHARACTERS)
    lines = visible(text).splitlines()
    passage, done, room = Passage(context), 0, _MOST_PARSED
    heard: list[str] = []
    copies: list[Talk] = []
    for taken, command in [*find_commands(lines, context), (range(len(lines), len(lines)), None)]:
        if prose := "\n".join(lines[done : taken.start]):
            heard.append(fold(prose))
            for start, end in windows(heard[-1], context):
                room -= end - start
                if room < 0:
                    return _refused("too_much_dice", limits.REQUESTS)
                own = _without_announcements(prose[start:end], heard[-1][start:end], copies)
                passage.read(sentences(own, context))
        passage.found += [command] if command else []
        done = taken.stop
    reading = settle(passage, "\n".join(heard))
    if sum(map(_rolls, reading.items)) > limits.REQUESTS:
        return _refused("too_many", limits.REQUESTS)
    return replace(reading, talk=(*copies, *reading.talk)) if copies else reading


def _without_announcements(text: str, folded: str, copies: list[Talk]) -> str:
    """The text with a paragraph break for each of the bot's announcements, which go to `copies`."""
    own, done = [], 0
    for start, end in pasted.announcements(folded):
        own.append(text[done:start])
        copies.append(Talk(tidy(text[start:end]), line("language.talk_announcement")))
        done = end
    return "\n\n".join([*own, text[done:]])


def _rolls(item: Request | Command | None) -> int:
    return item.repeat * (1 + _rolls(item.then)) if isinstance(item, Request) else 0


def _refused(key: str, most: int) -> Reading:
    return Reading(problems=(Problem(line(f"language.{key}", most=most)),))
