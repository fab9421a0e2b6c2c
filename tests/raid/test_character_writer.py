import pytest

from derelict.content.appearance import Appearance
from derelict.content.character_writer import character_text
from derelict.content.characters import EXAMPLE, characters_folder, load_character, parse_fields, read_text
from derelict.core.errors import InputError
from derelict.session.character_files import add_character, change_character

TEXT = read_text(EXAMPLE)


def test_a_new_character_is_never_saved_over_another():
    fields = parse_fields(TEXT) | {"figure": "kahl", "colour": "Red", "left_out": ["Deep Strike, twice"]}
    first, second = add_character(fields), add_character(fields | {"W": 5})
    assert (load_character(first).wounds, load_character(second).wounds) == (4, 5)
    assert load_character(first).left_out == ("Deep Strike, twice",)
    assert Appearance.of(load_character(first).figure) == ("kahl", "#d8352c", "")


@pytest.mark.parametrize("wrong", [{"W": 9}, {"figure": "x"}, {"colour": "#12"}, {"picture": "../a.png"}])
def test_faulty_fields_are_not_saved(wrong):
    with pytest.raises(InputError):
        add_character(parse_fields(TEXT) | wrong)
    assert not list(characters_folder().glob("*"))


def test_a_change_keeps_comments_and_all_else():
    text = TEXT.replace("T = 3", "T = 3 # frail").replace("AP = -2", "AP = -2 # sharp")
    fields = parse_fields(text)
    assert character_text(fields | {"T": 4}, original=text) == text.replace("T = 3", "T = 4")
    fields |= {"colour": "red", "weapons": [fields["weapons"][1], fields["weapons"][1] | {"mode": "b"}]}
    assert parse_fields(character_text(fields, original=text)) == fields
    del fields["weapons"][1]
    assert "AP = -2 # sharp" in character_text(fields, original=text)


def test_a_file_changed_by_hand_meanwhile_is_kept():
    path = add_character(parse_fields(TEXT))
    saved = change_character(path, parse_fields(TEXT) | {"W": 2}, "# It read so before.\n")
    assert (load_character(path).wounds, load_character(saved).wounds) == (4, 2)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("[traits]\nreroll", "traits.reroll"),
        "[hero]\n" + TEXT.replace("[traits]", "[hero.traits]").replace("[[weapons]]", "[[hero.weapons]]"),
        TEXT.replace("[traits]\nreroll_advance = true", "") + "\n[traits]\nreroll_advance = true",
        TEXT.replace("[traits]\nreroll_advance = true", "").replace(
            '[[weapons]]\nname = "Duel', '[traits]\nreroll_advance = true\n[[weapons]]\nname = "Duel'
        ),
        'name = "A"\nM = 6\nT = 3\nW = 4\ntraits = { reroll_advance = true }\n'
        'weapons = [\n  { name = "Fist", range = "melee", A = 2, WS = 4, S = 3, D = 1 },\n]',
    ],
    ids=["dotted", "headed", "traits last", "traits between weapons", "inline"],
)
def test_a_file_of_any_layout_reads_back_as_it_was_edited(text):
    fields = parse_fields(text)
    fields |= {"colour": "red", "traits": {"stealth": True}}
    fields["weapons"].append(fields["weapons"][0] | {"mode": "b", "keywords": ["Lance"]})
    assert parse_fields(character_text(fields, original=text)) == fields
