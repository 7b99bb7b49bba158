"""`rollbot export`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from bot.audit.export import FORMATS
from bot.cli.options import config_option, game_option
from bot.cli.progress import progress
from bot.config import load_config
from bot.errors import BadInput
from bot.ledger.chain import read_head
from bot.ledger.database import Ledger
from bot.ledger.entry import EVERYONE, STORYTELLERS


@click.command()
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="jsonl", help="Default: jsonl.")
@click.option("--public", is_flag=True, help="Leave out what is hidden, so that anyone may have it.")
@config_option
@game_option
def export(form: str, public: bool, config_file: Path, game_id: str | None) -> None:
    """Write a game to standard output: its rolls as CSV, or its record, which `verify` checks, as JSON Lines."""
    config = load_config(config_file)
    game = config.game(game_id).id
    with closing(Ledger(config.database)) as ledger, ledger.read() as db:
        if not read_head(db, game).n:
            raise BadInput(f"The game {game} has no entries yet. `rollbot run` opens it.")
        lines = FORMATS[form](db, game, EVERYONE if public else STORYTELLERS)
        if sys.stdout.isatty():  # where a running count would write over the lines
            sys.stdout.writelines(lines)
            return
        with progress("Lines written") as advance:
            for line in lines:
                sys.stdout.buffer.write(line.encode())
                advance(1)
