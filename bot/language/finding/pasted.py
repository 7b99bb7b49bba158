"""Knows results, the bot's or anyone's, however they were pasted or wrapped."""

import re
from collections.abc import Iterator

_GAP = r"[\s>|]+"  # what wrapping and quoting leave between two words
_SEAL = rf"\broll{_GAP}\d+,{_GAP}seal\b"
_FOOTER = re.compile(rf"{_SEAL}|\bchance{_GAP}of{_GAP}this{_GAP}or{_GAP}better")
_HEAD = re.compile(rf"\[roll{_GAP}\d+\]|\w\){_GAP}(?:tried|rolled|rolls|cast|asked)\b")
_WORKING = rf"\d{_GAP}(?:dice|die){_GAP}against{_GAP}difficulty{_GAP}\d+"
_POOL_LINE = re.compile(_WORKING)
_FACES_LINE = re.compile(
    rf"\bdice{_GAP}\d+(?:{_GAP}\d+)*{_GAP}(?:extra|result|willpower)\b|\bresult{_GAP}(?:\d|botch|fail|no\b)"
)
_OWN_WORDS = re.compile(r"[A-Z][a-z]+: \d+ (?:dice|die) against difficulty \d+$")
_LONGEST = 1500  # characters from the head of one roll's announcement to its end

_OUTCOME = r"(?:\d+|no|one|two|three|four|five|six|zero) (?:net )?(?:success|sux|succ\b|hits?\b)"
_FACES = r"(?<![\d+#/-])(?<!diff )(?<!difficulty )\d\d?(?:[ ,]+\d\d?\b(?! ?d)){2,}"
_RESULT = re.compile(
    rf"{_FACES}|[:>\[] ?\d\d?, ?\d\d?\b(?! ?d)|[-=]> ?(?:\d|botch|fail|success)|\bresults? ?[:=]|\brolled:? \d"
    r"|[-—:=,(] ?(?:a )?(?:botch(?:ed)?|fail(?:ed|ure)|success)\W*$"
)
_COUNTED = re.compile(rf"(\w+)?\W*\b{_OUTCOME}\w*(?! (?:needed|required|to))\b")
_WANTING = ("need", "needs", "needing", "needed", "least", "for", "get", "of", "requires", "want", "by", "target")
_RESULT_LINE = re.compile(
    rf"\W*(?:(?:and|but) )?(?:(?:i|he|she|it) )?(?:only |still )?(?:botched|failed\W*$|(?:dice|rolls?|rolled|results?|got|came up|gave me)\W+(?:{_FACES}|{_OUTCOME}|(?:a )?botch|nothing)|results?:|{_FACES}|{_OUTCOME}\w*\W*$|botch\W*$)"
)


def announcements(folded: str) -> Iterator[tuple[int, int]]:
    """The stretches that are the bot's announcements, or pieces of them, in order."""
    done = 0
    ends = sorted(match.span() for pattern in (_FOOTER, _FACES_LINE) for match in pattern.finditer(folded))
    for mark, end in ends:
        earliest = max(done, mark - _LONGEST)
        first = _HEAD.search(folded, earliest, mark) or _POOL_LINE.search(folded, earliest, mark)
        near = done > 0 and mark - done < 200 and "\n\n" not in folded[done:mark].rstrip()
        start = done if near else max(earliest, folded.rfind("\n", earliest, first.start() if first else mark) + 1)
        if first and first.re is _POOL_LINE and start > done:  # its traits may have been wrapped onto the line before
            start = _traits_before(folded, start, done)
        if end > done:
            yield start, end
            done = end


def _traits_before(folded: str, start: int, earliest: int) -> int:
    while start > earliest:
        above = max(earliest, folded.rfind("\n", earliest, start - 1) + 1)
        line = folded[above:start].strip(" >|\n")
        if not line or line[-1].isdigit() or line[-1] in ".!?])":
            break
        start = above
    return start


def in_bots_words(text: str) -> bool:
    """Whether a line is worded exactly as the bot words a pool that it has rolled."""
    return _OWN_WORDS.search(text) is not None


def shows_result(folded: str, counts_successes: bool) -> bool:
    """Whether dice are followed by what they came to. Some kinds, such as `oppose`, take successes as input."""
    if _RESULT.search(folded):
        return True
    return not counts_successes and any(match[1] not in _WANTING for match in _COUNTED.finditer(folded))


def is_result(folded: str) -> bool:
    return _RESULT_LINE.match(folded) is not None
