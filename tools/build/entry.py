"""The built game starts here, and so does each of its worker processes."""

import multiprocessing
import os
import sys
from collections.abc import MutableMapping


def restore_environment(environment: MutableMapping[str, str]) -> None:
    """Undo what PyInstaller's launcher set, or a file manager would load the game's libraries.

    This process has read those variables already, and a worker's launcher sets them again.
    """
    for name in [name for name in environment if name.startswith("_PYI_")]:
        del environment[name]
    if sys.platform == "linux":
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    restore_environment(os.environ)
    multiprocessing.freeze_support()

    from derelict.cli.main import main

    sys.exit(main())
