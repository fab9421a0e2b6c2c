"""The roster's cards, and the keys that pick them."""

import pytest

from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.session.session import Session
from tests.ui.mission.hands import SQUAD, STEALERS


def two_squads(hands, species):
    setup = mission_setup(load_map(find_map("mission-3")).layout, [parse_squad(species)])
    return hands.open(Session.start(setup, SQUAD, seed=1))


@pytest.mark.parametrize("species", ["marines", "orks"])
def test_every_card_of_a_large_force_names_its_weapon(hands, species):
    details = [card.detail for card in two_squads(hands, species).cards()]
    assert len(details) >= 10
    assert all(hands.words().count(weapon) >= details.count(weapon) for weapon in details)


def test_each_of_fourteen_models_has_a_key(hands):
    scene = two_squads(hands, "orks")
    hands.press("u")
    for number, chord in enumerate([*"1234567890", *(f"shift+{digit}" for digit in "1234")], 1):
        hands.press(chord)
        assert scene.commander.selected == number


def test_a_stealer_keeps_its_key_when_another_dies(hands):
    hands.app.change_settings(interrupts="never")
    models = {"a": "space_marine east", "s": "stealer west", "t": "stealer west", "u": "stealer west"}
    scene = hands.sketch(["a..s.t.u"], models, STEALERS, phase="stealer", overwatch="a", dice=[6, 1])
    hands.press("1")
    hands.click((2, 0))
    assert hands.model("s") is None
    assert [card.number for card in scene.cards()] == ["2", "3"]
    for key, letter in ("3", "u"), ("2", "t"):
        hands.press(key)
        assert scene.commander.selected == hands.ids[letter]
        assert scene.board.stage.pieces[hands.ids[letter]].label == key


def test_a_player_who_has_bound_such_a_key_to_something_else_keeps_it(hands):
    hands.app.change_settings(keys={"overwatch": ("shift+1",)})
    hands.sketch(["a.."], {"a": "space_marine east"})
    hands.press("shift+1")
    assert hands.model("a").overwatch
