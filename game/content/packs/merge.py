"""The game's content, and how one pack is laid over it. The shipped files are read as the first pack."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...core.errors import InputError
from ...mission.setup import Rules
from ...raid import setup as raid
from ..appearance import DEFAULT_FIGURE, read_appearance
from ..archive import ZIP_SUFFIX
from ..data import MissionData, RaidData, RaidTexts
from ..eligibility import broken_rules
from ..folders import ASSETS, SHIPPED_MAPS
from ..problems import nearest
from ..profile_fields import ProfileFields, check_format, key_of
from ..profiles import PROFILE_FIELDS, read_profile, read_weapon
from ..shipped_file import shipped_file
from ..stealers import stealer_profile, with_gaits
from ..toml_text import decode_text, parse_toml
from . import media
from .files import CAMPAIGN_FILE, MANIFEST, PackFiles
from .report import PackProblem, PackReport, printable
from .tables import MISSION_FILES, BadKeyError, read_record, reference_problems

FORMAT = 1
MOST_TABLES = 100
MOST_KILOBYTES = 128
MOST_MAPS = 100
RAID_FILES = {"raid_raiders": "raiders", "raid_nurgle": "nurgle"}
DATA_FILES = (*MISSION_FILES, *RAID_FILES)
_KINDS = {
    "stealers": "kinds of stealer",
    "gun_looks": "gun looks",
    "gear": "pieces of gear",
    "raid_raiders": "raid characters",
    "raid_nurgle": "Nurgle models",
}
_RAID_FIELDS = {**PROFILE_FIELDS, "figure": (), "colour": ("color",)}
_SHIPPED_MEDIA = {"figures": "art/figures", "portraits": "art/portraits", "sounds": "sounds"}
_ID = re.compile(r"\w{1,40}")

Table = dict[str, Any]


class Content(Struct, frozen=True, eq=False):
    mission: MissionData
    raid: RaidData
    # These are the data files' tables as written, by file and id.
    tables: dict[str, dict[str, Table]]
    # These are the shipped files and the packs' bytes, by folder and name.
    media: dict[str, dict[str, Path | bytes]]
    # Only the packs in use are here, in order.
    packs: tuple[PackReport, ...] = ()

    @property
    def figures(self) -> tuple[str, ...]:
        return tuple(sorted(self.media["figures"], key=lambda name: (name != DEFAULT_FIGURE, name)))


@cache
def shipped_content() -> Content:
    numbers = shipped_file("raid_rules")
    gear = [read_weapon(table, i) for i, table in enumerate(numbers["prisoner_weapons"], 1)]
    rules = msgspec.convert({**numbers, "prisoner_weapons": gear}, raid.Rules)
    records: Table = {field: {} for _, field in MISSION_FILES.values()}
    ordinary = next({"id": key, **table} for key, table in shipped_file("stealers").items())
    empty = Content(
        MissionData(msgspec.convert(shipped_file("mission_rules") | {"stealer": ordinary}, Rules), **records),
        RaidData(rules, {}, {}, msgspec.convert(shipped_file("raid_words"), RaidTexts)),
        {name: {} for name in DATA_FILES},
        {
            folder: {path.stem: path for path in (ASSETS / place).glob(f"*{media.SUFFIXES[folder]}")}
            for folder, place in _SHIPPED_MEDIA.items()
        },
    )
    layer = _Layer(empty, PackReport(ASSETS, "Derelict"))
    layer.add_tables({name: shipped_file(name) for name in DATA_FILES})
    if layer.report.problems:
        raise ValueError(f"The shipped data is faulty: {layer.report.problems[0]}")
    return layer.content


def _raid_table(table: Table, old: Table) -> Table:
    """Return a whole profile as it is, and any other laid over the old one."""
    given = ProfileFields(table, _RAID_FIELDS)
    if all(field in given for field in ("name", "M", "T", "W", "weapons")):
        return table
    changed = {
        key_of(name) for field, names in _RAID_FIELDS.items() if field in given for name in (field, *names)
    }
    return {key: value for key, value in old.items() if key_of(key) not in changed} | table


class _Layer:
    """A copy of the content, which takes in one pack's files."""

    def __init__(self, below: Content, report: PackReport) -> None:
        self.report = report
        self.content = Content(
            replace(below.mission, **{f: dict(getattr(below.mission, f)) for _, f in MISSION_FILES.values()}),
            replace(below.raid, raiders=dict(below.raid.raiders), nurgle=dict(below.raid.nurgle)),
            {name: dict(tables) for name, tables in below.tables.items()},
            {folder: dict(files) for folder, files in below.media.items()},
            below.packs,
        )

    @contextmanager
    def reporting(self, file: str, key: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            inner = error.key if isinstance(error, BadKeyError) else ""
            self.report.problems.append(PackProblem(file, f"{key}.{inner}".strip("."), str(error)))

    def add_files(self, files: PackFiles) -> None:
        documents: dict[str, Table] = {}
        if MANIFEST in files.paths:
            with self.reporting(MANIFEST):
                self._read_manifest(parse_toml(decode_text(files.read(MANIFEST, MOST_KILOBYTES))))
            if self.report.problems:
                return
        for name, path in files.paths.items():
            with self.reporting(name):
                if name.endswith(".toml") and (stem := name.removesuffix(".toml")) in DATA_FILES:
                    documents[stem] = parse_toml(decode_text(files.read(name, MOST_KILOBYTES)))
                elif name != MANIFEST:
                    self._add_file(files, PurePosixPath(name), path)
        if len(self.report.maps) > MOST_MAPS:
            raise InputError(f"It is past the limit of {MOST_MAPS} maps.")
        self.add_tables(documents)

    def _read_manifest(self, table: Table) -> None:
        check_format(table, FORMAT)
        card = ProfileFields(table, {"format": (), "name": (), "about": ()})
        self.report.name = card.text("name", "") or self.report.name
        self.report.about = card.text("about", "", 200)

    def _add_file(self, files: PackFiles, name: PurePosixPath, path: Path) -> None:
        folder, depth = name.parts[0], len(name.parts)
        if folder == "maps" and name.suffix in (".tmx", ".tmj"):
            self.report.maps.append(path)
            earlier = [*SHIPPED_MAPS.glob("*.tmx"), *(m for pack in self.content.packs for m in pack.maps)]
            self.report.note("maps", path.stem, key_of(path.stem) in {key_of(m.stem) for m in earlier})
        elif folder == "campaigns" and depth > 2:
            if (campaign := path.parents[depth - 3]) not in self.report.campaigns:
                self.report.campaigns.append(campaign)
                self.report.note("campaigns", campaign.name, False)
        elif depth == 2 and name.suffix == media.SUFFIXES.get(folder):
            data, key = files.read(str(name), media.MOST_KILOBYTES), _checked_id(name.stem)
            (media.check_sound if folder == "sounds" else media.check_picture)(data)
            self.report.note(folder, key, key in self.content.media[folder])
            self.content.media[folder][key] = data
        elif folder in media.SUFFIXES:
            self._warn(name, f"Only {media.SUFFIXES[folder]} files directly in {folder}/ are used.")
        elif name.suffix == ZIP_SUFFIX:
            self._warn(name, "A zip inside a pack is not opened. Unpack it.")
        elif folder != "maps" and ".toml" in name.suffixes:
            guess = nearest(name.name.partition(".")[0], (*DATA_FILES, "pack"), 0.6)
            hint = f" Is it meant to be {guess}.toml, in the top folder?" if guess else ""
            self._warn(name, f"It is not used.{hint}")

    def _warn(self, name: PurePosixPath, message: str) -> None:
        self.report.warnings.append(PackProblem(str(name), "", message))

    def add_tables(self, documents: dict[str, Table]) -> None:
        for name in DATA_FILES:
            with self.reporting(f"{name}.toml"):
                self._add_document(name, documents.get(name, {}))
        # A record that could not be read would be reported again by all that name it.
        if not self.report.problems:
            for name, key, fault in reference_problems(
                self.content.mission, self.content.figures, self.content.media["sounds"]
            ):
                self.report.problems.append(PackProblem(f"{name}.toml", f"{key}.{fault.key}", str(fault)))
        if not self.report.problems:
            self._set_ordinary_stealer()

    def _set_ordinary_stealer(self) -> None:
        data = self.content.mission
        first = next(iter(data.stealers.values()))
        rules = replace(
            with_gaits(data.rules, [first]), stealer=stealer_profile(first, first, self.content.figures)
        )
        self.content = replace(self.content, mission=replace(data, rules=rules))

    def _add_document(self, name: str, document: Table) -> None:
        if len(document) > MOST_TABLES:
            raise InputError(f"It is past the limit of {MOST_TABLES} tables.")
        tables, seen = self.content.tables[name], set()
        for written, table in document.items():
            with self.reporting(f"{name}.toml", written):
                if not isinstance(table, dict):
                    raise InputError(
                        "Each entry starts with its id in single square brackets, as in [my_id]."
                    )
                if (key := _checked_id(written)) in seen:
                    raise InputError("It is given twice, in different spellings.")
                seen.add(key)
                old = tables.get(key, {})
                if name in RAID_FILES:
                    tables[key] = self._add_raid_model(key, _raid_table(table, old), name == "raid_nurgle")
                else:
                    kind, field = MISSION_FILES[name]
                    getattr(self.content.mission, field)[key], tables[key] = read_record(
                        kind, key, table, old
                    )
                self.report.note(_KINDS.get(name, name), key, bool(old))

    def _add_raid_model(self, key: str, table: Table, nurgle: bool) -> Table:
        data, figures = self.content.raid, self.content.figures
        card = ProfileFields(table, _RAID_FIELDS)
        profile = read_profile(card, key, data.rules, nurgle)
        if key in (data.raiders if nurgle else data.nurgle):
            raise InputError("A raid character and a Nurgle model cannot share an id.")
        if not nurgle and (broken := broken_rules(data, profile)):
            raise InputError(" ".join(broken))
        look = read_appearance(card, figures, key if key in figures else DEFAULT_FIGURE)
        (data.nurgle if nurgle else data.raiders)[key] = replace(profile, figure=look.key)
        return table


def _checked_id(written: str) -> str:
    if not _ID.fullmatch(key := key_of(written)):
        raise InputError("An id has 1 to 40 letters, digits and underscores.")
    return key


def lay_pack(below: Content, path: Path) -> tuple[Content, PackReport]:
    """Return the content with that pack over it, or as it was if the pack has problems."""
    layer = _Layer(below, PackReport(path, printable(path.name.removesuffix(ZIP_SUFFIX), 48)))
    with layer.reporting(""):
        layer.add_files(PackFiles(path))
        if not (layer.report.adds or layer.report.replaces or layer.report.problems):
            raise InputError("It holds nothing that a pack can have, such as weapons.toml or a maps folder.")
    if layer.report.problems:
        return below, layer.report
    return replace(layer.content, packs=(*below.packs, layer.report)), layer.report


def lay_campaign(below: Content, path: Path) -> tuple[Content, PackReport]:
    """Return the content with a campaign's own data over it. Its maps join no list of maps."""
    layer = _Layer(below, PackReport(path, printable(path.name)))
    with layer.reporting(""):
        files = PackFiles(path)
        files.paths = {
            name: file
            for name, file in files.paths.items()
            if name != CAMPAIGN_FILE and not name.startswith(("maps/", "campaigns/"))
        }
        layer.add_files(files)
    changed = layer.report.adds or layer.report.replaces
    return layer.content if changed and not layer.report.problems else below, layer.report
