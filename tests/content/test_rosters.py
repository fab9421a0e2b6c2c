import zipfile

import pytest

from derelict.content.characters import profile_of
from derelict.content.rosters.abilities import roster_words
from derelict.content.rosters.raiders import roster_characters
from derelict.content.rosters.units import read_roster
from derelict.content.trait_table import trait_table
from derelict.core.errors import InputError
from tests.content.rosters import ability, figures, gun, hero, profile, selection, write_roster


@pytest.fixture
def read(tmp_path):
    return lambda *units, suffix=".ros": read_roster(write_roster(tmp_path / f"list{suffix}", *units))


@pytest.fixture
def model(read):
    return lambda *parts, suffix=".ros", **more: read(hero(*parts, **more), suffix=suffix).units[0].kinds[0]


def test_the_three_forms_read_alike(read):
    unit = hero(ability("Invulnerable Save", "4+"), customName="Old Zoë")
    first, *others = (read(unit, suffix=suffix) for suffix in (".ros", ".rosz", ".json"))
    assert others == [first, first]
    raider = profile_of(first.units[0].kinds[0].fields)
    assert (raider.name, raider.about, raider.faction, raider.invuln) == ("Old Zoë", "Pilot", "Dockers", 4)


def test_a_squad_gives_each_kind_its_own_figures_and_weapons(read):
    boss = selection("Gang Boss", gun("Nailer"), kind="model")
    hands = selection("Gang Hand w/ rivets", gun(number=8), kind="model", number=4)
    squad = selection(
        "Gang", figures("Gang Hand", W="1"), figures("Gang Boss", W="2"), boss, hands, kind="unit"
    )
    (unit,) = read(selection("Battle size"), squad).units
    assert (unit.models, unit.is_character) == (5, False)
    assert [(k.count, k.fields["W"], [w["name"] for w in k.fields["weapons"]]) for k in unit.kinds] == [
        (1, "2", ["Nailer"]),
        (4, "1", ["Rivet gun", "Rivet gun #2"]),
    ]


@pytest.mark.parametrize(
    ("name", "text", "invuln"),
    [
        ("Invulnerable Save (5+)", "", "5+"),
        ("Buckler", "**^^Dockers^^** model only. The bearer has a 4+\xa0invulnerable save", "4+"),
        ("Invulnerable Save (4+)", "This model has a 4+ invulnerable save against rivets.", None),
        ("Invulnerable Save", "4+*", None),
        ("Invulnerable Save", "Its parrot has a 2+ invulnerable save.", None),
        ("Awning", "While it rains, this model has a 4+ invulnerable save.", None),
        ("Bubble", "This model has a 2+ invulnerable save. It bursts at the first failure.", None),
    ],
)
def test_a_save_counts_only_if_it_is_the_models_own_and_unconditional(model, name, text, invuln):
    found = model(ability(name, text))
    assert (found.fields.get("invuln"), found.left_out) == (invuln, () if invuln else (name,))


def test_the_eleventh_editions_figures(model):
    stats = profile("Unit", "Pilot", M='6"', T="3", Sv="5+", W="3", InSv="5+")
    raider = profile_of(model(stats=stats).fields)
    assert (raider.save, raider.invuln) == (5, 5)


def test_a_rule_that_is_only_mentioned_is_not_the_models(model):
    rules = ("Feel No Pain 5+", "Stealth", "Deadly Demise D3", "Deep Strike")
    found = model(ability("Medic", "Its patients get Feel No Pain 5+."), rules=rules)
    assert "fnp" not in found.fields
    assert found.fields["traits"] == {"stealth": True, "deadly_demise": "D3"}
    assert profile_of(found.fields).left_out == ("Medic", "Deep Strike")


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Each time the bearer makes an attack, reroll a Wound roll of 1.", {"reroll_wound_ones": "both"}),
        ("Each time the bearer makes a melee attack, add 1 to the Hit roll", {"hit_bonus": "melee"}),
        ("The bearer’s ranged weapons have the [TWIN-LINKED] ability", {"ranged_keywords": ["Twin-linked"]}),
        ("The bearer’s ranged weapons have the [LANCE] ability", None),
        ("Each time the bearer makes an attack uphill, add 1 to the Hit roll.", None),
        ("While it sings, all is well. In addition, the bearer can fly.", None),
    ],
)
def test_only_a_whole_known_sentence_gives_a_trait(model, text, traits):
    found = model(ability("Knack", text))
    assert (found.fields.get("traits"), found.left_out) == (traits, () if traits else ("Knack",))


