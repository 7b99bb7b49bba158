"""A few players' mails, in through the bot's SMTP listener, and its answers out through a mail server."""

import smtplib
import time
from collections.abc import Iterator
from contextlib import ExitStack
from email.message import EmailMessage
from typing import NamedTuple

from bot.demo.stage import ANA, BO, BOT, DEV, HOST, LIST, ZOE, Stage, Writer, write
from bot.mail.listener import Listener


class Scene(NamedTuple):
    title: str  # empty for a reply to what the bot last sent
    writer: Writer
    to: str
    subject: str
    text: str


_STORY = """\
Inès pinches out the candle. Somewhere below, a door that she locked herself swings open. \
She rolls the rosary between her fingers, and listens.

[per+alertness 5d diff 7 to count the footsteps]"""

SCENES = (
    Scene("A player asks for a roll", ANA, BOT, "Dodging", "dex+dodge 4d diff 6"),
    Scene("A request inside a story post", ZOE, LIST, "The chapel", _STORY),
    Scene("A typo is asked about, never guessed", BO, BOT, "The door", "str+brawl 5d diff 7 wq"),
    Scene("", BO, BOT, "Re: The door", "yes"),
    Scene("Magic, with its working and its Paradox", DEV, BOT, "Lightning", "cast forces 3 prime 2 vulgar arete 4"),
    Scene("A secret roll stays off the list", ANA, BOT, "Quietly", "dex+stealth 5d diff 6 secret to palm the key"),
)


def play_tour(stage: Stage) -> Iterator[tuple[Scene, list[EmailMessage]]]:
    """Each scene, with the mail that the bot sent in answer, less each player's welcome."""
    config = stage.bot.config
    assert config.listener is not None
    with ExitStack() as stack:
        listener = Listener(config, stage.bot.inbox)
        listener.start()
        stack.callback(listener.stop)
        server = stack.enter_context(smtplib.SMTP(HOST, config.listener.port, "mx.game.example", timeout=30))
        sent = list(stage.tick(time.time()))  # the notice that opens the game
        for scene in SCENES:
            answers = "" if scene.title else sent[-1]["Message-ID"]
            server.sendmail(scene.writer.address, BOT, write(*scene[1:], time.time(), answers))
            sent = [mail for mail in stage.tick(time.time()) if not mail["Subject"].startswith("Welcome")]
            yield scene, sent
