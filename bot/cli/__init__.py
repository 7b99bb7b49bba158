"""The `rollbot` command. Each subcommand is imported only when it is run, so that `roll` starts at once."""

import gc
from importlib import import_module
from typing import Any

import click

from bot.errors import Failure

# Each command, and the module of this package that defines it.
COMMANDS = {
    "demo": "demo",
    "init": "init",
    "check": "check",
    "login": "login",
    "run": "run",
    "roll": "roll",
    "read": "read",
    "say": "say",
    "history": "audit",
    "show": "audit",
    "stats": "audit",
    "export": "export",
    "verify": "verify",
    "web": "web",
    "held": "upkeep",
    "release": "upkeep",
    "retry": "upkeep",
    "rekey": "upkeep",
    "backup": "upkeep",
    "status": "upkeep",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"bot.cli.{COMMANDS[cmd_name]}"), cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Failure as failure:
            click.echo(f"rollbot: {failure}", err=True)
            ctx.exit(failure.status)


@click.group(cls=Commands)
@click.version_option(package_name="rollbot")
def main() -> None:
    """The dice bot for play-by-email games of Mage: The Ascension."""


def start() -> None:
    """The installed command. The collector would spend a tenth of its time on objects that last to the end."""
    gc.set_threshold(5000)
    try:
        main()
    finally:
        gc.freeze()
