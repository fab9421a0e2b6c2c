"""The content in force: the shipped files, and then the player's packs in the order of their names."""

import os
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...core.errors import InputError
from ..archive import is_clutter
from ..data import GunLook, MissionData
from .files import Folder, is_zip, packs_folder, zip_holding
from .merge import Content, lay_campaign, lay_pack, shipped_content
from .report import PackProblem, PackReport, printable

MOST_PACKS = 32


class _Loaded(NamedTuple):
    stamp: Hashable
    content: Content
    reports: dict[Path, PackReport]
    # This is the content as it stood after each pack.
    layers: dict[Path, Content]


class SharedArt(Struct, frozen=True, eq=False):
    """This is what a host has sent for one game. It is held in memory alone."""

    # Beside a pack's folders, there is `pictures`.
    media: dict[str, dict[str, bytes]]
    gun_looks: dict[str, GunLook]


# The key is DERELICT_HOME, which is much quicker to read than the folder is to work out.
_loaded: dict[str | None, _Loaded] = {}
# This is the path and the stamp of the campaign whose own data lies over the packs.
# Each thread has its own, so that checking a map in the background leaves the game's alone.
_campaign = ContextVar[tuple[Path, Hashable] | None]("campaign", default=None)
_shared: SharedArt | None = None


def off_marker(pack: Path) -> Path:
    """Return the empty file that switches a pack off by lying beside it."""
    return pack.with_name(f"{pack.name}.off")


def is_on(pack: Path) -> bool:
    return not os.path.lexists(off_marker(pack))


def pack_paths() -> list[Path]:
    try:
        paths = [path for path in packs_folder().absolute().iterdir() if not is_clutter(path.name)]
    except OSError:
        return []
    found = [path for path in paths if os.path.isdir(path) or is_zip(path)]  # noqa: PTH112
    return sorted(found, key=lambda path: (path.name.casefold(), path.name))


def _stamp(path: Path) -> Hashable:
    """Return a value that changes when any of the pack's files does."""
    with suppress(InputError, OSError, RuntimeError):
        if path.is_file():
            return path, path.stat().st_size, path.stat().st_mtime_ns
        return path, frozenset(Folder(path).files.items())
    return path


def _load(paths: list[Path], stamp: Hashable) -> _Loaded:
    merged, reports, layers = shipped_content(), {}, {}
    for path in paths[:MOST_PACKS]:
        merged, reports[path] = lay_pack(merged, path)
        layers[path] = merged
    for path in paths[MOST_PACKS:]:
        problem = PackProblem("", "", f"At most {MOST_PACKS} packs can be on. Switch another off.")
        reports[path] = PackReport(path, printable(path.name), problems=[problem])
    return _Loaded(stamp, merged, reports, layers)


def _home() -> str | None:
    return os.environ.get("DERELICT_HOME")


def packs_stamp() -> Hashable:
    """Return a value that changes when any pack is added, removed, edited or switched."""
    return tuple((_stamp(path), is_on(path)) for path in pack_paths())


def refresh() -> bool:
    """Read the packs again if their files have changed, and return whether they had."""
    paths = [path for path in pack_paths() if is_on(path)]
    stamp = (*map(_stamp, paths[:MOST_PACKS]), *paths[MOST_PACKS:])
    if _home() in _loaded and _loaded[_home()].stamp == stamp:
        return False
    _loaded.clear()
    _loaded[_home()] = _load(paths, stamp)
    return True


def content() -> Content:
    """Return the content in force. It is the same object until the packs or what lies over them change."""
    if (home := _home()) not in _loaded:
        refresh()
    packs = _loaded[home].content
    own = _over_packs(packs, *campaign)[0] if (campaign := _campaign.get()) else packs
    return _with_shared(own, _shared) if _shared else own


@lru_cache(1)
def _with_shared(own: Content, art: SharedArt) -> Content:
    media = own.media | {
        folder: {**own.media.get(folder, {}), **files} for folder, files in art.media.items()
    }
    mission = replace(own.mission, gun_looks=own.mission.gun_looks | art.gun_looks)
    return replace(own, media=media, mission=mission)


def use_shared(art: SharedArt | None) -> None:
    """Put a host's art in force, or none, until this is called again."""
    global _shared
    _shared = art


@lru_cache(8)
def _over_packs(packs: Content, campaign: Path, _stamp: Hashable) -> tuple[Content, PackReport]:
    return lay_campaign(packs, campaign)


@lru_cache(8)
def _interned(campaign: Path, stamp: Hashable) -> tuple[Path, Hashable]:
    """Return the same objects for equal ones, which `content` would otherwise compare in every frame."""
    return campaign, stamp


def use_campaign(path: str | Path | None) -> PackReport | None:
    """Put a campaign's own data in force, or none, until this is called again. Faulty data is left out."""
    campaign = None if path is None else _interned(Path(path), _stamp(zip_holding(Path(path)) or Path(path)))
    _campaign.set(campaign)
    if campaign is None:
        return None
    content()
    return _over_packs(_loaded[_home()].content, *campaign)[1]


@contextmanager
def campaign_in_force(path: str | Path | None) -> Iterator[PackReport | None]:
    """Put a campaign's own data in force for a while, or none."""
    before = _campaign.get()
    try:
        yield use_campaign(path)
    finally:
        _campaign.set(before)


def _under(path: Path) -> Content:
    """Return the content that a pack is laid over: that of the packs before it, or of all if it is new."""
    paths = pack_paths()
    earlier = paths[: paths.index(path)] if path in paths else [p for p in paths if p.name != path.name]
    return _load([each for each in earlier if is_on(each)], None).content


def pack_reports() -> list[PackReport]:
    """Report on every pack in the folder, as it is now. One that is off is read as if it were on."""
    refresh()
    reports, below = [], shipped_content()
    for path in pack_paths():
        if (report := _loaded[_home()].reports.get(path)) is None:
            report = lay_pack(below, path)[1]
            report.on = False
        elif report.in_use:
            below = _loaded[_home()].layers[path]
        reports.append(report)
    return reports


@contextmanager
def _in_force(other: Content) -> Iterator[None]:
    content()
    before = _loaded[_home()]
    _loaded[_home()] = before._replace(content=other)
    try:
        with campaign_in_force(None):
            yield
    finally:
        _loaded[_home()] = before


@contextmanager
def trying(path: Path) -> Iterator[PackReport]:
    """Put a pack from anywhere in force for a while, to check it and its maps."""
    merged, report = lay_pack(_under(path), path)
    with _in_force(merged):
        yield report


def without_packs() -> AbstractContextManager[None]:
    """Put the shipped content alone in force for a while."""
    return _in_force(shipped_content())


def mission_data_in_force(data: MissionData) -> AbstractContextManager[None]:
    """Put a stored copy of the missions' data in force for a while."""
    return _in_force(replace(content(), mission=data))


def normal(path: Path) -> Path:
    """Make a path absolute without following links, which could lead out of a pack."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def pack_holding(path: Path) -> Path | None:
    """Return the pack that a file lies in, whether or not it is in use."""
    known = set(map(normal, (*pack_paths(), *(pack.path for pack in content().packs))))
    return next((parent for parent in normal(path).parents if parent in known), None)


def figures() -> tuple[str, ...]:
    """Return the figures that have art, with the default one first."""
    return content().figures


def asset(folder: str, name: str) -> Path | BytesIO | None:
    """Return what to load one of the `figures`, `portraits`, `sounds` or a host's `pictures` from."""
    found = content().media.get(folder, {}).get(name)
    return BytesIO(found) if isinstance(found, bytes) else found
