"""Stores the player's character files and their pictures."""

from hashlib import sha256
from itertools import count
from pathlib import Path

from ..content.character_writer import character_text
from ..content.characters import Fields, characters_folder, profile_of, read_text
from ..content.pictures import pictures_folder, read_picture
from ..content.profile_fields import key_of
from .store import locked, write_atomically


def add_file(data: bytes, name: str, folder: Path | None = None) -> Path:
    """Write a new TOML file, under a name and an id that no file in the folder has."""
    folder = folder or characters_folder()
    words = "".join(letter if letter.isalnum() else " " for letter in name.casefold()).split()
    stem = "-".join(words)[:48] or "character"
    with locked():
        taken = {key_of(path.stem) for path in folder.glob("*")}
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        path = folder / f"{next(each for each in stems if key_of(each) not in taken)}.toml"
        write_atomically(path, data)
    return path


def add_character(fields: Fields, folder: Path | None = None, nurgle: bool = False) -> Path:
    """Check the fields and save them as a new file, never over an existing one."""
    name = profile_of(fields, nurgle=nurgle).name
    return add_file(character_text(fields, nurgle).encode(), name, folder)


def change_character(path: Path, fields: Fields, original: str, nurgle: bool = False) -> Path:
    """Save over the file that read as `original`. If it has changed since, save beside it instead."""
    data = character_text(fields, nurgle, original).encode()
    with locked():
        if path.exists() and read_text(path) != original:
            return add_file(data, path.stem, path.parent)
        write_atomically(path, data)
    return path


def add_picture(source: Path) -> str:
    """Keep a small copy of a picture. Return its file name, which follows from what it shows."""
    data = read_picture(source)
    name = f"{sha256(data).hexdigest()[:16]}.png"
    write_atomically(pictures_folder() / name, data)
    return name
