"""Makes this system's archive in dist/: python -m tools.build"""

import argparse
import platform
import shutil
import sys
import tarfile
import tomllib
from pathlib import Path

import pygame

from derelict.board.layout import Mode
from derelict.content.starter_map import write_starter
from derelict.ui.widgets import shapes, theme

from . import DIST, FOLDER_NAME, ROOT
from .freeze import freeze
from .licences import LicenceError, write_licences
from .manual import write_manual

MOST_MEGABYTES = 70
ICON_SIDE = 512
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def write_icon(path: Path) -> None:
    """The window's emblem goes on a dark tile, so that it shows on any desktop."""
    tile = pygame.Surface((ICON_SIDE, ICON_SIDE), pygame.SRCALPHA)
    pygame.draw.rect(tile, theme.PANEL, tile.get_rect(), border_radius=ICON_SIDE // 6)
    emblem = shapes.icon("radar-sweep", ICON_SIDE * 7 // 8, theme.GREEN)
    tile.blit(emblem, emblem.get_rect(center=tile.get_rect().center))
    pygame.image.save(tile, path)


def place_programs(frozen: Path, folder: Path) -> None:
    if SYSTEM == "macos":
        folder.mkdir()
        frozen.rename(folder / frozen.name)
        (folder / "derelict").symlink_to(f"{frozen.name}/Contents/MacOS/derelict")
    else:
        frozen.rename(folder)


def _for_anybody(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """The files must not belong to the account that built them."""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def write_archive(folder: Path, name: str) -> Path:
    """A zip opens on any Windows. Elsewhere a tar keeps the links and the right to run."""
    DIST.mkdir(exist_ok=True)
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(DIST / name), "zip", folder.parent, folder.name))
    path = DIST / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=_for_anybody)
    return path


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    version = project["project"]["version"]
    work = ROOT / "build" / SYSTEM
    folder = work / FOLDER_NAME
    shutil.rmtree(folder, ignore_errors=True)
    work.mkdir(parents=True, exist_ok=True)

    write_icon(work / "icon.png")
    frozen, sources = freeze(work, project)
    place_programs(frozen, folder)
    if SYSTEM == "linux":
        shutil.copyfile(work / "icon.png", folder / "derelict.png")
    try:
        write_licences(folder / "licences", sources, version)
    except LicenceError as error:
        sys.exit(str(error))
    write_manual(ROOT, folder / "manual")
    for mode in Mode:
        write_starter(folder / "map-kit" / mode, mode)

    archive = write_archive(folder, f"derelict-{version}-{SYSTEM}-{platform.machine().lower()}")
    megabytes = archive.stat().st_size / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"{archive} has {megabytes:.1f} MB, and the limit is {MOST_MEGABYTES}.")
    print(f"Wrote {archive}, {megabytes:.1f} MB.")


if __name__ == "__main__":
    main()
