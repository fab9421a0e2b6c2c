"""Switches packs on and off, and installs them."""

from itertools import count
from pathlib import Path

from ..content.archive import ZIP_SUFFIX
from ..content.packs.active import off_marker, pack_reports, refresh, trying
from ..content.packs.files import is_zip, packs_folder
from ..content.packs.report import PackReport
from ..core.errors import InputError
from .store import retrying, write_atomically


def switch_pack(path: Path, on: bool) -> None:
    if not on:
        write_atomically(off_marker(path), b"")
    else:
        try:
            retrying(lambda: off_marker(path).unlink(missing_ok=True))
        except OSError as error:
            raise InputError(f"{path.name} could not be switched on: {error.strerror}.") from error
    refresh()


def installed_path(path: Path) -> Path:
    """Return where a pack's zip lies once it is installed."""
    return packs_folder().absolute() / f"{path.stem.lstrip('.')}{ZIP_SUFFIX}"


def install_pack(path: Path) -> PackReport:
    """Copy a sound zip into the packs folder and switch it on. An earlier zip of its name is kept aside."""
    if not is_zip(path):
        raise InputError(f"{path.name} is not a zip.")
    with trying(path) as report:
        if report.problems:
            raise InputError(f"{path.name} was not installed. {report.problems[0]}")
    target = installed_path(path)
    try:
        data = path.read_bytes()
        if target.is_file() and (old := target.read_bytes()) != data:
            spares = (target.with_name(f"{target.name}.old{number}") for number in count(1))
            write_atomically(next(spare for spare in spares if not spare.exists()), old)
    except OSError as error:
        raise InputError(f"{path.name} was not installed: {error.strerror}.") from error
    write_atomically(target, data)
    switch_pack(target, True)
    return next(report for report in pack_reports() if report.path.samefile(target))
