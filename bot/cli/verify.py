"""`rollbot verify`."""

from pathlib import Path

import click

from bot.cli.options import config_option
from bot.cli.progress import progress
from bot.errors import BadInput, Failure
from bot.wording import one_line


@click.command()
@click.argument("files", metavar="[EXPORT [MAIL]...]", nargs=-1, type=click.Path(path_type=Path))
@config_option
def verify(files: tuple[Path, ...], config_file: Path) -> None:
    """Check every seal, proof, die and score of the ledger, or of an EXPORT in JSON Lines.

    An export needs no config. It is also held against the announcements in each MAIL: a .eml file, an mbox, or a
    folder of them. Exits 1 if anything was changed.
    """
    with progress("Checked") as advance:
        if files:
            from bot.audit.verify.exported import verify_export

            verdicts = [verify_export(files[0], files[1:], advance)]
        else:
            from bot.audit.verify.ledger import verify_ledger
            from bot.config import load_config

            verdicts = verify_ledger(load_config(config_file), advance)
    if not verdicts:
        raise BadInput("The ledger has no entries yet. `rollbot run` opens its games.")
    for verdict in verdicts:
        click.echo("\n".join(map(one_line, verdict.lines())))
    if faults := [fault for verdict in verdicts for fault in verdict.faults]:
        raise Failure(one_line(f"The {'export' if files else 'ledger'} does not verify. {faults[0]}"))
