import json

import pytest

from bot.report import Problem
from bot.rules.rulings import TOPICS, describe, describe_change, ruling
from bot.rules.settings import CHOICES, PRESETS, Rules, resolve_rules
from tests.table import WORDING, Table, words

HOUSE = PRESETS["house"]


@pytest.mark.parametrize(
    ("setting", "values"),
    [
        ("tens", "explode specialty-explodes specialty-explodes specialty-doubles"),
        ("botch", "ones-outnumber ones-outnumber no-successes no-successes"),
        ("extra_ones_cancel", "True True False False"),
        ("willpower_cancellable", "True True False False"),
        ("initiative", "d10 pool d10 d10"),
        ("extra_actions_add_initiative", "True False False False"),
        ("paradox_each_extended_roll", "True False False False"),
        ("garou_power", "gnosis gnosis gnosis gnosis"),
        ("quintessence_limit", "avatar-or-prime avatar-up-to-3 avatar avatar"),
        ("vulgar_paradox", "1 1 highest-sphere 1"),
        ("magic_damage", "unset chart chart chart"),
    ],
)
def test_each_preset_has_its_settings(setting, values):
    assert " ".join(str(getattr(rules, setting)) for rules in PRESETS.values()) == values


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"Botch": "No Successes"}, {"botch": "no-successes"}),
        ({"extra-ones-cancel": "off"}, {"extra_ones_cancel": False}),
        ({"vulgar_paradox": "2"}, {"vulgar_paradox": 2}),
        ({"gauntlet.6": "4"}, {"gauntlet": {6: 4}}),
        ({"tables": {"gauntlet": {"10": 6}}}, {"gauntlet.10": 6}),
        ({"modifiers.fast_casting": "+2"}, {"modifiers": {"fast-casting": [2]}}),
        ({"creatures.garou.pool": "wits + primal-urge"}, {"creatures": {"garou": {"pool": ["Wits", "Primal-Urge"]}}}),
    ],
)
def test_an_override_may_be_typed_or_text(typed, clean):
    assert HOUSE.changed(typed) == HOUSE.changed(clean) != HOUSE


def test_an_override_changes_one_row_of_one_game():
    changed = resolve_rules("house", {"countermagic.mage.difficulty": 8})
    assert changed.tables["countermagic"]["mage"] == HOUSE.tables["countermagic"]["mage"] | {"difficulty": 8}
    assert Rules().tables["countermagic"]["mage"]["difficulty"] == 7


@pytest.mark.parametrize(
    ("cell", "value", "request_", "faces", "shown"),
    [
        ("modifiers.fast-casting", 2, "cast life 1 vulgar arete 1 fast-cast", [2], "difficulty 7"),
        ("gauntlet.6", 1, "cast spirit 3 vulgar arete 3 gauntlet 6", [7, 2, 2], "Umbra through"),
        ("creatures.fomor.pool", "Stamina", "oppose fomor 1d power 1 vs 0 successes power 1", [7], "wins by 1"),
        ("countermagic.mage.difficulty", 9, "countermagic arete 1", [8], "failure"),
        ("damage_chart.2", 3, "magic damage life 3, 2 successes", [], "3 levels"),
    ],
)
def test_an_overridden_table_is_played(cell, value, request_, faces, shown):
    table = Table(preset="revised", **{cell: value})
    table.roll(request_, *faces)
    assert shown in table.shown


@pytest.mark.parametrize(
    ("preset", "overrides", "told"),
    [
        ("revized", {}, "Did you mean revised?"),
        ("house", {"botches": "no-successes"}, "Did you mean botch?"),
        ("house", {"botch": "no-success"}, "Did you mean no-successes?"),
        ("house", {"extra_ones_cancel": 2}, "It is true or false"),
        ("house", {"tens.extra": "explode"}, "cannot be"),
        ("house", {"gauntlet": 3}, "as in gauntlet.1"),
        ("house", {"modifiers.reserch": -1}, "Did you mean modifiers.research?"),
        ("house", {"countermagic.mage": 8}, "as in countermagic.mage.pool"),
        ("house", {"difficulties.soak": 11}, "from 2 to 10"),
        ("house", {"damage_chart.3": "many"}, "whole number"),
    ],
)
def test_a_bad_override_is_refused_with_the_cure(preset, overrides, told):
    with pytest.raises(Problem) as refused:
        resolve_rules(preset, overrides)
    assert told in WORDING.say(refused.value.why)


def test_stored_rules_do_not_lean_on_the_name_of_their_preset():
    rules = resolve_rules("m20", {"gauntlet.10": 7})
    stored = json.loads(json.dumps(rules.dump(), sort_keys=True))
    assert stored.keys() == {"preset", "tables", *CHOICES}
    assert Rules.load(stored) == rules
    assert Rules.load(stored | {"preset": "gone"}).tens == "specialty-doubles"


def test_rules_stored_by_an_older_or_a_newer_version_load():
    stored = HOUSE.dump() | {"a_later_setting": True}
    del stored["garou_power"], stored["tables"]["crossing"]
    assert Rules.load(stored) == HOUSE


def test_every_value_of_every_setting_has_words_of_its_own():
    for setting, values in CHOICES.items():
        assert len({words(describe(HOUSE.changed({setting: value}))) for value in values}) == len(values)


def test_a_change_is_told_with_its_effect_on_the_odds():
    told = words(describe_change(HOUSE, HOUSE.changed({"botch": "no-successes", "gauntlet.6": 4})))
    assert "botches only with a 1 and no success at all" in told
    assert "gauntlet.6 is 4 in place of 3" in told
    assert "4 dice at 6: success stays 80.6%, 3 or more stays 31.4%, botch 6.3% to 3.7%." in told
    assert "do not change" in words(describe_change(HOUSE, HOUSE.changed({"garou_power": "rank"})))


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_is_answered_and_listed(topic):
    report = ruling(f"{topic.upper()}?", HOUSE)
    assert topic in WORDING.say(report.headline)
    assert all(WORDING.say(step).endswith(".") for step in report.lines)
    with pytest.raises(Problem) as refused:
        ruling("cooking", HOUSE)
    assert topic in WORDING.say(refused.value.why)
