"""A second process, which previews the next batch of a backlog while the worker handles this one.

It only reads the ledger. If it is slow, hangs or dies, mail is handled without it.
"""

import os
import pickle
import sys
import time
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from bot.config import Config
from bot.game.desk import Desk
from bot.game.mailroom.case import Preview
from bot.ledger import mails
from bot.ledger.database import Ledger
from bot.service.watch import time_limit
from bot.threads import spawn

PATIENCE_SECONDS = 1
IDLE_SECONDS = 2


class Scout:
    """The process is started by a backlog, and ended soon after it, so that an idle bot stays small."""

    def __init__(self, config: Config, batch: int) -> None:
        self._config, self._batch = config, batch
        self._process: Popen[bytes] | None = None
        self._answer: Future[dict[int, Preview]] = Future()
        self._awaited, self._needed = False, 0.0

    def advance(self, first: int | None, now: float) -> dict[int, Preview]:
        """Gives what was previewed since the last call, by mail, and goes on to the batch that begins at `first`."""
        previews = {}
        if self._awaited:
            with suppress(TimeoutError, OSError, EOFError, pickle.UnpicklingError):
                previews = self._answer.result(PATIENCE_SECONDS)
        self._awaited = False
        if first is not None:
            self._needed = time.monotonic()
            self._ask(first, now)
        elif time.monotonic() > self._needed + IDLE_SECONDS:
            self.close()
        return previews

    def _ask(self, first: int, now: float) -> None:
        if self._process is None:
            if (os.cpu_count() or 1) > 1:
                with suppress(OSError):
                    command = sys.executable, "-P", "-m", __name__
                    self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
                    self._answer = spawn(partial(_exchange, self._process, self._config))
        elif self._answer.done():
            self._answer = spawn(partial(_exchange, self._process, (int(now), self._batch, first)))
            self._awaited = True

    def close(self) -> None:
        if process := self._process:
            self._process, self._awaited = None, False
            with suppress(OSError), process:
                process.kill()


def _exchange(process: Popen[bytes], question: object) -> Any:
    assert process.stdin and process.stdout
    pickle.dump(question, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def _serve() -> None:
    """Until standard input ends, as it does when the bot dies."""
    config = pickle.load(sys.stdin.buffer)
    desk, previews = Desk(config), dict[int, Preview]()
    with closing(Ledger(config.database)) as ledger:
        while True:
            sys.stdout.buffer.write(pickle.dumps(previews))
            sys.stdout.flush()
            now, most, first = pickle.load(sys.stdin.buffer)
            with ledger.read() as db, time_limit():
                desk.refresh(db)
                previews = desk.previews(db, mails.due(db, now, most, first), now)


if __name__ == "__main__":
    _serve()
