import smtplib
import socket

import pytest

from bot import limits
from bot.config import load_config
from bot.errors import Failure
from bot.mail.listener import Listener
from tests.servers import ANA, BOT, free_port, player_mail, write_config
from tests.servers.inbox import MemoryInbox


@pytest.fixture
def inbox():
    return MemoryInbox()


@pytest.fixture
def connect(tmp_path, inbox, request):
    def start(**table):
        config = load_config(write_config(tmp_path, listener={"port": free_port()} | table))
        listener = Listener(config, inbox)
        listener.start()
        request.addfinalizer(listener.stop)
        speaks = smtplib.LMTP if config.listener.protocol == "lmtp" else smtplib.SMTP
        client = speaks("127.0.0.1", config.listener.port, "client.example", timeout=30)
        request.addfinalizer(client.close)
        return client

    return start


@pytest.mark.parametrize("protocol", ["smtp", "lmtp"])
@pytest.mark.parametrize("text", ["4d", "é" * 50_000, ".\n..dots"], ids=["short", "long line", "dots"])
def test_a_mail_is_stored_as_sent_before_it_is_accepted(connect, inbox, protocol, text):
    connect(protocol=protocol).sendmail(ANA, [BOT], raw := player_mail(text))
    assert inbox.taken == [raw]


@pytest.mark.parametrize(("table", "stamped"), [({}, False), ({"behind_mail_server": True}, True)])
def test_its_vouching_header_counts_only_behind_a_mail_server(connect, inbox, table, stamped):
    connect(**table).sendmail(ANA, [BOT], raw := player_mail("4d"))
    assert inbox.arrivals[raw].stamped is stamped


def test_only_the_bots_address_is_accepted(connect):
    others = ["st@game.example", "dice@elsewhere.example", "dicey@game.example"]
    refused = connect().sendmail(ANA, ["Dice+ascension@game.example", *others], player_mail("4d"))
    assert {address: code for address, (code, _) in refused.items()} == dict.fromkeys(others, 550)


def test_an_empty_sender_is_recorded(connect, inbox):
    connect().sendmail("", [BOT], raw := player_mail("undeliverable"))
    assert inbox.taken == [b"Return-Path: <>\r\n" + raw]


def test_storage_trouble_is_temporary(connect, inbox):
    client, raw, inbox.room = connect(), player_mail("4d"), 0
    with pytest.raises(smtplib.SMTPDataError, match="451"):
        client.sendmail(ANA, [BOT], raw)
    inbox.room = None
    client.sendmail(ANA, [BOT], raw)
    assert inbox.taken == [raw]


@pytest.mark.parametrize(("lines", "room", "code"), [(1, None, 250), (1, 0, 451), (500, None, 552)])
def test_lmtp_gives_a_status_for_each_recipient(connect, inbox, monkeypatch, lines, room, code):
    monkeypatch.setattr(limits, "MAIL_BYTES", 1000)
    client, inbox.room = connect(protocol="lmtp"), room
    client.ehlo()
    client.mail(ANA)
    client.rcpt(BOT)
    client.rcpt("dice+ascension@game.example")
    codes = [client.data(player_mail("4d\n" * lines))[0], client.getreply()[0], client.quit()[0]]
    assert (codes, len(inbox.taken)) == ([code, code, 221], code == 250)


def test_a_mail_declared_too_large_is_refused_before_it_is_sent(connect):
    client = connect()
    client.ehlo()
    assert client.mail(ANA, [f"SIZE={limits.MAIL_BYTES + 1}"])[0] == 552


def test_a_taken_port_is_named(connect):
    with socket.create_server(("127.0.0.1", port := free_port())), pytest.raises(Failure, match=f"{port} .*in use"):
        connect(port=port)


def test_a_stop_cuts_off_clients_and_frees_the_port(tmp_path, inbox):
    listener = Listener(load_config(write_config(tmp_path, listener={"port": (port := free_port())})), inbox)
    for _ in range(2):
        listener.start()
        client = smtplib.SMTP("127.0.0.1", port, "client.example", timeout=30)
        listener.stop()
        with pytest.raises(smtplib.SMTPServerDisconnected, match=r"closed(?!.*timed out)"):
            client.noop()
