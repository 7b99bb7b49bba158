"""Sending keeps to the provider's limits, and says when mail waits on them."""

import pytest

from tests.faults.host import REQUEST, assert_verifies, listener, numbers_in, query
from tests.group import DAY, Group
from tests.servers import LIST, STORYTELLER, player_mail


class Limited:
    """Stands for the sink in a config."""

    def __init__(self, sink, **limits):
        self.mails, self.table = sink.mails, lambda: sink.table(**limits)


def requests(count):
    return [player_mail(f"{REQUEST} as Kestrel", STORYTELLER) for _ in range(count)]


@pytest.mark.parametrize(("key", "span"), [("per_minute", 60), ("per_day", DAY)])
def test_no_span_holds_more_mail_than_the_limit_even_across_a_restart(tmp_path, sink, caplog, key, span):
    with Group(tmp_path, Limited(sink, **{key: 3})) as group:
        group.wait(2 * span)
        assert len(group.deliver(*requests(8))) == 3
        assert f"5 mails waiting to be sent. Mail is waiting, to keep within smtp.{key} = 3." in query(
            group.config_file, "status", status=1
        )
        assert group.wait(span / 2) + group.restart() == []
        assert [len(group.wait(span * 3 / 2)) for _ in range(3)] == [3, 2, 0]
        assert [number for sent in sink.to(LIST) for number in numbers_in(sent)] == list(range(1, 9))
        assert caplog.text.count("Mail is waiting") == 2  # once for each start
        assert_verifies(group)


def test_a_generic_server_has_no_limit(group):
    assert len(group.deliver(*requests(100))) == 100
    assert group.sink.connections == 1


def test_when_the_provider_says_that_the_limit_is_reached_mail_waits_and_none_is_given_up(hosts):
    host = hosts(listener=listener())
    host.sink.answer("550 5.4.5 Daily user sending limit exceeded", at="DATA")
    bot = host.start()
    host.hand_in(*host.ask(2))
    bot.logs("has reached its sending limit")
    assert "sending limit" in host.query("status")
    host.sink.accept()
    bot.until(host.is_done)
    assert not host.sink.to(STORYTELLER)
    host.assert_sound()
