"""`rollbot verify`."""

from collections.abc import Iterator
from pathlib import Path

import click

from bot.audit.verify.verdict import Verdict, counted
from bot.cli.options import config_option
from bot.cli.progress import progress
from bot.errors import BadInput, Failure
from bot.ledger.entry import short
from bot.wording import one_line

_FAULTS = 10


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
        click.echo("\n".join(map(one_line, described(verdict))))
    if faults := [fault for verdict in verdicts for fault in verdict.faults]:
        raise Failure(one_line(f"The {'export' if files else 'ledger'} does not verify. {faults[0]}"))


def described(verdict: Verdict) -> Iterator[str]:
    name, faults = verdict.game or "The export", verdict.faults
    if faults:
        yield f"{name}: FAILED."
        yield from (f"  {fault}" for fault in faults[:_FAULTS])
        yield from [f"  And {len(faults) - _FAULTS:,} more."] if len(faults) > _FAULTS else ()
    else:
        withheld = f" ({verdict.withheld:,} hidden)" if verdict.withheld else ""
        entries = counted(verdict.entries, "entry", "entries")
        yield f"{name}: verified. {entries}{withheld}, and the dice and scores of {counted(verdict.rolls, 'roll')}."
        yield f"  Last: entry {verdict.last.n}, seal {short(verdict.last.seal)}."
        yield f"  Key fingerprint: {', then '.join(verdict.fingerprints)}."
    yield from (f"  {note}" for note in verdict.notes)
