"""Writes a set of new files, whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from ..core.errors import InputError


def write_new_files(folder: Path, files: dict[str, bytes], what: str) -> None:
    written: list[Path] = []
    try:
        for name, data in files.items():
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                written.append(target)
                file.write(data)
    except OSError as error:
        for target in written:
            with suppress(OSError):
                target.unlink()
        reason = "it is a file" if os.path.isfile(folder) else error.strerror  # noqa: PTH113
        raise InputError(f"The {what} cannot be written in the folder {folder}: {reason}.") from None
