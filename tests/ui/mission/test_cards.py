"""The roster's cards, and the keys that pick them."""

import pytest

from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.session.session import Session
from tests.ui.mission.input_driver import SQUAD, STEALERS


def two_squads(player, species):
    setup = mission_setup(load_map(find_map("mission-3")).layout, [parse_squad(species)])
    return player.open(Session.start(setup, SQUAD, seed=1))


@pytest.mark.parametrize("species", ["marines", "orks"])
def test_every_card_of_a_large_force_names_its_weapon(player, species):
    details = [card.detail for card in two_squads(player, species).hud.cards()]
    assert len(details) >= 10
    assert all(player.words().count(weapon) >= details.count(weapon) for weapon in details)


def test_each_of_fourteen_models_has_a_key(player):
    scene = two_squads(player, "orks")
    player.press("u")
    for number, chord in enumerate([*"1234567890", *(f"shift+{digit}" for digit in "1234")], 1):
        player.press(chord)
        assert scene.controls.selection.selected == number


def test_a_stealer_keeps_its_key_when_another_dies(player):
    player.app.change_settings(interrupts="never")
    models = {"a": "space_marine east", "s": "stealer west", "t": "stealer west", "u": "stealer west"}
    scene = player.sketch(["a..s.t.u"], models, STEALERS, phase="stealer", overwatch="a", dice=[6, 1])
    player.press("1")
    player.click((2, 0))
    assert player.model("s") is None
    assert [card.number for card in scene.hud.cards()] == ["2", "3"]
    for key, letter in ("3", "u"), ("2", "t"):
        player.press(key)
        assert scene.controls.selection.selected == player.ids[letter]
        assert scene.board.state.pieces[player.ids[letter]].label == key


def test_a_player_who_has_bound_such_a_key_to_something_else_keeps_it(player):
    player.app.change_settings(keys={"overwatch": ("shift+1",)})
    player.sketch(["a.."], {"a": "space_marine east"})
    player.press("shift+1")
    assert player.model("a").overwatch
