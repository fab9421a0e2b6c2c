"""Reads, upgrades and safely writes the versioned JSON files in the user folder."""

import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from msgspec.structs import asdict

from ..content.folders import user_folder
from ..core.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T", bound=msgspec.Struct)
# An upgrade step changes a file's JSON, in place, from one version of its format to the next.
Upgrade = Callable[[dict[str, Any]], None]
MEGABYTE = 1_000_000
_LONGEST_CAUSE = 200
# A write waits this long for another running game to finish its own.
BUSY_SECONDS = 5
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
_TEMPORARY_FILES = f".{'[0-9a-f]' * 16}.tmp"
# A younger temporary file may be one that another running game is still writing.
_STALE_SECONDS = 3600


@cache
def _lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # It is slow to import, and the title screen writes nothing.

    return FileLock(path)


@contextmanager
def locked() -> Iterator[None]:
    """Make other running games wait while a file is read, changed and written. Calls may be nested."""
    folder = user_folder()
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_lock(folder.absolute() / ".lock").acquire(BUSY_SECONDS))
        except TimeoutError as error:
            raise InputError(f"Another running Derelict is holding {folder}. Nothing was changed.") from error
        except OSError as error:
            raise write_error(folder, error) from error
        yield


def write_error(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} could not be written: {error.strerror}. Nothing was changed.")


def retrying(change: Callable[[], object]) -> None:
    """Retry a rename or deletion, which Windows refuses while another program has the file open."""
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def delete_file(path: Path) -> None:
    try:
        retrying(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise InputError(f"{path} could not be deleted: {error.strerror}.") from error


def unused_path(folder: Path, stem: str, ending: str, before_number: str = "-") -> Path:
    """Return the file of that name or, if it exists, the first free one with a number from 2 up."""
    paths = (folder / f"{stem}{f'{before_number}{n}' if n > 1 else ''}{ending}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def clear_temporary_files(folder: Path) -> None:
    """Delete the temporary files that crashes have left."""
    for temporary in folder.glob(_TEMPORARY_FILES):
        with suppress(OSError):
            if time.time() - temporary.stat().st_mtime > _STALE_SECONDS:
                temporary.unlink()


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    """Even after a crash, the file holds all of the old data or all of the new.

    Only its owner can read a `private` one.
    """
    temporary = path.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.touch(0o600 if private else 0o666, exist_ok=False)
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        retrying(lambda: temporary.replace(path))
    except OSError as error:
        raise write_error(path, error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def newer_version_error(path: Path, version: int, known: int) -> InputError:
    return InputError(
        f"{path} comes from a newer version of Derelict: its format is {version}, and this one reads up to"
        f" {known}. Update the game to open it."
    )


def only_additions(document: dict[str, Any]) -> None:
    """Upgrade to a version that only adds tags, values and fields with defaults, which needs no change."""


class _Header(msgspec.Struct):
    derelict: Any = None
    format: Any = None


@dataclass(frozen=True)
class Format(Generic[T]):
    """A stored file is a JSON object with the keys `derelict` (its kind), `format`, and those of `body`."""

    kind: str
    body: type[T]
    limit: int = MEGABYTE
    indent: int = 2
    # The first step leads from version 1 to version 2, and so on.
    upgrades: tuple[Upgrade, ...] = ()
    private: bool = False

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def encode(self, value: T) -> bytes:
        document = msgspec.json.encode({"derelict": self.kind, "format": self.version, **asdict(value)})
        data = msgspec.json.format(document, indent=self.indent) + b"\n"
        if len(data) > self.limit:
            raise InputError(
                f"No {self.kind} file was written: it would be over {self.limit // MEGABYTE} MB."
            )
        return data

    def write(self, path: Path, value: T) -> None:
        write_atomically(path, self.encode(value), self.private)

    def read_or_default(self, path: Path) -> T:
        return self.read(path) if os.path.lexists(path) else self.body()

    def read(self, path: Path, verify: Callable[[str], None] | None = None, part: bytes | None = None) -> T:
        """Read a file of any version, or a `part` of one that is in this format.

        `verify` sees the text as stored, and may raise `ValueError`.
        """
        text, version = self._open(path, part)
        try:
            if verify:
                verify(text)
            return msgspec.json.decode(self._upgraded(text, version), type=self.body)
        except (ValueError, RecursionError) as error:
            raise self.damaged(path, str(error)) from error

    def version_of(self, path: Path) -> int:
        return self._open(path)[1]

    def _upgraded(self, text: str, version: int) -> str | bytes:
        if version == self.version:
            return text
        document = msgspec.json.decode(text)
        try:
            for upgrade in self.upgrades[version - 1 :]:
                upgrade(document)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError(f"its contents are not those of format {version}") from error
        return msgspec.json.encode(document)

    def _open(self, path: Path, part: bytes | None = None) -> tuple[str, int]:
        foreign = InputError(f"{path} is not a Derelict {self.kind} file.")
        try:
            text = (part or self.read_bytes(path)).decode("utf-8-sig")
            header = msgspec.json.decode(text, type=_Header)
        except msgspec.ValidationError as error:
            raise foreign from error
        except (ValueError, RecursionError) as error:
            cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else error
            raise InputError(
                f"{path} is cut short, damaged or not a Derelict {self.kind} file ({cause})."
            ) from error
        if header.derelict != self.kind:
            raise foreign
        if type(header.format) is not int or header.format < 1:
            raise self.damaged(path, "its format number is missing or wrong")
        if header.format > self.version:
            raise newer_version_error(path, header.format, self.version)
        return text, header.format

    def damaged(self, path: Path, cause: str) -> InputError:
        return InputError(f"The {self.kind} file {path} is damaged: {cause[:_LONGEST_CAUSE]}.")

    def read_bytes(self, path: Path) -> bytes:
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
