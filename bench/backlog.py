"""`run --once` on waiting mail, beside the baseline poller, on Dovecot and aiosmtpd."""

import statistics
import sys
import tempfile
from pathlib import Path

from bench import samples
from bench.timing import ROLLBOT, whole_process
from tests.servers import BOT, LIST, PASSWORD, Dovecot, Sink, write_config

MAILS = 2000


def ours(folder, imap, sink):
    config = write_config(folder, imap=imap, smtp=sink, game={"players": samples.PLAYERS})
    return ROLLBOT, "run", "--once", "--config", config


def baseline(folder, imap, sink):
    return sys.executable, "-m", "bench.baseline", folder / "rolls.db", str(imap.port), str(sink.port), BOT, PASSWORD


def once(poller, mails):
    """Seconds and peak MB, after a first run on the empty mailbox has made the database."""
    with tempfile.TemporaryDirectory() as folder, Dovecot() as imap, Sink() as sink:
        command = poller(Path(folder), imap, sink)
        whole_process(*command)
        before = len(sink.to(LIST))
        imap.deliver(*mails)
        measured = whole_process(*command)
        assert len(sink.to(LIST)) - before == len(mails)
        return measured


def side_by_side(pollers, mails, times):
    runs = [[once(poller, mails) for poller in pollers] for _ in range(times)]
    return [[statistics.median(figures) for figures in zip(*of_one, strict=True)] for of_one in zip(*runs, strict=True)]


def measure():
    for shape, count in (("one line", 1), *((shape, MAILS) for shape in samples.SHAPES)):
        (seconds, peak), (theirs, their_peak) = side_by_side((ours, baseline), samples.mails(count, shape), 3)
        figure = (
            f"{seconds:.2f} s, {peak:.0f} MB; baseline {theirs:.2f} s, {their_peak:.0f} MB; {theirs / seconds:.1f}x"
        )
        yield f"`run --once`, {count:,} waiting, {shape}", figure
