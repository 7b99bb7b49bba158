"""Sheets, trackers, several characters and saved rolls."""

from email.message import EmailMessage

import pytest

from tests.group import HIGH, LOW, by_recipient, faces, only
from tests.servers import ANA, LIST, STORYTELLER, ZOE, player_mail

SHEET = "set dex 3, dodge 2, stamina 2, willpower 2, arete 3, avatar 3, forces 3, quintessence 2"


@pytest.fixture
def table(group):
    group.mail(SHEET)
    return group


def with_attachment(content, text="Here is my sheet."):
    head = player_mail("").partition(b"Content-Type")[0]
    body = EmailMessage()
    body.set_content(text)
    body.add_attachment(content, maintype="application", subtype="vnd.ms-excel", filename="marcus.csv")
    return head + body.as_bytes()


@pytest.mark.parametrize(
    "mail",
    [
        player_mail("set dex 3, dodge 2"),
        player_mail("sheet\n\nName: Marcus Vale\n\nATTRIBUTES\nDex ●●●○○\n\nTALENTS\nDodge ●●○○○\n\nThanks,\nAna"),
        with_attachment(b"Trait,Rating\nDexterity,3\nDodge,2\n"),
        with_attachment("\ufeffMy mage;\r\n;\r\nDEXTERITY;3\r\n;\r\ndodge;2\r\n".encode()),
    ],
    ids=["typed", "pasted", "csv", "csv-from-a-spreadsheet"],
)
def test_a_sheet_is_the_same_however_it_is_sent(group, mail):
    assert "Dexterity 3, Dodge 2" in only(group.deliver(mail), ANA)
    assert group.game.state["characters"]["marcus"]["ratings"] == {"Dexterity": 3, "Dodge": 2}


def test_the_reply_shows_what_was_not_understood(group):
    assert "Nature: Rebel" in only(group.mail("sheet\nDexterity: 3\nNature: Rebel\nDodge: 2"), ANA)


def test_a_command_earlier_in_the_mail_counts_for_a_request_after_it(group):
    group.mail("set dex 3, dodge 2\nroll dex+dodge")
    assert group.rolls[0].result["dice"] == 5


def test_a_mail_with_one_refusal_changes_nothing(table):
    before = table.game.chain.head
    assert "Nothing in your mail" in only(table.mail("set dex 4\nroll dex+dodge\nvoid 1 no reason"), ANA)
    assert table.game.chain.head == before


def test_trackers_follow_from_rolls(table):
    table.mail("cast forces 3 vulgar quint 2 wp", dice=faces(HIGH, HIGH, LOW))
    assert table.trackers() == {"willpower": 1, "quintessence": 0, "paradox": 1}


@pytest.mark.parametrize(
    "text",
    [
        "spend 3 willpower",
        "dex+dodge wp x3",
        "dex+dodge wp\ndex+dodge wp if botch\ndex+dodge wp if botch",
        "cast forces 3 vulgar quint 3",
        "spend 2 willpower\n\nMarcus ducks.\n\ndex+dodge wp",
    ],
)
def test_nobody_spends_what_they_lack(table, text):
    assert "Marcus has" in only(table.mail(text), ANA)
    assert (table.rolls, table.trackers()) == ([], {"willpower": 2, "quintessence": 2})


def test_willpower_held_back_for_a_botch_is_spent_only_on_one(table):
    table.mail("2d diff 6 wp if botch", dice=faces(HIGH, LOW))
    assert table.trackers()["willpower"] == 2
    table.mail("2d diff 6 wp if botch", dice=faces(1, LOW))
    assert (table.trackers()["willpower"], table.rolls[1].result["outcome"]) == (1, "failure")


def test_a_character_with_no_sheet_can_roll_anything(group):
    assert only(group.mail("cast forces 3 vulgar arete 3 quint 2 wp"), LIST)


def test_the_list_hears_of_a_difference_and_only_the_owner_of_the_total(table):
    sent = by_recipient(table.mail("spend 1 willpower"))
    assert "Marcus spends 1 Willpower." in sent[LIST]
    assert "1/2" in sent[ANA]
    assert "1/2" not in sent[LIST]


def test_gains_stop_at_the_rating_and_healing_at_unhurt(table):
    table.mail("spend 1 willpower\nhurt 1")
    table.mail("gain 5 willpower\nheal 3")
    assert table.trackers() == {"willpower": 2, "quintessence": 2, "wounds": 0}


def test_wounds_take_dice_off_pools_from_the_sheet(table):
    table.mail("hurt 4")
    table.mail("roll dex+dodge")
    assert table.rolls[0].result["dice"] == 3


def test_a_locked_sheet_is_changed_only_by_the_storyteller(table):
    assert set(by_recipient(table.st("lock Marcus"))) == {ANA, STORYTELLER}
    assert "locked" in only(table.mail("set dex 5"), ANA)
    table.st("set as Marcus: dex 4")
    table.st("unlock Marcus")
    table.mail("unset dodge")
    ratings = table.game.state["characters"]["marcus"]["ratings"]
    assert (ratings["Dexterity"], "Dodge" in ratings) == (4, False)


def test_a_player_may_have_several_characters(table):
    table.mail("add character Kestrel")
    table.mail("set as Kestrel: dex 1, dodge 1")
    assert only(table.mail("roll dex+dodge as Kestrel"), LIST).startswith("Kestrel (Ana)")
    assert table.rolls[0].result["dice"] == 2
    assert "You do not play" in only(table.mail("4d diff 6 as Kestrel", ZOE), ZOE)


def test_the_storytellers_own_characters_show_no_ratings(table):
    table.st("set as Guard: dex 4, firearms 3, willpower 6")
    table.st("hurt Guard 2")
    for text in ("roll dex+firearms as Guard", "dex 4 + firearms 3 as Guard"):
        assert "Guard (by the storyteller)" in only(table.st(text), LIST)
    public = "".join(entry.body for entry in table.entries if entry.facts["audience"] is None)
    assert [word for word in ("dex 4", "Dexterity 4", '"Dexterity",4', "Hurt", "wounds") if word in public] == []


def test_a_name_close_to_a_players_character_is_asked_about(table):
    assert "mean Marcus?" in only(table.st("hurt Marcsu 2"), STORYTELLER)


def test_a_saved_roll_takes_further_clauses(table):
    table.mail("save duck = dex+dodge diff 7")
    assert "duck" in only(table.mail("saved"), ANA)
    table.post("Marcus drops. [roll duck wp]")
    table.mail("roll duck diff 9")
    assert [(r.result["dice"], r.result["difficulty"], "willpower" in r.facts) for r in table.rolls] == [
        (5, 7, True),
        (5, 9, False),
    ]
    table.mail("forget duck")
    assert "no saved rolls" in only(table.mail("saved"), ANA)


@pytest.mark.parametrize("text", ["practice dex+dodge wp", "odds dex+dodge wp", "rote cost forces 3", "rules soak"])
def test_what_counts_for_nothing_is_answered_privately_and_not_logged(table, text):
    before = table.game.chain.head
    assert "Nothing in your mail" not in only(table.mail(text), ANA)
    assert table.game.chain.head == before
