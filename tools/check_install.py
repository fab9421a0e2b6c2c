"""Installs the last commit from a wheel and from a git URL, and runs each from another folder.

python -m tools.check_install
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .trial import Trial, require

ROOT = Path(__file__).resolve().parent.parent
# Where each of the repository's folders lands in the installed package.
SHIPPED = {"game/": "", "assets/": "assets/", "maps/": "maps/"}


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    require(done.returncode == 0, f"{' '.join(map(str, command))} ended with status {done.returncode}")
    return done.stdout


def try_install(requirement: str, folder: Path, tracked: list[str]) -> None:
    folder.mkdir()
    run("uv", "venv", "--quiet", "--python", sys.executable, "env", cwd=folder)
    run("uv", "pip", "install", "--quiet", "--python", "env", requirement, cwd=folder)
    derelict = shutil.which("derelict", path=folder / "env" / ("Scripts" if os.name == "nt" else "bin"))
    assert derelict

    trial = Trial(Path(derelict), folder, dict(os.environ))
    maps = trial.run("list")
    package = Path(maps[0]["path"]).parent.parent
    require(package.resolve().is_relative_to(folder), f"its maps are in {package}")
    for source, place in SHIPPED.items():
        for name in (name for name in tracked if name.startswith(source)):
            require((package / place / name.removeprefix(source)).is_file(), f"{name} is missing")

    trial.try_everything()
    print(f"{requirement} runs, with its {len(maps)} maps and all of its art.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        clone = scratch / "clone"
        run("git", "clone", "--quiet", ROOT, clone, cwd=scratch)
        tracked = run("git", "ls-files", "-z", cwd=clone).split("\0")
        run("uv", "build", "--quiet", "--out-dir", scratch, cwd=clone)
        try_install(str(next(scratch.glob("*.whl"))), scratch / "from-wheel", tracked)
        try_install(f"git+{clone.as_uri()}", scratch / "from-git", tracked)


if __name__ == "__main__":
    main()
