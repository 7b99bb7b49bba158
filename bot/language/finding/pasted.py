"""Knows results, the bot's or anyone's, however they were pasted or wrapped."""

import re
from collections.abc import Iterator

from bot.language.tokens import any_of, vocabulary


def _wrapped(patterns: str) -> re.Pattern[str]:
    """A space stands for whatever wrapping and quoting leave between two words."""
    return re.compile(any_of(patterns).replace(" ", r"[\s>|]{1,12}"))


# The bot's announcements. One runs from its head, or failing that its pool, to the last of its ends.
_NUMBERED = r"\[rolls? \d+(?!\d|\s?(?:d|wod|[:@+]))"  # unlike `[roll 4d diff 6]`
_HEAD = _wrapped(rf"{_NUMBERED}|\w\) (?:tried|rolled|rolls|cast|asked)\b")
_POOL = _wrapped(r"\d (?:dice|die) against difficulty \d")
_ENDS = r"""
    \b(?:roll|entry) \d+, seal\b(?: [0-9a-f]{4}(?:-(?: )?[0-9a-f]{4}){0,4})?|\bas typed: "[^"]{0,600}"
    \bchance of (?:this or better|a botch):
    \bdice \d\d?(?: \d\d?){0,100} (?:extra|result|wp|ones|tens|total)\b
    \bresult (?:\d|botch|fail|no\b)
"""
_END = _wrapped(rf"{_ENDS}{_NUMBERED}[^\n]{{0,400}}")
_LONGEST = 1500  # characters from the head of one roll's announcement to its end
_BOTS_WORDS = re.compile(r"[A-Z][a-z]+\)?: \d+ (?:dice|die) against difficulty \d+(?:, with a specialty)?$")

# Anyone's results.
_OUTCOME = r"(?:\d+|no|one|two|three|four|five|six|zero) (?:net )?(?:success|sux|succ\b|hits?\b)"
_MANY = r"(?:[2-9]|two|three|four|five|six|all) (?:ones|1s|1's|tens|10s)\b"
_NONE = r"not (?:a single|one|even one) success"
_FACES = r"(?<![\d+#/-])(?<!diff )(?<!difficulty )\d\d?(?:[ ,]+\d\d?\b(?! ?d)){2,}"
_SHOWN = re.compile(
    any_of(rf"""
        {_FACES}|[:>\[] ?\d\d?, ?\d\d?\b(?! ?d)
        [-=]> ?(?:\d(?!\d? ?d(?:\b|10|ice))|botch|fail|success)|\bresults? ?[:=]|\brolled:? \d|, total \d+\W*$
        (?:,|\band(?: i)?(?: get| got)?) (?:{_MANY}|{_NONE})
        \band(?: i)? get {_OUTCOME}
        [-—:=,(] ?(?:a )?(?:botch(?:ed)?|fail(?:ed|ure)|success)\W*$
    """)
)
_COUNTED = re.compile(
    rf"(?:\b(\w+)\W{{1,3}})?\b{_OUTCOME}\w*\b"
    r"(?! (?:needed|required|to|will|would|should|is|are|or|so far|already|banked)\b)"
)
_WANTING = vocabulary("need needs needing needed least for get of requires want by target")
_OPENS_WITH_ONE = any_of(rf"""
    (?:dice|rolls?|rolled|results?|got|came up|gave me)\W+(?:{_FACES}|{_OUTCOME}|(?:a )?botch|nothing)
    results?:|botched(?!.* (?:last|before|earlier))|{_FACES}|{_NONE}|{_MANY}(?:,| and) (?:no|not|a|one)
    (?:{_OUTCOME}\w*|botch|failed|(?:get |got )?{_MANY})\W*$
""")
_RESULT = re.compile(rf"\W*(?:(?:and|but) )?(?:(?:i|he|she|it) )?(?:only |still )?(?:{_OPENS_WITH_ONE})")


def announcements(folded: str) -> Iterator[tuple[int, int]]:
    """The stretches that are the bot's announcements, or pieces of them, in order."""
    done = 0
    for end in _END.finditer(folded):
        mark = end.start()
        earliest = max(done, mark - _LONGEST)
        first = _HEAD.search(folded, earliest, mark) or _POOL.search(folded, earliest, mark)
        if done and not first and mark - done < _LONGEST // 3:  # the rest of the same one
            start = done
        else:
            start = max(earliest, folded.rfind("\n", earliest, first.start() if first else mark) + 1)
        yield (_with_its_title(folded, start, earliest) if first else start), end.end()
        done = end.end()


def _with_its_title(folded: str, start: int, earliest: int) -> int:
    """The words that begin a line of the bot's may have been wrapped onto the lines before."""
    while start > earliest:
        above = max(earliest, folded.rfind("\n", earliest, start - 1) + 1)
        line = folded[above:start].strip(" >|\n")
        if not line or line[-1].isdigit() or line[-1] in ".!?]":
            break
        start = above
    return start


def in_bots_words(text: str) -> bool:
    """Whether a line is worded exactly as the bot words a pool that it has rolled."""
    return _BOTS_WORDS.search(text) is not None


def shows_result(folded: str, takes_successes: bool) -> bool:
    """Whether dice are followed by what they came to. Some kinds, such as `oppose`, take successes as input."""
    if _SHOWN.search(folded):
        return True
    return not takes_successes and any(match[1] not in _WANTING for match in _COUNTED.finditer(folded))


def is_result(folded: str) -> bool:
    return _RESULT.match(folded) is not None
