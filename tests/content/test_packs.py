import json
import shutil
import zipfile
from io import BytesIO

import pytest
from PIL import Image

from derelict.board.layout import Mode
from derelict.cli.main import main
from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.pack_check import check_pack
from derelict.content.packs import media
from derelict.content.packs.active import asset, content, pack_reports, refresh
from derelict.content.packs.files import is_campaign, packs_folder
from derelict.content.packs.starter import write_starter_pack
from derelict.content.raid_data import raid_data
from derelict.content.raids import find_character, garrison_names
from derelict.content.squads import mission_data
from derelict.content.starter_map import write_starter
from derelict.core.errors import InputError
from derelict.session.packs import install_pack, switch_pack

GUN = '[gun]\nname = "Gun"\nkind = "gun"\ndice = 1\nkill = 6\n'
RAIDER = """[scout]
name = "Scout"
M = 6
T = 4
W = 3
weapons = [{ name = "Knife", range = "melee", A = 3, WS = "3+", S = 4, D = 1 }]
"""


def pack(name, files):
    for file, data in files.items():
        path = packs_folder() / name / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    refresh()
    return packs_folder() / name


def png(side, mode="RGBA"):
    Image.new(mode, (side, side), "red").save(data := BytesIO(), "PNG")
    return data.getvalue()


def zipped(folder, target):
    return type(folder)(shutil.make_archive(str(target), "zip", folder.parent, folder.name))


@pytest.mark.parametrize("name", ["", "."])
def test_a_zip_with_a_nameless_file_is_called_damaged(tmp_path, name):
    with zipfile.ZipFile(path := tmp_path / "guns.zip", "w") as archive:
        archive.writestr("weapons.toml", GUN)
        archive.writestr(zipfile.ZipInfo(name), "")
    assert "damaged" in str(check_pack(path).problems[0])


def test_a_file_in_a_zip_is_no_campaign(tmp_path):
    path = zipped(pack("guns", {"weapons.toml": GUN}), tmp_path / "guns")
    assert not is_campaign(path / "guns" / "weapons.toml")


