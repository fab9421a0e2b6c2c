import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from derelict.content.characters import EXAMPLE, characters_folder, load_character, own_characters
from derelict.content.raid_data import raid_data
from derelict.content.raids import find_character, raid_setup, random_rivals
from derelict.content.trait_table import trait_table
from derelict.content.traits import describe_traits
from derelict.core.errors import InputError
from derelict.raid.game import RaidGame
from derelict.raid.setup import NEVER, Amount, Traits
from derelict.session import savefile
from derelict.session.session import PERSON, Session
from tests.raid.random_games import SHIP

CLEAN = """\
name = "Void Thief"
keywords = ["Character", "Infantry"]
M = 6
T = 3
Sv = 3
invuln = 5
W = 3

[traits]
reroll_charge = true

[[weapons]]
name = "Cutter"
range = 12
A = "D6+1"
skill = 3
S = 5
AP = -1
D = 2
keywords = ["Pistol", "Melta 2", "Anti-Infantry 4+", "Twin-linked"]
"""
SHOUTED = "".join(line if line.startswith("name") else line.upper() for line in CLEAN.splitlines(True))


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "thief.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_character(path)

    return load


def edited(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new, 1)


def test_a_file_gives_its_figures(load):
    thief = load(CLEAN)
    assert (thief.name, thief.move, thief.toughness, thief.wounds) == ("Void Thief", 6, 3, 3)
    assert (thief.save, thief.invuln, thief.fnp, thief.last_wound) == (3, 5, NEVER, 4)
    assert thief.traits == Traits(reroll_charge=True)
    (gun,) = thief.weapons
    assert (gun.range, gun.attacks, gun.skill, gun.ap, gun.damage) == (12, Amount(1, 1), 3, -1, Amount(2))
    assert (gun.pistol, gun.twin_linked, gun.melta, gun.anti) == (True, True, 2, (("Infantry", 4),))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        "\ufeff" + CLEAN,
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        SHOUTED.replace("TRUE", "true"),
        CLEAN.lower().replace("void thief", "Void Thief").replace("cutter", "Cutter"),
        "[thief]\n" + CLEAN.replace("[traits", "[thief.traits").replace("[weapons", "[thief.weapons"),
        edited("M = 6", "M = '6\"'"),
        edited("M = 6", 'Move = "6”"'),
        edited("M = 6", "M = 6.0"),
        edited("Sv = 3", 'Sv = "3+"'),
        edited("invuln = 5", '"Invulnerable save" = "5++"'),
        edited("W = 3", 'W = " 3 "\nLd = "6+"\nOC = 1\nfnp = "-"\nmodels = 1\nepic = "no"'),
        edited('"D6+1"', '"d6+1"'),
        edited('"D6+1"', '"1D6 + 1"'),
        edited("skill = 3", 'BS = "3+"'),
        edited("AP = -1", 'AP = "–1"'),
        edited("range = 12", "type = 'Ranged'\nrange = '12\"'"),
        edited('["Character", "Infantry"]', '"CHARACTER, INFANTRY"'),
        edited('["Pistol", "Melta 2",', '["[PISTOL, MELTA 2]",'),
        edited('"Twin-linked"', '"twin linked"'),
    ],
    ids=range(20),
)
def test_a_file_as_people_type_or_save_it_gives_the_same_character(load, text):
    assert load(text) == load(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("W = 3", "W = 7", "6 wounds or fewer"),
        ("W = 3", "W = 3\nepic = true", "Epic Hero"),
        ('"Infantry"]', '"EPIC HERO"]', "Epic Hero"),
        ("W = 3", "W = 3\nmodels = 3", "multi-model"),
        ("W = 3", "W = 3\nfaction = 'death guard'", "Death Guard"),
        ('"Infantry"]', '"Daemon", "Nurgle"]', "Nurgle daemon"),
        ("Void Thief", "Poxbringer", "Nurgle daemon"),
        ('"Character", ', "", "is a Character"),
    ],
)
def test_an_ineligible_character_is_refused_with_the_rule(load, old, new, words):
    with pytest.raises(InputError, match=f"^thief.toml: A raider .*{words}"):
        load(edited(old, new))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Sv = 3", "Sv = 3+", "Sv = 3+"),
        ("M = 6", 'M = 6"', "M = 6"),
        ("Sv = 3", "Sv = “3+”", "straight quotes"),
        ("Sv = 3", "Sv = 1", "field Sv"),
        ("Sv = 3", 'feel no pain = "5+"', "key 'feel no pain' has spaces. Write it as 'feel_no_pain'"),
        ("Sv = 3", "traits = { deadly demise = 1 }", "Write it as 'deadly_demise'"),
        ("name =", "```toml\nname =", "That line is no field"),
        ("Sv = 3", "Sv: 3", "an equals sign"),
        ("Sv = 3", "Sv = 3\nSv = 4", "given twice"),
        *[
            ("range = 12", f"range = {blank}", "field range of the weapon 'Cutter'")
            for blank in ('""', '" "', '"-"', '"N/A"', '"none"', "0", "'0\"'", "false", '"close"', "[]")
        ],
        *[
            ('"Melta 2"', f'"Melta {value}"', "X is 1 to 6, or a roll")
            for value in ("", "0", "7", "D8", "0D6", "3D6")
        ],
        ("T = 3\n", "", "field T is missing"),
        ("T = 3", "T = 3\ntoughness = 4", "field T is given twice"),
        ("T = 3", "T = [3]", "field T"),
        ("T = 3", "tuoghness = 3", "Did you mean T?"),
        ("W = 3", "W = 0", "field W"),
        ("M = 6", "M = nan", "field M"),
        ("AP = -1", "AP = 1", "field AP of the weapon 'Cutter'"),
        ('"D6+1"', '"D8"', "field A of the weapon 'Cutter'"),
        ('"D6+1"', "1000000", "from 1 to 24"),
        ("skill = 3\n", "", "field skill of the weapon 'Cutter' is missing"),
        ("reroll_charge = true", "reroll_hits = true", "one of ranged, melee, both"),
        ("reroll_charge = true", "guide_range = 9", "guide_hit_bonus under traits is missing"),
        ("[[weapons]]", "[weapons]", "[[weapons]]"),
        ("Void Thief", "Void\\u0000Thief", "field name"),
        ("M = 6", "M = 6\nformat = 2\nwings = 2", "newer version"),
        ("M = 6", "M = 6\n" + "#" * 70_000, "64 KB"),
        ("M = 6", "M = " + "[" * 5_000, "deeply nested"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_file_gets_a_message_that_names_the_cause(load, old, new, words):
    with pytest.raises(InputError, match=f"^thief.toml: .*{re.escape(words)}"):
        load(edited(old, new))


@pytest.mark.parametrize("written", ['range = "MELEE"', 'type = "melee"', 'type = "melee"\nrange = "-"'])
def test_a_weapon_is_melee_only_where_the_file_says_so(load, written):
    assert load(edited("range = 12", written)).weapons[0].melee


def test_a_name_may_hold_joined_letters(load):
    name = "Toti 👨\N{ZERO WIDTH JOINER}🔧"
    assert load(edited("Void Thief", name)).name == name


def test_a_keyword_may_be_a_roll(load):
    (gun,) = load(edited('"Melta 2"', '"MELTA D3", "sustained hits d3", "Rapid-Fire D6 + 3"')).weapons
    assert (gun.melta, gun.sustained_hits, gun.rapid_fire) == (Amount(0, 1, 3), Amount(0, 1, 3), Amount(3, 1))
    assert gun.keywords[1:4] == ("Melta D3", "Sustained Hits D3", "Rapid Fire D6+3")
    assert (str(gun.attacks + gun.rapid_fire), str(gun.attacks + gun.melta)) == ("2D6+4", "D6+D3+1")


def test_abilities_among_the_keywords_count(load):
    thief = load(edited('"Infantry"]', '"Infantry", "Deadly Demise D3", "FEEL NO PAIN 5+"]'))
    assert (thief.traits.deadly_demise, thief.fnp) == (Amount(0, 1, 3), 5)


def test_every_spelling_in_the_manual_is_a_key_that_toml_takes():
    manual = (Path(__file__).parents[2] / "docs/playing/characters.md").read_text(encoding="utf-8")
    cells = " ".join(map(" ".join, re.findall(r"^\| (`[^|]*)\|([^|]*)\|", manual, re.MULTILINE)))
    names = re.findall(r"`(.*?)`", cells)
    assert "feel_no_pain" in names
    assert [name for name in names if not name.isidentifier()] == []


def test_rolled_and_plain_keywords_survive_a_save(load, tmp_path):
    thief = load(edited('"Pistol"', '"Sustained Hits D3"'))
    session = Session.start(raid_setup(SHIP, [("A", thief)]), {"raider1": PERSON}, 0)
    (path := tmp_path / "raid.save.json").write_bytes(savefile.encode(session, "manual"))
    assert savefile.read(path).setup.profiles[thief.id].weapons == thief.weapons
    assert b'"melta":2' in path.read_bytes()


def test_a_file_in_another_encoding_is_named_as_such(load):
    with pytest.raises(InputError, match="UTF-8"):
        load(CLEAN.encode("utf-16"))


def test_the_folder_lists_each_file_with_its_character_or_its_problem():
    assert own_characters() == []
    folder = characters_folder()
    folder.mkdir(parents=True)
    (folder / "Thief.TOML").write_text(CLEAN)
    (folder / "giant.toml").write_text(edited("W = 3", "W = 7"))
    (folder / "notes.txt").write_text("not a character")
    found = {own.path.stem: own for own in own_characters()}
    assert set(found) == {"Thief", "giant"}
    assert (found["giant"].profile, "6 wounds" in found["giant"].problem) == (None, True)
    assert find_character("thief") == find_character("void thief") == found["Thief"].profile


def test_two_characters_from_files_of_one_name_stay_apart_in_a_raid(load):
    setup = raid_setup(SHIP, [("A", load(CLEAN)), ("B", load(edited("W = 3", "W = 5")))])
    assert [raider.wounds for raider in RaidGame.start(setup, 0).state.raiders] == [3, 5]


def test_the_manuals_example_is_the_shipped_one(load):
    manual = (Path(__file__).parents[2] / "docs/playing/characters.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    assert replace(load(example), id="") == replace(load_character(EXAMPLE), id="")


def test_every_shipped_raider_may_raid_and_no_nurgle_model_may():
    assert raid_data().raiders
    assert raid_data().nurgle
    assert [find_character(name) for name in raid_data().raiders] == list(raid_data().raiders.values())
    for name in raid_data().nurgle:
        with pytest.raises(InputError, match="cannot raid"):
            find_character(name)


def test_every_trait_has_words():
    table = trait_table()
    assert set(Traits.__struct_fields__) == set(table)
    sentences = " ".join(spec.sentence for spec in table.values())
    assert all(spec.sentence or f"{{{name}}}" in sentences for name, spec in table.items())
    assert describe_traits(raid_data().raiders["captain_terminator"]) == ["May roll a failed charge again."]


@pytest.mark.parametrize("count", [0, 9])
def test_a_raid_takes_one_to_eight(count):
    assert len({name for name, _ in random_rivals(8, 0)}) == 8
    with pytest.raises(InputError, match="1 to 8"):
        random_rivals(count, 0)
