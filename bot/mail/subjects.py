"""What mail programs and lists put in front of a subject."""

import re

_PREFIX = (
    r"(?:re|fwd?|aw|wg|sv|vs|vb|vl|antw|antwort|doorst|tr|r[eé]f|r[eé]p|rv|res|enc|r|rif|i|odp|pd|ynt|[iİ]lt|vá|atb"
    r"|továbbítás|bls|trs|fs|απ|σχετ|πρθ|отв|ответ|пересл|відп|השב|הועבר|رد|إعادة توجيه|ตอบกลับ|ส่งต่อ"
    r"|回复|回覆|答复|转发|轉寄|返信|転送|회신|답장|전달)\.?(?:\[\d+\]|\(\d+\)|[*^]\d+|-\d+)? ?[:：]"
)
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


def _leads(subject: str) -> list[re.Match[str]]:
    leads: list[re.Match[str]] = []
    while lead := _LEAD.match(subject, leads[-1].end() if leads else 0):
        leads.append(lead)
    return leads
