"""A game as the first release wrote it, which every later one must verify and play on. Never edit these files."""

import shutil
import sqlite3
from contextlib import closing

from tests import stranger
from tests.records import FIXTURES, export_of, keyed_group, rollbot
from tests.servers import write_config

FROZEN = FIXTURES / "format-1"


def thaw(folder):
    with closing(sqlite3.connect(folder / "rollbot.sqlite3")) as db:
        db.executescript((FROZEN / "ledger.sql").read_text("utf-8"))
    shutil.copy(FROZEN / "head.json", folder / "rollbot.head")
    return {"database": "rollbot.sqlite3"}


def test_the_export_verifies_against_its_list(tmp_path):
    result = rollbot(tmp_path, "verify", FROZEN / "public.jsonl", FROZEN / "list.mbox")
    assert result.exit_code == 0, result.output
    assert "pinning it to its end" in result.output
    assert stranger.verify((FROZEN / "public.jsonl").read_text())[0] in result.output


def test_the_ledger_verifies_and_gives_the_same_export(tmp_path):
    write_config(tmp_path, **thaw(tmp_path))
    result = rollbot(tmp_path, "verify")
    assert result.exit_code == 0, result.output
    assert rollbot(tmp_path, "export", "--public").stdout == (FROZEN / "public.jsonl").read_text()


def test_the_game_goes_on_under_its_key(tmp_path, sink):
    with keyed_group(tmp_path, sink, **thaw(tmp_path)) as group:
        before = group.game.chain.head.roll
        group.now = max(group.now, group.entries[-1].facts["at"])
        group.mail("dex+firearms")
        assert group.game.chain.head.roll == before + 1
        assert export_of(group).startswith((FROZEN / "public.jsonl").read_text())
    assert rollbot(tmp_path, "verify").exit_code == 0
