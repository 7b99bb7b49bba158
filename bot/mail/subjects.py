"""What mail programs and lists put in front of a subject."""

import re

_REPLY = (
    "re|aw|sv|antw|antwort|r[eé]f|r[eé]p|res|r|rif|odp|ynt|vá|atb|bls|απ|σχετ|отв|ответ|відп|השב|رد|ตอบกลับ"
    "|回复|回覆|答复|返信|회신|답장"
)
_FORWARDED = (
    "fwd?|wg|vs|vb|vl|doorst|tr|rv|enc|i|pd|[iİ]lt|továbbítás|trs|fs|πρθ|пересл|הועבר|إعادة توجيه|ส่งต่อ"
    "|转发|轉寄|転送|전달"
)
_PREFIX = rf"(?:{_REPLY}|(?P<forward>{_FORWARDED}))\.?(?:\[\d+\]|\(\d+\)|[*^]\d+|-\d+)? ?[:：]"
# A bracket that asks for a roll, or asks to hide one, is the sender's and not the list's.
_REQUEST = (
    r"[^\]]*?(?:\w ?\+ ?\w|\d ?d(?:ice|\d+)?\b|\bdiff\w* ?\d)"
    r"|(?:roll|cast) \D|(?:secret|blind|hidden|private)(?: roll)?\]"
)
_LEAD = re.compile(rf"\s*+(?:(?P<prefix>{_PREFIX})|\[(?=[^\]]{{0,60}}\]\s*+\S)(?!{_REQUEST})[^\]]*\])", re.IGNORECASE)
_FORWARD = re.compile(r"\(fwd\)$|^\[fwd?:", re.IGNORECASE)  # Pine and mutt; Netscape


def bare_subject(subject: str) -> str:
    """The subject without `Re:`, `Fwd:` and their like, or a list's tag."""
    leads = _leads(subject)
    return subject[leads[-1].end() if leads else 0 :].strip()


def is_prefixed(subject: str) -> bool:
    """Whether the subject is marked as that of a reply or a forward."""
    return any(lead["prefix"] for lead in _leads(subject)) or bool(_FORWARD.search(subject))


def is_forward(subject: str) -> bool:
    newest = next((lead for lead in _leads(subject) if lead["prefix"]), None)
    return bool((newest and newest["forward"]) or _FORWARD.search(subject))


def _leads(subject: str) -> list[re.Match[str]]:
    leads: list[re.Match[str]] = []
    while lead := _LEAD.match(subject, leads[-1].end() if leads else 0):
        leads.append(lead)
    return leads
