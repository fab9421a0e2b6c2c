"""Finding, listing, checking and loading maps."""

import os
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..board.layout import Layout, Mode, Objective
from ..core.errors import InputError
from .archive import ZIP_SUFFIX, is_clutter
from .checks.header import read_header
from .checks.properties import PropertyReader
from .checks.report import Report
from .checks.run import check_map
from .decor import Decor
from .folders import SHIPPED_MAPS, user_folder
from .packs.active import content
from .packs.files import zip_holding
from .problems import Findings, Problem, UnreadableError, nearest, plain
from .tiled.files import Files, Sources
from .tiled.names import OWN_SUFFIXES, maps_in, named
from .tiled.values import Properties, properties

# A file with one of these endings is listed even if it is unreadable. Other files have the rest too.
_ALWAYS_LISTED = (*OWN_SUFFIXES, ZIP_SUFFIX)
MAP_SUFFIXES = (*_ALWAYS_LISTED, ".json", ".xml")
# The list on screen is made again every few seconds, and a large map or zip is slow to read.
_headers: dict[Path, tuple[Sources, Layout | None]] = {}
_KEPT_REPORTS = 3
_reports: dict[Path, tuple[Report, object]] = {}
_modes: dict[Path, tuple[Sources, object, Mode | None]] = {}


class LoadedMap(Struct, frozen=True):
    path: Path
    layout: Layout
    decor: Decor
    warnings: tuple[Problem, ...]
    sources: Sources


class MapEntry(Struct, frozen=True):
    id: str
    title: str
    mode: Mode
    objective: Objective | None
    path: Path
    shipped: bool


def maps_folder() -> Path:
    """Return where the player's own maps are looked for. The folder may not exist yet."""
    return user_folder() / "maps"


def _map_files(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(name)]
        found += [Path(parent, name) for name in names if not is_clutter(name)]
    return sorted(path for path in found if path.suffix.lower() in MAP_SUFFIXES)


def _cached_header(path: Path) -> Layout | None:
    """Return None for a file that is not meant as a map."""
    if path not in _headers or _headers[path][0].changed():
        files, file = Files(), path
        stated: Properties | None
        try:
            file = files.locate_map(path)
            stated = properties(files.read(file, "map"))
        except UnreadableError:
            stated = {} if path.suffix.lower() in _ALWAYS_LISTED else None
        _headers[path] = (
            files.sources,
            None if stated is None else read_header(file, PropertyReader(stated, Findings())),
        )
    return _headers[path][1]


def map_title(path: Path) -> str:
    """Return a map's title without checking the map."""
    return layout.title if (layout := _cached_header(path)) else path.stem


def _entries(folder: Path, paths: list[Path], taken: set[str]) -> list[MapEntry]:
    entries = []
    for path in paths:
        if (layout := _cached_header(path)) is None:
            continue
        within = path.relative_to(folder)
        names = (path.stem, within.with_suffix("").as_posix(), within.as_posix())
        name = next((name for name in names if plain(name) not in taken), str(path))
        taken.add(plain(name))
        entries.append(
            MapEntry(name, layout.title, layout.mode, layout.objective, path, folder == SHIPPED_MAPS)
        )
    return entries


def cached_report(path: Path) -> Report:
    """Check a map, unless it is one of the last few and neither its files nor the packs have changed."""
    report, checked_with = _reports.pop(path, (None, None))
    if report is None or report.sources.changed() or checked_with is not content():
        report = check_map(path)
    _reports[path] = report, content()
    if len(_reports) > _KEPT_REPORTS:
        del _reports[next(iter(_reports))]
    return report


def _playable(path: Path, mode: Mode) -> bool:
    if path not in _modes or _modes[path][0].changed() or _modes[path][1] is not content():
        report = check_map(path)
        _modes[path] = report.sources, content(), report.layout.mode if report.layout else None
    return _modes[path][2] is mode


def _lay_pack_maps(entries: list[MapEntry], taken: set[str]) -> None:
    """A pack's map takes the place of an earlier one of its name and mode, unless it is faulty."""
    for pack in content().packs:
        for path in pack.maps:
            place = next((i for i, old in enumerate(entries) if plain(old.id) == plain(path.stem)), None)
            if place is not None and _playable(path, (old := entries[place]).mode):
                new = _entries(path.parent, [path], set())[0]
                entries[place] = replace(new, id=old.id, shipped=old.shipped)
            else:
                entries += _entries(pack.path.parent, [path], taken)


def list_maps() -> list[MapEntry]:
    """List shipped missions and raids, and then the packs' and the player's maps, which may be faulty."""
    taken: set[str] = set()
    entries = _entries(SHIPPED_MAPS, _map_files(SHIPPED_MAPS), taken)
    entries.sort(key=lambda entry: entry.mode is Mode.RAID)
    _lay_pack_maps(entries, taken)
    return entries + _entries(maps_folder(), _map_files(maps_folder()), taken)


def find_map(id_or_path: str | Path) -> Path:
    """Return the file for a path, which may be a zip's, a listed map's id, or a folder that holds one map."""
    # Unlike Path's, these tests answer no for a name that the system cannot even look up.
    if os.path.isfile(id_or_path):  # noqa: PTH113
        return Path(id_or_path)
    if any(Path(id_or_path) in pack.maps for pack in content().packs) or zip_holding(Path(id_or_path)):
        return Path(id_or_path)
    paths = {plain(entry.id): entry.path for entry in list_maps()}
    if found := paths.get(plain(str(id_or_path))):
        return found
    if os.path.isdir(id_or_path):  # noqa: PTH112
        inside = maps_in(Path(id_or_path))
        if len(inside) == 1:
            return inside[0]
        which = f"of {named([path.name for path in inside])}" if inside else ".tmx file"
        raise InputError(
            f"'{id_or_path}' is a folder with {len(inside) or 'no'} maps in it. Name one {which}."
        )
    guess = nearest(str(id_or_path), paths, 0.6)
    hint = f"Did you mean '{guess}'?" if guess else "`derelict list` shows the maps."
    raise InputError(f"There is no map '{id_or_path}': it is neither a file nor a map's id. {hint}")


def load_map(path: Path) -> LoadedMap:
    report = check_map(path)
    if report.layout is None:
        raise InputError(report.text())
    return LoadedMap(report.path, report.layout, report.decor, report.warnings, report.sources)
