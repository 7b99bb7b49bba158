"""The fields of a mail's header: their text, addresses and Message-IDs.

The standard parser raises on fields that real programs send, and its time grows faster than the field does.
"""

import re
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import mktime_tz, parsedate_tz

HEADER_BYTES = 500_000
FIELD_CHARACTERS = 16_000

_FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:[ \t]*+(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_SYNTAX = re.compile(r'\\.|[()"]|[^\\()"]+', re.DOTALL)
_SEPARATOR = re.compile(r"[\s;,:<>]")
_ANGLED = re.compile(r"<([^<>]*+)>")
_ADDRESS = re.compile(r'[^\s@<>"]++@[\w.-]++')
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]++\?[bq]\?[^?]*+\?=(?:\s++(?==\?))?)++", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Header:
    fields: list[tuple[str, str]]  # topmost first, names in lower case
    topmost: dict[str, str]

    @classmethod
    def parse(cls, raw: bytes) -> "Header":
        text = raw[:HEADER_BYTES].decode("utf-8-sig", "replace").replace("\r\n", "\n")
        fields = [(name.lower(), value.replace("\n", "").strip()) for name, value in _FIELD.findall(text)]
        return cls(fields, dict(reversed(fields)))

    def __contains__(self, name: str) -> bool:
        return name in self.topmost

    def __getitem__(self, name: str) -> str:
        """The topmost field of this name; empty if there is none."""
        return self.topmost.get(name, "")[:FIELD_CHARACTERS]

    def addresses(self, name: str) -> list[str]:
        """The addresses in all fields of this name, in lower case."""
        if name not in self.topmost:
            return []
        values = [value for key, value in self.fields if key == name]
        mailboxes = re.split("[,;:]", uncommented(",".join(values)[:FIELD_CHARACTERS]).lower())
        named = [address.strip() for mailbox in mailboxes for address in _ANGLED.findall(mailbox) or [mailbox]]
        return [address for address in named if _ADDRESS.fullmatch(address)]

    def ids(self, name: str) -> list[str]:
        """The Message-IDs in a field, with their brackets, which some programs leave off."""
        value = self.topmost.get(name, "")
        found = _ANGLED.findall(value) or _ADDRESS.findall(value[:250])
        return [f"<{''.join(each.split())}>" for each in found if each.strip()]

    def text(self, name: str) -> str:
        """A field as its reader would see it, on one line."""
        return " ".join(_ENCODED_WORDS.sub(_decoded, self[name]).split())

    def date(self) -> float | None:
        try:
            parsed = parsedate_tz(self["date"])
            return float(mktime_tz(parsed)) if parsed else None
        except (ValueError, OverflowError, IndexError):
            return None


def uncommented(value: str) -> str:
    """A structured field without its comments, and with no separator left inside a quoted string (RFC 5322 3.2)."""
    if "(" not in value and '"' not in value:
        return value
    kept, depth, quoted = [], 0, False
    for token in _SYNTAX.findall(value):
        if token == '"' and not depth:
            quoted = not quoted
            kept.append(token)
        elif quoted:
            kept.append(_SEPARATOR.sub("_", token))
        elif token == "(":
            depth += 1
            kept.append(" ")
        elif token == ")" and depth:
            depth -= 1
        elif not depth:
            kept.append(token)
    return "".join(kept)


def domain_of(address: str) -> str:
    return address.rpartition("@")[2]


def _decoded(words: re.Match[str]) -> str:
    try:
        return str(make_header(decode_header(words[0]))).encode(errors="replace").decode()
    except (HeaderParseError, LookupError, ValueError):
        return words[0]
