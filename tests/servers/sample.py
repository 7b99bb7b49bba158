"""The sample game of tests/cases/config.toml, wired to the test servers."""

import json
import tomllib
from email.utils import formatdate, make_msgid
from pathlib import Path

BOT, LIST, STORYTELLER = "dice@game.example", "ooc@lists.example", "st@game.example"
ANA, ZOE = "ana@players.example", "zoe@players.example"
PASSWORD = "open-sesame"
SAMPLE = Path(__file__).parents[1] / "cases" / "config.toml"


def player_mail(text, sender=ANA, to=BOT, subject="A roll", vouched=True, **headers):
    """Further headers are given as `In_Reply_To="<...>"`."""
    domain = sender.rpartition("@")[2]
    fields = {"Authentication-Results": f"mx.game.example; dmarc=pass header.from={domain}"} if vouched else {}
    fields |= {"From": sender, "To": to, "Subject": subject, "Date": formatdate()}
    fields |= {"Message-ID": make_msgid(domain=domain), "Content-Type": "text/plain; charset=utf-8"}
    fields |= {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items())
    return f"{head}\n{text}\n".replace("\n", "\r\n").encode()


def write_config(folder, game=None, **changes):
    """Write folder/config.toml, and the file `password` beside it.

    Each keyword sets a top-level key. A dict is merged into the sample's table, a server gives its own table, and
    None removes a key, in a table too. `game` is merged into the one game. With a `listener` and no `imap`, there
    is no mailbox.
    """
    config = tomllib.loads(SAMPLE.read_text("utf-8"))
    config["imap"] |= {"password_env": None, "password_file": "password"}
    config["games"][0] |= game or {}
    if "listener" in changes:
        changes.setdefault("imap", None)
    for key, change in changes.items():
        value = change.table() if hasattr(change, "table") else change
        config[key] = config.get(key, {}) | value if isinstance(value, dict) else value
    (folder / "password").write_text(PASSWORD)
    (folder / "config.toml").write_text("\n".join(_pairs(config)) + "\n", "utf-8")
    return folder / "config.toml"


def _pairs(table):
    return [f"{json.dumps(str(key))} = {_toml(value)}" for key, value in table.items() if value is not None]


def _toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)
