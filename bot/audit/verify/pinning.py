"""Holds an export against the announcements in people's mailboxes, which its host cannot rewrite."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.audit.verify.announcements import LABELS, Announcement, read_announcements, rows_of, shows
from bot.audit.verify.checker import Facts, check
from bot.audit.verify.verdict import Record, Verdict, counted
from bot.errors import BadInput
from bot.ledger.dice import fingerprint
from bot.wording import Wording

_CLOCKS = 3600  # how far the date of a mail, which a list may stamp anew, can be from the ledger's time


def check_against_mail(records: Iterable[Record], paths: Sequence[Path], advance: Callable[[int], None]) -> Verdict:
    unread: list[str] = []
    pins = _Pins()
    for announcement in read_announcements(paths, unread):
        pins.add(announcement)
        advance(1)
    passed_over = [f"{counted(len(unread), 'mail')} could not be read, such as {unread[0]}."] if unread else []
    if not pins.sealed:
        raise BadInput(
            "The mail holds no announcement (a line such as “Roll 42, seal 7c1e-...”), so there is nothing to hold "
            f"the export against. Give the bot's posts, as .eml or mbox files. {''.join(passed_over)}".strip()
        )
    verdict = check(records, pins.watch)
    if not verdict.faults:
        _Judgement(pins, verdict).give()
    verdict.notes += passed_over
    return verdict


@dataclass(slots=True)
class _Pin:
    """One roll or entry that the mail names, and what the export has under that name."""

    announcements: tuple[Announcement, ...] = ()
    n: int = 0  # 0 if the export does not show it
    rows: tuple[str, ...] = ()  # as first scored, and after each correction


class _Pins:
    def __init__(self) -> None:
        self.wording = Wording()
        self.showing = {  # the phrases that make the rows which are compared
            f"{area}.{name}"
            for area in ("rules", "magic", "combat", "opposition")
            for name, phrase in self.wording.phrases(area).items()
            if isinstance(phrase, dict) and phrase["label"] in LABELS
        }
        self.named: dict[str, dict[int, _Pin]] = {"Roll": {}, "Entry": {}}
        self.sealed: dict[bytes, int] = {}  # for each announced seal, the entry that has it, or 0
        self.withheld: set[int] = set()
        self.restores: list[tuple[Facts, int, int]] = []  # each with the last entry and roll before it
        self.n = self.roll = 0

    def add(self, announcement: Announcement) -> None:
        pin = self.named[announcement.word].setdefault(announcement.number, _Pin())
        if not any(_is_alike(announcement, other) for other in pin.announcements):
            pin.announcements += (announcement,)
        self.sealed[announcement.seal] = 0

    def __iter__(self) -> Iterator[tuple[_Pin, Announcement]]:
        """In the order of their numbers, and the bot's own copy first."""
        for pins in self.named.values():
            for pin in map(pins.__getitem__, sorted(pins)):
                yield from ((pin, one) for one in sorted(pin.announcements, key=lambda one: not one.source.own))

    def watch(self, record: Record, facts: Facts | None) -> None:
        if record.seal[:10] in self.sealed:
            self.sealed[record.seal[:10]] = record.n
        if facts is None:
            self.withheld.add(record.n)
        else:
            self._read(record.n, facts)
        self.n = record.n

    def _read(self, n: int, facts: Facts) -> None:
        kind, rolls = facts["kind"], self.named["Roll"]
        if pin := rolls.get(facts["roll"]) if kind == "roll" else self.named["Entry"].get(n):
            pin.n, pin.rows = n, (self._rows(facts),)
        if kind in ("negate", "rescore") and (pin := rolls.get(facts["roll"])):
            pin.rows += (self._rows(facts),)  # a reveal, or `show`, gives the roll as it now stands
        if kind == "restored":
            self.restores.append((facts, self.n, self.roll))
        if kind == "roll":
            self.roll = facts["roll"]

    def _rows(self, facts: Facts) -> str:
        if facts["kind"] == "key":
            return rows_of(f"Fingerprint {fingerprint(facts['changes'][0][2])}")
        working = facts["result"]["working"] if "result" in facts else ()
        rows = (self.wording.row(line) for line in working if line[0] in self.showing)
        return rows_of(" ".join(f"{row.label} {row.text}" for row in rows))


