"""Scoring and odds against two oracles that share no code with them: brute force, and icepool."""

from functools import partial
from itertools import product
from math import fsum

import icepool
import pytest

from bot.rules.odds import odds_of
from bot.rules.pool import Pool
from bot.rules.settings import PRESETS, resolve_rules

RULES = {
    **PRESETS,
    "house, no-successes": resolve_rules("house", {"botch": "no-successes"}),
    "house, harmless extra ones": resolve_rules("house", {"extra_ones_cancel": False}),
    "house, safe willpower": resolve_rules("house", {"willpower_cancellable": False}),
}
every_rules = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
VARIANTS = list(product([False, True], [None, "before", "if-botch"]))


def explodes(rules, specialty):
    return rules.tens == "explode" or (specialty and rules.tens == "specialty-explodes")


def verdict(rules, willpower, hits, ones):
    if willpower == "before" and not rules.willpower_cancellable:
        return "success", max(hits - ones, 0) + 1
    hits += willpower == "before"
    if hits > ones:
        return "success", hits - ones
    botch = ones > hits if rules.botch == "ones-outnumber" else ones and not hits
    return "botch" if botch and willpower != "if-botch" else "failure", 0


def throws(dice, exploding, extra=2):
    """Every way that a pool can fall, up to that many extra dice, with one face standing for each kind."""
    for faces in product((1, 6, 7, 10), repeat=dice):
        tens = faces.count(10) if exploding else 0
        if tens <= extra:
            yield from (faces + more for more in (throws(tens, True, extra - tens) if tens else [()]))


@every_rules
def test_every_throw_of_a_small_pool_scores_as_by_brute_force(rules):
    for dice, (specialty, willpower) in product((1, 2, 3), VARIANTS):
        pool = Pool(dice=dice, difficulty=7, specialty=specialty, willpower=willpower)
        worth = {1: 0, 6: 0, 7: 1, 10: 2 if specialty and rules.tens == "specialty-doubles" else 1}
        for faces in throws(dice, explodes(rules, specialty)):
            left = list(faces)
            result = pool.resolve(rules, [lambda _, left=left: left.pop(0)])
            ones = sum(face == 1 and (place < dice or rules.extra_ones_cancel) for place, face in enumerate(faces))
            assert (result.outcome, result.successes) == verdict(rules, willpower, sum(map(worth.get, faces)), ones)
            assert not left


def icepool_die(rules, difficulty, specialty, depth=9, extra=False):
    """A die as its successes and ones."""
    ten = icepool.Vector((2 if specialty and rules.tens == "specialty-doubles" else 1, 0))
    if explodes(rules, specialty) and depth:
        ten = icepool_die(rules, difficulty, specialty, depth - 1, extra=True) + ten
    cancels = rules.extra_ones_cancel or not extra
    faces = [icepool.Vector((int(face >= difficulty), int(face == 1 and cancels))) for face in range(1, 10)]
    return icepool.Die([*faces, ten])


@every_rules
@pytest.mark.parametrize(("dice", "difficulty"), [(1, 2), (3, 10), (5, 6)])
def test_odds_agree_with_icepool(rules, dice, difficulty):
    rolled = {specialty: dice @ icepool_die(rules, difficulty, specialty) for specialty in (False, True)}
    for specialty, willpower in VARIANTS:
        want = rolled[specialty].map(lambda sums, wp=willpower: str(verdict(rules, wp, *sums)), star=False)
        got = odds_of(Pool(dice=dice, difficulty=difficulty, specialty=specialty, willpower=willpower).scoring(rules))
        chances = {("botch", 0): got.botch, ("failure", 0): got.failure}
        chances |= {("success", successes): chance for successes, chance in enumerate(got.exactly, 1)}
        for result, chance in chances.items():
            assert chance == pytest.approx(float(want.probability(str(result))), abs=1e-8)


@pytest.mark.parametrize(
    ("dice", "difficulty", "percent"),
    [
        (3, 8, "53.80/13.88 54.00/13.60 54.00/12.70"),
        (4, 6, "80.59/6.30 80.05/6.29 80.05/3.69"),
        (10, 10, "34.37/36.72 35.34/35.34 35.34/24.13"),
    ],
)
def test_odds_are_those_of_the_published_table(dice, difficulty, percent):
    pool = Pool(dice=dice, difficulty=difficulty)
    odds = [odds_of(pool.scoring(PRESETS[preset])) for preset in ("house", "second-edition", "revised")]
    assert " ".join(f"{100 * one.of_reaching(1):.2f}/{100 * one.botch:.2f}" for one in odds) == percent


@every_rules
def test_the_odds_of_the_largest_pool_add_up_to_one(rules):
    odds = odds_of(Pool(dice=100, difficulty=2, specialty=True, willpower="before").scoring(rules))
    assert fsum([odds.botch, odds.failure, *odds.exactly]) == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize(
    ("faces", "chance"), [([1], 1), ([2], 0.9), ([6], 0.49), ([10, 6], 0.049), ([10] * 40 + [2], pytest.approx(0))]
)
def test_a_result_has_the_chance_of_itself_or_better(faces, chance):
    result = Pool(dice=1, difficulty=6).resolve(PRESETS["house"], [partial(next, iter(faces))])
    assert result.chance == chance
    assert result.chance > 0
    assert result.odds == (0.49, 0.1)
