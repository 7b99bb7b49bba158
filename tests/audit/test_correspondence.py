import json
import re

from tests.audit.asking import by_mail, in_terminal
from tests.group import DAY
from tests.servers import ANA, LIST, ZOE

STRANGER = "eve@elsewhere.example"


def subjects(answer):
    return re.findall(r"(?m)^  \S.*, “(.*)”", answer)


def misfire(group):
    [post] = group.mail("4d", subject="Rolled")
    group.deliver(post.raw)
    group.mail("dex+dodge 4d diff 6 wq", subject="A typo")
    group.mail("5d", ZOE, subject="Unvouched", vouched=False)
    group.post("The rain goes on.", ZOE, subject="Only story")
    group.mail("6d", STRANGER, subject="Let me in")


def test_each_mail_that_was_not_rolled_is_listed_with_its_reason(group, ask):
    misfire(group)
    answer = ask(group, "history unrolled")
    assert subjects(answer) == ["Let me in", "Only story", "Unvouched", "A typo"]
    assert re.search(r"“Unvouched” \[held\]\n.*could not vouch", answer), answer
    assert re.search(r"“A typo” \[held\]\n.*wq.*wp", answer)
    assert re.search(rf"from {STRANGER}, “Let me in”\n.*roster", answer)


def test_mail_is_searched_by_player_words_and_dates(group, ask):
    misfire(group)
    wanted = {
        "Zoë": ["Only story", "Unvouched"],
        "typo": ["A typo"],
        "elsewhere": ["Let me in"],
        "until 2020-01-01": [],
    }
    assert {words: subjects(ask(group, f"history unrolled {words}")) for words in wanted} == wanted


def test_a_player_sees_only_their_own_mail_and_the_public_none(group):
    misfire(group)
    assert subjects(by_mail(group, "history unrolled", ANA)) == ["A typo"]
    assert in_terminal(group, "history --unrolled --public") == "No mail was left unrolled\n"


def test_a_mail_leaves_the_list_once_it_is_rolled(group):
    [question] = group.mail("dex+dodge 4d diff 6 wq")
    assert [json.loads(in_terminal(group, "history --unrolled --json"))[key] for key in ("sender", "state")] == [
        ANA,
        "held",
    ]
    group.reply(question, "yes")
    assert (len(group.rolls), in_terminal(group, "history --unrolled")) == (1, "No mail was left unrolled\n")


def test_unsent_replies_are_listed_with_the_server_s_words_until_they_go(group, sink, ask):
    sink.answer("451 4.3.0 Try later", to=LIST)
    sink.answer("550 5.1.1 No such user", to=ZOE)
    group.mail("4d")
    group.mail("odds 4d", ZOE)
    answer = ask(group, "history unsent")
    assert re.search(rf"to {LIST}, “\[Roll 1\].*\n +It waits to be sent, after 1 try.*Try later", answer), answer
    assert re.search(rf"to {ZOE}, .*\n +It was refused: .*No such user", answer)
    assert "No reply is still unsent" in by_mail(group, "history unsent", ANA)
    sink.accept()
    group.wait(DAY)
    left = map(json.loads, in_terminal(group, "history --unsent --json").splitlines())
    assert {(mail["recipient"], mail["state"]) for mail in left} == {(ZOE, "refused")}
