"""The versioned JSON files that the game keeps for a player, and writing them without risk."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from ..core.errors import InputError

T = TypeVar("T")
U = TypeVar("U")
MEGABYTE = 1_000_000


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever this fails or is killed, `path` holds all of the old data or all of the new."""
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


class Format(NamedTuple, Generic[T]):
    """A JSON object of `derelict`, which says what kind of file it is, `format`, and the fields of `body`."""

    kind: str
    version: int
    body: type[T]
    limit: int = MEGABYTE

    def write(self, path: Path, value: T, indent: int = -1) -> None:
        document = {"derelict": self.kind, "format": self.version, **msgspec.to_builtins(value)}
        data = msgspec.json.format(msgspec.json.encode(document), indent=indent) + b"\n"
        if len(data) > self.limit:
            raise InputError(f"{path} was not written: it would be over {self.limit // MEGABYTE} MB.")
        write_atomically(path, data)

    def read(self, path: Path) -> T:
        try:
            document = json.loads(self._bytes(path))
        except (ValueError, RecursionError) as error:
            place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(
                f"{path} is cut short, damaged or not a Derelict {self.kind} file: it is not valid JSON{place}."
            ) from error
        if not isinstance(document, dict) or document.get("derelict") != self.kind:
            raise InputError(f"{path} is not a Derelict {self.kind} file.")
        version = document.get("format")
        if type(version) is not int or version < 1:
            raise self.damaged(path, "its format number is missing or wrong")
        if version > self.version:
            raise newer(path, version, self.version)
        return self.convert(path, document, self.body)

    def convert(self, path: Path, value: Any, kind: type[U]) -> U:
        try:
            return msgspec.convert(value, kind, str_keys=True)
        except (ValueError, RecursionError) as error:
            raise self.damaged(path, str(error)) from error

    def damaged(self, path: Path, cause: str) -> InputError:
        return InputError(f"The {self.kind} file {path} is damaged: {cause[:200]}.")

    def _bytes(self, path: Path) -> bytes:
        try:
            # Opening a pipe or a device could wait for ever.
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is not a file.")
            with path.open("rb") as file:
                data = file.read(self.limit + 1)
        except OSError as error:
            raise InputError(f"{path} could not be read: {error.strerror}.") from error
        if len(data) > self.limit:
            raise InputError(f"{path} is over {self.limit // MEGABYTE} MB, too large for a {self.kind} file.")
        return data


def newer(path: Path, version: int, known: int) -> InputError:
    return InputError(
        f"{path} comes from a newer version of Derelict: its format is {version}, and this one reads up to"
        f" {known}. Update the game to open it."
    )
