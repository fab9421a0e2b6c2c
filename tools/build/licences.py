"""Finds the package that each bundled file came from, and copies that package's licences."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from . import ROOT

PYGAME_TEXTS = Path(__file__).with_name("pygame-licences")
DEBIAN_TEXTS = Path("/usr/share/common-licenses")
# A bill of materials (sboms) names the licence of each library that is compiled into a wheel.
_LICENCE_PATH = re.compile(r"licen[cs]e|copying|notice|lgpl|sboms/", re.IGNORECASE)
_NATIVE_LIBRARY = re.compile(r"\.(dll|dylib|so\.[\d.]+)$")


class Package(NamedTuple):
    name: str
    version: str
    # Each text's name in the archive is paired with its file.
    texts: tuple[tuple[str, Path], ...]


class LicenceError(Exception):
    """Something would ship without its licence."""


def _texts_in(folder: Path, pattern: str) -> tuple[tuple[str, Path], ...]:
    paths = sorted(path for path in folder.glob(pattern) if path.is_file())
    return tuple((path.relative_to(folder).as_posix(), path) for path in paths)


def _python() -> Package:
    folder = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Package("Python", platform.python_version(), _texts_in(Path(folder), "LICENSE*.txt"))


def _wheel_owners(files: set[Path]) -> Iterator[tuple[Path, Package]]:
    for wheel in metadata.distributions():
        root = Path(str(wheel.locate_file(""))).resolve()
        paths = wheel.files or []
        if owned := files & {root / path for path in paths}:
            texts = [
                ("/".join(path.parts[1:]).removeprefix("licenses/"), root / path)
                for path in paths
                if _LICENCE_PATH.search(path.as_posix()) and path.suffix not in (".py", ".pyc")
            ]
            if wheel.name == "pygame-ce":
                texts += pygame_texts(file.name for file in owned)
            package = Package(wheel.name, wheel.version, tuple(texts))
            yield from ((file, package) for file in owned)


def pygame_texts(names: Iterable[str]) -> list[tuple[str, Path]]:
    """Return the licences of pygame's native libraries, and refuse a file that none of them covers."""
    table = tomllib.loads((PYGAME_TEXTS / "libraries.toml").read_text("utf-8"))
    known = tuple(start for starts in table.values() for start in starts)
    libraries = (name for name in names if _NATIVE_LIBRARY.search(name))
    if unknown := sorted(
        name for name in libraries if not name.lower().removeprefix("lib").startswith(known)
    ):
        raise LicenceError(f"{PYGAME_TEXTS} has no licence for {', '.join(unknown)}.")
    return [(f"libraries/{name}.txt", PYGAME_TEXTS / f"{name}.txt") for name in table]


def _conda_owners(files: set[Path]) -> Iterator[tuple[Path, Package]]:
    prefix = Path(sys.base_prefix).resolve()
    for path in sorted(prefix.glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        info = Path(record["extracted_package_dir"], "info")
        # SQLite is in the public domain, so its package has no text but the record that says so.
        public = record.get("license") == "blessing"
        texts = _texts_in(info, "about.json") if public else _texts_in(info / "licenses", "**/*")
        package = Package(record["name"], record["version"], texts)
        yield from ((file, package) for file in files & {prefix / name for name in record["files"]})


def _python_owners(files: set[Path]) -> Iterator[tuple[Path, Package]]:
    """Python's own licence covers the libraries that its Windows installer brings."""
    if sys.platform == "win32":
        folder = sys.base_prefix
    else:
        folder = sysconfig.get_path("stdlib")
    python, home = _python(), Path(folder).resolve()
    for file in files:
        own = file.is_relative_to(home) or file.name.startswith(("libpython", "Python"))
        if own and "site-packages" not in file.parts:
            yield file, python


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True, check=False).stdout


def _debian_owners(files: set[Path]) -> Iterator[tuple[Path, Package]]:
    for file in files if shutil.which("dpkg-query") else ():
        # A package may list a file of /usr/lib under /lib.
        if name := _dpkg("--search", f"*{str(file).removeprefix('/usr')}").partition(": ")[0]:
            notice = Path("/usr/share/doc", name.partition(":")[0], "copyright")
            cited = re.findall(rf"{DEBIAN_TEXTS}/([\w.-]*\w)", notice.read_text("utf-8"))
            texts = [("copyright", notice), *((each, DEBIAN_TEXTS / each) for each in sorted(set(cited)))]
            version = _dpkg("--show", "--showformat=${Version}", name)
            yield file, Package(notice.parent.name, version, tuple(texts))


def packages_of(sources: Iterable[Path]) -> set[Package]:
    """Return the packages that the files came from. Each file must have one, and each package a licence."""
    left = {path.resolve() for path in sources}
    packages = set()
    for find_owners in _wheel_owners, _conda_owners, _python_owners, _debian_owners:
        owners = dict(find_owners(left))
        packages |= set(owners.values())
        left -= owners.keys()
    if left:
        raise LicenceError(f"No installed package owns {', '.join(sorted(map(str, left)))}.")
    if bare := sorted(package.name for package in packages if not package.texts):
        raise LicenceError(f"No licence was found for {', '.join(bare)}.")
    return packages


def write_licences(folder: Path, sources: Iterable[Path], version: str) -> None:
    packages = [
        Package("Derelict", version, _texts_in(ROOT, "LICENSE")),
        Package("Fonts", "", _texts_in(ROOT / "assets" / "fonts", "LICENSE*")),
        Package("Icons", "", _texts_in(ROOT / "assets" / "icons", "CREDITS.txt")),
        *sorted(packages_of(sources), key=lambda package: package.name.casefold()),
    ]
    for package in packages:
        for name, source in package.texts:
            (folder / package.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / package.name / name)
    lines = [
        "This download holds the parts below. Each has a folder here with its licences.",
        "The libraries are unchanged. Each one's source is at https://pypi.org under its name and version,",
        "or at the address in its licence. The manual says how to build the game with other versions.",
        "",
        *(f"{package.name} {package.version}".strip() for package in packages),
    ]
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
