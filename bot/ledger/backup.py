"""A copy of the ledger and the keys. The head file stays behind, since it is what notices a restore."""

from pathlib import Path

from bot.errors import BadInput, Failure
from bot.files import write_privately
from bot.ledger.database import Ledger


def back_up(ledger: Ledger, keys: Path, folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadInput(f"{folder} is not empty, and a backup overwrites nothing. Name a new folder.")
        ledger.copy_to(folder / ledger.path.name)
        (folder / keys.name).mkdir(mode=0o700)
        for key in keys.glob("*.key"):
            write_privately(folder / keys.name / key.name, key.read_bytes())
    except OSError as error:
        raise Failure(
            f"Cannot back up to {folder} ({error.strerror}). Name a new folder on a disk with room."
        ) from None
