"""The versioned JSON files that the game keeps for a player, and writing them without risk."""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from msgspec.structs import asdict

from ..content.folders import user_folder
from ..core.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T", bound=msgspec.Struct)
MEGABYTE = 1_000_000
_LONGEST_CAUSE = 200
# How long to wait for another running game to finish its write.
BUSY_SECONDS = 5
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
_DRAFTS = f".{'[0-9a-f]' * 16}.tmp"
# A younger draft may be one that another running game is still writing.
_STALE_SECONDS = 3600


@cache
def _lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # It is slow to import, and the title screen writes nothing.

    return FileLock(path)


@contextmanager
def locked() -> Iterator[None]:
    """Other running games wait, so that a file can be read, changed and written as one step. It nests."""
    folder = user_folder()
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_lock(folder.absolute() / ".lock").acquire(BUSY_SECONDS))
        except TimeoutError as error:
            raise InputError(f"Another running Derelict is holding {folder}. Nothing was changed.") from error
        except OSError as error:
            raise _unwritten(folder, error) from error
        yield


def _unwritten(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} could not be written: {error.strerror}. Nothing was changed.")


def retrying(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file while any program, such as a virus scanner, has it open."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def clear_drafts(folder: Path) -> None:
    """Delete the temporary files that crashes have left."""
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever this fails or is killed, `path` holds all of the old data or all of the new."""
    draft = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        retrying(lambda: draft.replace(path))
    except OSError as error:
        raise _unwritten(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def newer(path: Path, version: int, known: int) -> InputError:
    return InputError(
        f"{path} comes from a newer version of Derelict: its format is {version}, and this one reads up to"
        f" {known}. Update the game to open it."
    )


class _Label(msgspec.Struct):
    derelict: Any = None
    format: Any = None


@dataclass(frozen=True)
class Format(Generic[T]):
    """A JSON object of `derelict`, which says what kind of file it is, `format`, and the fields of `body`."""

    kind: str
    version: int
    body: type[T]
    limit: int = MEGABYTE
    indent: int = 2
    # For each earlier version whose body differs: what makes today's body of its text.
    migrations: Mapping[int, Callable[[str], T]] = field(default_factory=dict)

    def encode(self, value: T) -> bytes:
        document = msgspec.json.encode({"derelict": self.kind, "format": self.version, **asdict(value)})
        data = msgspec.json.format(document, indent=self.indent) + b"\n"
        if len(data) > self.limit:
            raise InputError(
                f"No {self.kind} file was written: it would be over {self.limit // MEGABYTE} MB."
            )
        return data

    def write(self, path: Path, value: T) -> None:
        write_atomically(path, self.encode(value))

    def read_or_default(self, path: Path) -> T:
        return self.read(path) if os.path.lexists(path) else self.body()

    def read(self, path: Path) -> T:
        foreign = InputError(f"{path} is not a Derelict {self.kind} file.")
        try:
            text = self._bytes(path).decode("utf-8-sig")
            label = msgspec.json.decode(text, type=_Label)
        except msgspec.ValidationError as error:
            raise foreign from error
        except (ValueError, RecursionError) as error:
            cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else error
            raise InputError(
                f"{path} is cut short, damaged or not a Derelict {self.kind} file ({cause})."
            ) from error
        if label.derelict != self.kind:
            raise foreign
        if type(label.format) is not int or label.format < 1:
            raise self.damaged(path, "its format number is missing or wrong")
        if label.format > self.version:
            raise newer(path, label.format, self.version)
        try:
            if migrate := self.migrations.get(label.format):
                return migrate(text)
            return msgspec.json.decode(text, type=self.body)
        except ValueError as error:
            raise self.damaged(path, str(error)) from error

    def damaged(self, path: Path, cause: str) -> InputError:
        return InputError(f"The {self.kind} file {path} is damaged: {cause[:_LONGEST_CAUSE]}.")

    def _bytes(self, path: Path) -> bytes:
        try:
            # Opening a pipe or a device could wait for ever.
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is not a file.")
            if path.stat().st_size > self.limit:
                size = self.limit // MEGABYTE
                raise InputError(f"{path} is too large to be a {self.kind} file: the limit is {size} MB.")
            return path.read_bytes()
        except OSError as error:
            raise InputError(f"{path} could not be read: {error.strerror}.") from error