def test_an_ability_that_is_placed_in_part_or_clashes_is_listed(model):
    found = model(
        ability("Wings", "The bearer can fly. In addition, it hums."),
        ability("Aim", "Each time the bearer makes a ranged attack, add 1 to the Hit roll."),
        ability("Swing", "Each time the bearer makes a melee attack, add 1 to the Hit roll."),
    )
    assert (found.fields["traits"], found.left_out) == (
        {"fly": True, "hit_bonus": "ranged"},
        ("Wings", "Swing"),
    )


def test_every_form_sets_real_traits():
    named = {key.replace("\\1", "melee") for form in roster_words().forms for key in form.traits}
    assert named <= set(trait_table())


@pytest.mark.parametrize(
    ("suffix", "name", "wounds"),
    [(".ros", "Pilot", "5"), (".ros", "Pilot (Shield Drone)", "4"), (".json", "Pilot", "4")],
)
def test_a_shield_drones_wound_is_counted_once(model, suffix, name, wounds):
    drone = selection("Shield Drone", ability("Shield Drone", "One more wound."))
    assert model(drone, stats=figures(name), suffix=suffix).fields["W"] == wounds


def test_odd_weapons_never_bar_a_character(model):
    found = model(
        gun("➤ Torch - low", BS="N/A", Keywords="-, Torrent, Anti\xa0Vehicle 4+, Sticky, Melta 99"),
        gun("➤ Torch - high"),
        gun("Dice cannon", S="2D6"),
    )
    weapons = profile_of(found.fields).weapons
    assert [weapon.label for weapon in weapons] == ["Rivet gun", "Torch (low)", "Torch (high)"]
    assert weapons[1].keywords == ("Torrent", "Anti-Vehicle 4+")
    assert found.left_out == ("Sticky (Torch - low)", "Melta 99 (Torch - low)", "Dice cannon")


def test_each_broken_rule_is_named(read):
    roster = read(
        hero(),
        hero(stats=figures(W="7"), categories=["Epic Hero"]),
        hero(selection("Mark", categories=["Nurgle"])),
        hero(selection("Hound", kind="model")),
        selection("Ghost", gun(), kind="model", categories=["Character"]),
        selection("Monk", figures(), kind="model", categories=["Character"]),
        hero(stats=figures(T="lots")),
    )
    assert [", ".join(each.faults.values()) for each in roster_characters(roster)] == [
        *("", "wounds, epic hero", "nurgle", "several models", "no profile", "no weapons", "unreadable")
    ]


@pytest.mark.parametrize("game", ["Warhammer 40,000 9th Edition", "Skirmish 10th Edition"])
def test_another_game_is_named_with_what_to_export(tmp_path, game):
    with pytest.raises(InputError, match=f"{game}.*Export.*10th or 11th"):
        read_roster(write_roster(tmp_path / "list.ros", hero(), game=game))


REFUSED = {
    "empty": lambda: b"",
    "plain text": lambda: b"Night shift (500 points)",
    "web page": lambda: b"<!DOCTYPE html><html></html>",
    "data file": lambda: b"<catalogue/>",
    "holds no roster": lambda: b"[1]",
    "damaged": lambda: b"<roster><forces>",
    "not a zip": lambda: b"PK\x03\x04",
    "entities": lambda: b'<!DOCTYPE r [<!ENTITY a "b">]><roster>&a;</roster>',
    "64 levels": lambda: b"<a>" * 100,
    "levels of nesting": lambda: b"[" * 100 + b"]" * 100,
    "nesting": lambda: b"[" * 100_000,
    "50,000 elements": lambda: b"<a>" + b"<b/>" * 50_001,
    "300,000 values": lambda: b"[" + b"1," * 300_001,
    "8 MB": lambda: b" " * (8 * 2**20 + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    (path := tmp_path / "list.ros").write_bytes(REFUSED[cause]())
    with pytest.raises(InputError, match=cause):
        read_roster(path)


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "list.rosz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", b" " * 9 * 2**20)
    with pytest.raises(InputError, match="8 MB unpacked"):
        read_roster(path)
