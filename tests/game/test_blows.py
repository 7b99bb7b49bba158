"""A blow is soaked once, and falls with its attack."""

import pytest

from tests.group import HIGH, by_recipient, faces, only
from tests.servers import LIST, STORYTELLER


@pytest.fixture
def table(group):
    """Roll 1 is an attack, and roll 2 its damage."""
    group.mail("set stamina 2, dex 3, dodge 2")
    group.st("dex+brawl 2d diff 6 then damage 9d as Guard", dice=faces(HIGH, HIGH))
    return group


def test_a_correction_names_the_damage_of_an_attack_and_its_hit(table):
    assert "Roll 2 used roll 1" in only(table.st("rescore 1 diff 7"), LIST)
    table.st("hit Marcus with 2")
    assert "Rolls 2 and 3 used roll 1" in only(table.st("void 1 out of reach"), LIST)


@pytest.mark.parametrize("blow", [2, 3])
def test_the_damage_of_a_void_attack_does_not_land(table, blow):
    table.st("damage 3d from #1 as Guard")
    table.st("void 1 out of reach")
    assert "roll 1, which is void" in only(table.st(f"hit Marcus with {blow}"), STORYTELLER)


@pytest.mark.parametrize("named", [1, 2])
def test_a_hit_uses_the_soak_that_named_its_blow(table, named):
    table.mail(f"soak against #{named}")
    assert "already soaked" in only(table.st("hit Marcus with 2, soak 3d"), STORYTELLER)
    table.st("hit Marcus with 1")
    assert (table.rolls[-1].action["soaked"][0], table.rolls[-1].faces) == (3, ((),))


def test_a_soak_that_named_no_blow_is_asked_about(table):
    table.mail("soak")
    (question,) = table.st("hit Marcus with 2")
    table.reply(question, "yes")
    assert table.rolls[-1].action["soaked"][0] == 3


def test_a_second_soak_is_flagged(table):
    assert "Send the hit alone" in only(table.st("soak against #2 as Marcus\nhit Marcus with 2"), STORYTELLER)
    table.st("hit Marcus with 2")
    assert "a second soak" in only(table.mail("soak against #2"), LIST)


@pytest.mark.parametrize(
    ("order", "call"),
    [
        *(("always dodge", call) for call in ("dodge at diff 7", "roll dodge diff 7", "roll dodge", "roll dex+dodge")),
        ("always soak", "soak against #1"),
        ("let the storyteller roll my Stamina", "soak"),
    ],
)
def test_a_standing_order_answers_however_the_call_is_worded(table, order, call):
    table.mail(order)
    assert "Marcus (by the storyteller)" in only(table.post(f"Marcus, {call}", STORYTELLER), LIST)


def test_the_storyteller_hears_why_an_order_did_not_answer(table):
    table.mail("always soak\n\n3d")
    assert "not a damage roll" in by_recipient(table.post("Marcus, soak against #3", STORYTELLER))[STORYTELLER]
