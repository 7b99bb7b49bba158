import pytest

from bot.game.binding.corrections import negated, rescored
from bot.report import Problem
from tests.table import WORDING, Table


def rolled(text, faces):
    table = Table(magic_damage="successes-plus-sphere")
    table.roll(text, *faces)
    return table


@pytest.mark.parametrize(
    "text", ["2d", "cast life 2 vulgar witnessed arete 2", "oppose 2d power 1 vs 1 success power 1, extended siege"]
)
def test_a_negated_botch_is_a_failure_that_costs_willpower_once(text):
    table = rolled(text, [1, 2])
    result = table.correct(1, negated(table.logged(1), table.rules))
    assert (result.outcome, result.effects) == ("failure", {"willpower": -1})
    with pytest.raises(Problem, match="negated_already"):
        negated(table.logged(1), table.rules)


@pytest.mark.parametrize(
    ("text", "faces", "why"),
    [("2d", [2, 2], "no_botch"), ("soak 2d", [1, 1], "no_botch"), ("2d wp", [1, 1], "willpower_before")],
)
def test_only_a_botch_without_willpower_before_is_negated(text, faces, why):
    table = rolled(text, faces)
    with pytest.raises(Problem, match=why):
        negated(table.logged(1), table.rules)


@pytest.mark.parametrize(
    ("text", "words", "wanted"),
    [
        ("2d diff 6+1", "diff 5", {"difficulty": 5, "successes": 1}),
        ("2d", "need 3", {"difficulty": 6, "needed": 3}),
        ("2d diff 5 wp if botch", "difficulty 9", {"outcome": "failure", "effects": {"willpower": -1}}),
        ("cast life 2 coincidental arete 2", "vulgar witnessed", {"difficulty": 7, "effects": {"paradox": 6}}),
        ("cast life 2 vulgar arete 2", "witnessed", {"difficulty": 7, "paradox": 6}),
        ("cast life 2 vulgar arete 2 rote", "diff 7", {"difficulty": 6, "paradox": 0}),
        ("cast life 2 vulgar arete 2 distracted 3", "distracted 1, extra time", {"difficulty": 6}),
        ("magic damage life 1, 1 success", "diff 7", {"total": 0}),
        ("oppose 2d diff 9 vs 0 successes", "diff 6", {"winner": "attacker"}),
    ],
)
def test_a_roll_is_rescored_with_the_same_dice(text, words, wanted):
    table = rolled(text, [6, 10, 1] if "botch" not in text and "cast" not in text else [6, 1])
    result = table.correct(1, rescored(table.logged(1), words, table.rules))
    assert {key: getattr(result, key) for key in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "words", "told"),
    [
        *[("2d", words, "For any other change") for words in ("3d", "+1d", "wp", "spec", "vulgar", "diff 11")],
        *[("cast life 1 vulgar arete 2", words, "For any other change") for words in ("quint 1", "life 2", "nonsense")],
        ("2d", "diff 6", "already"),
        ("roll 2d6", "diff 7", "no single difficulty"),
    ],
)
def test_a_rescoring_never_changes_the_dice_or_what_was_paid(text, words, told):
    table = rolled(text, [2, 2])
    with pytest.raises(Problem) as refused:
        rescored(table.logged(1), words, table.rules)
    assert told in WORDING.say(refused.value.why)
