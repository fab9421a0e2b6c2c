"""Games played with packs: their saves, and their results."""

import datetime
import json
import shutil

import pytest
from msgspec.structs import replace

from derelict.cli.main import main
from derelict.content.maps import find_map, load_map
from derelict.content.packs.active import content, refresh
from derelict.content.packs.changes import changed_numbers
from derelict.content.packs.files import packs_folder
from derelict.content.packs.starter import write_starter_pack
from derelict.content.raids import find_character, raid_setup
from derelict.content.squads import mission_setup, parse_squad
from derelict.session import best_results, leaderboard, league, saves
from derelict.session.seats import PERSON, AiPlayers
from derelict.session.session import Session
from tests.content.test_packs import GUN, RAIDER, pack


def mission(squad):
    loaded = load_map(find_map("mission-1"))
    return Session.start(
        mission_setup(loaded.layout, [parse_squad(squad)]), {"squad": PERSON, "enemy": "easy"}, 1, loaded
    )


def finish(session):
    players = AiPlayers(session.mode, 1)
    while session.decision:
        session.apply(players.command(session._game, session.decision.seat, "easy"))


@pytest.mark.parametrize(
    ("file", "text", "changed"),
    [
        ("weapons.toml", "[storm_bolter]\nkill = 5", True),
        ("squads.toml", "[marines]\nreserves = 1", True),
        ("weapons.toml", '[storm_bolter]\nname = "Old Faithful"\nstyle = "las"', False),
        ("weapons.toml", "[stubba]\nkill = 2", False),
        ("weapons.toml", GUN, False),
        ("stealers.toml", "[stealer]\nassault_dice = 1", True),
        ("stealers.toml", "[skitter]\nassault_dice = 2", False),
        ("gun_looks.toml", "[bolt]\nrounds = 9", False),
        ("squads.toml", '[marines]\ncolour = "pink"\nname = "\U0001f469\u200d\U0001f680"', False),
    ],
)
def test_only_numbers_in_play_set_a_mission_apart(file, text, changed):
    pack("a", {file: text})
    assert content().packs
    assert bool(mission("marines").terms.changed_numbers) is changed


def test_a_changed_kind_sets_apart_only_the_maps_that_use_it():
    pack("a", {"stealers.toml": "[skitter]\nassault_dice = 2"})
    layout = load_map(find_map("mission-1")).layout
    for kind, changed in ("skitter", True), ("bloater", False):
        setup = mission_setup(replace(layout, blip_kinds=(kind,)))
        assert (list(setup.kinds), bool(changed_numbers(setup))) == ([kind], changed)


@pytest.mark.parametrize(
    ("nurgle", "changed"), [("[poxwalker]\nT = 1", True), ('[poxwalker]\nname = "Bob"', False)]
)
def test_changed_nurgle_models_set_a_raid_apart(nurgle, changed):
    pack("a", {"raid_nurgle.toml": nurgle, "raid_raiders.toml": RAIDER})
    setup = raid_setup(load_map(find_map("bilge-deck")).layout, [("Ann", find_character("scout"))])
    assert bool(Session.start(setup, {}, 1).terms.changed_numbers) is changed


def test_a_save_outlives_its_packs_and_its_result_stays_apart(tmp_path):
    write_starter_pack(packs_folder() / "crew")
    pack("a", {"weapons.toml": "[storm_bolter]\nkill = 2"})
    paths = [saves.save(mission(squad), name=squad) for squad in ("marines", "salvagers")]
    shutil.move(packs_folder(), tmp_path / "gone")
    refresh()
    for path in paths:
        finish(session := saves.load(path))
        best_results.record(session)
    assert best_results.load_results().ever(find_map("mission-1"), "marines") is None
    shutil.move(tmp_path / "gone", packs_folder())
    refresh()
    for side in "marines", "salvagers":
        assert best_results.load_results().ever(find_map("mission-1"), side)


def test_the_league_lists_changed_raids_apart(capsys):
    for game, haul, digest in ("plain", 2, ""), ("changed", 9, "abc"):
        entry = leaderboard.Entry("Ann", "Farseer", game, haul, 0, datetime.date(2026, 3, 1))
        leaderboard.enter(game, [("raider1", entry)], digest)
    assert [each.archeotech for each in (*leaderboard.top(), *league.table(league.results()))] == [2, 2]
    assert leaderboard.maps() == ["plain"]
    assert main(["league", "--changed-numbers", "--json"]) == 0
    assert [row["archeotech"] for row in json.loads(capsys.readouterr().out)] == [9]
