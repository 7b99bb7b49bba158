"""The roster by mail and by config, and several games on one mailbox."""

import pytest

from tests.group import by_recipient, only
from tests.servers import ANA, LIST, STORYTELLER, ZOE

BO, ROLL = "bo@players.example", "4d diff 6"
PLAYERS = [
    {"name": "Ana", "addresses": [ANA], "character": "Marcus"},
    {"name": "Zoë", "addresses": [ZOE, "z.work@office.example"], "character": "Sister Inès"},
]


def numbers(group):
    return {address: person.number for address, person in group.game.roster.by_address.items()}


def test_a_player_added_by_mail_is_welcomed_once_and_outlasts_a_restart(group):
    group.st(f"add player Bo {BO} playing Kestrel")
    group.restart()
    assert only(group.mail(ROLL, BO), LIST).startswith("Kestrel (Bo)")
    assert [sent.message["Subject"][:7] for sent in group.sink.to(BO)] == ["Welcome"]


def test_a_player_removed_by_mail_stays_out_and_comes_back_with_their_number_and_sheet(group):
    group.mail("set dex 3, dodge 2")
    group.st("remove player Ana")
    group.restart()
    assert group.mail(ROLL) == []
    group.st("add player Ana ana@new.example")
    group.mail("roll dex+dodge", "ana@new.example")
    assert (group.rolls[0].facts["by"], group.rolls[0].result["dice"]) == (2, 5)


def test_an_address_changed_by_mail_is_kept_when_the_config_changes_something_else(group):
    group.st("change address Ana to ana@new.example")
    group.restart(game={"players": [{**PLAYERS[0], "character": "Kestrel"}, PLAYERS[1]]})
    assert group.mail(ROLL) == []
    assert only(group.mail(ROLL, "ana@new.example"), LIST).startswith("Kestrel (Ana)")


def test_the_config_renames_adds_and_removes_people_without_a_welcome_or_a_reused_number(group):
    sent = len(group.sink.mails)
    group.restart(game={"players": [{"name": "Bo", "addresses": [BO]}, {**PLAYERS[0], "name": "Anna"}]})
    assert numbers(group) == {STORYTELLER: 1, ANA: 2, BO: 4}
    assert len(group.sink.mails) == sent


def test_a_restart_with_the_same_config_appends_nothing(group):
    head = group.game.chain.head
    group.restart()
    assert group.game.chain.head == head


@pytest.mark.parametrize(
    "text",
    [
        f"add player Bo {ANA}",
        f"add player Bo {LIST}",
        "add player Bo dice+x@game.example",
        f"add player Ana {BO}",
        f"add player Bo {BO} playing Marcus",
        f"remove address {ANA} from Ana",
        "remove player Storyteller",
        "remove player Nobody",
    ],
)
def test_a_roster_that_would_go_wrong_is_refused(group, text):
    before = numbers(group)
    assert "Nothing in your mail" in only(group.st(text), STORYTELLER)
    assert numbers(group) == before


def test_private_replies_go_to_the_address_that_was_written_from(group):
    assert only(group.mail("help", "z.work@office.example"), "z.work@office.example")


def test_every_storyteller_sees_a_hidden_roll(group):
    group.st(f"add storyteller Bo {BO}")
    assert by_recipient(group.mail(f"{ROLL} blind")).keys() == {ANA, STORYTELLER, BO}


@pytest.fixture
def two_games(group):
    first = {"id": "ascension", "title": "Before the Storm", "list": LIST, "players": PLAYERS}
    second = {"id": "void", "title": "Void Engineers", "list": "void@lists.example", "rules": "revised"}
    second["players"] = [{"name": "Ana", "addresses": [ANA], "character": "Dr Okafor"}]
    group.restart(games=[game | {"storytellers": [STORYTELLER]} for game in (first, second)])
    return group


def test_each_game_has_its_own_list_roster_rules_and_numbers(two_games):
    assert "House rules, version 1. Roll 1," in only(two_games.post(ROLL), LIST)
    second = only(two_games.post(ROLL, to="void@lists.example"), "void@lists.example")
    assert "Revised rules, version 1. Roll 1," in second
    assert two_games.post(ROLL, ZOE, to="void@lists.example") == []
    assert only(two_games.mail(ROLL, ZOE), LIST)


