"""Sort lines into new, quoted and doubtful."""

from enum import IntEnum

from bot.mail.newtext.marks import find_marks, find_tails, learn_marks, next_text
from bot.mail.newtext.openings import find_openings
from bot.mail.newtext.signs import Opening, Shape, Thread, Weight


class Kind(IntEnum):
    NEW = 0
    DOUBTFUL = 1
    QUOTED = 2


def sort_lines(lines: list[str], thread: Thread, wrapped: bool) -> list[Kind]:
    """The kind of each line. Where a program's words follow the sender's on one line, they are cut from `lines`."""
    marked = find_marks(lines)
    openings = list(find_openings(["" if mark else line for line, mark in zip(lines, marked, strict=True)], thread))
    if thread.reply:
        return _Reply(lines, marked, openings).sort(wrapped)
    # A mail that is no reply quotes nothing, unless its text shows what its header has lost.
    for index, opening in enumerate(openings):
        if most := _betrays_reply(opening, lines, marked):
            marked[: opening.start] = [False] * opening.start
            return [min(kind, most) for kind in _Reply(lines, marked, openings[index:]).sort(wrapped)]
    return [Kind.NEW] * len(lines)


def _betrays_reply(opening: Opening, lines: list[str], marked: list[bool]) -> Kind:
    first = next_text(lines, opening.end)
    leads_marks = opening.shape is Shape.ATTRIBUTION and first < len(lines) and marked[first]
    if opening.weight is Weight.CERTAIN or (leads_marks and opening.weight is Weight.PLAIN):
        return Kind.QUOTED
    linked = any("mailto:" in line for line in lines[opening.start : opening.end])
    ruled = opening.shape is Shape.BANNER and opening.weight is Weight.PLAIN
    return Kind.DOUBTFUL if leads_marks or linked or ruled else Kind.NEW


class _Reply:
    def __init__(self, lines: list[str], marked: list[bool], openings: list[Opening]) -> None:
        self.lines, self.marked, self.openings = lines, marked, openings
        learn_marks(lines, marked, (next_text(lines, each.end) for each in openings if each.shape is Shape.ATTRIBUTION))
        self.kinds = [Kind.QUOTED if mark else Kind.NEW for mark in marked]
        self.has_quote = any(marked) or any(each.weight >= Weight.PLAIN for each in openings)

    def sort(self, wrapped: bool) -> list[Kind]:
        for tail in find_tails(self.lines, self.marked) if wrapped else ():
            self._demote(tail.start, tail.stop, Kind.DOUBTFUL)
        worst = Kind.NEW
        for opening, following in zip(self.openings, [*self.openings[1:], None], strict=False):
            if opening.weight is Weight.SLIGHT and self.has_quote and not self._leads_marks(opening):
                self._doubt_paragraph(next_text(self.lines, opening.end), following)
                continue
            if (kind := self._kind_after(opening, following)) > worst:
                worst = kind
                self._demote(opening.end, len(self.lines), kind)
            if opening.weight >= Weight.PLAIN or self._leads_marks(opening):
                self._drop(opening)
            if worst is Kind.QUOTED:
                break
        return self.kinds

    def _demote(self, start: int, stop: int, least: Kind) -> None:
        self.kinds[start:stop] = [kind if kind > least else least for kind in self.kinds[start:stop]]

    def _drop(self, opening: Opening) -> None:
        self._demote(opening.start + bool(opening.before), opening.end, Kind.QUOTED)
        if opening.before:
            self.lines[opening.start] = opening.before
        elif opening.start and not self.lines[opening.start - 1].strip("_- "):  # Outlook's rule
            self.kinds[opening.start - 1] = Kind.QUOTED

    def _doubt_paragraph(self, start: int, following: Opening | None) -> None:
        """The mail's own quote is elsewhere, so this is a story's letter or a few pasted lines."""
        end, stop = start, following.end if following else len(self.lines)
        while end < stop and self.lines[end].strip():
            end += 1
        self._demote(start, end, Kind.DOUBTFUL)

    def _leads_marks(self, opening: Opening) -> bool:
        first = next_text(self.lines, opening.end)
        return first < len(self.lines) and self.marked[first]

    def _kind_after(self, opening: Opening, following: Opening | None) -> Kind:
        """What the unmarked lines after an opening are."""
        first, stop = next_text(self.lines, opening.end), following.start if following else len(self.lines)
        if self._leads_marks(opening):
            # Under a banner or header fields, the marks may be the quoted mail's own.
            return Kind.NEW if opening.shape is Shape.ATTRIBUTION else Kind.DOUBTFUL
        if following and first == stop and opening.shape is Shape.BANNER:
            # Proton puts a banner above its attribution.
            return Kind.NEW if following.shape is Shape.ATTRIBUTION and self._leads_marks(following) else Kind.QUOTED
        if opening.weight < Weight.PLAIN:
            return Kind.DOUBTFUL
        if opening.shape is Shape.ATTRIBUTION and any(self.marked[first:stop]):
            return Kind.DOUBTFUL  # perhaps typed between the attribution and its quote
        return Kind.QUOTED
