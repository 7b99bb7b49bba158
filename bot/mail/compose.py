"""The bytes of an outgoing mail: seven-bit, in short lines, with plain text that can be read undecoded."""

import base64
import binascii
import mimetypes
import re
from collections.abc import Sequence
from email.header import Header
from email.utils import encode_rfc2231, formataddr, formatdate

from bot.mail.ids import OWN_FIELD, is_own_id, new_message_id, token_of

__all__ = ["compose", "is_own_id", "new_message_id", "token_of"]

_REFERENCES = 20
_PLAIN_WORDS = re.compile(r"(?!.*=\?)(?:[!-~]{1,66}+(?: |$))*+")  # they can be folded, and look like no encoded word
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_MESSAGE_ID = re.compile(r"<(?!.*=\?)[!-;=?-~]{1,900}>")
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+", re.ASCII)


def compose(
    *,
    sender: str,
    sender_name: str,
    to: str,
    subject: str,
    text: str,
    html: str,
    message_id: str,
    now: float,
    references: Sequence[str] = (),
    private: bool,
    attachments: Sequence[tuple[str, bytes]] = (),
) -> bytes:
    """Raises ValueError for an address that cannot stand in a header."""
    fields = [
        f"From: {_mailbox(_one_line(sender_name), _address(sender))}",
        f"To: {_address(to)}",
        f"Subject: {_folded('Subject', _one_line(subject))}",
        f"Date: {formatdate(now, usegmt=True).replace('GMT', '+0000')}",
        f"Message-ID: {message_id}",
        f"{OWN_FIELD}: {message_id}",
        *_threading(references),
        # RFC 3834. Sympa and Google Groups drop a post that is so marked.
        *(["Auto-Submitted: auto-replied", "X-Auto-Response-Suppress: All"] if private else []),
        "MIME-Version: 1.0",
    ]
    body = _multipart("alternative", [_text_part("plain", text), _text_part("html", html)])
    if attachments:
        body = _multipart("mixed", [body, *(_attachment(name, data) for name, data in attachments)])
    return "\r\n".join([*fields, ""]).encode("ascii") + body


def _address(address: str) -> str:
    name, _, domain = address.rpartition("@")
    encoded = address if address.isascii() else f"{name}@{domain.encode('idna').decode()}"
    if not _ADDRESS.fullmatch(encoded):
        raise ValueError(f"{address!r} is not a mail address that can be written to.")
    return encoded


def _one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def _mailbox(name: str, address: str) -> str:
    if len(name) < 60 and _PLAIN_WORDS.fullmatch(name):
        return formataddr((name, address))
    return f"{_folded('From', name, 'utf-8')}\r\n <{address}>"  # `formataddr` does not fold


def _folded(field: str, text: str, charset: str | None = None) -> str:
    charset = charset or ("us-ascii" if _PLAIN_WORDS.fullmatch(text) else "utf-8")
    if charset == "us-ascii" and len(field) + len(text) < 74:
        return text
    return Header(text, charset, 76, field).encode(linesep="\r\n")


def _threading(references: Sequence[str]) -> list[str]:
    ids = [each for each in references if _MESSAGE_ID.fullmatch(each)]
    del ids[1 : 1 - _REFERENCES]  # the first names the thread (RFC 5537 3.4.4)
    return [f"In-Reply-To: {ids[-1]}", "References: " + "\r\n ".join(ids)] if ids else []


def _multipart(kind: str, parts: list[bytes]) -> bytes:
    boundary = f"=_{kind}"  # neither quoted-printable nor base64 can hold `=_`
    delimiter = f"\r\n--{boundary}".encode()
    header = f'Content-Type: multipart/{kind}; boundary="{boundary}"\r\n'.encode()
    return (delimiter + b"\r\n").join([header, *parts]) + delimiter + b"--\r\n"


def _text_part(kind: str, text: str) -> bytes:
    header = f"Content-Type: text/{kind}; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    lines = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return header.encode() + binascii.b2a_qp(lines).replace(b"\n", b"\r\n")


def _attachment(name: str, data: bytes) -> bytes:
    name = _one_line(name)
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    filename = f'="{name}"' if re.fullmatch(r"[\w. -]+", name, re.ASCII) else f"*={encode_rfc2231(name, 'utf-8')}"
    header = (
        f"Content-Type: {kind}\r\nContent-Disposition: attachment;\r\n filename{filename}\r\n"
        "Content-Transfer-Encoding: base64\r\n\r\n"
    )
    return header.encode() + base64.encodebytes(data).replace(b"\n", b"\r\n")
