"""The proportions of the charts, as percentages of their box. The templates do the drawing."""

from collections.abc import Mapping
from math import copysign
from statistics import NormalDist
from typing import Any, NamedTuple

from bot.audit.fairness import NOTABLE, Count, Faces
from bot.rules.odds import Odds

_FAINTEST = 0.005  # results that are rarer than this share one last bar
_MOST_BARS = 10
_RAREST = 1e-5  # luck so rare stands at the end of its line


class Bar(NamedTuple):
    name: str | int
    value: float
    height: float
    marked: bool = False


class FaceChart(NamedTuple):
    bars: list[Bar]
    low: float  # the ordinary range, and what is due
    due: float
    high: float


def face_chart(faces: Faces) -> FaceChart:
    due, margin = sum(faces.counts) / 10, faces.margin
    scale = 100 / max(*faces.counts, due + margin, 1)
    bars = [Bar(face, count, count * scale) for face, count in enumerate(faces.counts, 1)]
    return FaceChart(bars, max(0, due - margin) * scale, due * scale, (due + margin) * scale)


def luck_place(count: Count) -> float:
    """Along a line on which 50 is what was due, and every player's ordinary range is equally wide."""
    return 50 + copysign(_reach(count.chance), count.seen - count.due)


def _reach(chance: float) -> float:
    return 47 * NormalDist().inv_cdf(max(chance, _RAREST) / 2) / NormalDist().inv_cdf(_RAREST / 2)


ORDINARY_LUCK = _reach(NOTABLE)  # half the width of that range


def odds_chart(odds: Odds, result: Mapping[str, Any] | None = None) -> list[Bar]:
    """A bar for each result. A large pool has several counts of successes to a bar."""
    most = max(1, sum(chance >= _FAINTEST for chance in odds.at_least))
    step = -(-most // (_MOST_BARS - 2))
    outcome, reached = (result["outcome"], result["successes"]) if result else (None, 0)
    rows = [(name, getattr(odds, name), name == outcome) for name in ("botch", "failure")]
    for first in range(1, most + 1, step):
        last = first + step > most
        chance = odds.of_reaching(first) - (0 if last else odds.of_reaching(first + step))
        more = odds.of_reaching(first + 1) > 0
        name = f"{first}+" if last and more else f"{first}–{first + step - 1}" if step > 1 else str(first)
        rows.append((name, chance, first <= reached and (last or reached < first + step)))
    tallest = max(chance for _, chance, _ in rows)
    return [Bar(name, chance, 100 * chance / tallest, marked) for name, chance, marked in rows]
