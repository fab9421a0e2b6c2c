"""Reading a map's files, each into an XML tree, and remembering which they were."""

import os
from collections.abc import Iterable
from pathlib import Path
from stat import S_ISREG
from typing import Self
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import msgspec
from msgspec import Struct

from ..archive import ZIP_SUFFIX, Archive
from ..decor import ImageData
from ..packs.active import normal, pack_holding
from ..packs.files import Folder, open_pack, zip_holding
from ..problems import UnreadableError
from . import worlds
from .from_json import to_xml
from .limits import Budget
from .names import CaseFinder, maps_among, named
from .values import damaged

JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
_CHOOSE_A_MAP = "Choose a .tmx or .tmj map saved by Tiled."

# When a file was last written, and its size.
Version = tuple[int, int]


def _version(path: Path) -> Version | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size) if S_ISREG(status.st_mode) else None


class Sources(Struct, frozen=True):
    """The files that a map was read from, as they were then. Missing ones count, as they may appear."""

    versions: tuple[tuple[Path, Version | None], ...] = ()

    @classmethod
    def of(cls, paths: Iterable[Path]) -> Self:
        return cls(tuple((path, _version(path)) for path in paths))

    def changed(self) -> bool:
        return any(_version(path) != version for path, version in self.versions)


def _unreadable(error: OSError) -> UnreadableError:
    return UnreadableError(f"The file cannot be read: {error.strerror}.", "Check who may read it.")


def _refuse_definitions(_name: str, _system: str | None, _public: str | None, defines: bool) -> None:
    # Entities can expand a few bytes into gigabytes, and Tiled never writes any.
    if defines:
        raise UnreadableError(
            "The file defines XML entities of its own.", "Delete its DOCTYPE in a text editor."
        )


def _parse_xml(data: bytes) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_definitions
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(data, True)
    return builder.close()


def _parse(data: bytes, is_json: bool) -> Element:
    try:
        return to_xml(msgspec.json.decode(data.decode("utf-8-sig"))) if is_json else _parse_xml(data)
    except UnicodeDecodeError:
        raise UnreadableError(
            "The file is not UTF-8 text.", "Save it again from Tiled, or as UTF-8."
        ) from None
    except RecursionError:
        raise damaged("it is nested too deeply") from None
    except (expat.ExpatError, msgspec.DecodeError, ValueError, LookupError) as error:
        raise UnreadableError(
            f"The file is not Tiled's {'JSON' if is_json else 'XML'}, or is cut short or damaged ({error}).",
            f"{_CHOOSE_A_MAP} If it is one, mend that place in a text editor or go back to an earlier copy.",
        ) from None


class Files:
    """One map's files. Once the map is found in a zip or a pack, no file outside that is looked at."""

    def __init__(self) -> None:
        self.budget = Budget()
        self._versions: dict[Path, Version | None] = {}
        self._archive: Archive | Folder | None = None
        self._finder = CaseFinder()
        self._found: dict[tuple[Path, str], Path] = {}

    @property
    def sources(self) -> Sources:
        return Sources(tuple(self._versions.items()))

    def locate_map(self, path: Path) -> Path:
        """Return the path itself or, for a zip, that of the one map in it."""
        if pack := pack_holding(path) or zip_holding(path):
            self._versions[pack] = _version(pack)
            self._archive = open_pack(pack)
            self._finder = CaseFinder(self._archive.files)
            return normal(path)
        if path.suffix.lower() != ZIP_SUFFIX or not self.exists(path):
            return path
        path = path.resolve()
        try:
            self._archive = Archive(path)
        except OSError as error:
            raise _unreadable(error) from None
        self._finder = CaseFinder(self._archive.files)
        maps = maps_among(self._archive.files)
        if not maps:
            raise UnreadableError("The zip holds no .tmx or .tmj map.", "Zip the folder that holds the map.")
        if len(maps) > 1:
            names = named([each.relative_to(path).as_posix() for each in maps])
            raise UnreadableError(f"The zip holds {len(maps)} maps: {names}.", "Unpack it, and choose one.")
        return maps[0]

    def beside(self, owner: Path, reference: str) -> Path:
        """Return where a path written in the file `owner` leads, on whichever system it was written."""
        if (owner, reference) not in self._found:
            path = owner.parent / reference.replace("\\", "/")
            if self._archive:
                path = Path(os.path.normpath(path))
            matches = [] if self.exists(path) else self._finder.matches(path)
            self._found[owner, reference] = matches[0] if len(matches) == 1 else path
        return self._found[owner, reference]

    def absence(self, path: Path) -> str:
        """Return why a file that was referred to is not found, to follow its name in a message."""
        if len(matches := self._finder.matches(path)) > 1:
            names = named([f"{each.parent.name}/{each.name}" for each in matches])
            return f"could be any of {names}, which differ only in letter case"
        if isinstance(self._archive, Folder):
            return "is missing from the pack"
        return "is missing from the zip" if self._archive else "is missing"

    def image(self, path: Path) -> str | ImageData:
        """Return what an image is loaded from: its path or, in a zip, its bytes."""
        return ImageData(self._archive.read(path)) if self._archive else str(path)

    def exists(self, path: Path) -> bool:
        """Return whether `path` is an ordinary file. Either way, it is from now on one of the sources."""
        if isinstance(self._archive, Folder) and path in self._archive.files:
            self._versions.setdefault(path, _version(path))
        if self._archive:
            return path in self._archive.files
        if path not in self._versions:
            self._versions[path] = _version(path)
        return self._versions[path] is not None

    def _bytes(self, path: Path, most: int) -> bytes:
        if self._archive:
            return self._archive.read(path, most)
        try:
            with path.open("rb") as file:
                return file.read(most)
        except OSError as error:
            raise _unreadable(error) from None

    def read(self, path: Path, tag: str) -> Element:
        """Return the root of a Tiled `map`, `tileset` or `template` file."""
        if not self.exists(path):
            raise UnreadableError("There is no such file.", _CHOOSE_A_MAP)
        data = self._bytes(path, max(self.budget.bytes.left, 0) + 1)
        self.budget.bytes.spend(len(data))
        if tag == "map" and path.suffix.lower() in worlds.KINDS:
            raise worlds.not_a_map(path, data)
        if not data.strip():
            raise UnreadableError("The file is empty.", _CHOOSE_A_MAP)
        is_json = path.suffix.lower() in JSON_SUFFIXES
        self.budget.elements.spend(data.count(b"{") + data.count(b"[") if is_json else data.count(b"<"))
        if tag == "map":
            self.budget.objects.expect(data.count(b"<object "))
        root = _parse(data, is_json)
        if root.tag != tag:
            other = f"a Tiled {root.tag}, not" if root.tag in ("map", "tileset", "template") else "not"
            raise UnreadableError(f"The file is {other} a Tiled {tag}.", _CHOOSE_A_MAP)
        return root
