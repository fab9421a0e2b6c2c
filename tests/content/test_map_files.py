"""Finding a map and its files: in a zip, in other letter case, and among files that are no maps."""

import random
import shutil
import zipfile

import pytest

from derelict.content import archive
from derelict.content.checks.run import check_map
from derelict.content.maps import find_map, list_maps, load_map, maps_folder
from derelict.content.starter_map import write_starter
from derelict.core.errors import InputError
from tests.content.slips import BASE, KIT_FILES, SLIPS, STAINED, copy_of_slips, map_files, zipped

TWIN = b"\0\5\26\7\0\2\0\0Mac OS X"


@pytest.fixture
def folder(tmp_path):
    return copy_of_slips(tmp_path / "slips")


def checked(folder, text):
    (folder / "map.tmx").write_text(text, encoding="utf-8")
    return check_map(folder / "map.tmx")


def refusal(path):
    return str(check_map(path).problems[0])


def own_maps():
    return [(entry.id, entry.title) for entry in list_maps() if not entry.shipped]


@pytest.mark.parametrize("name", ["unused-tileset", "tileset-case"])
def test_a_map_that_tiled_opens_on_windows_plays(folder, name):
    assert check_map(folder / f"{name}.tmx").summary() == check_map(folder / "base.tmx").summary() | {
        "title": name
    }


def test_folders_templates_and_images_are_found_in_any_case(folder):
    write_starter(folder)
    tileset = folder / "derelict.tsx"
    tileset.write_text(tileset.read_text().replace("derelict.png", "..\\SLIPS\\Derelict.PNG"))
    report = checked(folder, STAINED.replace('gid="10"', 'template="Templates/DOOR.tx"'))
    assert (report.warnings, report.partial.markers["door"]) == ((), ((10, 2),))
    assert (folder / "derelict.png").samefile(report.decor.above[0].sprite.image)


def test_the_exact_name_wins_and_two_near_ones_are_named(folder):
    if (folder / "DERELICT.tsx").exists():
        pytest.skip("This file system ignores letter case.")
    (folder / "DERELICT.tsx").write_text("not a tileset")
    assert check_map(folder / "base.tmx").ok
    assert "differ only in letter case" in refusal(folder / "tileset-case.tmx")


def test_a_world_or_project_is_named_with_its_maps(folder, tmp_path):
    assert refusal(folder / "ship.world") == "This is a Tiled world, not a map. Choose its map: 'base.tmx'."
    project = write_starter(tmp_path / "pump").with_name("derelict.tiled-project")
    assert refusal(project) == "This is a Tiled project, not a map. Choose its map: 'pump.tmx'."
    project.write_text("{")
    assert "Tiled project" in refusal(project)


def test_a_zip_is_listed_and_found_and_warns_of_what_it_lacks():
    maps_folder().mkdir()
    shutil.copy(SLIPS / "no-image.zip", maps_folder())
    assert own_maps() == [("no-image", "base")]
    (warning,) = load_map(find_map("no-image")).warnings
    assert "'derelict.png' is missing from the zip" in warning.message


def test_the_list_follows_a_zip_that_is_replaced():
    path = zipped(maps_folder() / "gift.zip", {"notes.txt": ""})
    assert own_maps() == [("gift", "gift")]
    zipped(path, map_files())
    assert own_maps() == [("gift", "ship")]


@pytest.mark.parametrize("prefix", ["", "ship/", "./ship/", "a/b/", "ship\\", "船/"])
def test_a_zip_gives_the_same_map_as_its_folder(folder, tmp_path, prefix):
    (folder / "ship.tmx").write_text(STAINED)
    text = STAINED.replace("derelict.tsx", "./art/../Derelict.TSX")
    files = map_files(prefix, text) | {f"__MACOSX/{prefix}._ship.tmx": TWIN, f"{prefix}._ship.tmx": TWIN}
    report = check_map(zipped(tmp_path / "Ship.ZIP", files))
    assert report.summary() == check_map(folder / "ship.tmx").summary()
    assert report.decor.above[0].sprite.image.data == KIT_FILES["derelict.png"]


