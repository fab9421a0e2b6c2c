"""The fuzzer's targets for zips, packs, rosters, armies, journals, the league and what online play stores."""

import io
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import msgpack

from derelict.board.layout import Layout
from derelict.content.armies import load_army, read_army
from derelict.content.checks.run import check_map
from derelict.content.maps import find_map
from derelict.content.pack_check import check_pack
from derelict.content.packs.active import trying
from derelict.content.packs.starter import write_starter_pack
from derelict.content.raids import raid_setup
from derelict.content.rosters.army import roster_army
from derelict.content.rosters.raiders import roster_characters
from derelict.content.rosters.units import read_roster
from derelict.content.squad_fit import checked_squads
from derelict.content.squads import mission_setup, parse_squad
from derelict.content.starter_map import write_starter
from derelict.core.errors import InputError
from derelict.net import bundle, table_file, tickets
from derelict.session import journal, leaderboard, league, league_csv, savefile, saves
from derelict.session.leaderboard_file import leaderboard_path
from derelict.session.session import Session
from derelict.sim.plan import BatchPlan
from derelict.ui.map_check import image_decodes
from tools.fuzz_changes import ODD_WORDS, Target, any_leaf, mutate_bytes, mutate_text, play_on

TESTS = Path(__file__).resolve().parent.parent / "tests"
SAMPLES = TESTS / "samples"
ODD_CELLS = [0, -1, 2**63 - 1, 0.5, "", "x", "0000-00-00", "\0", b"\xff", "W" * 5000]


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return data.getvalue()


def _zip_of(folder: Path) -> bytes:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return _zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in files})


def _mutate_zip(data: bytes, chance: random.Random) -> bytes:
    """Spoil the zip's own bytes, or else the name or the content of one file in it."""
    if chance.random() < 0.5:
        return mutate_bytes(data, chance)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(files))
    if chance.random() < 0.3:
        files[mutate_text(name.encode(), chance).decode(errors="replace") or "x"] = files.pop(name)
    else:
        files[name] = (mutate_bytes if name.endswith(".png") else mutate_text)(files[name], chance)
    return _zipped(files)


def _mutate_league(data: bytes, chance: random.Random) -> bytes:
    """Spoil the file's bytes, or else one column, as somebody might in a database editor."""
    if chance.random() < 0.4:
        return mutate_bytes(data, chance)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.deserialize(data)
        columns = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE NOT c.pk"
        columns += " AND t.type = 'table'"
        table, column = chance.choice(database.execute(columns).fetchall())
        database.execute(f'UPDATE OR IGNORE {table} SET "{column}" = ?', (chance.choice(ODD_CELLS),))
        return database.serialize()


def _mutate_bundle(data: bytes, chance: random.Random) -> bytes:
    """Spoil any one value, however deep it lies, including those in packed parts."""
    if chance.random() < 0.3:
        return mutate_bytes(data, chance)
    document = msgpack.decode(data)
    parent, key = any_leaf(document, chance)
    value = parent[key]
    odd = chance.choice([*ODD_CELLS, *ODD_WORDS, None, [], {}])
    parent[key] = mutate_bytes(value, chance) if value and isinstance(value, bytes) else odd
    return msgpack.encode(document)


def _use_zipped_map(path: Path) -> None:
    if problems := check_map(find_map(path), image_decodes).problems:
        raise InputError(str(problems[0]))


def _use_pack(mission: Layout, path: Path) -> None:
    if problems := check_pack(path, image_decodes).problems:
        raise InputError(str(problems[0]))
    with trying(path) as report:
        for squad in report.adds.get("squads", ()):
            play_on(
                Session.start(mission_setup(mission, checked_squads(mission, [parse_squad(squad)])), {}, 0)
            )


def _use_roster(path: Path) -> None:
    roster = read_roster(path)
    roster_characters(roster)
    read_army(roster_army(roster).fields)


def _use_army(raid: Layout, path: Path) -> None:
    setup = raid_setup(raid, BatchPlan(raid, raiders=2).entrants(0), armies=[load_army(path).models])
    play_on(Session.start(setup, {}, 0))


def _use_league(path: Path) -> None:
    shutil.copyfile(path, leaderboard_path())
    leaderboard.top()
    leaderboard.maps()
    league.seasons()
    league_csv.encode(league.table(league.results(), rivals=True))
    league.start_season("Another")


def _write_journal_again(save: Path) -> None:
    """The sample's entries have no checksums, and those that the game writes do."""
    envelope = savefile.FORMAT.read(save)
    entries = journal.read(save, envelope.checksum, envelope.about.mode)
    size = journal.begin(save, envelope.checksum)
    for entry in entries:
        size = journal.append(save, size, entry)


def file_targets(folder: Path, mission: Layout, raid: Layout) -> dict[str, list[Target]]:
    def stored(name: str, data: bytes) -> Path:
        (folder / name).write_bytes(data)
        return folder / name

    def copies(source: Path, pattern: str) -> list[Path]:
        return [stored(path.name, path.read_bytes()) for path in sorted(source.glob(pattern))]

    write_starter_pack(pack := folder / "pack")
    ship = write_starter(folder / "ship")
    use_pack = partial(_use_pack, mission)
    scenery = check_map(TESTS / "content" / "tiled" / "scenery" / "scene.tmx").decor
    art = bundle.pack_bundle(mission_setup(mission), scenery)
    rosters = copies(TESTS / "content", "night-shift.*")
    rosz = stored("night-shift.rosz", _zipped({"list.ros": (folder / "night-shift.ros").read_bytes()}))
    hosted, _ = copies(SAMPLES / "journal-1", "*")
    _write_journal_again(hosted)
    found: dict[str, list[Any]] = {
        "packs": [(path, mutate_text, lambda _: use_pack(pack)) for path in sorted(pack.iterdir())],
        "zips": [
            (stored("ship.zip", _zip_of(ship.parent)), _mutate_zip, _use_zipped_map),
            (stored("pack.zip", _zip_of(pack)), _mutate_zip, use_pack),
        ],
        "rosters": [
            *((path, mutate_text, _use_roster) for path in rosters),
            (rosz, _mutate_zip, _use_roster),
        ],
        "armies": [(path, mutate_text, partial(_use_army, raid)) for path in copies(SAMPLES, "army-*")],
        "journals": [(journal.path_of(hosted), mutate_text, lambda _: play_on(saves.load(hosted)))],
        "league": [(path, _mutate_league, _use_league) for path in copies(SAMPLES, "leaderboard-*")],
        "tables": [(path, mutate_text, table_file.FORMAT.read) for path in copies(SAMPLES, "table-*")],
        "tickets": [(path, mutate_text, tickets.FORMAT.read) for path in copies(SAMPLES, "tickets-*")],
        "bundles": [
            (stored("art.msgpack", art), _mutate_bundle, lambda it: bundle.open_bundle(it.read_bytes()))
        ],
    }
    # The fuzzer would prove nothing if even the sound files were refused.
    for files in found.values():
        for path, _, use in files:
            use(path)
    return found
