"""The tree of a mail's parts. Parts are found by their boundaries and decoded only on demand."""

import binascii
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
_PARAMETER_CHARACTERS = 1000


class TooLong(Exception):
    """There is more text, or there are more parts, than the bot reads."""


@dataclass(frozen=True, slots=True)
class Part:
    header: Header
    content: memoryview
    kind: str  # such as `text/plain`
    parameters: dict[str, str]

    @classmethod
    def parse(cls, raw: memoryview, default: str = "text/plain") -> "Part":
        if raw[:1] == b"\n" or raw[:2] == b"\r\n":
            end, start = 0, 1 + (raw[:1] == b"\r")
        else:
            end, start = gap.span() if (gap := _BLANK_LINE.search(raw)) else (len(raw), len(raw))
        header = Header.parse(bytes(raw[: min(end, HEADER_BYTES)]))
        kind, parameters = _parameters(header["content-type"][:_PARAMETER_CHARACTERS])
        return cls(header, raw[start:], kind if "/" in kind else default, parameters)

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
        return data.decode(self.parameters.get("charset") or "utf-8").removeprefix("\ufeff")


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
        for raw in _sections(part):
            child = Part.parse(raw, "message/rfc822" if part.kind == "multipart/digest" else "text/plain")
            parts, size = parts + 1, size + len(raw) - len(child.content)
            if depth == DEPTH or parts > PARTS or size > HEADER_BYTES:
                raise TooLong
            branches.append(grow(child, depth + 1))
        return Tree(part, tuple(branches))

    return grow(root, 0)


def _sections(part: Part) -> Iterator[memoryview]:
    if not part.kind.startswith("multipart/") or not part.parameters.get("boundary"):
        return
    content = b"\n" + part.content
    delimiter = b"\n--" + part.parameters["boundary"].encode(errors="replace")
    start, found = None, content.find(delimiter)
    for _ in range(PARTS * DEPTH):  # the boundary of an inner part may begin with this one
        end = content.find(b"\n", found + 1) if found >= 0 else -1
        rest = content[found + len(delimiter) : end if end >= 0 else None].strip() if found >= 0 else b"--"
        if rest in (b"", b"--"):
            if start is not None:
                yield part.content[start : max(start, found - 1) if found >= 0 else None]
            if rest or end < 0:
                return
            start = end
        found = content.find(delimiter, found + 1)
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
