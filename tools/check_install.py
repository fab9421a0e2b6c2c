"""Installs the last commit from a wheel and from a git URL, and runs each from another folder.

python -m tools.check_install
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Where each of the repository's folders lands in the installed package.
SHIPPED = {"game/": "", "assets/": "assets/", "maps/": "maps/"}
WINDOW_SECONDS = 5


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    require(done.returncode == 0, f"{' '.join(map(str, command))} ended with status {done.returncode}")
    return done.stdout


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"The installed game is faulty: {fault}.")


def stays_open(*command: str | Path, cwd: Path) -> bool:
    try:
        subprocess.run(command, cwd=cwd, timeout=WINDOW_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return not (Path(os.environ["DERELICT_HOME"]) / "logs").exists()
    return False


def try_install(requirement: str, folder: Path, tracked: list[str]) -> None:
    folder.mkdir()
    run("uv", "venv", "--quiet", "--python", sys.executable, "env", cwd=folder)
    run("uv", "pip", "install", "--quiet", "--python", "env", requirement, cwd=folder)
    derelict = shutil.which("derelict", path=folder / "env" / ("Scripts" if os.name == "nt" else "bin"))
    assert derelict

    maps = json.loads(run(derelict, "list", "--json", cwd=folder))
    package = Path(maps[0]["path"]).parent.parent
    require(package.resolve().is_relative_to(folder), f"its maps are in {package}")
    for source, place in SHIPPED.items():
        for name in (name for name in tracked if name.startswith(source)):
            require((package / place / name.removeprefix(source)).is_file(), f"{name} is missing")

    for entry in maps:
        run(derelict, "check", entry["id"], cwd=folder)
    campaigns = json.loads(run(derelict, "list", "--campaigns", "--json", cwd=folder))
    require(campaigns, "it lists no campaign")
    run(derelict, "new", "war", "--campaign", cwd=folder)
    for name in "war", *(entry["id"] for entry in campaigns):
        run(derelict, "check", name, cwd=folder)
    run(derelict, "sim", "war", "--games", "2", "--jobs", "2", cwd=folder)
    run(derelict, "new", "starter", cwd=folder)
    run(derelict, "check", "starter", "--picture", "starter.png", cwd=folder)
    require(stays_open(derelict, cwd=folder), "the menu did not stay open")
    for name in {entry["mode"]: entry["id"] for entry in reversed(maps)}.values():
        run(derelict, "sim", name, "--games", "2", "--jobs", "2", cwd=folder)
        require(stays_open(derelict, "play", name, cwd=folder), f"{name} did not stay open")
    print(f"{requirement} runs, with its {len(maps)} maps and all of its art.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        os.environ.update(
            DERELICT_HOME=str(scratch / "home"), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
        )
        clone = scratch / "clone"
        run("git", "clone", "--quiet", ROOT, clone, cwd=scratch)
        tracked = run("git", "ls-files", "-z", cwd=clone).split("\0")
        run("uv", "build", "--quiet", "--out-dir", scratch, cwd=clone)
        try_install(str(next(scratch.glob("*.whl"))), scratch / "from-wheel", tracked)
        try_install(f"git+{clone.as_uri()}", scratch / "from-git", tracked)


if __name__ == "__main__":
    main()
