"""One go at the ledger: the entries that it appends, and who is to be told what."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection

from bot.audit.reports import entry_report
from bot.game.chronicle import Chronicle
from bot.ledger.entry import EVERYONE, STORYTELLERS, Audience, Entry, canonical
from bot.ledger.state import Change
from bot.report import Line, Report

_ADDRESS = re.compile(r"(?<![\w.+=-])[\w.+=-]+@(?!\d\d?\b)[\w-]+(?:\.[\w-]+)+")  # but not `4d@6.Then`


@dataclass(frozen=True, slots=True)
class Deed:
    """An entry that needs no dice, and so is known in full when it is planned."""

    kind: str
    told: Sequence[Line]  # a headline, then lines
    audience: Audience
    changes: Sequence[Change] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    tell: Sequence[Audience] = ()


class News(NamedTuple):
    report: Report
    title: Line | None = None  # for the subject, if the headline will not do
    roll: int | None = None
    files: tuple[tuple[str, bytes], ...] = ()


class Page(NamedTuple):
    """A mail of its own, from a template of its own."""

    to: Audience
    template: str
    title: Line
    facts: Mapping[str, Any]
    cause: str | None = None  # by which the outbox knows it again
    files: tuple[tuple[str, bytes], ...] = ()


class Turn:
    def __init__(
        self, db: Connection, game: Chronicle, now: float, by: int | None = None, mail: int | None = None
    ) -> None:
        self.db, self.game, self.now, self.by, self.mail = db, game, int(now), by, mail
        self.news: dict[Audience, list[News]] = {}  # for the list, or by person
        self.pages: list[Page] = []
        self.discreet = False  # the mail has a hidden request, and so lends no words to a public roll

    def append(self, kind: str, facts: Mapping[str, Any], audience: Audience, changes: Sequence[Change]) -> Entry:
        # An entry about a roll may yet be revealed.
        if (audience is EVERYONE or "roll" in facts) and "@" in canonical([facts, changes]):
            facts, changes = _without_addresses([facts, changes])
        facts = {**facts, "by": self.by}
        return self.game.chain.append(
            self.db, kind, facts, at=self.now, audience=audience, changes=changes, mail=self.mail
        )

    def record(self, deed: Deed) -> Entry:
        entry = self.append(deed.kind, {**deed.facts, "told": deed.told}, deed.audience, deed.changes)
        self.tell(deed.tell, News(entry_report(entry.facts, entry.seal)))
        return entry

    def tell(self, whom: Iterable[Audience], news: News) -> None:
        """A person's number here means that person alone."""
        readers: list[Audience] = []
        for audience in whom:
            readers += [st.number for st in self.game.roster.storytellers] if audience == STORYTELLERS else [audience]
        for reader in dict.fromkeys(readers):
            self.news.setdefault(reader, []).append(news)


def all_of(audience: Audience) -> tuple[Audience, ...]:
    """Whom to tell, so that the whole of an audience knows."""
    return (EVERYONE,) if audience is EVERYONE else (audience, STORYTELLERS)


def _without_addresses(value: Any) -> Any:
    if isinstance(value, str):
        return _ADDRESS.sub("[address]", value)
    if isinstance(value, Mapping):
        return {key: _without_addresses(item) for key, item in value.items()}
    return [_without_addresses(item) for item in value] if isinstance(value, list | tuple) else value
