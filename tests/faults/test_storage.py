"""The database is really locked, and the disk really full."""

import smtplib
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.faults.host import IMPATIENT, listener


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own. Asked for before `hosts`, so that it outlasts the bot."""
    folder = tmp_path / "disk"
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("only root can mount a small disk; the same faults are still tried under a limit on file size")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    yield
    (folder / "filler").unlink()


def outlasts(host, dovecot, bot, fault, cause):
    dovecot.deliver(*host.ask())
    bot.until(host.is_done)
    by_smtp, heard = host.ask(), len(host.sink.mails)
    with fault:
        dovecot.deliver(*host.ask(2))
        with pytest.raises(smtplib.SMTPDataError) as refusal:
            host.hand_in(*by_smtp)
        assert refusal.value.smtp_code == 451
        bot.until(lambda: any(cause in row and "Trying again" in row for row in bot.log.splitlines()))
        assert len(host.sink.mails) == heard
    host.hand_in(*by_smtp)
    bot.until(host.is_done)
    bot.stop()
    host.assert_sound()


def test_mail_waits_while_the_database_is_locked(hosts, dovecot):
    host = hosts(imap=dovecot.table(poll_seconds=0.3), listener=listener())
    outlasts(host, dovecot, host.start(fault=IMPATIENT), host.locked(), "database is locked")


def test_mail_waits_while_the_disk_is_full(disk, hosts, dovecot):
    host = hosts(imap=dovecot.table(poll_seconds=0.3), listener=listener(), database=disk / "game.sqlite3")
    outlasts(host, dovecot, host.start(), filled(disk), "disk is full")


def test_a_write_that_fails_at_any_point_of_a_backlog_sets_nothing_aside(hosts, dovecot):
    host = hosts(imap=dovecot)
    dovecot.deliver(*host.ask(40))
    for kilobytes in (40, 150, 260):
        cap = f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, ({kilobytes}_000,) * 2)"
        assert "Check that the disk has room" in host.once(1, cap)
    host.once()
    host.assert_sound(repeats=True)


def test_what_was_sent_as_the_ledger_locked_is_not_sent_again(hosts):
    host = hosts(listener=listener())
    bot, lock = host.start(fault=IMPATIENT), host.locked()
    host.sink.on_mail = lambda _: len(host.sink.mails) == 1 and lock.__enter__()
    host.hand_in(*host.ask())
    bot.until(lambda: bot.log.count("database is locked") >= 4)
    lock.__exit__(None, None, None)
    bot.until(host.is_done)
    host.assert_sound()


def test_nothing_is_announced_while_the_head_file_cannot_be_written(hosts):
    host = hosts(listener=listener())
    bot, head = host.start(), host.database.with_suffix(".head")
    head.unlink()
    head.mkdir()
    host.hand_in(*host.ask())
    bot.until(lambda: bot.log.count(f"{head} cannot be written") >= 3)
    assert not host.sink.mails
    head.rmdir()
    bot.until(host.is_done)
    host.assert_sound()


def test_a_start_on_a_locked_ledger_says_so_and_loses_nothing(hosts, dovecot):
    host = hosts(imap=dovecot)
    dovecot.deliver(*host.ask())
    with host.locked():
        assert "database is locked" in host.run("run", status=1, fault=IMPATIENT)
        assert host.records("held") == []
    host.once()
    host.assert_sound()


@pytest.mark.parametrize("full", ["database", "keys"])
def test_a_first_start_on_a_full_disk_says_so_and_loses_nothing(disk, hosts, dovecot, full):
    host = hosts(imap=dovecot, opened=False, **{full: disk / full})
    dovecot.deliver(*host.ask())
    with filled(disk):
        assert "Check that the disk has room" in host.run("run", status=1)
    host.once()
    host.assert_sound()
    assert not host.sql("SELECT 1 FROM entries WHERE kind = 'restored'")


def test_a_file_that_is_no_ledger_is_named_and_left_alone(hosts):
    host = hosts(opened=False)
    host.database.write_text(notes := "The storyteller's notes.\n" * 100)
    assert "file is not a database" in host.once(status=1)
    assert host.database.read_text() == notes


def test_a_backup_that_does_not_fit_leaves_nothing_that_looks_like_one(disk, hosts):
    host = hosts()
    with filled(disk):
        assert "Cannot back up to" in host.run("backup", disk / "copy", status=1)
    assert not list((disk / "copy").iterdir())