def test_a_new_pack_checks_and_its_species_plays_in_worker_processes(capsys):
    folder = str(packs_folder() / "crew")
    assert main(["new", folder, "--pack"]) == 0
    assert main(["new", folder, "--pack"]) != 0
    capsys.readouterr()
    assert main(["check", folder, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["adds"]["squads"] == ["salvagers"]
    refresh()
    sim = ["sim", "mission-1", "--squad", "salvagers", "--games", "2", "--jobs", "2", "--json"]
    assert main([*sim, "--squad-ai", "easy", "--enemy-ai", "easy"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 2


def test_a_pack_adds_gear_and_retunes_a_trait():
    krak = '[Krak]\nname = "Krak"\nabout = "Bang."\neffect = "Grenade"\ncost = 2\nkill = 2'
    pack("a", {"gear.toml": krak, "traits.toml": "[listen]\nrange = 20"})
    data = mission_data()
    assert (data.gear["krak"].effect, data.gear["krak"].kill) == ("grenade", 2)
    assert (data.traits["listen"].range, data.traits["listen"].cost) == (20, 1)


def test_a_whole_table_replaces_and_a_part_changes_only_its_keys():
    cannon = GUN.replace("[gun]", "[assault_cannon]")
    pack(
        "a",
        {
            "weapons.toml": f"[Storm-Bolter]\nDice = 3\n{cannon}",
            "raid_nurgle.toml": "[poxwalker]\nwounds = 2",
        },
    )
    weapons = mission_data().weapons
    assert (weapons["storm_bolter"].dice, weapons["storm_bolter"].jams_on_double) == (3, True)
    assert not weapons["assault_cannon"].heavy
    assert (raid_data().nurgle["poxwalker"].wounds, raid_data().nurgle["poxwalker"].toughness) == (2, 4)
    assert pack_reports()[0].replaces["weapons"] == ["storm_bolter", "assault_cannon"]


def test_later_packs_win_and_switching_takes_effect_at_once():
    pack("a", {"weapons.toml": "[storm_bolter]\ndice = 3"})
    later = pack("B", {"weapons.toml": "[storm_bolter]\ndice = 4"})
    for on, dice in (False, 3), (True, 4):
        switch_pack(later, on)
        assert mission_data().weapons["storm_bolter"].dice == dice
        assert [report.on for report in pack_reports()] == [True, on]


@pytest.mark.parametrize(
    ("file", "text", "key", "words"),
    [
        ("weapons.toml", GUN + "rnage = 3", "gun.rnage", "Did you mean range?"),
        ("weapons.toml", GUN.replace("dice = 1", "dice = 400"), "gun.dice", "1 to 6"),
        ("weapons.toml", GUN.replace("dice = 1", 'dice = "1"'), "gun.dice", "whole number"),
        ("weapons.toml", GUN.replace("kill = 6", ""), "gun.kill", "missing"),
        ("weapons.toml", GUN.replace('"Gun"', '"\\u001b[2J"'), "gun.name", "plain text"),
        ("weapons.toml", "[gun", "", "not valid TOML"),
        ("weapons.toml", "a = " + "[" * 5000, "", "nested"),
        ("weapons.toml", "#" * 200_000, "", "128 KB"),
        ("weapons.toml", GUN.encode("utf-16"), "", "UTF-8"),
        ("models.toml", '[sergeant]\nweapons = ["storm_boltr"]', "sergeant.weapons", "storm_bolter?"),
        ("models.toml", '[sergeant]\nbomb = "storm_bolter"', "sergeant.bomb", "template"),
        ("traits.toml", '[swap]\neffect = "swop"', "swap.effect", "Did you mean swap?"),
        ("traits.toml", "[guard]\ncost = 0", "guard.cost", "at least 1"),
        ("traits.toml", '[urge]\neffect = "stimulant"', "urge.effect", "Only gear"),
        ("gear.toml", '[mine]\nmodels = ["sargeant"]', "mine.models", "sergeant?"),
        ("squads.toml", "[marines]\nslots = []", "marines.slots", "1 to 12"),
        ("squads.toml", "[marines]\nnames = [[]]", "marines.names", "names"),
        ("raid_raiders.toml", RAIDER.replace("W = 3", "W = 30"), "scout", "wounds or fewer"),
        ("figures/big.png", png(600), "", "512"),
        ("figures/cut.png", png(64)[:60], "", "damaged"),
        ("sounds/door.ogg", b"RIFF" * 40, "", "Ogg Vorbis"),
        ("pack.toml", "format = 2", "", "newer version"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_pack_is_left_out_whole_and_names_file_and_key(file, text, key, words):
    pack("a", {"raid_nurgle.toml": "[poxwalker]\nW = 2", file: text})
    pack("b", {"weapons.toml": GUN})
    faulty, sound = pack_reports()
    (problem,) = faulty.problems
    assert (problem.file, problem.key) == (file, key)
    assert words in problem.message
    assert raid_data().nurgle["poxwalker"].wounds == 1
    assert sound.in_use
    assert "gun" in mission_data().weapons


def test_raid_models_figures_sounds_and_campaigns_are_found():
    sound = (ASSETS / "sounds" / "door.ogg").read_bytes()
    files = {"raid_raiders.toml": RAIDER, "raid_nurgle.toml": RAIDER.replace("[scout]", "[thrall]")}
    files |= {"figures/scout.png": png(64), "sounds/alarm.ogg": sound, "campaigns/war/campaign.toml": ""}
    folder = pack("a", files)
    assert find_character("scout").figure == "scout"
    assert "thrall" in garrison_names()
    assert asset("sounds", "alarm").read() == sound
    assert content().packs[0].campaigns == [folder / "campaigns" / "war"]


def test_sounds_are_limited_by_what_they_unpack_to(monkeypatch):
    for path in (ASSETS / "sounds").iterdir():
        media.check_sound(path.read_bytes())
    monkeypatch.setattr(media, "MOST_SECONDS", 1)
    with pytest.raises(InputError, match="seconds"):
        media.check_sound((ASSETS / "sounds" / "ambience_hulk.ogg").read_bytes())


def test_nothing_outside_a_pack_is_read(tmp_path):
    (tmp_path / "weapons.toml").write_text(GUN)
    (pack("a", {"models.toml": ""}) / "weapons.toml").symlink_to(tmp_path / "weapons.toml")
    with zipfile.ZipFile(packs_folder() / "b.zip", "w") as archive:
        archive.writestr("../weapons.toml", GUN)
    linked, climbing = pack_reports()
    assert "is a link" in str(linked.problems[0])
    assert "outside" in str(climbing.problems[0])
    assert "gun" not in mission_data().weapons


def test_a_packs_map_cannot_use_a_tileset_outside_it(tmp_path):
    outside = write_starter(tmp_path / "deck")
    text = outside.read_text().replace("derelict.tsx", (outside.parent / "derelict.tsx").as_posix())
    report = check_map(pack("a", {"maps/deck.tmx": text}) / "maps" / "deck.tmx")
    assert "missing from the pack" in report.text()


def test_an_installed_zip_adds_maps_and_replaces_one_unless_its_own_is_faulty(tmp_path):
    folder = tmp_path / "decks"
    for name in "mission-1", "extra":
        write_starter(folder / "maps" / name)
    (folder / "maps" / "mission-2.tmx").write_text("<map")
    before = list_maps()
    report = install_pack(zipped(folder, tmp_path / "decks"))
    assert report.path in find_map("mission-1").parents
    assert find_map("mission-2") == before[1].path
    assert load_map(find_map(find_map("extra"))).layout.mode is Mode.MISSION
    assert [problem.file for problem in check_pack(folder).problems] == ["maps/mission-2.tmx"]
    switch_pack(report.path, False)
    assert list_maps() == before


def test_installing_keeps_an_earlier_zip_and_refuses_a_faulty_one(tmp_path):
    write_starter_pack(folder := tmp_path / "crew")
    first = install_pack(zipped(folder, tmp_path / "crew")).path.read_bytes()
    (folder / "pack.toml").write_text('name = "Wreckers"')
    assert install_pack(zipped(folder, tmp_path / "crew")).name == "Wreckers"
    assert (packs_folder() / "crew.zip.old1").read_bytes() == first
    (folder / "models.toml").write_text("[salvager")
    with pytest.raises(InputError, match=r"models\.toml"):
        install_pack(zipped(folder, tmp_path / "crew"))
    assert [report.in_use for report in pack_reports()] == [True]


@pytest.mark.parametrize("mission", ["mission-2", "mission-3"])
def test_a_lone_model_whose_first_gun_is_empty_plays(mission, capsys):
    files = {
        "weapons.toml": GUN + "ammo = 0",
        "models.toml": '[sergeant]\nweapons = ["gun", "storm_bolter"]',
        "squads.toml": '[marines]\nslots = [{ options = ["sergeant"] }]',
    }
    pack("a", files)
    assert main(["sim", mission, "--games", "1", "--jobs", "1", "--enemy-ai", "easy", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 1
