"""Opens the system's file manager."""

import os
import subprocess
import sys
import threading
from pathlib import Path


def open_folder(folder: Path) -> None:
    """Open a folder without waiting. Raise `OSError` if the system has nothing to open it with."""
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        opener = subprocess.Popen(
            ["open" if sys.platform == "darwin" else "xdg-open", folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Ctrl-C in the game's terminal should not close the file manager.
            start_new_session=True,
        )
        threading.Thread(target=opener.wait, daemon=True).start()
