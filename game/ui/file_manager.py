"""Opens the system's file manager."""

import ctypes
import os
import subprocess
import sys
import threading
from pathlib import Path


def open_folder(folder: Path) -> None:
    """Open a folder without waiting. Raise `OSError` if the system has nothing to open it with."""
    if sys.platform == "win32":
        # A built game has its own folder searched first for libraries, and a new program inherits that.
        set_library_folder = ctypes.windll.kernel32.SetDllDirectoryW
        set_library_folder(None)
        try:
            os.startfile(folder)
        finally:
            set_library_folder(getattr(sys, "_MEIPASS", None))
    else:
        opener = subprocess.Popen(
            ["open" if sys.platform == "darwin" else "xdg-open", folder],
            # These are set for the game's window, and would reach any game opened from the file manager.
            env={
                name: value for name, value in os.environ.items() if not name.startswith(("SDL_", "PYGAME_"))
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Ctrl-C in the game's terminal should not close the file manager.
            start_new_session=True,
        )
        threading.Thread(target=opener.wait, daemon=True).start()
