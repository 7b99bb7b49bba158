"""Sends what waits in the outbox, within the provider's limits, and notes what became of each mail."""

import logging
import threading
import time
from collections.abc import Sequence

from sqlalchemy import Connection

from bot.config import Config
from bot.errors import Failure
from bot.game.desk import Desk
from bot.game.mailroom.post import DAY, Post
from bot.game.mailroom.settling import tell_of_refusal
from bot.ledger import outbox
from bot.ledger.chain import read_head
from bot.ledger.database import Ledger
from bot.ledger.inbox import note_pulse
from bot.ledger.outbox import Outgoing
from bot.ledger.witness import Witness
from bot.mail.smtp import Courier, Deferred, Refused, Unreachable

log = logging.getLogger(__name__)

BATCH = 200  # a crash can repeat this many announcements, or those of one second
FIRST_RETRY_SECONDS = 30
LONGEST_RETRY_SECONDS = 3600
ATTEMPTS = 125  # five days of them, as mail servers allow


class Sender:
    """For one thread at a time."""

    def __init__(self, config: Config, ledger: Ledger, witness: Witness, stop: threading.Event) -> None:
        self._config, self._ledger, self._witness, self._stop = config, ledger, witness, stop
        self._courier = Courier(config)
        self._unmarked: list[tuple[int, float]] = []  # sent, but the ledger could not yet be told
        self._limited: str | None = None

    def send_due(self, now: float) -> None:
        """Raises Unreachable if the server takes nothing."""
        started = time.monotonic()
        while not self._stop.is_set():
            self._mark()
            moment = now + time.monotonic() - started
            with self._ledger.read() as db:
                batch = outbox.due(db, moment, BATCH)
                room, limit = self._room(db, moment) if batch else (0, None)
                heads = {game: read_head(db, game) for game in {mail.game for mail in batch}}
            self._note_limit(limit if not room else None, moment)
            if not room:
                return
            self._witness.note(heads)
            self._send(batch[:room], moment)

    def close(self) -> None:
        self._courier.close()

    def _room(self, db: Connection, now: float) -> tuple[int, str | None]:
        """How many more may be sent now, and the limit that is nearest."""
        limits = ("per_minute", self._config.smtp.per_minute, 60), ("per_day", self._config.smtp.per_day, DAY)
        rooms = [
            (max(0, most - outbox.sent_since(db, now - span)), f"smtp.{key} = {most}")
            for key, most, span in limits
            if most
        ]
        return min(rooms, default=(BATCH, None))

    def _note_limit(self, limit: str | None, now: float) -> None:
        if limit and limit != self._limited:
            words = f"Mail is waiting, to keep within {limit}."
            log.warning("%s", words)
            with self._ledger.write() as db:
                note_pulse(db, "smtp", now, words)
        self._limited = limit

    def _send(self, batch: Sequence[Outgoing], now: float) -> None:
        started = time.monotonic()
        try:
            for mail in batch:
                elapsed = time.monotonic() - started
                if self._stop.is_set() or elapsed > 1:
                    break
                try:
                    self._courier.send(mail.raw, mail.recipient)
                    self._unmarked.append((mail.id, now + elapsed))
                except (Refused, Deferred) as failure:
                    self._failed(mail, failure, now)
        except Unreachable as failure:
            with self._ledger.write() as db:
                note_pulse(db, "smtp", now, str(failure))
            raise
        finally:
            self._mark()

    def _mark(self) -> None:
        if self._unmarked:
            with self._ledger.write() as db:
                outbox.mark_sent(db, self._unmarked)
                note_pulse(db, "smtp", self._unmarked[-1][1], None)
            self._unmarked.clear()

    def _failed(self, mail: Outgoing, failure: Failure, now: float) -> None:
        log.warning("%s", failure)
        with self._ledger.write() as db:
            outbox.change(db, mail.id, attempts=mail.attempts + 1, error=str(failure))
            if isinstance(failure, Deferred) and mail.attempts < ATTEMPTS:
                outbox.change(db, mail.id, due=now + min(FIRST_RETRY_SECONDS * 2**mail.attempts, LONGEST_RETRY_SECONDS))
                return
            outbox.change(db, mail.id, state="refused")
            desk = Desk(self._config)
            desk.refresh(db)
            if mail.game in desk.games:
                tell_of_refusal(Post(db, desk.games[mail.game], int(now)), mail, str(failure))
