"""The lines with which a mail program opens a quote: an attribution, a banner or a block of header fields."""

import re
from collections.abc import Iterator

from bot.mail.newtext import words
from bot.mail.newtext.fields import header_block, lotus_block, one_line_block
from bot.mail.newtext.signs import ADDRESS, DATE, LONGEST, TIME, Opening, Shape, Thread, Weight, plain_or_certain

_CANDIDATE = re.compile(r"[:：@]|--|__|==|\*\*|[‐—─]{2}|^\W*+[oOfF]\w++ [mM]|(?:wrote|writes)\W*+$")
_WROTE = re.compile(rf"(?<![a-z])(?:{words.WROTE})(?![a-z])")
_ENDING = re.compile(rf"(?:[:：]|(?:{words.WROTE})\.*+|@[^\s>]++>|>>>|in message|news:\S++)[\s*_-]*+$")
_NAME_WROTE = re.compile(
    r"\W*+(?!(?:I|He|She|They|We|It|Someone|Then|And|The|A)\b)(?:[^\W\da-z]\S*+ ){1,4}"
    rf"(?:ha |a )?(?:{words.WROTE}) ?:|Quoting .*:"
)
_ON_A_DATE = re.compile(r"(?:On|Le|Am|El|Op|Em|Den|Il giorno) (?:[^\W\d]++\.?,? ){0,2}\d")
# Gmail's two forms are known by their beginnings, even where a gateway has cut them short.
_CUT_SHORT = re.compile(
    r"(?:\d{4}-\d\d-\d\d \d\d?:\d\d GMT[+-]\d\d:\d\d"
    r"|On [A-Z][a-z]{2}, [\w ,]{6,12} 20\d\d,? at \d\d?:\d\d(?:\s[AP]M)?,?)"
    r"(?: [A-Z]\S*+){1,4}"
)
_OLD_YEAR = re.compile(r"\b1\d{3}\b")
_RULE = "-_=*‐—─"
_BANNER = re.compile(rf"[{_RULE}]{{2}} ?(?![{_RULE}])(?:{words.BANNER})\b[^-]{{0,120}}(?:[{_RULE}]{{2}}|$)", re.I)
_BARE_BANNER = re.compile(rf"(?:{words.BANNER}) ?[:：]?", re.IGNORECASE)


def find_openings(lines: list[str], thread: Thread) -> Iterator[Opening]:
    """The openings among lines from which quoted ones have been blanked, in order."""
    floor = 0
    for index, line in enumerate(lines):
        if index < floor or not line or len(line) + len(lines[index - 1]) < 8 or not _CANDIDATE.search(line):
            continue
        opening = (
            header_block(lines, index, thread)
            or _banner(line, index)
            or one_line_block(line, index, thread)
            or _attribution(lines, index, floor, thread)
            or lotus_block(lines, index, floor)
        )
        if opening:
            floor = opening.end
            yield opening


def _banner(line: str, index: int) -> Opening | None:
    """`-----Original Message-----`. Samsung's runs on from the new text, and into the fields."""
    if found := _BANNER.search(line):
        return Opening(Shape.BANNER, index, index + 1, Weight.PLAIN, line[: found.start()].rstrip(f"{_RULE} <"))
    return Opening(Shape.BANNER, index, index + 1, Weight.POSSIBLE) if _BARE_BANNER.fullmatch(line.strip()) else None


def _attribution(lines: list[str], index: int, floor: int, thread: Thread) -> Opening | None:
    """`On Thursday, Zoë wrote:`, ending at this line and wrapped over as many as four."""
    text, start = lines[index].strip(), index
    if not (_ENDING.search(text[-60:]) or _CUT_SHORT.fullmatch(text)):
        return _run_on_attribution(text, index, thread)
    if _goes_on(lines, index):
        return None
    for above in range(index - 1, max(floor, index - 3) - 1, -1):
        line = lines[above].strip()
        if not line or len(line) > 100 or line.endswith(":") or _is_whole(text):
            break
        if DATE.search(line) or TIME.search(line) or ADDRESS.search(line) or _ON_A_DATE.match(line):
            text, start = " ".join(each.strip() for each in lines[above : index + 1]), above
    before = ""
    if (opener := _ON_A_DATE.search(text, max(0, len(text) - LONGEST))) and DATE.search(text, opener.start()):
        before, text = text[: opener.start()].rstrip("-> "), text[opener.start() :]
    weight = _weight(text, thread) if len(text) < LONGEST else None
    return Opening(Shape.ATTRIBUTION, start, index + 1, weight, before) if weight else None


def _run_on_attribution(text: str, index: int, thread: Thread) -> Opening | None:
    """Yahoo and Android may begin the quote on the line of its attribution."""
    head, verb, _ = text[:LONGEST].partition(" wrote:")
    opener = _ON_A_DATE.search(head) if verb else None
    if opener and (weight := _weight(head[opener.start() :] + verb, thread)) and weight >= Weight.PLAIN:
        return Opening(Shape.ATTRIBUTION, index, index + 1, weight, head[: opener.start()].rstrip("-> "))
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
    if address and (date or time or wrote or text.startswith("Quoting ")):
        return plain_or_certain(text, thread)
    if date and time and (wrote or text.endswith((">>>", " said:")) or _CUT_SHORT.fullmatch(text.rstrip(":"))):
        return Weight.PLAIN
    if wrote and text.startswith("--") and text.endswith("--"):
        return Weight.PLAIN
    if wrote and (date or (time and text.startswith("On ") and not _OLD_YEAR.search(text))):
        return Weight.POSSIBLE
    return Weight.SLIGHT if _NAME_WROTE.fullmatch(text) else None
