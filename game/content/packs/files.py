"""The files of one pack, from a folder or a zip. Nothing outside it is ever read."""

import os
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from ..archive import MOST_ENTRIES, MOST_UNPACKED_MEGABYTES, ZIP_SUFFIX, Archive, is_clutter
from ..folders import user_folder
from ..problems import UnreadableError, quote

MANIFEST = "pack.toml"
CAMPAIGN_FILE = "campaign.toml"
FOLDERS = ("figures", "portraits", "sounds", "maps", "campaigns")
_TELLING = (
    "weapons.toml",
    "models.toml",
    "squads.toml",
    "stealers.toml",
    "gun_looks.toml",
    "raid_raiders.toml",
    "raid_nurgle.toml",
)
_MOST_BYTES = MOST_UNPACKED_MEGABYTES * 2**20


def packs_folder() -> Path:
    """Return the folder, which may not exist yet."""
    return user_folder() / "packs"


def _over_limit(limit: str) -> UnreadableError:
    return UnreadableError(
        f"The folder is past the limit of {limit}.", "Keep only the files that are needed."
    )


class Folder:
    """A folder, read under the limits of a zip. `files` gives each file's size and time of change."""

    def __init__(self, path: Path) -> None:
        self.files: dict[Path, tuple[int, int]] = {}
        waiting, count = [path], 0
        while waiting:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    if (count := count + 1) > MOST_ENTRIES:
                        raise _over_limit(f"{MOST_ENTRIES:,} files and folders")
                    if is_clutter(entry.name):
                        continue
                    file = Path(entry.path)
                    # Resolving also finds the junctions of Windows, which are not symbolic links.
                    if entry.is_symlink() or (
                        entry.is_dir() and file.resolve().parent != file.parent.resolve()
                    ):
                        name = quote(file.relative_to(path).as_posix())
                        raise UnreadableError(f"{name} is a link.", "Put a copy in its place.")
                    if entry.is_dir():
                        waiting.append(file)
                    elif entry.is_file():
                        self.files[file] = entry.stat().st_size, entry.stat().st_mtime_ns
        if sum(size for size, _ in self.files.values()) > _MOST_BYTES:
            raise _over_limit(f"{MOST_UNPACKED_MEGABYTES} MB")

    def read(self, path: Path, most: int = _MOST_BYTES) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(min(self.files[path][0], most))
        except OSError as error:
            raise _unreadable(error) from None


def _unreadable(error: OSError) -> UnreadableError:
    return UnreadableError(f"It cannot be read: {error.strerror}.", "Check who may read it.")


def open_pack(path: Path) -> Archive | Folder:
    try:
        return Archive(path) if path.is_file() else Folder(path)
    except OSError as error:
        raise _unreadable(error) from None
    except RuntimeError:
        raise UnreadableError("It holds a link that leads to itself.", "Delete the link.") from None


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ZIP_SUFFIX and os.path.isfile(path)  # noqa: PTH113


def zip_holding(path: Path) -> Path | None:
    """Return the zip that a path leads into, as `war.zip/maps/breach.tmx` does."""
    return next(filter(is_zip, path.absolute().parents), None)


class PackFiles:
    """`paths` gives each file by its name within the pack, in lower case, such as `figures/scout.png`."""

    def __init__(self, path: Path) -> None:
        self._source = open_pack(zip_holding(path) or path)
        root, files = path, sorted(file for file in self._source.files if path in file.parents)
        # Zipping or unpacking a folder wraps it in one more.
        while len(tops := {file.relative_to(root).parts[0] for file in files}) == 1:
            top = root / tops.pop()
            if top in files or top.name.lower() in FOLDERS:
                break
            root = top
        self.root = root
        self.paths: dict[str, Path] = {}
        for file in files:
            name = file.relative_to(root).as_posix()
            if self.paths.setdefault(name.lower(), file) != file:
                raise InputError(f"{quote(name)} is there twice, in different letter case. Delete one.")

    def read(self, name: str, kilobytes: int) -> bytes:
        data = self._source.read(self.paths[name], kilobytes * 1024 + 1)
        if len(data) > kilobytes * 1024:
            raise InputError(f"It is past the limit of {kilobytes:,} KB.")
        return data


def _has_campaign_file(folder: Path) -> bool:
    try:
        return CAMPAIGN_FILE in map(str.lower, os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        return False


def is_campaign(path: Path) -> bool:
    """Return whether a folder or zip is a campaign, sound or not."""
    with suppress(InputError):
        if is_zip(path) or zip_holding(path):
            return CAMPAIGN_FILE in PackFiles(path).paths
    return _has_campaign_file(path)


def campaign_holding(path: Path) -> Path | None:
    """Return the campaign that a map lies in, at most three folders down."""
    return next(filter(is_campaign, path.absolute().parents[:3]), None)


def is_pack(path: Path) -> bool:
    """Tell a pack, sound or not, from a map's file, folder or zip."""
    if not (os.path.isdir(path) or is_zip(path)):  # noqa: PTH112
        return False
    if path.resolve().parent == packs_folder().resolve():
        return True
    try:
        names = PackFiles(path).paths
    except InputError:
        return any(os.path.lexists(path / name) for name in (MANIFEST, *_TELLING))
    if any(name in (MANIFEST, *_TELLING) for name in names):
        return True
    maps = [name for name in names if name.endswith((".tmx", ".tmj"))]
    # A single map may lie in a folder called maps.
    if len(maps) == 1 and not maps[0].startswith("campaigns/"):
        return False
    return any(name.partition("/")[0] in FOLDERS for name in names)
