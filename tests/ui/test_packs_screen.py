from zipfile import ZipFile

from derelict.content.packs.files import packs_folder
from derelict.content.squads import mission_data
from derelict.content.starter_map import write_starter
from derelict.ui.menus.custom import CustomMapsScene
from derelict.ui.menus.folders import RESCAN_SECONDS
from tests.ui.test_menus import drop, go, read, started  # noqa: F401

# ruff: noqa: F811


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def renaming(name):
    return {"weapons.toml": f'[storm_bolter]\nname = "{name}"\n'}


def gun():
    return mission_data().weapons["storm_bolter"].name


def test_a_dropped_pack_is_installed_and_can_be_switched(app, started, read, tmp_path):
    shipped = gun()
    drop(app, zipped(tmp_path / "guns.zip", renaming("Popgun")))
    assert "REPLACES WEAPONS storm_bolter" in " ".join(read().split())
    assert gun() == "Popgun"
    go(app, "Switch off")
    assert gun() == shipped
    go(app, "Back", "Packs", "Switch on")
    assert gun() == "Popgun"


def test_a_pack_is_replaced_only_after_asking(app, started, tmp_path):
    drop(app, zipped(tmp_path / "guns.zip", renaming("First")))
    drop(app, zipped(tmp_path / "guns.zip", renaming("Second")))
    go(app, "Cancel")
    assert gun() == "First"
    drop(app, tmp_path / "guns.zip")
    go(app, "Replace")
    assert gun() == "Second"


def test_a_faulty_zip_is_explained_and_not_installed(app, started, read, tmp_path):
    drop(app, zipped(tmp_path / "guns.zip", {"weapons.toml": "[storm_bolter]\ndice = 70\n"}))
    assert "weapons.toml: storm_bolter.dice: It must be from 1 to 6." in read()
    assert not (packs_folder() / "guns.zip").exists()


def test_a_faulty_pack_shows_its_file_and_key_until_it_is_mended(app, started, read):
    file = packs_folder() / "guns" / "weapons.toml"
    file.parent.mkdir(parents=True)
    file.write_text("[storm_bolter]\ndice = 70\n")
    go(app, "Packs")
    assert "weapons.toml: storm_bolter.dice" in read()
    file.write_text("[storm_bolter]\ndice = 3\n")
    app.scene.update(RESCAN_SECONDS + 1)
    assert "On · weapons" in read()


def test_a_zipped_map_opens_and_a_packs_map_is_listed_with_the_players(app, started, tmp_path):
    folder = write_starter(tmp_path / "wreck").parent
    files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    drop(app, zipped(tmp_path / "map.zip", files))
    assert isinstance(app.scene, CustomMapsScene)
    assert not packs_folder().exists()
    in_pack = {f"maps/{name}": data for name, data in files.items()}
    drop(app, zipped(tmp_path / "pack.zip", in_pack | {"pack.toml": 'name = "Wrecks"'}))
    go(app, "Back", "Custom maps", "Play", "Launch")
    assert started[0].layout.title == "Wreck"
