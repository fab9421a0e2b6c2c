"""Reads an untrusted zip in memory. Nothing in it is ever written to disk."""

import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath

from .problems import UnreadableError, quote

ZIP_SUFFIX = ".zip"
MOST_MEGABYTES = 32
MOST_UNPACKED_MEGABYTES = 64
MOST_ENTRIES = 2000
_LONGEST_NAME = 512
_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_ZIP_AGAIN = "Zip the folder again with your system's own tool, with no password."


def is_clutter(name: str) -> bool:
    """Return whether a file or folder belongs to an editor or the system, such as a Mac's `._` files."""
    return name.startswith(".") or name == "__MACOSX"


def _over_limit(limit: str) -> UnreadableError:
    return UnreadableError(f"The zip is past the limit of {limit}.", "Zip only the files that are needed.")


def _damaged() -> UnreadableError:
    return UnreadableError("The file is not a zip, or is cut short or damaged.", "Get a new copy of it.")


def _name(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if len(name) > _LONGEST_NAME:
        raise _over_limit(f"{_LONGEST_NAME} characters in a file's path")
    if not entry.flag_bits & _UTF8_NAME:
        # A Mac writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    # Windows PowerShell writes backslashes, and this kind of path knows both separators.
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts:
        raise UnreadableError(f"The zip's file {quote(name)} lies outside its folder.", _ZIP_AGAIN)
    return PurePosixPath(*path.parts)


def _opened(path: Path) -> zipfile.ZipFile:
    most = MOST_MEGABYTES * 2**20
    if path.stat().st_size > most:
        raise _over_limit(f"{MOST_MEGABYTES} MB")
    data = path.read_bytes()
    # Opening a zip lists all its entries, so they are counted first.
    if data.count(_ENTRY_MARK) > MOST_ENTRIES:
        raise _over_limit(f"{MOST_ENTRIES:,} files and folders")
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise _damaged() from None


class Archive:
    """`files` are named as if the zip were a folder: `ship.zip/art/deck.png`."""

    def __init__(self, path: Path) -> None:
        self._zip = _opened(path)
        self.files: dict[Path, zipfile.ZipInfo] = {}
        for entry in self._zip.infolist():
            name = _name(entry)
            if not entry.filename.endswith(("/", "\\")) and not any(map(is_clutter, name.parts)):
                if not name.parts:
                    raise _damaged()
                self.files[path / name] = entry
        if sum(entry.file_size for entry in self.files.values()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise _over_limit(f"{MOST_UNPACKED_MEGABYTES} MB unpacked")

    def read(self, path: Path, most: int = MOST_UNPACKED_MEGABYTES * 2**20) -> bytes:
        entry = self.files[path]
        if entry.flag_bits & _ENCRYPTED:
            raise UnreadableError("The zip has a password.", _ZIP_AGAIN)
        # Python unpacks the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("The zip is packed by a method other than Deflate.", _ZIP_AGAIN)
        try:
            with self._zip.open(entry) as file:
                return file.read(min(entry.file_size, most))
        except _DAMAGE:
            raise _damaged() from None
