"""Stores the player's army files."""

from pathlib import Path

from ..content.armies import armies_folder, read_army_text
from ..content.character_writer import army_text
from ..content.characters import Fields
from .character_files import add_file
from .store import locked, write_atomically


def add_army(fields: Fields) -> Path:
    """Check the fields and save them as a new file, never over an existing one."""
    return add_file(army_text(fields).encode(), str(fields.get("name", "army")), armies_folder())


def change_army(path: Path, fields: Fields, original: str) -> Path:
    """Save over the file that read as `original`. If it has changed since, save beside it instead."""
    data = army_text(fields, original).encode()
    with locked():
        if path.exists() and read_army_text(path) != original:
            return add_file(data, path.stem, path.parent)
        write_atomically(path, data)
    return path
