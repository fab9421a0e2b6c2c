import shutil
from pathlib import Path
from xml.etree.ElementTree import parse

import msgspec
import pytest

from derelict.board.scenario import Compare, Condition, SetFlag
from derelict.content.campaigns.campaign import Campaign, Ending, Mission, Step, told
from derelict.content.campaigns.check import check_campaign
from derelict.content.campaigns.flags import ending_for, final_flags, flags_after, offered
from derelict.content.campaigns.library import (
    campaigns_folder,
    list_campaigns,
    load_campaign,
    load_mission,
    recruits_for,
)
from derelict.content.campaigns.reader import read_campaign
from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.maps import list_maps
from derelict.content.packs.active import campaign_in_force, content
from derelict.content.packs.files import packs_folder
from derelict.content.squads import mission_data, mission_setup
from derelict.core.errors import InputError
from derelict.mission.game import MissionGame
from tests.content.campaign_files import edit, starter, zipped
from tests.mission.positions import deployed
from tools.fuzz import SAMPLES

BRUTE = '[brute]\nname = "Brute"\ngait = "stealer"\nassault_dice = 4\n'


def test_the_starter_is_read_whole_and_can_be_stored(tmp_path):
    campaign = load_campaign(starter(tmp_path / "tanker"))
    assert (campaign.id, campaign.title, campaign.ground, campaign.salvage) == ("tanker", "The Tanker", 2, 2)
    assert [mission.title for mission in offered(campaign, 0, {})] == ["The Pump Room", "The Stores"]
    assert campaign.acts == ("The Outer Deck", "The Hold")
    assert campaign.missions["hold"].vital and campaign.missions["pump-room"].lost == (SetFlag("alarm"),)
    endings = [
        ending_for(campaign, flags) for flags in ({"nest_burnt": 1}, {"nest_burnt": 1, "alarm": 1}, {})
    ]
    assert tuple(endings) == campaign.endings
    assert msgspec.json.decode(msgspec.json.encode(campaign), type=Campaign) == campaign


def test_a_campaign_of_format_1_is_read_whole(tmp_path):
    shutil.copy(SAMPLES / "campaign-1.toml", tmp_path / "campaign.toml")
    alarm, calm = (Condition("alarm"),), (Condition("alarm", Compare.EQUAL, 0),)
    dock = Mission(
        *("dock", str(tmp_path / "maps/dock.tmx"), "dock", (10, 40), "Doors.", "Fuel.", calm, 2, 1),
        *((SetFlag("wins", 1, add=True),), (SetFlag("alarm"),), ("valve", "locker"), False),
        {"orks": ("ard_boy", "ard_boy"), "other": ("recruit",)},
    )
    core = Mission("core", str(tmp_path / "maps/core.tmx"), "core", (75, 50), vital=True)
    assert load_campaign(tmp_path) == Campaign(
        *(tmp_path.name, str(tmp_path), "Sample"),
        (Step("First", ("dock",), {"other": "Go in."}), Step("First", ("core",))),
        {"dock": dock, "core": core},
        (Ending("Heard", {"eldar": "Seen.", "other": "Heard."}, False, alarm), Ending("Done", won=True)),
        *("Every key.", "squad", {"other": "One line.\nAnother."}, 4, 2, "hulk.png", {"grenade": 1}),
    )


def test_a_file_as_people_type_it_reads_the_same(tmp_path):
    clean = load_campaign(folder := starter(tmp_path / "tanker"))
    file = folder / "campaign.toml"
    for old, new in (
        ("title =", "Title ="),
        ('["pump-room", "stores"]', '"Pump Room, STORES"'),
        ('"maps/hold.tmx"', r"'.\Maps\Hold.tmx'"),
        ('keep = "valve_shut"', 'keep = ["Valve Shut"]'),
        ("nest_burnt, not alarm", "Nest burnt and not Alarm"),
        ("salvage = 3", "salvage = 3.0"),
    ):
        edit(file, old, new)
    file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert load_campaign(folder) == load_campaign(file) == clean


@pytest.mark.parametrize(
    ("old", "new", "key", "words"),
    [
        ("format = 1", "format = 2\nweather = 1", "", "needs a newer version"),
        ("ground = 2", "ground = 0", "ground", "from 1 to 30"),
        ("ground = 2", 'side = "enmy"', "side", "Did you mean enemy?"),
        ("bonus = 1", "bonsu = 1", "missions.stores.bonsu", "Did you mean bonus?"),
        ("vital = true", 'vital = "no"', "missions.hold.vital", "true or false"),
        ('["hold"]', '["hodl"]', "steps[2].missions", "Did you mean hold?"),
        ('["hold"]', '["hold", "stores"]', "steps[2].missions", "listed twice"),
        ('"pump-room", "stores"', '"stores"', "missions.pump-room", "No step lists it"),
        ("maps/hold.tmx", "../hold.tmx", "missions.hold.map", "in the campaign's folder"),
        ("[72, 50]", "[72, 500]", "missions.hold.at", "from 0 to 100"),
        ("nest_burnt, not alarm", "nest_burnt or alarm", "endings[1].if", "has an 'or'"),
        ('"valve_shut"', '"not valve_shut"', "missions.pump-room.keep", "only names"),
        ('lost = "alarm"', 'lost = "alarm = d6"', "missions.pump-room.lost", "rolls a die"),
        ('"The Tanker"', '"The \\u001b[2J"', "title", "plain text"),
        ("[[endings]]", "[endings]", "", "head each item [[endings]]"),
        ("[missions.hold]", "[missions.hold", "", "not valid TOML"),
    ],
)
def test_a_fault_names_its_file_and_key(tmp_path, old, new, key, words):
    campaign, (problem,) = read_campaign(starter(tmp_path, (old, new)))
    assert campaign is None
    assert (problem.file, problem.key) == ("campaign.toml", key) and words in problem.message


