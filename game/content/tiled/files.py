"""Reading a map's files, each into an XML tree, and remembering which they were."""

from collections.abc import Iterable
from pathlib import Path
from stat import S_ISREG
from typing import Self
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

import msgspec
from msgspec import Struct

from ..problems import UnreadableError
from .from_json import to_xml
from .limits import Budget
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


def beside(owner: Path, reference: str) -> Path:
    """Where a path written in the file `owner` leads, on whichever system it was written."""
    return owner.parent / reference.replace("\\", "/")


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
    def __init__(self) -> None:
        self.budget = Budget()
        self._versions: dict[Path, Version | None] = {}

    @property
    def sources(self) -> Sources:
        return Sources(tuple(self._versions.items()))

    def exists(self, path: Path) -> bool:
        """Whether `path` is an ordinary file. Either way, it is from now on one of the sources."""
        if path not in self._versions:
            self._versions[path] = _version(path)
        return self._versions[path] is not None

    def read(self, path: Path, tag: str) -> Element:
        """The root of a Tiled `map`, `tileset` or `template` file."""
        if not self.exists(path):
            raise UnreadableError("There is no such file.", _CHOOSE_A_MAP)
        try:
            with path.open("rb") as file:
                data = file.read(max(self.budget.bytes.left, 0) + 1)
        except OSError as error:
            raise UnreadableError(
                f"The file cannot be read: {error.strerror}.", "Check who may read it."
            ) from None
        self.budget.bytes.spend(len(data))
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
