"""Shows the player where their files are."""

from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from ..app import App
from ..file_manager import open_folder

# A list of the player's files looks for changes this often.
RESCAN_SECONDS = 2


def reveal_folder(app: App, folder: Path) -> None:
    """Show the folder in the system's file manager, and say where it is in case there is none."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} could not be made: {error.strerror}.") from error
    app.toast(str(folder))
    with suppress(OSError):
        open_folder(folder.resolve())
