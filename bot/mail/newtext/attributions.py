"""`On Thursday, Zoë wrote:`, in any language and order."""

import re

from bot.mail.newtext import words
from bot.mail.newtext.signs import ADDRESS, DATE, LONGEST, TIME, Opening, Shape, Thread, Weight, plain_or_certain

_FULL = 45  # a shorter line was ended by its writer

_WROTE = re.compile(rf"(?<![a-z])(?<!\bI )(?:{words.WROTE})(?![a-z])")
_ENDING = re.compile(
    rf"(?:[:：]|(?:{words.WROTE})\.*+|@[^\s>]++>|>>>|in message|news:\S++|INTERNET:\S++)[\s*_-]*+$",
)
# What Yahoo, Android and GroupWise end an attribution with, before they go on with the quote on the same line.
_RUN_ON = re.compile(rf"(?<![a-z])(?:{words.WROTE}) ?[:：]|(?<=[\dM]) >>>")
_NAME = r"(?!(?:I|He|She|They|We|It|You|Someone|Then|And|The|A)\b)(?:[^\W\da-z]\S*+ ){1,4}"
_NAME_WROTE = re.compile(rf"\W*+{_NAME}(?:ha |a )?(?:{words.WROTE})(?: ?:)?|(?:{words.QUOTING}) .*:")
# `Zitat von Zoë <zoe@players.example>:`, as Horde and mutt put it, and CompuServe's form.
_NAMES_SENDER = re.compile(rf"(?:{words.QUOTING}) .*:|.* written by INTERNET:\S++")
_ON_A_DATE = re.compile(r"(?:On|Le|Am|El|En|Op|Em|Den|Il giorno) (?:[^\W\d]++\.?,? ){0,2}\d")
_ON_A_WEEKDAY = re.compile(r"On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*+, ")
_IN_FIGURES = re.compile(r"\d\d?([./-]) ?\d\d?\1 ?\d\d")
# Gmail's two forms are known by their beginnings, even where a gateway has cut them short, and so is WEB.DE's.
_CUT_SHORT = re.compile(
    r"(?:\d{4}-\d\d-\d\d \d\d?:\d\d GMT[+-]\d\d:\d\d"
    r"|On [A-Z][a-z]{2}, [\w ,]{6,12} 20\d\d,? at \d\d?:\d\d(?:\s[AP]M)?,?"
    r"|Am [\d.]{8,10},? (?:um )?\d\d:\d\d schrieb)"
    r"(?: [A-Z]\S*+){1,4}"
)
_OLD_YEAR = re.compile(r"\b1\d{3}\b")


def attribution(lines: list[str], index: int, floor: int, thread: Thread) -> Opening | None:
    """One that ends at this line, and is wrapped over as many as four."""
    text = lines[index].strip()
    if not (_ENDING.search(text[-60:]) or _CUT_SHORT.fullmatch(text)):
        return _running_on(text, index, thread)
    if _goes_on(lines, index):
        return None
    start = _start(lines, index, floor)
    before, text = _parted(" ".join(line.strip() for line in lines[start : index + 1]))
    weight = _weight(text, thread) if len(text) < LONGEST else None
    return Opening(Shape.ATTRIBUTION, start, index + 1, weight, before) if weight else None


def _start(lines: list[str], index: int, floor: int) -> int:
    start = index
    for above in range(index - 1, max(floor, index - 3) - 1, -1):
        line = lines[above].strip()
        unbroken = len(line) > (100 if " " in line else LONGEST)
        if not line or unbroken or line.endswith(":") or _is_whole(" ".join(lines[start : index + 1]).strip()):
            break
        signs = sum(bool(sign.search(line)) for sign in (DATE, TIME))
        wrapped = len(line) >= _FULL or (above == start - 1 and signs == 2)
        if _ON_A_DATE.match(line) or (wrapped and signs) or (above == start - 1 and ADDRESS.search(line)):
            start = above
    return start


def _parted(text: str) -> tuple[str, str]:
    """The sender's own words, where the attribution runs on from them, and the attribution."""
    opener = _ON_A_DATE.search(text, max(0, len(text) - LONGEST))
    if opener and DATE.search(text, opener.start()):
        return text[: opener.start()].rstrip("-> "), text[opener.start() :]
    return "", text


def _running_on(text: str, index: int, thread: Thread) -> Opening | None:
    if not (end := _RUN_ON.search(text, 0, LONGEST)):
        return None
    before, head = _parted(text[: end.end()])
    dated = _ON_A_DATE.match(head) or head.startswith(">>>") or (DATE.search(head) and TIME.search(head))
    if dated and (weight := _weight(head, thread)) and weight >= Weight.PLAIN:
        return Opening(Shape.ATTRIBUTION, index, index + 1, weight, before)
    return None


def _goes_on(lines: list[str], index: int) -> bool:
    """Whether what looks like an attribution's end is followed by its real one."""
    if index + 1 == len(lines) or lines[index].rstrip().endswith(":"):
        return False
    below = lines[index + 1].rstrip()
    return len(below) < 80 and below.endswith(":") and bool(_WROTE.search(below) or ADDRESS.search(below))


def _is_whole(text: str) -> bool:
    return bool(DATE.search(text)) and (len(text) > 40 or bool(_ON_A_DATE.match(text)))


def _weight(text: str, thread: Thread) -> Weight | None:
    address, date, wrote = ADDRESS.search(text), DATE.search(text), _WROTE.search(text)
    time = (address or date or wrote) and TIME.search(text)
    if text.endswith(">") and not (date and len(text) < 120 and (time or text[0].isdigit())):
        return None
    if address and (date or time or wrote or _NAMES_SENDER.fullmatch(text)):
        return plain_or_certain(text, thread)
    if (
        date
        and time
        and (wrote or text.endswith((">>>", " said:", " sent:")) or _CUT_SHORT.fullmatch(text.rstrip(":")))
    ):
        return Weight.PLAIN
    if wrote and ((text.startswith("--") and text.endswith("--")) or (date and _ON_A_WEEKDAY.match(text))):
        return Weight.PLAIN
    if wrote and (date or (time and text.startswith("On ") and not _OLD_YEAR.search(text))):
        return Weight.POSSIBLE
    if time and _IN_FIGURES.search(text) and len(text.split()) in range(5, 13):  # its verb is in an unknown language
        return Weight.POSSIBLE
    return Weight.SLIGHT if _NAME_WROTE.fullmatch(text) else None
