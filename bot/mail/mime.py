"""The tree of a mail's parts. Parts are found by their boundaries and decoded only on demand."""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from email.utils import collapse_rfc2231_value
from functools import lru_cache

from bot.mail.headers import HEADER_BYTES, Header

DEPTH = 12
PARTS = 500

_BLANK_LINE = re.compile(rb"\n\r?\n")
_NO_HEADER = re.compile(rb"\r?\n")
_DELIMITER_END = re.compile(rb"(?P<last>--)?[ \t\r]*+(?:\n|\Z)")
_PARAMETER_CHARACTERS = 1000
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}  # Python's own, and some of them slow


class TooLong(Exception):
    """There is more text, or there are more parts, than the bot reads."""


@dataclass(frozen=True, slots=True)
class Part:
    header: Header
    kind: str  # such as `text/plain`
    parameters: dict[str, str]
    raw: bytes  # the whole mail, which its parts share
    start: int  # of this part's content
    end: int

    @classmethod
    def parse(cls, raw: bytes, start: int, end: int) -> "Part":
        gap = _NO_HEADER.match(raw, start, end) or _BLANK_LINE.search(raw, start, end)
        header_end, content_start = gap.span() if gap else (end, end)
        header = Header.parse(raw[start : min(header_end, start + HEADER_BYTES)])
        kind, parameters = _parameters(header["content-type"][:_PARAMETER_CHARACTERS])
        return cls(header, kind if "/" in kind else "text/plain", parameters, raw, content_start, end)

    def enclosed(self) -> "Part":
        """The mail inside a message/rfc822 part."""
        return Part.parse(self.raw, self.start, self.end)

    @property
    def content(self) -> memoryview:
        return memoryview(self.raw)[self.start : self.end]

    @property
    def filename(self) -> str:
        _, parameters = _parameters(self.header.text("content-disposition")[:_PARAMETER_CHARACTERS])
        return parameters.get("filename") or self.parameters.get("name", "")

    @property
    def attached(self) -> bool:
        return self.header["content-disposition"].lower().startswith("attachment") or bool(self.filename)

    def text(self) -> str:
        """Raises LookupError or ValueError if the bytes are not what the header says."""
        encoding = self.header["content-transfer-encoding"].lower()
        data = bytes(self.content)
        if encoding.startswith("base64"):
            data = binascii.a2b_base64(data + b"==")
        elif encoding.startswith("quoted-printable"):
            data = binascii.a2b_qp(data)
        charset = codecs.lookup(self.parameters.get("charset") or "utf-8").name
        if charset in _NOT_CHARSETS:
            raise LookupError(charset)
        return data.decode(charset).removeprefix("\ufeff")


@dataclass(frozen=True, slots=True)
class Tree:
    part: Part
    branches: tuple["Tree", ...]

    def walk(self) -> Iterator[Part]:
        """Every part, but none from inside an attached mail."""
        yield self.part
        for branch in self.branches:
            yield from branch.walk()


def unfold(root: Part) -> Tree:
    """Raises TooLong past DEPTH or PARTS, or if the parts' headers together are longer than one may be."""
    parts = size = 0

    def grow(part: Part, depth: int) -> Tree:
        nonlocal parts, size
        branches = []
        for start, end in _sections(part):
            child = Part.parse(part.raw, start, end)
            parts, size = parts + 1, size + child.start - start
            if depth == DEPTH or parts > PARTS or size > HEADER_BYTES:
                raise TooLong
            branches.append(grow(child, depth + 1))
        return Tree(part, tuple(branches))

    return grow(root, 0)


def _sections(part: Part) -> Iterator[tuple[int, int]]:
    """Where each part of a multipart begins and ends (RFC 2046 5.1.1)."""
    if not part.kind.startswith("multipart/") or not part.parameters.get("boundary"):
        return
    delimiter = b"\n--" + part.parameters["boundary"].encode(errors="replace")
    start, position = None, part.start - 1
    for _ in range(PARTS * DEPTH):  # the boundary of an inner part may begin with this one
        found = part.raw.find(delimiter, position, part.end)
        if found < 0:
            yield from [] if start is None else [(start, part.end)]
            return
        position = found + len(delimiter)
        if rest := _DELIMITER_END.match(part.raw, position, part.end):
            yield from [] if start is None else [(start, max(start, found))]
            if rest["last"]:
                return
            start = rest.end()
    raise TooLong


@lru_cache(maxsize=256)
def _parameters(value: str) -> tuple[str, dict[str, str]]:
    message = Message()
    message["content-type"] = value
    try:
        (kind, _), *parameters = message.get_params() or [("", "")]
        named = {name.lower(): collapse_rfc2231_value(each) for name, each in parameters}
    except (TypeError, ValueError):  # RFC 2231 continuations that contradict each other
        kind, named = value.partition(";")[0], {}
    return kind.lower().partition(" ")[0], named
