"""Writes a small working pack to start from."""

import os
from pathlib import Path

from ...core.errors import InputError
from ..folders import ASSETS
from ..new_files import write_new_files

STARTER = ASSETS / "starter-pack"


def write_starter_pack(folder: Path) -> None:
    files = {path.name: path.read_bytes() for path in sorted(STARTER.glob("*.toml"))}
    for name in files:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} already exists, so nothing was written. Name another folder.")
    write_new_files(folder, files, "pack")
