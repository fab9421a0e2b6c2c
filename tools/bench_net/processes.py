"""Runs `derelict` commands as processes that can be killed and started again."""

import atexit
import json
import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from derelict.cli.main import main

# Forking from a process that has imported these saves most of the time that a start takes.
_PRELOADED = [
    __name__,
    *(
        f"derelict.{name}"
        for name in ("cli.serve", "cli.join", "ai.mission", "ai.raid", "content.checks.run")
    ),
    *(f"derelict.session.modes.{mode}" for mode in ("mission", "raid")),
    *("derelict.net.sockets.server", "derelict.net.sockets.client", "cryptography.x509", "filelock", "pytmx"),
]
_FORKS = "forkserver" in multiprocessing.get_all_start_methods()
_CONTEXT: Any = multiprocessing.get_context("forkserver" if _FORKS else "spawn")
if _FORKS:
    _CONTEXT.set_forkserver_preload(_PRELOADED)


def _run(home: Path, arguments: list[str]) -> None:
    os.environ["DERELICT_HOME"] = str(home)
    # A background job ignores Ctrl-C, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with (home / "out.txt").open("w") as sys.stdout, (home / "errors.txt").open("a", 1) as sys.stderr:
        status = main(arguments)
    # A child of multiprocessing skips the exit handlers, in which the last messages leave.
    atexit._run_exitfuncs()
    os._exit(status)


class Machine:
    """One player's user folder, and the command that runs in it."""

    def __init__(self, home: Path) -> None:
        home.mkdir(parents=True)
        self.home, self.process = home, None

    def start(self, *arguments: object) -> None:
        self.process = _CONTEXT.Process(target=_run, args=(self.home, [*map(str, arguments), "--json"]))
        self.process.start()

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.is_alive()

    def kill(self) -> None:
        if self.running:
            self.process.kill()
            self.process.join()

    @property
    def printed(self) -> Any:
        """This is the command's JSON, once all of it is there."""
        with suppress(OSError, ValueError):
            return json.loads((self.home / "out.txt").read_text())
        return None

    @property
    def errors(self) -> str:
        path = self.home / "errors.txt"
        return path.read_text() if path.exists() else ""