class _Judgement:
    def __init__(self, pins: _Pins, verdict: Verdict) -> None:
        self.pins, self.verdict = pins, verdict
        self.ours = self._places_of_game()
        self.foreign = {one.seal for _, one in pins if one.source.own and one.source.place not in self.ours}
        self.excused: dict[str, dict[bytes, Announcement]] = {"foreign": {}, "lost": {}, "misquote": {}}
        # A roll that one of these revealed is hidden again, since the entry that opened it is lost.
        self.lost_mails = {one.source for _, one in pins if one.word == "Entry" and self._is_lost(one)}

    def give(self) -> None:
        if not self.ours:
            _, first = next(iter(self.pins))
            self.verdict.faults.append(
                f"No announcement in the mail matches the export, such as “{first}” in {first.source.name}. Either the "
                "history was rewritten, or the mail is of another game, or the export is older than all of it and "
                "needs fetching again."
            )
            return
        blamed = None
        for pin, one in self.pins:
            if not (fault := self._fault(pin, one)):
                continue
            if excuse := self._excuse(pin, one):
                self.excused[excuse].setdefault(one.seal, one)
            elif pin is not blamed:
                self.verdict.faults.append(fault)
                blamed = pin
        self.verdict.notes += self._notes()

    def _places_of_game(self) -> set[str]:
        """Those to which one of its seals was sent, or mostly its dice under other seals."""
        alike: Counter[str] = Counter()
        for pin, one in self.pins:
            if one.rows and pin.n:
                alike[one.source.place] += 1 if one.rows in pin.rows else -1
        return {one.source.place for _, one in self.pins if self.pins.sealed[one.seal]} | set(+alike)

    def _fault(self, pin: _Pin, one: Announcement) -> str | None:
        n = self.pins.sealed[one.seal]
        name, where = f"{one.word} {one.number}", f"“{one}” in {one.source.name}"
        if n in self.pins.withheld:
            hidden = f"Entry {n} is withheld as hidden, but was announced to the list ({where})."
            return hidden if one.source.public and one.source not in self.lost_mails else None
        if pin.n and pin.n != n:
            return f"{name} has another seal than was announced ({where}): it or an earlier entry was rewritten."
        if pin.n:
            other = f"{name} has other dice, another result or another key than the mail shows ({where})."
            return None if any(shows(one.rows, rows) for rows in pin.rows) else other
        if one.number > (self.pins.roll if one.word == "Roll" else self.pins.n):
            return (
                f"{name} was announced ({where}), but the export ends before it. An export that is older than the "
                "mail needs fetching again; if a new one ends there too, the history was cut short."
            )
        return f"{name} was announced ({where}), but the export has no such entry: it was rewritten."

    def _excuse(self, pin: _Pin, one: Announcement) -> str | None:
        source, sealed = one.source, self.pins.sealed
        if not sealed[one.seal]:
            if source.place not in self.ours or (one.seal in self.foreign and not source.own):
                return "foreign"
            if self._is_lost(one):
                return "lost"
        # Anyone can type an announcement. The bot's own copy outweighs a quote, and is judged in its turn.
        outweighed = any(other.source.own and sealed[other.seal] for other in pin.announcements)
        return "misquote" if outweighed and not source.own else None

    def _is_lost(self, one: Announcement) -> bool:
        return not self.pins.sealed[one.seal] and any(_was_lost(one, *restore) for restore in self.pins.restores)

    def _notes(self) -> Iterator[str]:
        if not self.verdict.faults and (pinned := [n for n in self.pins.sealed.values() if n]):
            reach = "to its end" if max(pinned) == self.pins.n else f"as far as entry {max(pinned)}, and no further"
            yield f"It agrees with {counted(len(pinned), 'announcement')} in the mail, pinning it {reach}."
        if lost := list(self.excused["lost"].values()):
            yield f"{counted(len(lost), 'announcement')} fell in a declared restore, such as “{lost[0]}”."
        for one in list(self.excused["misquote"].values())[:3]:
            yield f"{one.source.name} quotes “{one}” otherwise than the bot's own mail and the export have it."
        for place, count in Counter(one.source.place for one in self.excused["foreign"].values()).items():
            yield (
                f"Passed over as another game's: {counted(count, 'announcement')} sent to {place}. "
                "If that is this game's mail, the history was rewritten."
            )


def _is_alike(one: Announcement, other: Announcement) -> bool:
    """A long thread quotes the same lines again and again."""
    first, second = ((each.seal, each.rows, each.source.place, each.source.own) for each in (one, other))
    return first == second


def _was_lost(one: Announcement, restore: Facts, n: int, roll: int) -> bool:
    """Whether it was announced before that restore, and after the copy that the ledger was restored from."""
    source, lost = one.source, restore["lost"]
    if source.own and source.date and source.date > restore["at"] + _CLOCKS:
        return False
    if (one.word, one.number) == ("Entry", 1):
        return n == 1  # the whole ledger was lost, and begun again
    if not lost:
        return one.number > (roll if one.word == "Roll" else n)
    first, last = lost["rolls" if one.word == "Roll" else "entries"]
    return bool(first <= one.number <= last)
