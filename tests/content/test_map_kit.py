"""Starters, random hulks, the list of maps, and noticing a save."""

import json
import shutil
import time
from xml.etree import ElementTree

import pytest

from derelict.board.layout import Mode, Objective
from derelict.content.checks.run import check_map
from derelict.content.map_watch import MapWatch
from derelict.content.maps import find_map, list_maps, load_map, maps_folder
from derelict.content.starter_map import keep_hulk, untuned_hulk, write_random, write_starter
from derelict.content.tiled.schema import KINDS, MAP_FIELDS
from derelict.core.errors import InputError
from tests.content.forms import SAME


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("mode", Mode)
def test_a_starter_is_clean_and_needs_nothing_outside_its_folder(tmp_path, mode):
    path = write_starter(tmp_path / "nef-brisée", mode)
    folder = shutil.move(path.parent, tmp_path / "friend")
    loaded = load_map(folder / path.name)
    assert (loaded.layout.mode, loaded.layout.title, loaded.warnings) == (mode, "Nef brisée", ())
    assert all(folder in source.parents and version for source, version in loaded.sources.versions)


def test_the_project_has_every_kind_and_property(tmp_path):
    write_starter(tmp_path)
    types = json.loads((tmp_path / "derelict.tiled-project").read_bytes())["propertyTypes"]
    members = {each["name"]: [it["name"] for it in each["members"]] for each in types if "members" in each}
    assert members.pop("derelict_map") == [field.name for field in MAP_FIELDS]
    assert members == {kind.name: [field.name for field in kind.fields] for kind in KINDS.values()}
    templates = [ElementTree.parse(path) for path in (tmp_path / "templates").iterdir()]
    assert {each.find("object").get("type") for each in templates} == set(KINDS)


def test_nothing_is_ever_overwritten(tmp_path):
    write_starter(tmp_path).write_text("mine")
    (tmp_path / "derelict.tiled-project").write_text("mine too")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="already exists"):
        write_starter(tmp_path, Mode.RAID)
    assert contents(tmp_path) == before
    added = write_random(tmp_path, Mode.MISSION, 1)
    assert contents(tmp_path) == before | {added: added.read_bytes()}


def test_a_failure_leaves_no_files_behind(tmp_path):
    (tmp_path / "templates").write_text("a file")
    with pytest.raises(InputError, match="cannot be written"):
        write_starter(tmp_path)
    assert list(contents(tmp_path)) == [tmp_path / "templates"]


def test_a_seed_always_gives_the_same_hulk(tmp_path):
    five, six = (keep_hulk(untuned_hulk(Mode.RAID, seed)).read_bytes() for seed in (5, 6))
    assert write_random(tmp_path, Mode.RAID, 5).read_bytes() == five != six


@pytest.mark.parametrize(("mode", "seeds"), [(Mode.MISSION, 100), (Mode.RAID, 20)])
def test_random_hulks_have_no_problem_and_no_warning(tmp_path, mode, seeds):
    reports = [check_map(write_random(tmp_path, mode, seed)) for seed in range(seeds)]
    assert [report.text() for report in reports if report.problems or report.warnings] == []
    objectives = {report.layout.objective for report in reports}
    assert objectives == (set(Objective) if mode is Mode.MISSION else {None})


def test_maps_of_format_1_still_open():
    folder = SAME.parent / "format-1"
    mission, raid = (load_map(folder / f"{mode}.tmx").layout for mode in Mode)
    assert (mission.objective, mission.targets, len(mission.entries)) == (Objective.BURN, ((20, 4),), 3)
    assert (len(raid.exits), len(raid.crates), sum(len(each.models) for each in raid.garrisons)) == (6, 9, 8)


def test_own_maps_are_listed_and_found_faulty_or_not():
    good = write_starter(maps_folder() / "wreck")
    (maps_folder() / "torn.tmx").write_text("<map")
    (maps_folder() / "notes.json").write_text("{}")
    assert [entry.id for entry in list_maps() if not entry.shipped] == ["torn", "wreck"]
    assert find_map("Wreck") == find_map(good.parent) == good
    with pytest.raises(InputError, match="Did you mean 'wreck'"):
        find_map("wrek")


def reports_of(watch):
    """Return all that the watch reports before it has nothing left to do."""
    found = []
    for _ in range(5):
        found.append(watch.poll(1))
        while watch.reading:
            time.sleep(0.005)
            found.append(watch.poll(0))
    return [report for report in found if report]


def test_a_save_is_reported_once_and_only_if_it_changes_something(tmp_path):
    path = write_starter(tmp_path / "wreck")
    watch, text = MapWatch(path), path.read_text()
    assert reports_of(watch) == []
    path.write_text(text + "\n")
    assert reports_of(watch) == []
    path.write_text(text.replace("Wreck", "Second draft"))
    assert [report.layout.title for report in reports_of(watch)] == ["Second draft"]
    (path.parent / "derelict.tsx").unlink()
    assert [report.ok for report in reports_of(watch)] == [False]