def test_stories_and_recruits_may_differ_by_species(tmp_path):
    opening = 'opening = { Orks = "Ours now.", other = "Board it." } #'
    campaign = load_campaign(starter(tmp_path, ("opening =", opening), ('"recruit"', '"2 recruit, ork nob"')))
    assert [told(campaign.opening, species) for species in ("orks", "eldar")] == ["Ours now.", "Board it."]
    assert recruits_for(campaign.missions["stores"], "orks") == ["ard_boy", "ard_boy", "ork_nob"]
    assert recruits_for(campaign.missions["stores"], "eldar") == ["dire_avenger"] * 2


def test_campaigns_are_found_in_the_user_folder_and_in_packs_as_folders_and_zips(tmp_path):
    starter(campaigns_folder() / "own")
    zipped(starter(tmp_path / "sent"), campaigns_folder())
    starter(packs_folder() / "loose" / "campaigns" / "packed")
    starter(tmp_path / "tight" / "campaigns" / "deep")
    zipped(tmp_path / "tight", packs_folder())
    starter(campaigns_folder() / "broken", ("ground = 2", "ground = -1"))
    own = {entry.id: entry for entry in list_campaigns() if not entry.shipped}
    assert list(own) == ["packed", "deep", "broken", "own", "sent"]
    assert own.pop("broken").problems[0].key == "ground"
    for name, entry in own.items():
        report = check_campaign(entry.path)
        assert (report.problems, report.warnings) == ([], [])
        assert load_mission(load_campaign(name.upper()).missions["hold"]).layout.title == "The Hold"
    assert not any(entry.title == "The Hold" for entry in list_maps())
    with pytest.raises(InputError, match="Did you mean 'packed'"):
        load_campaign("pakced")


def test_a_campaign_never_takes_the_id_of_an_earlier_one(tmp_path):
    shipped = list_campaigns()[0]
    copy = starter(campaigns_folder() / shipped.id)
    assert [entry.id for entry in list_campaigns() if not entry.shipped] == [str(copy)]


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_campaigns_own_data_counts_only_in_it(tmp_path, as_zip):
    folder = starter(tmp_path / "tanker")
    (folder / "stealers.toml").write_text(BRUTE)
    edit(folder / "maps/hold.tmx", "<properties>", '<properties><property name="blip_kinds" value="brute"/>')
    campaign, before = load_campaign(zipped(folder, tmp_path) if as_zip else folder), content()
    layout = load_mission(campaign.missions["hold"]).layout
    with campaign_in_force(campaign.path):
        assert mission_setup(layout).kinds["brute"].assault_dice == 4
        assert "brute" in check_map(Path(campaign.missions["hold"].map)).layout.blip_kinds
    assert content() is before and "brute" not in mission_data().stealers
    (folder / "campaign.toml").unlink()
    assert "unknown name 'brute'" in check_map(folder / "maps/hold.tmx").text()


def test_a_map_starts_with_the_flags_that_it_inherits(tmp_path):
    hold = load_campaign(starter(tmp_path)).missions["hold"]
    alone, shut = (
        deployed(MissionGame.start(mission_setup(load_mission(hold, flags).layout), 1)).view(None)
        for flags in (None, {"valve_shut": 1, "unread": 1})
    )
    assert (len(alone.closed_entries), len(shut.closed_entries)) == (0, 1)
    assert final_flags(shut) == {"alarm": 0, "valve_shut": 1}


def test_a_map_may_not_inherit_its_own_objective(tmp_path):
    edit(file := starter(tmp_path) / "maps/hold.tmx", "valve_shut, alarm", "valve_shut, alarm, burn")
    assert "inherits of the map has 'burn'" in check_map(file).text()


def test_flags_carry_on_as_the_mission_says(tmp_path):
    layout = load_mission(load_campaign(starter(tmp_path)).missions["hold"]).layout
    mission = Mission(
        "hold",
        "",
        "",
        won=(SetFlag("wins", 1, add=True),),
        lost=(SetFlag("wins", 0),),
        keep=("alarm", "key", "burn"),
    )
    before, final = {"alarm": 1, "key": 1, "wins": 2}, {"burn": 1, "private": 1}
    assert flags_after(mission, layout, before, True, final) == {"burn": 1, "key": 1, "wins": 3}
    assert flags_after(mission, layout, before, False, final) == {"burn": 1, "key": 1}


def test_a_missing_map_stops_only_its_mission(tmp_path):
    shutil.move(starter(tmp_path) / "maps/stores.tmx", tmp_path / "gone.tmx")
    campaign = load_campaign(tmp_path)
    assert campaign.endings[1].conditions == (Condition("nest_burnt"),)
    with pytest.raises(InputError, match=r"stores\.tmx: There is no such file"):
        load_mission(campaign.missions["stores"])


@pytest.mark.parametrize("name", ["late-harvest", "brood"])
def test_a_copy_of_a_shipped_campaign_has_the_kits_tilesets(tmp_path, name):
    folder = shutil.copytree(ASSETS / "campaigns" / name, tmp_path / name)
    for file in (folder / "tiled").iterdir():
        assert file.read_bytes() == (ASSETS / "tiled" / file.name).read_bytes(), (
            f"Copy {file.name} from the kit."
        )
    for mission in load_campaign(folder).missions.values():
        sources = [node.get("source") for node in parse(mission.map).iter("tileset")]
        assert sources and all((folder / "maps" / source).is_file() for source in sources)
