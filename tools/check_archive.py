"""Unpacks an archive from tools.build, and runs it with no Python in reach: python -m tools.check_archive"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import psutil

from .build import DIST, FOLDER_NAME, WINDOWS_GAME
from .trial import PATIENCE_SECONDS, WINDOW_SECONDS, Trial, require

AWKWARD_NAME = "Мои игры 游戏"
CARRIED = (
    "manual/README.html",
    "licences/README.txt",
    "licences/Fonts",
    "licences/Icons",
    "licences/pygame-ce",
)
# A program on Windows cannot open a socket or find its user's folders without these.
KEPT_VARIABLES = "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "USERNAME", "LOCALAPPDATA"


def unpack(archive: Path, folder: Path) -> Path:
    """Return the `derelict` command."""
    options = {} if archive.suffix == ".zip" or sys.version_info < (3, 12) else {"filter": "data"}
    shutil.unpack_archive(archive, folder, **options)
    return folder / FOLDER_NAME / ("derelict.exe" if archive.suffix == ".zip" else "derelict")


def _contents(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def try_worker(trial: Trial) -> None:
    """The window's computer player runs in a second copy of the program, which must start and stay."""
    with trial.started("play", "mission-1", "--side", "enemy") as process:
        game, deadline = psutil.Process(process.pid), time.monotonic() + PATIENCE_SECONDS
        while not (
            workers := [each for each in game.children() if "--multiprocessing-fork" in each.cmdline()]
        ):
            require(process.poll() is None and time.monotonic() < deadline, "the AI's worker did not start")
            time.sleep(0.5)
        time.sleep(WINDOW_SECONDS)
        require(workers[0].is_running() and workers[0].status() != psutil.STATUS_ZOMBIE, "the worker died")


def try_windows_game(trial: Trial) -> None:
    """Windows gives a program a console or none by the subsystem in its header."""
    import pefile

    game = trial.command.with_name(f"{WINDOWS_GAME}.exe")
    for program, subsystem in (game, "GUI"), (trial.command, "CUI"):
        header = pefile.PE(data=program.read_bytes(), fast_load=True).OPTIONAL_HEADER
        wanted = pefile.SUBSYSTEM_TYPE[f"IMAGE_SUBSYSTEM_WINDOWS_{subsystem}"]
        require(header.Subsystem == wanted, f"{program.name} is not a {subsystem} program")
    try_worker(replace(trial, command=game))


def try_archive(archive: Path, scratch: Path) -> None:
    command = unpack(archive, scratch / AWKWARD_NAME)
    game, elsewhere = command.parent, scratch / f"{AWKWARD_NAME} 2"
    elsewhere.mkdir()
    before = _contents(game)
    for name in CARRIED:
        require((game / name).exists(), f"{name} is missing")
    environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    trial = Trial(command, elsewhere, environment | {"PATH": str(elsewhere)})

    for mode in "mission", "raid":
        trial.run("check", str(game / "map-kit" / mode))
    try_worker(trial)
    if sys.platform == "win32":
        try_windows_game(trial)
    trial.try_everything()
    require(_contents(game) == before, "it wrote into its own folder")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, nargs="?", help="By default, the newest file in dist/.")
    archive = parser.parse_args().archive or max(DIST.glob("derelict-*"), key=os.path.getmtime, default=None)
    if not archive:
        parser.error("dist/ holds no archive. Run python -m tools.build first.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try_archive(archive, Path(scratch).resolve())
    print(f"{archive.name} works.")


if __name__ == "__main__":
    main()
