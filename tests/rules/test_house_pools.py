"""The house rules for pools, health and combat, each under its own name."""

import pytest

from bot.rules.health import wound_level
from tests.table import MARCUS, Table, marcus


def pool(text, sheet=MARCUS):
    bound = Table(sheet).bind(text)[0]
    return bound.dice, bound.difficulty


def test_magic_rolls_arete_and_all_else_any_combination_of_traits():
    assert [pool(text)[0] for text in ("cast life 1 vulgar", "dex+dodge", "str+dex+occult")] == [4, 5, 7]


def test_ratings_are_permanent_unless_the_request_says_temporary():
    assert [pool(text)[0] for text in ("willpower diff 6", "willpower diff 6 temporary")] == [6, 4]


def test_the_difficulty_is_as_stated_or_six_with_named_modifiers_on_top():
    assert [pool(text)[1] for text in ("4d", "4d diff 8", "4d diff 8+1")] == [6, 8, 9]


def test_each_ten_is_a_success_and_adds_a_die_again_and_again():
    assert Table().roll("2d diff 7", 10, 6, 10, 10, 7).successes == 4


def test_every_one_takes_a_success_away_on_extra_dice_too():
    assert Table().roll("3d", 10, 1, 6, 1).outcome == "failure"


def test_a_specialty_adds_nothing_where_every_ten_explodes():
    assert Table().roll("1d diff 6 spec", 10, 3).successes == 1


def test_willpower_before_the_roll_is_one_success_which_a_one_can_cancel():
    assert [Table().roll("2d wp", 2, face).successes for face in (2, 1)] == [1, 0]
    assert Table().bind("2d wp")[0].costs == {"willpower": 1}


def test_willpower_after_turns_a_botch_into_a_plain_failure_without_its_paradox():
    text = "cast life 1 vulgar arete 1 wp if botch"
    saved, unneeded = Table().roll(text, 1), Table().roll(text, 2)
    assert (saved.outcome, saved.paradox, saved.effects, unneeded.effects) == ("failure", 0, {"willpower": -1}, {})
    assert (Table().bind(text)[0].reserved, Table().bind(text)[0].costs) == ({"willpower": 1}, {})


def test_willpower_is_never_spent_both_before_and_after():
    assert Table().refusal("3d wp, wp if botch")


def test_everyone_has_the_same_health_levels():
    assert [wound_level(wounds) for wounds in range(9)] == [
        *[("Unhurt", 0), ("Bruised", 0), ("Hurt", -1), ("Injured", -1), ("Wounded", -2), ("Mauled", -2)],
        *[("Crippled", -5), ("Incapacitated", None), ("Incapacitated", None)],
    ]


@pytest.mark.parametrize(
    ("text", "dice"), [("dex+dodge", 3), ("dex+dodge 5d", 5), ("cast life 1 vulgar", 4), ("willpower diff 6", 6)]
)
def test_the_wound_penalty_comes_off_pools_from_a_sheet_but_not_arete_or_willpower(text, dice):
    assert pool(text, marcus(wounds=4, creature="mortal"))[0] == dice


@pytest.mark.parametrize(("wounds", "text"), [(6, "dex+dodge"), (7, "dex+firearms"), (7, "cast life 1 vulgar")])
def test_no_dice_left_no_action(wounds, text):
    assert Table(marcus(wounds)).refusal(text).why.key == "binding.too_hurt"


def test_soak_is_reflexive():
    assert pool("soak", marcus(wounds=6, Armour=1)) == (3, 6)
    assert Table(MARCUS).refusal("dex+firearms split 3d, soak 3d")


@pytest.mark.parametrize(
    ("creature", "prime", "soaks"), [("mortal", 2, False), ("mage", 1, False), ("mage", 2, True), ("vampire", 0, True)]
)
def test_all_but_mortals_soak_aggravated_damage_mages_by_prime_two(creature, prime, soaks):
    table = Table(marcus(creature=creature, Prime=prime))
    assert table.roll("soak", 7, 7).successes == 2
    table.roll("damage 3d aggravated", 7, 7, 7)
    assert table.roll("hit Marcus with 2", *[7, 7] * soaks).effects == {"wounds": 1 if soaks else 3}
    assert table.bind("soak aggravated") if soaks else table.refusal("soak aggravated")


def test_any_damaging_effect_can_be_soaked_barring_a_specific_weakness():
    table = Table(MARCUS, magic_damage="chart")
    table.roll("magic damage life 3, 3 successes")
    assert (table.roll("hit Marcus with 1", 7, 7).total, table.roll("hit Marcus with 1, no soak").total) == (4, 6)


def test_initiative_is_wits_and_dexterity_and_one_die_that_does_not_explode():
    assert Table(marcus(wounds=4)).roll("initiative", 10).total == 16


def test_each_extra_action_may_add_one_to_initiative():
    tables = Table(), Table(extra_actions_add_initiative=False)
    assert [table.roll("initiative +5, 2 extra actions", 4).total for table in tables] == [11, 9]


def test_magic_that_can_miss_is_aimed_with_perception_and_sphere_or_with_the_focus():
    table = Table(MARCUS)
    aimed = [table.bind(text)[0] for text in ("aim life", "aim dex+firearms")]
    assert [(one.traits, one.dice) for one in aimed] == [(("Perception", "Life"), 5), (("Dexterity", "Firearms"), 6)]


def test_a_focus_that_does_damage_makes_it_fast_casting():
    assert [pool(f"cast forces 2 vulgar, weapon focus{also}")[1] for also in ("", ", fast-cast")] == [7, 7]


def test_a_dodge_is_dexterity_and_dodge_at_six_in_close_combat_and_by_cover_at_range():
    assert (pool("dodge"), pool("dodge at range diff 8")) == ((5, 6), (5, 8))
    assert Table(MARCUS).refusal("dodge at range").why.key == "binding.dodge_cover"
