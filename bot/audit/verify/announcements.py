"""Finds what the bot announced in saved mail: its own, or quoted, re-wrapped, turned into HTML or put in a digest."""

import codecs
import email
import mailbox
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple

from bot import limits
from bot.mail.html import html_lines
from bot.mail.ids import OWN_FIELD

LABELS = ("Dice", "Extra", "Result", "Total")

_SHORT = r"[0-9a-f]{4}(?: ?[-‐‑] ?[0-9a-f]{4}){4}"  # a line may be broken at a hyphen
_SEAL = re.compile(rf"(Roll|Entry) (\d{{1,18}}), seal ({_SHORT})")
_ROW = re.compile(
    r"(Dice|Extra)((?: \d+\b)+)"
    r"|(Result) (\d+ success|\d+ level|no success|no damage|failure|botch)"
    r"|(Total) (?:\d+ [-+] [^=]{1,60}= )?(-?\d+)"
    rf"|[Ff](ingerprint)\.? ({_SHORT})"
)
_MARKS = str.maketrans(">|*", "   ")  # of quoting, and of bold type and successes
_ADDRESS = re.compile(r"[^\s<>:,\"]{1,64}@[\w.-]{1,255}")


class Source(NamedTuple):
    file: Path
    position: int  # in an mbox, from 1
    place: str = "an unnamed list"  # where it was sent, which alone tells one game's mail from another's
    own: bool = False  # the bot wrote it, where others only quote
    public: bool = False  # the bot wrote it to the list
    date: float | None = None

    @property
    def name(self) -> str:
        return f"{self.file}, mail {self.position}" if self.position else str(self.file)


class Announcement(NamedTuple):
    word: str  # Roll or Entry
    number: int
    seal: bytes  # its first 80 bits
    rows: str  # what was shown above the seal, as `rows_of` gives it
    source: Source

    def __str__(self) -> str:
        return f"{self.word} {self.number}, seal {self.seal.hex('-', 2)}"


def rows_of(text: str) -> str:
    """The dice, results and fingerprints in a text, one to a line, in whatever way the text was wrapped or quoted."""
    rows = (filter(None, found) for found in _ROW.findall(_flat(text)))
    return sys.intern("\n".join(f"{label}:{re.sub(' ?[‐‑-] ?', '-', value.strip())}" for label, value in rows))


def shows(shown: str, due: str) -> bool:
    """A quote may begin halfway and anything may stand above it, so rows are paired from the seal upwards."""
    if shown == due:
        return True
    above: dict[str, list[str]] = {}
    for row in due.splitlines():
        above.setdefault(row.partition(":")[0], []).append(row)
    paired = ((row, above.get(row.partition(":")[0])) for row in reversed(shown.splitlines()))
    return all(row == rows.pop() for row, rows in paired if rows)


def read_announcements(paths: Iterable[Path], unread: list[str]) -> Iterator[Announcement]:
    """Each path is a mail, an mbox or a folder of them. Adds to `unread` the names of what had to be passed over."""
    for path in paths:
        for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            for source, raw in _mails(file):
                try:
                    if len(raw) > limits.MAIL_BYTES:
                        raise ValueError
                    # Spaces added to the ends of lines would undo quoted-printable's soft breaks (RFC 2045, 6.7).
                    mail = email.message_from_bytes(b"\n".join(map(bytes.rstrip, raw.splitlines())))
                    yield from dict.fromkeys(_in_mail(mail, source))
                except (LookupError, RecursionError, ValueError):
                    unread.append(source.name)


def _mails(file: Path) -> Iterator[tuple[Source, bytes]]:
    with file.open("rb") as stream:
        start = stream.read(5)
        if start != b"From ":
            yield Source(file, 0), (start + stream.read(limits.MAIL_BYTES)).removeprefix(codecs.BOM_UTF8)
            return
    with closing(mailbox.mbox(file, create=False)) as box:
        for position, key in enumerate(box.iterkeys(), 1):
            yield Source(file, position), box.get_bytes(key)


def _in_mail(mail: Message, outer: Source) -> Iterator[Announcement]:
    texts, inner = list[str](), list[Message]()
    _unpack(mail, texts, inner)
    source = _source(mail, texts[0] if texts else "", outer)
    for text in map(_flat, texts):
        start = 0
        for found in _SEAL.finditer(text):
            seal = bytes.fromhex(re.sub(r"\W", "", found[3]))
            yield Announcement(sys.intern(found[1]), int(found[2]), seal, rows_of(text[start : found.start()]), source)
            start = found.end()
    for enclosed in inner:
        yield from _in_mail(enclosed, source)


def _unpack(part: Message, texts: list[str], inner: list[Message]) -> None:
    """Both the text and the HTML are read, since a reader may have been shown either."""
    if part.is_multipart():
        for child in part.get_payload():
            assert isinstance(child, Message)
            if part.get_content_maintype() == "message":
                inner.append(child)
            else:
                _unpack(child, texts, inner)
    elif part.get_content_type() in ("text/plain", "text/html"):
        content = part.get_payload(decode=True)
        assert isinstance(content, bytes)
        text = content.decode(part.get_content_charset("utf-8"), errors="replace")
        texts.append("\n".join(html_lines(text)) if part.get_content_subtype() == "html" else text)


def _source(mail: Message, text: str, outer: Source) -> Source:
    own, private = OWN_FIELD in mail, "Auto-Submitted" in mail
    address = _ADDRESS.search(f"{mail['List-Post']} {mail['To']}".lower())
    place = address[0] if address else outer.place
    if own and private:  # one player gets the private mail of all their games, each signed with its title
        place += f", signed “{text.strip().rpartition(chr(10))[2][:200]}”"
    date = None
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(str(mail["Date"])).timestamp()
    return Source(outer.file, outer.position, sys.intern(place), own, own and not private, date)


def _flat(text: str) -> str:
    return " ".join(text.translate(_MARKS).split())
