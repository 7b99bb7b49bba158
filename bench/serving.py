"""The running bot: how soon it announces, and what memory it holds."""

import smtplib
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from bench import samples
from bench.timing import ROLLBOT, megabytes, serving, whole_process
from tests.servers import ANA, BOT, LIST, Dovecot, Sink, free_port, wait_for, write_config

GAME = {"players": samples.PLAYERS}


def announced(sink, count):
    """The moment at which the list has had so many mails."""
    deadline = time.monotonic() + 120
    while len(sink.to(LIST)) < count:
        assert time.monotonic() < deadline
        time.sleep(0.0005 if count < 1000 else 0.1)
    return time.perf_counter()


def spread(seconds):
    median, high = 1000 * statistics.median(seconds), 1000 * statistics.quantiles(seconds, n=20)[-1]
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms"


def under_idle(folder):
    """From the moment that Dovecot tells a second idling client, which is when it tells the bot."""
    with Dovecot() as imap, Sink() as sink, serving(write_config(folder, imap=imap, smtp=sink, game=GAME)):
        announced(sink, 1)
        with imap.client() as watcher, imap.client() as postman:
            watcher.select_folder("INBOX", readonly=True)
            watcher.idle()
            for count, mail in enumerate(samples.mails(60), 2):
                postman.append("INBOX", mail)
                wait_for(lambda: any(b"EXISTS" in notice for notice in watcher.idle_check(5)))
                noticed = time.perf_counter()
                yield announced(sink, count) - noticed
                time.sleep(0.1)
            watcher.idle_done()


@contextmanager
def listening(folder):
    listener = {"port": free_port(), "behind_mail_server": True}
    with Sink() as sink, serving(write_config(folder, listener=listener, smtp=sink, game=GAME)):
        announced(sink, 1)
        with smtplib.SMTP("127.0.0.1", listener["port"]) as postman:
            yield postman, sink


def through_the_listener(folder):
    with listening(folder) as (postman, sink):
        for count, mail in enumerate(samples.mails(200), 2):
            start = time.perf_counter()
            postman.sendmail(ANA, BOT, mail)
            yield announced(sink, count) - start
            time.sleep(0.02)


def listener_backlog(folder):
    mails = samples.mails(2000)
    with listening(folder) as (postman, sink):
        start = time.perf_counter()
        for mail in mails:
            postman.sendmail(ANA, BOT, mail)
        yield f"{announced(sink, 1 + len(mails)) - start:.1f} s"


def memory(folder):
    with Dovecot() as imap, Sink() as sink:
        config = write_config(folder, imap=imap, smtp=sink, game=GAME, senders={"mails_an_hour": 1000})
        whole_process(ROLLBOT, "run", "--once", "--config", config)  # the first start alone loads Alembic
        with serving(config) as bot:
            imap.deliver(*samples.mails(1, seed=1))
            announced(sink, 2)
            yield f"{megabytes(bot.pid):.0f} MB idle"
            for thousands in range(2, 21, 2):
                imap.deliver(*samples.mails(2000, seed=thousands))
                announced(sink, 2 + 1000 * thousands)
                if thousands in (2, 10, 20):
                    time.sleep(4)  # until the second process has ended
                    yield f"{megabytes(bot.pid):.0f} MB after {thousands},000 mails"


def measure():
    for title, run, worded in (
        ("Arrival to announcement under IDLE, after the server's notice", under_idle, spread),
        ("Arrival to announcement through the listener", through_the_listener, spread),
        ("2,000 mails through the listener, one after another", listener_backlog, "".join),
        ("Memory of `run`", memory, ", ".join),
    ):
        with tempfile.TemporaryDirectory() as folder:
            yield title, worded(list(run(Path(folder))))
