"""A hosted game's moves since its autosave, appended to a file beside it. docs/files.md has the format."""

import os
from pathlib import Path
from typing import Annotated, Any, Generic

import msgspec
from msgspec import Meta, Struct

from ..board.layout import Mode
from ..core.errors import InputError
from .history import C, E, HistoryStep, K
from .modes import ruleset
from .session import Notes
from .store import MEGABYTE, Format, write_error


class Header(Struct, frozen=True):
    """The journal goes on from the save that has this checksum, and means nothing beside any other."""

    checksum: int


class Entry(Struct, Generic[C, E, K], frozen=True):
    """The history is now its first `kept` steps, followed by `steps`. `notes` are those that changed."""

    kept: Annotated[int, Meta(ge=0)]
    steps: list[HistoryStep[C, E, K]]
    notes: Notes


FORMAT = Format("journal", Header, limit=32 * MEGABYTE, indent=-1)


def path_of(save: Path) -> Path:
    return save.with_name(f"{save.name}.journal")


def begin(save: Path, checksum: int) -> None:
    FORMAT.write(path_of(save), Header(checksum))


def append(save: Path, entry: Entry[Any, Any, Any]) -> None:
    """Return once the entry is on the disk. A journal that is gone is not made again."""
    path = path_of(save)
    try:
        with path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(msgspec.json.encode(entry) + b"\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise write_error(path, error) from error


def _lines(save: Path, checksum: int) -> list[bytes]:
    path = path_of(save)
    if not os.path.lexists(path):
        return []
    header, *lines = FORMAT.read_bytes(path).split(b"\n")
    return [line for line in lines if line.strip()] * (FORMAT.read(path, part=header).checksum == checksum)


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
            entries.append(
                msgspec.json.decode(line, type=generic[rules.commands, rules.events, rules.components])
            )
        except (ValueError, RecursionError) as error:
            if number < len(lines):
                raise FORMAT.damaged(path_of(save), f"entry {number} cannot be read") from error
    return entries
