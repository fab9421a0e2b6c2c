"""Turns the game and Python into programs, with PyInstaller."""

import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import PyInstaller.__main__
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from . import FOLDER_NAME, ROOT, WINDOWS_GAME

# Libraries import these for features that the game does not use.
UNUSED_MODULES = [
    *("PIL.AvifImagePlugin", "PIL.ImageCms", "PIL.ImageFont", "PIL.ImageQt", "PIL.ImageTk", "PIL._avif"),
    *("_distutils_hack", "cffi", "curses", "matplotlib", "numpy.f2py", "numpy.testing", "pandas"),
    *("pkg_resources", "psutil", "pydoc_data", "pygame.docs", "pygame.examples", "pygame.tests"),
    *("pytest", "readline", "rich", "scipy", "setuptools", "sitecustomize", "tkinter", "yaml"),
    *("zstandard._cffi", "zstandard.backend_cffi"),
    # PyInstaller adds this itself, and then takes the changed list for a reason to drop its cache.
    "__main__",
]
# Every system has these. An older copy beside the game would stop the graphics driver from loading.
SYSTEM_LIBRARIES = ["libstdc++.so*", "libgcc_s.so*", "libz.so*", "ucrtbase.dll", "api-ms-win-*"]
# The game never uses pygame's own font. The others name folders of the machine that builds.
UNUSED_FILES = ["freesansbold.ttf", "direct_url.json", "RECORD"]


def freeze(work: Path, project: dict[str, Any]) -> tuple[Path, list[Path]]:
    """Return the folder of the programs, and where each file in it came from. `work` holds icon.png."""
    _copy_source(work / "source", project)
    spec = work / "derelict.spec"
    spec.write_text(
        f"from {__name__} import describe\ndescribe(SPECPATH, {project['project']['version']!r})\n"
    )
    folders = ["--workpath", str(work / "cache"), "--distpath", str(work / "frozen")]
    PyInstaller.__main__.run(["--noconfirm", "--log-level", "WARN", *folders, str(spec)])
    sources = [Path(line) for line in (work / "sources.txt").read_text("utf-8").splitlines()]
    name = f"{FOLDER_NAME}.app" if sys.platform == "darwin" else FOLDER_NAME
    return work / "frozen" / name, [path for path in sources if not path.is_relative_to(work)]


def _copy_source(folder: Path, project: dict[str, Any]) -> None:
    """Lay the packages out as the wheel does, because PyInstaller cannot follow an editable install."""
    shutil.rmtree(folder, ignore_errors=True)
    for package, source in project["tool"]["setuptools"]["package-dir"].items():
        place = folder.joinpath(*package.split("."))
        shutil.copytree(ROOT / source, place, ignore=shutil.ignore_patterns("__pycache__", "*.tiled-session"))
    shutil.copy2(Path(__file__).with_name("entry.py"), folder)


def _metadata(work: Path, version: str) -> tuple[str, str, str]:
    """The game reads its version from here. The installed copy's metadata may be of an older one."""
    (work / "METADATA").write_text(f"Metadata-Version: 2.1\nName: derelict\nVersion: {version}\n")
    return f"derelict-{version}.dist-info/METADATA", str(work / "METADATA"), "DATA"


def _without(files: list[tuple[str, str, str]], patterns: list[str]) -> list[tuple[str, str, str]]:
    return [file for file in files if not any(fnmatch(Path(file[0]).name, each) for each in patterns)]


def describe(work_folder: str, version: str) -> None:
    """This is the body of the spec file. PyInstaller builds each object as it is made."""
    work = Path(work_folder)
    source, icon = work / "source", str(work / "icon.png")
    data = [path for path in source.rglob("*") if path.is_file() and path.suffix != ".py"]
    found = Analysis(
        [str(source / "entry.py")],
        pathex=[str(source)],
        datas=[(str(path), str(path.parent.relative_to(source))) for path in data],
        # The game names these only in strings, and cryptography imports the last from its Rust.
        hiddenimports=["derelict.assets", "derelict.maps", "_cffi_backend"],
        excludes=UNUSED_MODULES,
    )
    files = _without(found.binaries + found.datas, SYSTEM_LIBRARIES + UNUSED_FILES)
    files = [file for file in files if not fnmatch(Path(file[0]).parts[0], "derelict*-info")]
    files.append(_metadata(work, version))
    sources = [path for _, path, _ in found.pure + found.scripts + files if Path(path or "").is_absolute()]
    (work / "sources.txt").write_text("\n".join(sources), "utf-8")

    modules = PYZ(found.pure)

    def program(name: str, **options: object) -> EXE:
        return EXE(modules, found.scripts, name=name, exclude_binaries=True, **options)

    if sys.platform == "win32":
        programs = [program(WINDOWS_GAME, console=False, icon=icon), program("derelict")]
    else:
        programs = [program("derelict", console=sys.platform != "darwin")]
    folder = COLLECT(*programs, files, name=FOLDER_NAME)
    if sys.platform == "darwin":
        from PyInstaller.building.osx import BUNDLE

        BUNDLE(
            folder, name=f"{FOLDER_NAME}.app", icon=icon, version=version, bundle_identifier="game.derelict"
        )