def test_a_macs_unmarked_names_with_loose_accents_are_found(tmp_path):
    files = map_files(text=STAINED.replace("derelict.tsx", "d\u00e9.tsx"))
    files["ship/d###.tsx"] = files.pop("ship/derelict.tsx")
    path = zipped(tmp_path / "ship.zip", files)
    path.write_bytes(path.read_bytes().replace(b"d###", "de\u0301".encode()))
    assert check_map(path).ok


def test_a_macs_twins_are_ignored_in_folders():
    path = write_starter(maps_folder() / "pump")
    (maps_folder() / "__MACOSX").mkdir()
    for twin in path.with_name("._pump.tmx"), maps_folder() / "__MACOSX" / "pump.tmx":
        twin.write_bytes(TWIN)
    assert own_maps() == [("pump", "Pump")]
    assert find_map(path.parent) == path
    shutil.copy(path, path.with_name("OTHER.TMX"))
    with pytest.raises(InputError, match=r"2 maps.*'OTHER\.TMX', 'pump\.tmx'"):
        find_map(path.parent)


def test_a_zipped_map_reads_nothing_outside_its_zip(folder):
    for reference in "../derelict.tsx", folder / "derelict.tsx":
        path = zipped(folder / "ship.zip", {"ship.tmx": BASE.replace("derelict.tsx", str(reference))})
        assert "is missing from the zip" in refusal(path)
        assert [source for source, _ in check_map(path).sources.versions] == [path]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        *(({name: ""}, "outside its folder") for name in ("../x", "a/../../x", "/x", "C:/x", "..\\x")),
        ({"ship/old.tmj": ""}, "2 maps: 'ship/old.tmj', 'ship/ship.tmx'"),
        ({str(number): "" for number in range(archive.MOST_ENTRIES)}, "limit of 2,000 files"),
        ({"a/" * 300 + "b": ""}, "limit of 512 characters"),
    ],
)
def test_a_faulty_zip_is_refused_with_its_cause(tmp_path, more, cause):
    assert cause in refusal(zipped(tmp_path / "ship.zip", map_files() | more))


def test_a_zip_is_refused_by_its_size(tmp_path):
    path = zipped(tmp_path / "ship.zip", {"zeros": bytes(archive.MOST_UNPACKED_MEGABYTES * 2**20 + 1)})
    assert "limit of 64 MB unpacked" in refusal(path)
    with path.open("wb") as file:
        file.truncate(archive.MOST_MEGABYTES * 2**20 + 1)
    assert "limit of 32 MB" in refusal(path)
    assert "limit of 8 MB of files" in refusal(zipped(path, {"ship.tmx": BASE + " " * 2**23}))


def test_a_zip_that_cannot_be_unpacked_says_why(tmp_path):
    path = tmp_path / "ship.zip"
    assert "no .tmx or .tmj map" in refusal(zipped(path, KIT_FILES))
    assert "other than Deflate" in refusal(zipped(path, map_files(), zipfile.ZIP_BZIP2))
    data = bytearray(zipped(path, map_files()).read_bytes())
    data[data.index(b"PK\1\2") + 8] |= 1
    path.write_bytes(data)
    assert "password" in refusal(path)
    path.write_bytes(data[:500])
    assert "cut short" in refusal(path)


def test_a_damaged_zip_loads_or_is_refused_with_a_message(tmp_path):
    sound, chance, path = (SLIPS / "no-image.zip").read_bytes(), random.Random(1), tmp_path / "ship.zip"
    outcomes = set()
    for _ in range(300):
        data = bytearray(sound)
        data[chance.randrange(-150, 50)] = chance.randrange(256)
        path.write_bytes(data)
        outcomes.add(check_map(path).ok)
    assert outcomes == {True, False}
