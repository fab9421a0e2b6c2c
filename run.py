"""Plays or tests Derelict with nothing but Python installed.

    python3 run.py [ARGUMENTS]         The game, or any of its commands.
    python3 run.py test [ARGUMENTS]    The tests.

The first run installs the libraries into .venvs/ beside this file, and touches nothing else.
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
# Debian and Ubuntu leave pip out of Python, so there it is fetched.
PIP_URL = (
    "https://files.pythonhosted.org/packages/44/3c/"
    "d717024885424591d5376220b5e836c2d5293ce2011523c9de23ff7bf068/pip-25.3-py3-none-any.whl"
)
PIP_SHA256 = "9655943313a94722b7774661c21049070f6bbb0a1516bf02f7c8d5d9201514cd"


def fetch_pip(folder: Path) -> Path:
    """Returns a path that Python can run as pip."""
    with urllib.request.urlopen(PIP_URL, timeout=60) as reply:
        data = reply.read()
    if hashlib.sha256(data).hexdigest() != PIP_SHA256:
        raise OSError("the download of pip is damaged")
    wheel = folder / PIP_URL.rpartition("/")[2]
    wheel.write_bytes(data)
    return wheel


def install(folder: Path, python: Path, requirements: list[str]) -> None:
    has_pip = importlib.util.find_spec("ensurepip") is not None
    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=has_pip)
    pip = ["-m", "pip"]
    if not has_pip:
        wheel = fetch_pip(folder)
        pip, requirements = [str(wheel / "pip")], [str(wheel), *requirements]
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--no-compile"]
    # Standard output is kept for the game's own, which may be JSON.
    subprocess.run(
        [python, "-P", *pip, "install", *options, "--editable", ROOT, *requirements],
        stdout=sys.stderr,
        check=True,
    )


def prepare(purpose: str) -> Path:
    """The Python of the environment for "play" or "test", made afresh if it is unfinished or out of date."""
    # A Python that is too old has no tomllib, and must get as far as its message.
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = project["dependency-groups"]["test"] if purpose == "test" else []
    folder = ROOT / ".venvs" / purpose
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "installed.txt"
    wanted = ascii([ROOT, sys.version, project["project"], project["tool"]["setuptools"], requirements])
    if not (python.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted):
        print(f"Installing libraries into {folder}. This takes a minute, once.", file=sys.stderr)
        install(folder, python, requirements)
        stamp.write_text(wanted, encoding="ascii")
    return python


def hand_over(command: list[str]) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process, so this one waits and leaves Ctrl-C to the other.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        oldest, this = ".".join(map(str, OLDEST_PYTHON)), sys.version.split()[0]
        sys.exit(f"Derelict needs Python {oldest} or later, and this is {this}. See https://www.python.org.")
    testing = arguments[:1] == ["test"]
    try:
        python = prepare("test" if testing else "play")
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "see above"
        sys.exit(f"The libraries could not be installed ({cause}). The first run needs the internet.")
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    if testing:
        os.chdir(ROOT)
    # Without -P, a clone called "derelict" in the current folder would be taken for the package.
    hand_over(
        [
            str(python),
            "-P",
            "-m",
            *(["pytest", "-n", "auto", *arguments[1:]] if testing else ["derelict", *arguments]),
        ]
    )


if __name__ == "__main__":
    main(sys.argv[1:])
