"""Species and kinds of stealer from a pack, and whether a squad fits a map."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import derelict.ui
from derelict.board.layout import Mode, SquadLimits
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.packs.active import pack_reports, refresh
from derelict.content.packs.files import packs_folder
from derelict.content.squad_fit import checked_squads, default_squad
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.core.errors import InputError

SIX = {
    "weapons": '[pulse]\nname = "Pulse rifle"\nkind = "gun"\ndice = 2\nkill = 6\nstyle = "las"',
    "models": '[guard]\nname = "Guard"\ngait = "fast"\nweapons = ["pulse"]',
    "squads": '[guards]\nname = "Guards"\nabout = "Six."\ncolour = "Teal"\nnames = [["Ash", "Birch"]]\n'
    'slots = [{ count = 6, options = ["guard"] }]',
}


def install(**files):
    (folder := packs_folder() / "pack").mkdir(parents=True)
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    refresh()


def first_mission(**changes):
    return replace(load_map(find_map("mission-1")).layout, **changes)


def test_a_six_model_species_leaves_every_mission_to_the_others():
    install(**SIX)
    missions = [entry for entry in list_maps() if entry.shipped and entry.mode is Mode.MISSION]
    assert len(missions) == 6
    for entry in missions:
        for species in ("marines", "eldar", "orks"):
            assert checked_squads(load_map(entry.path).layout, [parse_squad(species)])
    with pytest.raises(InputError, match="Guards start with 6 models, and this map has 5 deploy squares"):
        checked_squads(first_mission(), [parse_squad("guards")])


def test_a_new_species_has_the_generic_figure_in_its_colour_and_distinct_names():
    install(**SIX)
    setup = mission_setup(first_mission(), [parse_squad("guards")])
    assert (setup.profiles["guard"].look, setup.forces[0].colour) == ("custom#22b5ad", "#22b5ad")
    assert [recruit.name for recruit in setup.forces[0].recruits[:4]] == ["Ash", "Birch", "Ash 2", "Birch 2"]


@pytest.mark.parametrize(
    ("limits", "refused", "reason", "default"),
    [
        (SquadLimits(species=("eldar",)), "marines", "only for Eldar", "eldar:howling_banshee,fire_dragon"),
        (SquadLimits(banned=("flamer_marine",)), "marines", "no Flamer Marine", "marines:space_marine"),
        (SquadLimits(max_models=5), "orks", "allows 5 models", "marines:flamer_marine"),
        (SquadLimits(fixed=("ork_nob",)), "orks", "fixed squad", "orks"),
    ],
)
def test_a_map_limits_the_squad(limits, refused, reason, default):
    layout = first_mission(squad_limits=limits)
    with pytest.raises(InputError, match=reason):
        checked_squads(layout, [parse_squad(refused)])
    assert str(default_squad(layout)) == default


def test_a_fixed_squad_is_played_as_listed_and_its_leader_keeps_the_leaders_name():
    [force] = mission_setup(
        first_mission(squad_limits=SquadLimits(fixed=("sergeant", "flamer_marine")))
    ).forces
    assert [(it.profile, it.name) for it in force.recruits] == [
        ("sergeant", "Sgt. Maddoc"),
        ("flamer_marine", "Br. Aldric"),
    ]


def test_a_squad_with_too_few_flames_does_not_fit():
    layout = first_mission(max_ammo=1, targets=((1, 1), (2, 2)))
    with pytest.raises(InputError, match="2 targets, and these models can burn only 1"):
        checked_squads(layout, [parse_squad("marines")])


def test_a_pack_adds_and_changes_kinds_of_stealer():
    brute = '[brute]\nname = "Brute"\ngait = "stealer"\nassault_dice = 2\nap = 4\nwounds = 3\ncolour = "red"'
    install(stealers=f"{brute}\n[stealer]\nassault_dice = 4")
    setup = mission_setup(first_mission(blip_kinds=("brute",)))
    kind = setup.kinds["brute"]
    assert (kind.wounds, kind.look, setup.rules.gaits[kind.gait].ap) == (3, "stealer#d8352c", 4)
    assert (setup.rules.stealer.name, setup.rules.stealer.assault_dice) == ("Genestealer", 4)


@pytest.mark.parametrize(
    ("file", "text", "key"),
    [
        ("stealers", "[stealer]\nwounds = 0", "stealer.wounds"),
        ("stealers", '[stealer]\ngait = "blip"', "stealer.gait"),
        ("stealers", '[stealer]\nfigure = "nobody"', "stealer.figure"),
        ("models", "[sergeant]\nwounds = 2", "sergeant.wounds"),
        ("squads", '[orks]\ncolour = "#12"', "orks.colour"),
        ("gun_looks", '[bolt]\nshape = "ray"', "bolt.shape"),
        ("gun_looks", "[bolt]\nflight = nan", "bolt.flight"),
        ("weapons", '[storm_bolter]\nstyle = "lazer"', "storm_bolter.style"),
    ],
)
def test_a_fault_is_reported_with_its_file_and_key(file, text, key):
    install(**{file: text})
    assert [(it.file, it.key) for it in pack_reports()[0].problems] == [(f"{file}.toml", key)]


def test_the_screen_names_no_species_model_weapon_or_gun_look():
    # A rocket is also a shape, and a flame an icon.
    data = mission_data()
    ids = "|".join(
        [*data.species, *data.profiles, *data.weapons, *data.gun_looks.keys() - {"rocket", "flame"}]
    )
    root = Path(derelict.ui.__file__).parent
    files = [
        path for folder in ("board", "mission", "menus", "play") for path in (root / folder).rglob("*.py")
    ]
    assert {path.name for path in files if re.search(f'"({ids})"', path.read_text(encoding="utf-8"))} == set()
