"""Amendments, rulings, and the config's part in the rules."""

from datetime import UTC, datetime

import pytest

from tests.group import DAY, faces, only
from tests.servers import ANA, LIST, STORYTELLER, player_mail


def outcome(group):
    group.mail("3d diff 6", dice=faces(1, 1, 7))
    return group.rolls[-1].result["outcome"], group.rolls[-1].facts["rules"]


def test_an_amendment_is_told_with_its_odds_now_and_again_on_its_day(group):
    notice = only(group.st("amend botch no-successes in 3 days"), LIST)
    assert "botch 6.3% to 3.7%" in notice
    assert outcome(group) == ("botch", 1)
    assert "Amendment  1, from" in only(group.mail("rules"), ANA)
    assert "Version 2 of the rules is now in force" in only(group.wait(3 * DAY), LIST)
    assert outcome(group) == ("failure", 2)
    assert "Version 2 began on" in only(group.mail("rules"), ANA)


def test_a_roll_uses_the_rules_in_force_when_its_mail_arrived(group):
    group.st("amend botch no-successes in 3 days")
    arrived = group.now + DAY
    group.now += 5 * DAY
    group.deliver(player_mail("3d diff 6"), arrived=arrived)
    assert (group.rolls[0].facts["rules"], len(group.game.state["rules"])) == (1, 2)


def test_amendments_take_effect_in_the_order_of_their_days_and_add_up(group):
    group.st("amend botch no-successes in 9 days\namend willpower cancellable false in 3 days")
    group.wait(10 * DAY)
    versions = [group.game.rules(group.game.state, version) for version in (2, 3)]
    assert [(v.botch, v.willpower_cancellable) for v in versions] == [
        ("ones-outnumber", False),
        ("no-successes", False),
    ]


def test_a_day_begins_at_midnight_in_the_games_time_zone(group):
    group.restart(game={"timezone": "Asia/Tokyo"})
    group.st("amend botch no-successes in 3 days")
    assert datetime.fromtimestamp(group.game.state["amendments"]["1"]["since"], UTC).hour == 15


def test_a_coming_change_can_be_cancelled(group):
    group.st("amend rules revised in 3 days")
    assert "cancelled" in only(group.st("cancel amendment 1"), LIST)
    assert group.wait(4 * DAY) == []


def test_a_ruling_is_dated_text(group):
    assert "No rotes in combat." in only(group.st("ruling from tomorrow: No rotes in combat."), LIST)
    assert "now in force" in only(group.wait(DAY), LIST)
    assert "No rotes in combat." in only(group.mail("rules"), ANA)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("amend botch no-successes from 01/03", "March"),
        ("amend botch never", "no-successes"),
        ("amend botch ones-outnumber", "change nothing"),
        ("cancel amendment 4", "No amendment 4"),
    ],
)
def test_a_doubtful_amendment_changes_nothing(group, text, cause):
    before = group.game.chain.head
    assert cause in only(group.st(text), STORYTELLER)
    assert group.game.chain.head == before


def test_a_restart_never_undoes_an_amendment_and_announces_a_changed_config(group):
    group.st("amend botch no-successes")
    assert group.restart() == []
    assert "Version 3" in only(group.restart(game={"settings": {"magic_damage": "chart"}}), LIST)
    rules = group.game.rules(group.game.state, 3)
    assert (rules.botch, rules.magic_damage) == ("no-successes", "chart")


def test_a_rules_entry_holds_the_resolved_settings_and_tables(group):
    (entry,) = [entry for entry in group.entries if entry.facts["kind"] == "rules"]
    settings = entry.facts["changes"][0][2]["settings"]
    assert (settings["tens"], bool(settings["tables"]["gauntlet"])) == ("explode", True)
