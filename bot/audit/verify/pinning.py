"""Holds an export against the announcements in people's mailboxes, which its host cannot rewrite."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from bot.audit.verify.announcements import LABELS, Announcement, read_announcements, rows_of, shows
from bot.audit.verify.checker import Facts, check
from bot.audit.verify.verdict import Record, Verdict, counted
from bot.errors import BadInput
from bot.ledger.dice import fingerprint
from bot.wording import Wording

Name = tuple[str, int]  # as a mail names an entry: ("Roll", 42) or ("Entry", 17)

_CLOCKS = 3600  # how far the date of a mail, which a list may stamp anew, can be from the ledger's time


def check_against_mail(records: Iterable[Record], paths: Sequence[Path], advance: Callable[[int], None]) -> Verdict:
    unread: list[str] = []
    pins = _Pins()
    for announcement in read_announcements(paths, unread):
        pins.add(announcement)
        advance(1)
    passed_over = [f"{counted(len(unread), 'mail')} could not be read, such as {unread[0]}."] if unread else []
    if not pins.named:
        raise BadInput(
            "The mail holds no announcement (a line such as “Roll 42, seal 7c1e-...”), so there is nothing to hold "
            f"the export against. Give the bot's posts, as .eml or mbox files. {''.join(passed_over)}".strip()
        )
    verdict = check(records, pins.watch)
    if not verdict.faults:
        pins.judge(verdict)
    verdict.notes += passed_over
    return verdict


class _Pins:
    def __init__(self) -> None:
        self.wording = Wording()
        self.showing = {  # the phrases that make the rows which are compared
            f"{area}.{name}"
            for area in ("rules", "magic", "combat", "opposition")
            for name, phrase in self.wording.phrases(area).items()
            if isinstance(phrase, dict) and phrase["label"] in LABELS
        }
        self.named: dict[Name, list[Announcement]] = {}
        self.seals: set[bytes] = set()
        self.places: dict[bytes, int] = {}  # the entry that has each announced seal, if one has
        self.withheld: set[bytes] = set()
        self.shown: dict[Name, tuple[bytes, list[str]]] = {}  # the seal, and the rows as first scored and as corrected
        self.restores: list[tuple[Facts, int, int]] = []  # each with the last entry and roll before it
        self.n = self.roll = 0

    def add(self, announcement: Announcement) -> None:
        self.named.setdefault(announcement[:2], []).append(announcement)
        self.seals.add(announcement.seal)

    def watch(self, record: Record, facts: Facts | None) -> None:
        if (seal := record.seal[:10]) in self.seals:
            self.places[seal] = record.n
            if facts is None:
                self.withheld.add(seal)
        if facts is not None:
            name = ("Roll", facts["roll"]) if facts["kind"] == "roll" else ("Entry", record.n)
            if name in self.named:
                self.shown[name] = seal, [self._rows(facts)]
            if facts["kind"] in ("negate", "rescore") and (roll := self.shown.get(("Roll", facts["roll"]))):
                roll[1].append(self._rows(facts))  # a reveal, or `show`, gives the roll as it now stands
            if facts["kind"] == "restored":
                self.restores.append((facts, self.n, self.roll))
            self.roll = facts["roll"] if facts["kind"] == "roll" else self.roll
        self.n = record.n

    def _rows(self, facts: Facts) -> str:
        if facts["kind"] == "key":
            return rows_of(f"Fingerprint {fingerprint(facts['changes'][0][2])}")
        working = facts["result"]["working"] if "result" in facts else ()
        rows = (self.wording.row(line) for line in working if line[0] in self.showing)
        return rows_of(" ".join(f"{row.label} {row.text}" for row in rows))

    def judge(self, verdict: Verdict) -> None:
        everything = [announcement for found in self.named.values() for announcement in found]
        ours = self._places_of_game(everything)
        if not ours:
            verdict.faults.append(
                f"No announcement in the mail matches the export, such as “{everything[0]}” in "
                f"{everything[0].source.name}. Either the history was rewritten, or the mail is of another game, or "
                "the export is older than all of it and needs fetching again."
            )
            return
        fates: dict[str, dict[bytes, Announcement]] = {fate: {} for fate in ("match", "foreign", "lost", "misquote")}
        foreign = {one.seal for one in everything if one.source.own and one.source.place not in ours}
        faults: dict[Name, str] = {}
        for one in sorted(everything, key=lambda one: (one.word, one.number, not one.source.own)):
            if not (fault := self._fault(one, verdict.last.n)):
                fates["match"].setdefault(one.seal, one)
            elif fate := self._excuse(one, ours, foreign):
                fates[fate].setdefault(one.seal, one)
            else:
                faults.setdefault(one[:2], fault)
        verdict.faults += faults.values()
        verdict.notes += self._notes(fates, verdict)

    def _places_of_game(self, everything: list[Announcement]) -> set[str]:
        """Those to which one of its seals was sent, or mostly its dice under other seals."""
        alike: Counter[str] = Counter()
        for one in everything:
            if one.rows and one[:2] in self.shown:
                alike[one.source.place] += 1 if one.rows in self.shown[one[:2]][1] else -1
        sealed = {one.source.place for one in everything if one.seal in self.places}
        return sealed | {place for place, lead in alike.items() if lead > 0}

    def _fault(self, one: Announcement, last: int) -> str | None:
        name, where = f"{one.word} {one.number}", f"“{one}” in {one.source.name}"
        if one.seal in self.withheld:
            hidden = f"Entry {self.places[one.seal]} is withheld as hidden, but was announced to the list: {where}."
            return hidden if one.source.public else None
        if one[:2] in self.shown:
            seal, versions = self.shown[one[:2]]
            if seal != one.seal:
                return f"{name} has another seal than was announced ({where}): it or an earlier entry was rewritten."
            if not any(shows(one.rows, rows) for rows in versions):
                return f"{name} has other dice, another result or another key than the mail shows ({where})."
            return None
        if one.number > (self.roll if one.word == "Roll" else last):
            return (
                f"{name} was announced ({where}), but the export ends before it. An export that is older than the "
                "mail needs fetching again; if a new one ends there too, the history was cut short."
            )
        return f"{name} was announced ({where}), but the export has no entry with that seal: it was rewritten."

    def _excuse(self, one: Announcement, ours: set[str], foreign: set[bytes]) -> str | None:
        source = one.source
        if one.seal not in self.places:
            if source.place not in ours or (one.seal in foreign and not source.own):
                return "foreign"
            if any(_was_lost(one, *restore) for restore in self.restores):
                return "lost"
        # Anyone can type an announcement. The bot's own copy outweighs a quote, unless it is wrong as well.
        own = (other for other in self.named[one[:2]] if other.source.own and other.seal in self.places)
        return "misquote" if not source.own and any(own) else None

    def _notes(self, fates: dict[str, dict[bytes, Announcement]], verdict: Verdict) -> Iterator[str]:
        if fates["match"] and not verdict.faults:
            last = max(self.places[seal] for seal in fates["match"])
            reach = "to its end" if last == verdict.last.n else f"as far as entry {last}, and no further"
            yield f"It agrees with {counted(len(fates['match']), 'announcement')} in the mail, pinning it {reach}."
        if lost := list(fates["lost"].values()):
            yield f"{counted(len(lost), 'announcement')} fell in a declared restore, such as “{lost[0]}”."
        for one in list(fates["misquote"].values())[:3]:
            yield f"{one.source.name} quotes “{one}” otherwise than the bot's own mail and the export have it."
        for place, count in Counter(one.source.place for one in fates["foreign"].values()).items():
            yield (
                f"Passed over as another game's: {counted(count, 'announcement')} sent to {place}. "
                "If that is this game's mail, the history was rewritten."
            )


def _was_lost(one: Announcement, restore: Facts, n: int, roll: int) -> bool:
    """Whether it was announced before that restore, and after the copy that the ledger was restored from."""
    source, lost = one.source, restore["lost"]
    if source.own and source.date and source.date > restore["at"] + _CLOCKS:
        return False
    if one[:2] == ("Entry", 1):
        return n == 1  # the whole ledger was lost, and begun again
    if not lost:
        return one.number > (roll if one.word == "Roll" else n)
    first, last = lost["rolls" if one.word == "Roll" else "entries"]
    return bool(first <= one.number <= last)
