"""The second process changes how soon a backlog is done, and nothing else."""

import signal
import time

import pytest

from bot.game.desk import Desk
from bot.service import scout, worker
from tests.group import list_mail
from tests.records import keyed_group
from tests.servers import STORYTELLER, ZOE, player_mail

# What most of these mean depends on the ones just before them, which are not yet done when they are previewed.
MAILS = [
    player_mail("dex+dodge 4d diff 6"),
    list_mail("Marcus ducks.\n\n[dex+dodge 4d x3]\n\nIf he shoots, roll soak 3d."),
    player_mail("set per 3, alertness 2, lockcraft 3"),
    player_mail("save duck = dex+dodge 5d diff 7"),
    player_mail("duck"),
    list_mail("Everyone roll per+alertness diff 7", STORYTELLER),
    list_mail("roll"),
    list_mail("dex+brawl 4d diff 8", ZOE, Message_ID="<first@players.example>"),
    list_mail("Ouch.\n\nZoë wrote:\n\ndex+brawl 4d diff 8", In_Reply_To="<first@players.example>"),
    player_mail("roll lockcraft"),
    player_mail("4d diff 6 wq"),
    player_mail("4d", "stranger@elsewhere.example"),
    player_mail("wits+occult 4d secret\nroll 2d6+1", ZOE),
    player_mail("str+brawl 5d then damage 4d"),
]


def outcome(group):
    group.deliver(*MAILS)
    rolls = [(roll.facts.get("words"), roll.action, roll.facts["pools"]) for roll in group.rolls]
    return rolls, [(fate.state, fate.action, fate.reason) for fate in group.fates]


@pytest.fixture
def alone(tmp_path, sink):
    with keyed_group(tmp_path / "alone", sink) as group:
        return outcome(group)


@pytest.fixture
def scouted(alone, tmp_path, sink, monkeypatch):
    monkeypatch.setattr(worker, "BATCH", 3)
    monkeypatch.setattr(scout, "PATIENCE_SECONDS", 30)
    monkeypatch.setattr(scout, "IDLE_SECONDS", 300)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    with keyed_group(tmp_path / "scouted", sink) as group:
        group.scout = group.bot.worker.scout
        group.scout.advance(1, time.time())
        group.scout._answer.result(60)
        yield group


def test_previewed_mail_gets_the_same_fates_and_dice(scouted, alone, monkeypatch):
    previewed, case = [], Desk.case
    monkeypatch.setattr(Desk, "case", lambda *given: previewed.append(given[-1]) or case(*given))
    assert outcome(scouted) == alone
    assert len(alone[0]) >= 11
    assert all(previewed[3:])
    assert sum(len(preview.proofs) for preview in previewed[3:]) >= 4


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP])
def test_mail_goes_on_if_it_dies_or_hangs(scouted, alone, monkeypatch, fate):
    monkeypatch.setattr(scout, "PATIENCE_SECONDS", 0.1)
    scouted.scout._process.send_signal(fate)
    assert outcome(scouted) == alone


def test_it_ends_after_the_backlog(scouted, monkeypatch):
    process = scouted.scout._process
    monkeypatch.setattr(scout, "IDLE_SECONDS", 0)
    scouted.wait(1)
    assert process.poll() is not None


def test_it_ends_when_the_bot_is_gone(scouted):
    scouted.scout._process.stdin.close()
    assert scouted.scout._process.wait(30) is not None
