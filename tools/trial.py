"""Puts a `derelict` command through its paces, whether it was installed or unpacked."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WINDOW_SECONDS = 5
PATIENCE_SECONDS = 300


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"The game is faulty: {fault}.")


@dataclass
class Trial:
    command: Path
    # The commands run in this folder, which also holds their user folders.
    folder: Path
    environment: dict[str, str]

    @contextmanager
    def started(self, *arguments: str, user: str = "player") -> Iterator[subprocess.Popen[bytes]]:
        """Start a command, and stop it after the block if it still runs. It must log no error."""
        home = self.folder / user
        settings = {"DERELICT_HOME": str(home), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        with subprocess.Popen(
            [self.command, *arguments],
            cwd=self.folder,
            env=self.environment | settings,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as process:
            try:
                yield process
            finally:
                process.terminate()
        for log in home.glob("logs/*"):
            sys.exit(log.read_text("utf-8"))

    def finish(self, process: subprocess.Popen[bytes]) -> Any:
        """Wait for a command that was given --json, and return what it printed."""
        printed, _ = process.communicate(timeout=PATIENCE_SECONDS)
        require(process.returncode == 0, f"{process.args} ended with status {process.returncode}")
        return json.loads(printed)

    def run(self, *arguments: str) -> Any:
        with self.started(*arguments, "--json") as process:
            return self.finish(process)

    def open_window(self, *arguments: str) -> None:
        with self.started(*arguments) as process:
            time.sleep(WINDOW_SECONDS)
            require(process.poll() is None, f"{process.args} did not stay open")
        # Windows has no gentle way to end another program.
        require(os.name == "nt" or process.returncode == 0, f"{process.args} did not close cleanly")

    def try_maps(self) -> None:
        maps = self.run("list")
        for entry in maps:
            self.run("check", entry["id"])
        for name in {entry["mode"]: entry["id"] for entry in reversed(maps)}.values():
            played = self.run("sim", name, "--games", "2", "--jobs", "2", "--squad-ai", "easy")
            require(played["games"] == 2, f"{name} was not simulated")
            self.open_window("play", name)

    def try_campaigns(self) -> None:
        campaigns = self.run("list", "--campaigns")
        require(campaigns, "it lists no campaign")
        self.run("new", "war", "--campaign")
        for name in "war", *(entry["id"] for entry in campaigns):
            self.run("check", name)
        require(self.run("sim", "war", "--games", "2", "--jobs", "2")["missions_played"], "no run was played")
        self.open_window("play", campaigns[0]["id"])

    def try_new_files(self) -> None:
        self.run("new", "starter")
        self.run("check", "starter", "--picture", "starter.png")
        self.run("new", "species", "--pack")
        self.run("check", "species")
        hulk = self.run("new", "hulk", "--random", "--seed", "1", "--size", "small")
        require(hulk["games"], "the hulk was not tuned")
        # The expert's network is the one part of the AI that needs numpy and a file of weights.
        self.run("sim", "starter", "--games", "1", "--enemy-ai", "expert")

    def try_online(self) -> None:
        """A host and two computer players finish a mission on this machine."""
        file = self.folder / "invitation.txt"
        flags = "--bind", "127.0.0.1", "--invite-file", file.name, "--seed", "1", "--json"
        with self.started("serve", "starter", *flags, user="host") as host:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not file.exists():
                require(host.poll() is None and time.monotonic() < deadline, "the host gave no invitation")
                time.sleep(0.1)
            join = "join", file.read_text("utf-8").strip(), "--ai", "easy", "--json", "--side"
            with (
                self.started(*join, "squad", user="first") as first,
                self.started(*join, "enemy", user="second") as second,
            ):
                outcomes = [self.finish(each)["outcome"] for each in (first, second, host)]
        require(outcomes[0] and outcomes.count(outcomes[0]) == 3, f"the online game ended as {outcomes}")

    def try_everything(self) -> None:
        for part in self.open_window, self.try_maps, self.try_campaigns, self.try_new_files, self.try_online:
            part()
            print(f"Passed: {part.__name__}", flush=True)
