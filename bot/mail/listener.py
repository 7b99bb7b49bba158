"""Takes mail by SMTP or LMTP, for groups with a mail server of their own."""

import asyncio
import logging
import os
import threading
import time
from typing import AnyStr

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session, syntax

from bot import limits
from bot.config import Config
from bot.config.fields import bot_tag
from bot.errors import BadInput, Failure
from bot.mail.inbox import Arrival, Inbox

log = logging.getLogger(__name__)

_END = b"\r\n.\r\n"


class _Smtp(SMTP):
    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """aiosmtpd's own refuses the long lines that real mail programs write, and keeps an object for each line."""
        if arg or not (self.envelope and self.envelope.rcpt_tos):
            await super().smtp_DATA(arg)  # which says what is wrong
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        content = self.envelope.original_content = await _read_data(self._reader)
        status = "552 5.3.4 The mail is too large" if content is None else await self._call_handler_hook("DATA")
        self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push(status)


async def _read_data(reader: asyncio.StreamReader) -> bytes | None:
    """Up to the lone dot, with doubled dots undone (RFC 5321, 4.5.2). None if that is past the limit."""
    data, size = bytearray(b"\r\n"), 0
    while not data.endswith(_END):
        try:
            chunk = await reader.readuntil(b".\r\n")
        except asyncio.LimitOverrunError as overrun:
            chunk = await reader.read(overrun.consumed)
        data += chunk
        if too_large := (size := size + len(chunk)) > limits.MAIL_BYTES + len(b".\r\n"):
            del data[: -len(_END)]
    return None if too_large else bytes(memoryview(data.replace(b"\r\n.", b"\r\n"))[2:-2])


class _Lmtp(_Smtp, LMTP):
    _owed = 1

    async def push(self, status: AnyStr) -> None:
        """A mail gets one status for each recipient (RFC 2033, 4.2), where aiosmtpd sends one in all."""
        times, self._owed = self._owed, 1
        if self.envelope and isinstance(status, str) and status.startswith("354"):
            self._owed = len(self.envelope.rcpt_tos)
        for _ in range(times):
            await super().push(status)


class _Handler:
    def __init__(self, bot: str, inbox: Inbox, stamped: bool) -> None:
        self._bot, self._inbox, self._stamped = bot, inbox, stamped

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if bot_tag(address.lower(), self._bot) is None:
            return "550 5.1.1 No such mailbox here"
        envelope.rcpt_tos.append(address)
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        # An empty sender marks a bounce, and the last server on the way is the one to record it (RFC 5321, 4.4).
        raw = (b"Return-Path: <>\r\n" if envelope.mail_from == "<>" else b"") + (envelope.original_content or b"")
        try:
            await asyncio.to_thread(self._inbox.store, [Arrival(raw, time.time(), self._stamped)])
        except Exception as error:  # aiosmtpd would answer with a permanent 500, and so bounce the request
            foreseen = isinstance(error, Failure)
            log.warning("A mail was not stored, so its server was told to try later: %s", error, exc_info=not foreseen)
            return "451 4.3.0 The mail cannot be stored just now; try again later"
        return "250 2.0.0 Stored"


class Listener:
    def __init__(self, config: Config, inbox: Inbox) -> None:
        if config.listener is None:
            raise BadInput("The config names no port to listen on; add a [listener] table.")
        self._where, self._domain = config.listener, config.bot.address.partition("@")[2]
        self._handler = _Handler(config.bot.address, inbox, config.listener.behind_mail_server)
        self._running: tuple[asyncio.Runner, asyncio.Server, threading.Thread] | None = None

    def start(self) -> None:
        logging.getLogger("mail.log").setLevel(logging.WARNING)  # aiosmtpd logs every line that it is sent
        runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        loop, host, port = runner.get_loop(), self._where.host, self._where.port
        try:
            server = loop.run_until_complete(loop.create_server(self._session, host, port))
        except OSError as error:
            runner.close()
            why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address here"
            raise Failure(
                f"Cannot listen on {host} port {port} ({why}); stop what uses it, or change listener.host or .port."
            ) from None
        thread = threading.Thread(target=loop.run_forever, name="listener", daemon=True)
        thread.start()
        self._running = runner, server, thread

    def stop(self) -> None:
        """A mail that has had no 250 yet is cut off, and its server will bring it again."""
        if self._running:
            (runner, server, thread), self._running = self._running, None
            runner.get_loop().call_soon_threadsafe(runner.get_loop().stop)
            thread.join()
            server.close()
            runner.close()

    def _session(self) -> SMTP:
        speaks = _Lmtp if self._where.protocol == "lmtp" else _Smtp
        return speaks(
            self._handler,
            hostname=self._domain,
            ident="rollbot",
            data_size_limit=limits.MAIL_BYTES,
            enable_SMTPUTF8=True,
            loop=asyncio.get_running_loop(),
        )
