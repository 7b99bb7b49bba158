"""A copy of the ledger and the keys. The head file stays behind, since it is what notices a restore."""

import shutil
import tempfile
from pathlib import Path

from bot.errors import BadInput, Failure, StorageError
from bot.files import write_privately
from bot.ledger.database import Ledger


def back_up(ledger: Ledger, keys: Path, folder: Path) -> None:
    """The ledger takes its name last, so that a backup which was cut short cannot pass for one."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty, and a backup overwrites nothing. Name a new folder.")
        with tempfile.TemporaryDirectory(dir=folder, prefix="unfinished-") as scratch:
            _copy(ledger, keys, Path(scratch))
            for path in sorted(Path(scratch).iterdir(), key=lambda path: path.name == ledger.path.name):
                shutil.move(path, folder)
    except (OSError, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else getattr(error.__cause__, "orig", error)
        raise Failure(f"Cannot back up to {folder} ({cause}). Name a new folder on a disk with room.") from None


def _copy(ledger: Ledger, keys: Path, folder: Path) -> None:
    ledger.copy_to(folder / ledger.path.name)
    # Copied back with the rest, this replaces the log of a killed bot, which SQLite would play over the older copy.
    write_privately(folder / f"{ledger.path.name}-wal", b"")
    (folder / keys.name).mkdir(mode=0o700)
    for key in keys.glob("*.key"):
        write_privately(folder / keys.name / key.name, key.read_bytes())
