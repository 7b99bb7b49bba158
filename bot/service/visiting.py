"""Changing a game from the terminal, whether or not the bot is running."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from bot.config import Config
from bot.errors import Failure
from bot.ledger.database import Ledger
from bot.mail.smtp import Unreachable
from bot.service.bot import started
from bot.service.lock import Running
from bot.service.worker import Worker


@contextmanager
def visit(config: Config) -> Iterator[Worker]:
    """Afterwards a running bot does what has fallen due, and otherwise this process does."""
    with ExitStack() as stack:
        try:
            bot = stack.enter_context(started(config))
        except Running:
            worker = Worker(config, stack.enter_context(closing(Ledger(config.database))))
            with worker.ledger.read() as db:
                worker.desk.refresh(db)
            if unknown := [game for game, head in worker.desk.heads.items() if not head.n]:
                raise Failure(f"The running bot has not opened the game {unknown[0]}. Restart it.") from None
            yield worker
            return
        yield bot.worker
        try:
            bot.tick(time.time())
        except Unreachable as failure:
            raise Failure(f"That is done and logged, but its mail waits for `rollbot run`. {failure}") from None
