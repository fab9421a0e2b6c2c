"""A hosted game's moves since its autosave, appended to a file beside it. docs/files.md has the format."""

import os
import zlib
from pathlib import Path
from typing import Annotated, Any, Generic

import msgspec
from msgspec import Meta, Raw, Struct

from ..board.layout import Mode
from ..core.errors import InputError
from .history import C, E, HistoryStep, K
from .modes import ruleset
from .session import Notes
from .store import MEGABYTE, Format, write_atomically, write_error


class Header(Struct, frozen=True):
    """The journal goes on from the save that has this checksum, and means nothing beside any other."""

    checksum: int


class Entry(Struct, Generic[C, E, K], frozen=True):
    """The history is now its first `kept` steps, followed by `steps`. `notes` are those that changed."""

    kept: Annotated[int, Meta(ge=0)]
    steps: list[HistoryStep[C, E, K]]
    notes: Notes
    checksum: int | None = None


FORMAT = Format("journal", Header, limit=32 * MEGABYTE, indent=-1)


def path_of(save: Path) -> Path:
    return save.with_name(f"{save.name}.journal")


def _checksum(line: bytes) -> int:
    parts = msgspec.json.decode(line, type=dict[str, Raw])
    return zlib.crc32(b"".join(parts.get(key, b"") for key in ("kept", "steps", "notes")))


def begin(save: Path, checksum: int) -> int:
    """Start an empty journal, and return its size."""
    header = FORMAT.encode(Header(checksum))
    write_atomically(path_of(save), header)
    return len(header)


def append(save: Path, size: int, entry: Entry[Any, Any, Any]) -> int:
    """Return the new size once the entry is on the disk. The journal must still have the last `size`."""
    path = path_of(save)
    entry = msgspec.structs.replace(entry, checksum=_checksum(msgspec.json.encode(entry)))
    try:
        with path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != size:
                raise InputError(f"{path} has been changed by another program.")
            file.write(msgspec.json.encode(entry) + b"\n")
            file.flush()
            os.fsync(file.fileno())
            return file.tell()
    except OSError as error:
        raise write_error(path, error) from error


def _lines(save: Path, checksum: int) -> list[bytes]:
    path = path_of(save)
    if not os.path.lexists(path):
        return []
    header, *lines = FORMAT.read_bytes(path).split(b"\n")
    if FORMAT.read(path, part=header).checksum != checksum:
        return []
    return [line for line in lines if line.strip()]


def goes_on_from(save: Path, checksum: int) -> bool:
    """Tell whether the save has a journal that may hold further moves."""
    try:
        return bool(_lines(save, checksum))
    except InputError:
        return True


def read(save: Path, checksum: int, mode: Mode) -> list[Entry[Any, Any, Any]]:
    """Return the entries that follow the save. Nobody was told of a last one that is torn."""
    rules, lines, entries = ruleset(mode), _lines(save, checksum), []
    generic: Any = Entry
    for number, line in enumerate(lines, 1):
        try:
            entry = msgspec.json.decode(line, type=generic[rules.commands, rules.events, rules.components])
            if entry.checksum not in (None, _checksum(line)):
                raise ValueError("The entry has changed since it was written.")
            entries.append(entry)
        except (ValueError, RecursionError) as error:
            if number < len(lines):
                raise FORMAT.damaged(path_of(save), f"entry {number} cannot be read") from error
    return entries
