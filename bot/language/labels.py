"""Where a label ends, and whether it hides something that would change the roll."""

from bot.language.clauses import COURTESIES, DETERMINERS, GLUE, LABEL_MARKS, STOPS, WEIGHTY
from bot.language.scanner import Scanner
from bot.language.tokens import nearest, number, vocabulary

_CLOSERS = {"(": ")", '"': '"'}
_PAUSES = STOPS | {"and"}
_NEVER_PROSE = vocabulary("diff dif tn dc wp")
_OF_DICE = vocabulary("difficulty dice willpower specialty speciality modifier")
_SPENDING = vocabulary("spend spending spent spends burn burning burns burnt use using point pt wp")


def label_end(line: Scanner, start: int, mark: str) -> int:
    words, closer = line.words, _CLOSERS.get(mark)
    depth = 0
    for at in range(start, line.count):
        word = words[at]
        if (word == closer and not depth) or (not closer and word in ".;!?" and not line.glued(at + 1)):
            return at
        if at > start and _resumes(line, at, quoted=mark == '"'):
            return at
        depth += (word == "(") - (word == ")")
        if depth < 0:
            return at
    return line.count


def _resumes(line: Scanner, at: int, quoted: bool) -> bool:
    """Whether the request's own words take up again here."""
    words = line.words
    found = line.clause(at)
    if found and found.clause.sure:
        return True
    if quoted:
        return False
    name, end = line.trait(at)
    paused = words[at - 1] in _PAUSES
    if name and (words[end] == "+" or (paused and line.rolls(at))):
        return True
    if words[at] == "then":
        return bool(line.opener(at + 1)[0]) or line.rolls(at + 1) or words[at + 1] == "roll"
    if words[at] == "as":
        name, end = line.stranger(at + 1)
        if name and paused and line.boundary(end):
            return True
    if not found or not line.boundary(found.end):
        return False
    if paused:
        return True
    ambiguous = found.clause.key in ("hidden", "at", "will", "temporary", "one_die") or words[at] == "target"
    counted = found.clause.key in ("repeat", "needed") and words[at] != "x" and words[at][0] != "n"
    return not (
        ambiguous or counted or words[at - 1] in DETERMINERS or isinstance(found.value, str) and words[at] == "on"
    )


def label_text(line: Scanner, start: int, end: int) -> str:
    words = line.words
    while end > start and (words[end - 1] in (",", ":", "-", "—", "(", "and", "with") or words[end - 1] in COURTESIES):
        end -= 1
    return line.typed(start, end).replace('"', "'")


def unread(line: Scanner, start: int, end: int) -> int | None:
    """The place of a word in a label that looks meant to change the roll."""
    words = line.words
    for at in range(start, end):
        word, before, after = words[at], words[at - 1], words[at + 1]
        alone = (before in STOPS or before == "with") and (after in STOPS or number(after) is not None)
        if word in _NEVER_PROSE or (word in ("+", "-") and after.isdecimal() and not line.glued(at)):
            if word != "-" or line.glued(at + 1):
                return at
        elif word in _OF_DICE:
            near = words[max(start, at - 4) : at + 4]
            if alone or any(number(other) is not None or other in _SPENDING for other in near):
                return at
        elif word.isdecimal():
            if (
                before in (",", "at")
                and after in STOPS
                and not line.glued(at)
                and not line.glued(at + 1) | (int(word[:3]) > 10)
            ):
                return at
        elif len(word) > 2 and word not in GLUE and word not in LABEL_MARKS:
            if after.isdecimal() and nearest(word, WEIGHTY[:2]):
                return at
            if (alone or before in _SPENDING) and at > start and len(word) > 4 and nearest(word, WEIGHTY):
                return at
    return None
