"""Times the audit on a ledger of `bench.ledgers`: `python -m bench.audit CONFIG`."""

import sys
import time
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from bench.ledgers import CHARACTERS, PLAYERS, STORYTELLER, mail
from bench.timing import median_ms
from bot.config import load_config
from bot.game.desk import Desk
from bot.game.mailroom.settling import settle
from bot.game.mailroom.triage import decide
from bot.ledger import mails
from bot.ledger.database import Ledger
from bot.web.app import create_app
from bot.web.site import Site

_TIMES = 3
_NAME = CHARACTERS[7]
_FOR_ALL = (
    *("", "?player=Player 7", f"?character={_NAME}", "?trait=dex%2Bdodge", "?trait=no such trait", "?kind=cast"),
    *("?outcome=botch", "?status=void", "?since=2020-01-01&until=today", "?thread=warehouse part 1"),
    *("?words=crate", "?words=nowhere", "?words=dex dodge diff to dive behind the crate&page=5"),
    f"?q={_NAME} dodge botches since 2020-01-01 crate",
    *("rolls/1", "fairness", "odds", "odds?dice=100", "calls", "rules", "export"),
)
_FOR_THE_STORYTELLER = (
    *("flags", "flags?page=5", "mail", "mail?page=5", "mail?player=Player 7", "mail?words=nowhere", "unsent"),
    *("sheets", f"sheet?character={CHARACTERS[0].lower()}"),
)
_BY_MAIL = (
    *("history", f"history {_NAME} botch", "history mine dodge since 2020-01-01", 'history all "nowhere"'),
    *("history flagged", "history all unrolled", "history all unsent", "show 1", "stats", "export"),
)


class _Undone(Exception):
    pass


def measure(config_file: Path) -> dict[str, float]:
    """The median milliseconds of each page and mail command. The ledger is left as it was."""
    config = load_config(config_file)
    with closing(Ledger(config.database)) as ledger:
        desk = Desk(config)
        with ledger.read() as db:
            desk.refresh(db)
        rolls = desk.heads["ascension"].roll
        return _pages(Site(config, ledger), rolls) | _mail(desk, ledger, rolls)


def _pages(site: Site, rolls: int) -> dict[str, float]:
    client = create_app(site).test_client()
    deep = f"?page={rolls // 60}", f"?outcome=success&words=e&page={rolls // 150}", f"rolls/{rolls}"

    def fetch(path: str) -> None:
        assert client.get(f"/games/ascension/{path}").status_code in (200, 400, 404), path

    def timed(who: str, paths: tuple[str, ...]) -> dict[str, float]:
        return {f"page /{path} ({who})": median_ms(partial(fetch, path), _TIMES) for path in paths}

    public = timed("public", (*_FOR_ALL, *deep))
    client.get(f"/sign-in?token={site.door.token}")
    return public | timed("storyteller", (*_FOR_ALL, *deep, *_FOR_THE_STORYTELLER))


def _mail(desk: Desk, ledger: Ledger, rolls: int) -> dict[str, float]:
    """From the raw mail to the composed reply, in a transaction that is then undone."""
    numbers = count()

    def answer(text: str, sender: str) -> None:
        now = time.time()
        raw = mail(text, sender, f"audit.{next(numbers)}", now)
        with suppress(_Undone), ledger.write() as db:
            case = desk.case(db, mails.Mail(raw, int(now)), now)
            verdict = decide(case)
            assert case.reading.items, f"{text!r} was not read as a command"
            settle(case, verdict)
            raise _Undone

    senders = {"player": PLAYERS[6], "storyteller": STORYTELLER}
    return {
        f"mail {text} ({who})": median_ms(partial(answer, text, sender), _TIMES)
        for who, sender in senders.items()
        for text in (*_BY_MAIL, f"history page {rolls // 25}")
    }


if __name__ == "__main__":
    for name, milliseconds in measure(Path(sys.argv[1])).items():
        print(f"{milliseconds:7.1f} ms  {name}")
