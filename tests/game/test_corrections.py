"""Voiding, rescoring and negating put right what a roll had changed."""

import pytest

from tests.group import HIGH, LOW, by_recipient, faces, only
from tests.servers import ANA, LIST, STORYTELLER, ZOE

BOTCH, ONE, TWO, NONE = faces(1, LOW, LOW), faces(9, LOW, LOW), faces(9, 9, LOW), faces(LOW, LOW, LOW)
WARD = 'cast prime 2 coincidental diff 6 extended "the ward" need 5'


@pytest.fixture
def table(group):
    group.mail("set arete 3, avatar 3, forces 3, prime 2, willpower 3, quintessence 4, stamina 2, dex 3, dodge 2")
    return group


def ward(table):
    recap = only(table.mail("recap"), ANA)
    return int(recap.partition("stands at ")[2].split()[0]) if "the ward" in recap else None


def test_a_ritual_of_several_rolls_with_a_failure_a_botch_and_its_negate(table):
    table.mail(WARD, dice=TWO)
    table.mail(WARD, dice=NONE)
    assert ward(table) == 2
    table.mail(WARD, dice=BOTCH)
    assert table.rolls[2].result["difficulty"] == 7
    assert (ward(table), table.trackers()["paradox"]) == (0, 2)
    assert "stands at 2 of 5" in only(table.mail("negate 3"), LIST)
    assert table.trackers() == {"willpower": 2, "quintessence": 4, "paradox": 0}
    table.mail(f"{WARD} arete 3", ZOE, dice=ONE)
    assert ward(table) == 3
    table.mail(WARD, dice=TWO)
    assert (table.rolls[-1].result["standing"], ward(table)) == (5, None)


def test_negate_works_once_on_ones_own_botch(table):
    table.mail("cast forces 3 vulgar", dice=BOTCH)
    assert "not yours" in only(table.mail("negate 1", ZOE), ZOE)
    assert only(table.mail("negate 1\nnegate 1"), ANA)
    assert only(table.mail("negate 1"), LIST)
    assert only(table.mail("negate 1"), ANA)
    assert table.trackers()["willpower"] == 2


def test_negate_needs_a_point_of_willpower(table):
    table.mail("cast forces 3 vulgar", dice=BOTCH)
    table.mail("spend 3 willpower")
    assert "has none" in only(table.mail("negate 1"), ANA)


def test_void_gives_back_all_that_the_roll_and_its_corrections_took(table):
    before = dict(table.trackers())
    table.mail("cast forces 3 vulgar quint 2 wp", dice=TWO)
    table.st("award 2 paradox for 1")
    assert table.trackers() == {"willpower": 2, "quintessence": 2, "paradox": 3}
    assert "wrong scene" in only(table.st("void 1 wrong scene"), LIST)
    assert table.trackers() == before | {"paradox": 0}
    assert "is void" in only(table.st("rescore 1 diff 4"), STORYTELLER)


def test_rescore_keeps_the_dice_and_puts_paradox_right(table):
    table.mail("cast forces 3 coincidental", dice=BOTCH)
    assert table.trackers()["paradox"] == 3
    table.st("rescore 1 vulgar witnessed")
    (roll,) = table.rolls
    assert (table.trackers()["paradox"], roll.result["difficulty"], roll.faces[0][0]) == (8, 8, 1)


def test_a_correction_puts_the_tally_right_and_names_the_rolls_that_used_it(table):
    table.mail(WARD, dice=TWO)
    table.mail(WARD, dice=ONE)
    assert "Roll 2 used roll 1" in only(table.st("void 1 not in the sanctum"), LIST)
    assert ward(table) == 1


def test_a_roll_keeps_its_own_rules_when_it_is_rescored(table):
    table.mail("3d diff 6", dice=faces(1, 1, 7))
    table.st("amend botch no-successes")
    table.st("rescore 1 diff 7")
    assert table.rolls[0].result["outcome"] == "botch"


def test_a_hit_is_applied_once_with_soak_and_void_heals_it(table):
    table.st("damage 3d as Guard", dice=faces(HIGH, HIGH, HIGH))
    assert "in this mail" in only(table.st("hit Marcus with 1\nhit Marcus with 1"), STORYTELLER)
    table.st("hit Marcus with 1", dice=faces(HIGH, LOW))
    assert table.trackers()["wounds"] == 2
    assert "already hit" in only(table.st("hit Marcus with 1"), STORYTELLER)
    table.st("void 2 he was behind the wall")
    assert table.trackers()["wounds"] == 0


def test_initiative_is_kept_until_it_is_ended_or_void(table):
    table.mail("initiative wits 3 dex 3", dice=faces(9))
    table.mail("initiative wits 1 dex 1", ZOE, dice=faces(2))
    assert "Marcus 15, Sister Inès 4" in only(table.mail("recap"), ANA)
    table.st("void 1 surprised")
    assert "Marcus 15" not in only(table.mail("recap"), ANA)
    table.st("end initiative")
    assert "Initiative" not in only(table.mail("recap"), ANA)


def test_an_extended_action_can_be_ended(table):
    table.mail(WARD, dice=TWO)
    assert set(by_recipient(table.st("end extended the ward"))) == {LIST}
    assert ward(table) is None