@pytest.mark.parametrize(
    "how",
    [
        {"text": f"game void\n{ROLL}"},
        {"text": f"Game: Void Engineers\n{ROLL}"},
        {"text": ROLL, "to": "dice+void@game.example"},
    ],
)
def test_a_player_in_two_games_can_say_which(two_games, how):
    assert only(two_games.mail(**how), "void@lists.example").startswith("Dr Okafor")


def test_a_reply_to_the_bot_is_for_the_game_that_it_answers(two_games):
    (answer,) = two_games.mail("game void\nrecap")
    assert only(two_games.reply(answer, ROLL), "void@lists.example")


def test_a_player_in_two_games_is_asked_which_and_answers_in_a_word(two_games):
    (question,) = two_games.mail(ROLL)
    assert "“void” for Void Engineers" in question.text
    assert only(two_games.reply(question, "Void"), "void@lists.example")


def test_a_mail_for_another_game_is_not_rolled_in_ones_own(two_games):
    assert only(two_games.mail(ROLL, ZOE, to="dice+void@game.example"), ZOE)
    assert only(two_games.mail(f"game void\n{ROLL}", ZOE), ZOE)


@pytest.mark.parametrize("answer", ["It's for Void Engineers, thanks", "game: void", "void please"])
def test_the_game_can_be_named_in_a_sentence(two_games, answer):
    (question,) = two_games.mail(ROLL)
    assert only(two_games.reply(question, answer), "void@lists.example")


@pytest.mark.parametrize(
    "answer", ["Not void", "It isn't void", "void or ascension", "void\n4d diff 9", "void, diff 9"]
)
def test_an_unclear_answer_about_the_game_rolls_nothing(two_games, answer):
    (question,) = two_games.mail(ROLL)
    assert only(two_games.reply(question, answer), ANA)


@pytest.mark.parametrize(("held", "asked"), [("dex+dodge 4d", "void"), ("game void\ndex+dodge 4d wq", "yes")])
def test_a_like_roll_in_one_game_leaves_a_held_mail_open_for_the_other(two_games, held, asked):
    (question,) = two_games.mail(held)
    assert only(two_games.post("dex+dodge 5d diff 8"), LIST)
    assert only(two_games.reply(question, asked), "void@lists.example")


def test_naming_the_game_does_not_confirm_a_mail_that_may_be_forged(two_games):
    (confirmation,) = two_games.mail(ROLL, vouched=False)
    assert f"> {ROLL}" in confirmation.text
    (question,) = two_games.reply(confirmation, "yes")
    assert only(two_games.reply(question, "void"), "void@lists.example")


def test_a_mail_whose_game_is_not_known_is_no_storytellers_to_see_or_release(two_games):
    two_games.mail(f"{ROLL} secret")
    assert "No mail is held" in only(two_games.st("game ascension\nheld"), STORYTELLER)
    assert "not held" in only(two_games.st("game ascension\nrelease 1"), STORYTELLER)


def test_sending_it_again_with_its_game_closes_the_question(two_games):
    (question,) = two_games.mail(ROLL)
    two_games.mail(f"game void\n{ROLL}")
    assert "closed" in only(two_games.reply(question, "void"), ANA)


def test_a_request_that_only_the_second_game_can_read_is_asked_about(two_games):
    two_games.mail(f"game void\nsave duck = {ROLL}")
    (question,) = two_games.mail("roll duck")
    assert only(two_games.reply(question, "void"), "void@lists.example")


@pytest.mark.parametrize("use", ["5d as Guard", "hurt 2 as Guard"])
def test_a_player_cannot_take_over_a_storytellers_character_that_has_no_sheet(group, use):
    group.st(use)
    assert "is taken" in only(group.mail("add character Guard"), ANA)


def test_the_storyteller_hears_of_a_players_new_character(group):
    assert "also plays Kestrel" in by_recipient(group.mail("add character Kestrel"))[STORYTELLER]
