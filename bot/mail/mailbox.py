"""One read-only IMAP connection, with imapclient's rough edges covered."""

import re
import select
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError
from imapclient.imapclient import JUNK, SEEN, IMAPClient

from bot import limits
from bot.config import Config
from bot.config.servers import Imap
from bot.errors import Failure
from bot.mail import oauth
from bot.mail.connecting import about, login_refused, tls_context, trouble
from bot.mail.headers import HEADER_BYTES


class Stub(NamedTuple):
    """What is known of a mail before it is downloaded."""

    uid: int
    size: int
    arrived: float
    seen: bool

    @property
    def too_large(self) -> bool:
        return self.size > limits.MAIL_BYTES


class Folder(NamedTuple):
    name: str
    validity: int
    mails: int


class NoFolder(Failure):
    """The server would not open a folder, though the connection is sound."""


class Withheld(Failure):
    """The server would not hand over a mail, such as one that it holds to be corrupt."""


class _Client(IMAPClient):  # type: ignore[misc]
    def tune(self) -> None:
        self.normalise_times = False
        self._imap.debug = 0  # imapclient would format every line of every mail for its log
        # It sends a command and its line end apart, which costs 40 ms under Nagle's algorithm.
        self.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def announced(self) -> bool:
        """Whether the server has spoken of new mail since this was last asked."""
        exists = self._imap.untagged_responses.get("EXISTS")
        self._imap.untagged_responses.clear()  # or imaplib keeps every notice for ever
        return bool(exists)

    def idle(self) -> None:
        """As imapclient's, which raises if a notice comes just before `+ idling`."""
        self._idle_tag = self._imap._command("IDLE")
        while self._imap._get_response() is not None:
            if self._imap.tagged_commands[self._idle_tag]:
                raise IMAPClientError("it refused IDLE")

    def _poll_socket(self, sock: socket.socket, timeout: float | None = None) -> bool:
        """Makes `idle_check` read what is buffered, such as a notice in the same packet as `+ idling`."""
        return True

    _select_poll_socket = _poll_socket


class Mailbox:
    def __init__(self, connect: Callable[[], _Client], server: Imap) -> None:
        self._connect, self._server = connect, server
        self._client, self._folder = connect(), Folder("", 0, 0)

    def junk_folder(self) -> str | None:
        name: str | None = self._client.find_special_folder(JUNK)
        return name

    def open(self, name: str) -> Folder:
        try:
            found = self._client.select_folder(name, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            raise NoFolder(about(self._server, f"cannot open {name!r} ({error}); check imap.folder")) from None
        self._folder = Folder(name, found[b"UIDVALIDITY"], found[b"EXISTS"])
        return self._folder

    def uids_after(self, uid: int) -> list[int]:
        self._client.announced()
        # `n:*` always matches the newest mail, even below n (RFC 3501, 6.4.8).
        return sorted(found for found in self._client.search(["UID", f"{uid + 1}:*"]) if found > uid)

    def uids_since(self, moment: float) -> list[int]:
        """Perhaps with some older ones: SINCE goes by whole days, in the server's time zone."""
        self._client.announced()
        return sorted(self._client.search(["SINCE", datetime.fromtimestamp(moment, UTC).date() - timedelta(days=1)]))

    def newest(self, folder: Folder, count: int) -> list[int]:
        return sorted(self._client.search([f"{max(folder.mails - count, 0) + 1}:*"])) if folder.mails else []

    def stubs(self, uids: Sequence[int]) -> list[Stub]:
        found = self._client.fetch(uids, ["RFC822.SIZE", "INTERNALDATE", "FLAGS"])
        return [
            Stub(uid, it[b"RFC822.SIZE"], (it[b"INTERNALDATE"] or datetime.now(UTC)).timestamp(), SEEN in it[b"FLAGS"])
            for uid, it in sorted(found.items())
            if b"RFC822.SIZE" in it
        ]

    def bodies(self, uids: Sequence[int]) -> dict[int, bytes]:
        return self._parts(uids, "BODY.PEEK[]", b"BODY[]")

    def headers(self, uids: Sequence[int]) -> dict[int, bytes]:
        return self._parts(uids, f"BODY.PEEK[HEADER]<0.{HEADER_BYTES}>", b"BODY[HEADER]<0>")

    def sample(self, uid: int) -> None:
        """Raises Withheld unless the server would hand over this mail."""
        self._parts([uid], "BODY.PEEK[]<0.1>", b"BODY[]<0>")

    def _parts(self, uids: Sequence[int], asked: str, key: bytes) -> dict[int, bytes]:
        """Mail that someone has deleted meanwhile is left out."""
        try:
            return {uid: found[key] for uid, found in self._client.fetch(uids, [asked]).items() if found.get(key)}
        except IMAPClientError as error:
            if isinstance(error, IMAPClientAbortError):  # Dovecot hangs up where others answer NO
                self.close()
                self._client, folder = self._connect(), self._folder
                if self.open(folder.name).validity != folder.validity:
                    raise
            raise Withheld(about(self._server, f"would not hand over a mail ({error})")) from None

    def can_idle(self) -> bool:
        return bool(self._client.has_capability("IDLE"))

    def idle(self, seconds: float) -> None:
        """Wait until the server has anything to say, which is only a hint that mail has come."""
        if self._client.announced():
            return
        self._client.idle()
        early = self._client.idle_check()
        if not (self._client.announced() or any(b"EXISTS" in notice for notice in early)):
            select.select([self._client.socket()], [], [], seconds)
        self._client.idle_done()

    def interrupt(self) -> None:
        """From another thread: end whatever this connection is waiting for."""
        with suppress(OSError):
            # The plain socket's method, since SSLSocket's would pull the TLS state from under the reader.
            socket.socket.shutdown(self._client.socket(), socket.SHUT_RDWR)

    def log_out(self) -> None:
        with suppress(OSError, IMAPClientError):
            self._client.logout()

    def close(self) -> None:
        with suppress(OSError):
            self._client.shutdown()


@contextmanager
def open_mailbox(config: Config, server: Imap) -> Iterator[Mailbox]:
    """Logs in. Any trouble with the server, then or later, becomes a Failure."""
    try:
        with closing(Mailbox(lambda: _connect(config, server), server)) as mailbox:
            yield mailbox
            mailbox.log_out()
    except (OSError, IMAPClientError) as error:
        raise Failure(trouble(server, error)) from None


def _connect(config: Config, server: Imap) -> _Client:
    secret = oauth.secret(config, server) or ""
    context = None if server.security == "none" else tls_context(server)
    client = _Client(
        server.host, server.port, ssl=server.security == "tls", ssl_context=context, timeout=server.timeout
    )
    try:
        client.tune()
        if server.security == "starttls":
            client.starttls(context)
        _log_in(client, config, server, secret)
    except BaseException:
        with suppress(OSError):
            client.shutdown()
        raise
    return client


def _log_in(client: _Client, config: Config, server: Imap, secret: str) -> None:
    user = config.user(server)
    try:
        if server.oauth:
            client.sasl_login("XOAUTH2", oauth.xoauth2(user, secret))
        elif (user + secret).isascii():
            client.login(user, secret)
        else:
            client.plain_login(user, secret)  # LOGIN carries only ASCII
    except IMAPClientError as error:
        if isinstance(error.__context__, IMAPClientAbortError):
            raise error.__context__ from None  # imapclient calls a dropped connection a failed login
        oauth.rejected(config, server)
        reply = re.sub(r"^b(['\"])(.*)\1$", r"\2", str(error))
        raise Failure(login_refused(server, user, reply, secret)) from None
