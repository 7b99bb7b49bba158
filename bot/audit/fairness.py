"""Whether the faces are even, and whether anyone's luck is more than luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import sqrt
from typing import Literal

from bot.audit.chance import as_far_out, chi_square
from bot.audit.paging import Found
from bot.audit.view import View
from bot.ledger.totals import FACES
from bot.report import Line, Report, line

Verdict = Literal["few", "ordinary", "streak", "suspect"]

ALARM = 0.001  # how often fair dice may be called suspect: once for the faces, and once for all the players together
NOTABLE = 0.05
TESTED_DICE = 50  # five of each face, below which the chi-square test does not hold
FEWEST_DICE, FEWEST_POOLS = 250, 20  # with fewer, to find nothing says little


@dataclass(frozen=True, slots=True)
class Faces:
    counts: Sequence[int]
    statistic: float | None = None
    chance: float | None = None

    @property
    def verdict(self) -> Verdict:
        return "few" if self.chance is None else _judged(self.chance, 1, sum(self.counts) >= FEWEST_DICE)

    @property
    def margin(self) -> float:
        """How far from a tenth of the dice a face strays, 19 times in 20."""
        return 1.96 * sqrt(sum(self.counts) * 0.1 * 0.9)

    def told(self) -> Line:
        dice = sum(self.counts)
        facts = {"dice": dice, "fewest": FEWEST_DICE, "chance": self.chance, "statistic": self.statistic}
        return line(f"audit.faces_{self.verdict}", **facts)


@dataclass(frozen=True, slots=True)
class Count:
    seen: int
    due: float
    chance: float  # of a count at least so far from what is due


@dataclass(frozen=True, slots=True)
class Luck:
    player: str
    characters: Sequence[str]
    pools: int
    successes: Count
    botches: Count
    verdict: Verdict

    def told(self) -> Line:
        odd = min(self.successes, self.botches, key=lambda count: count.chance)
        good = (odd.seen > odd.due) == (odd is self.successes)
        return line(f"audit.luck_{self.verdict}", good=good, chance=odd.chance)


@dataclass(frozen=True, slots=True)
class Fairness:
    rolls: int
    faces: Faces
    luck: Sequence[Luck]

    @property
    def verdict(self) -> Verdict:
        verdicts = [self.faces.verdict, *(luck.verdict for luck in self.luck)]
        return "suspect" if "suspect" in verdicts else "few" if self.faces.verdict == "few" else "ordinary"

    def told(self) -> Line:
        return line(f"audit.dice_{self.verdict}", rolls=self.rolls)

    def caveats(self) -> tuple[Line, ...]:
        dice, judged = sum(self.faces.counts), sum(luck.verdict != "few" for luck in self.luck)
        # One face that is four deviations out adds 18 to the statistic, which brings its mean to the alarm.
        power = [line("audit.power", share=0.1 + 2 * self.faces.margin / dice)] if self.faces.verdict != "few" else []
        crowd = [line("audit.crowd", players=judged, streaks=2 * NOTABLE * judged)] if judged > 1 else []
        return (*power, *crowd, line("audit.as_they_fell"))


def fairness(view: View) -> Fairness:
    counts = [sum(getattr(row, column) for row in view.totals) for column in FACES.values()]
    faces = Faces(counts, *chi_square(counts)) if sum(counts) >= TESTED_DICE else Faces(counts)
    pooled = (row for row in view.totals if row.pools)
    owners = {owner: list(rows) for owner, rows in groupby(pooled, key=lambda row: row.owner)}
    luck = [_luck(view.players[owner], rows, 2 * len(owners)) for owner, rows in owners.items()]
    return Fairness(sum(row.rolls for row in view.totals), faces, sorted(luck, key=lambda one: one.player.casefold()))


def _luck(player: str, rows: Sequence[Found], tests: int) -> Luck:
    pools = sum(row.pools for row in rows)
    successes, botches = (_count(rows, outcome, pools) for outcome in ("success", "botch"))
    verdict = _judged(min(successes.chance, botches.chance), tests, pools >= FEWEST_POOLS)
    return Luck(player, [row.name for row in rows], pools, successes, botches, verdict)


def _count(rows: Sequence[Found], outcome: str, pools: int) -> Count:
    seen, due = (sum(getattr(row, column) for row in rows) for column in (outcome, f"{outcome}_due"))
    due = round(due, 6) + 0.0  # a revealed roll leaves a trace of rounding in the sum that it was moved from
    return Count(seen, due, as_far_out(seen, pools, due))


def _judged(chance: float, tests: int, enough: bool) -> Verdict:
    """Among many players someone is always lucky, so the bar rises with their number (Bonferroni)."""
    if chance * tests < ALARM:
        return "suspect"
    return "few" if not enough else "streak" if chance < NOTABLE else "ordinary"


def fairness_report(found: Fairness) -> Report:
    lines = [line("audit.face_counts", counts=found.faces.counts), found.faces.told()]
    if found.luck:
        lines += [line("audit.blank"), line("audit.luck_heading")]
    for luck in found.luck:
        counts = {"successes": luck.successes, "botches": luck.botches}
        facts = {name: [count.seen, count.due] for name, count in counts.items()}
        lines.append(line("audit.luck", player=luck.player, pools=luck.pools, **facts, verdict=luck.told()))
    return Report(found.told(), tuple(lines), found.caveats())
