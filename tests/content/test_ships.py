"""The shipped and the random raids keep to the same lessons."""

import pytest

from derelict.board.board import Board
from derelict.board.layout import Mode
from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.content.starter_map import write_random
from derelict.raid.game import RaidGame
from derelict.raid.systems.loot import in_reach, is_vault

SHIPS = {"the-kennel": 2, "bilge-deck": 4, "baccillum-dulcis": 6, "the-tollgate": 8}


def check_lessons(loaded):
    layout = loaded.layout
    board = Board(layout.sections)
    guarded = {board.section_of[garrison.squares[0]] for garrison in layout.garrisons if garrison.guard}
    outer = {board.section_of[way.squares[0]] for way in layout.exits}
    richest = max(layout.crates, key=lambda crate: crate.vault)
    assert not loaded.warnings
    assert richest.vault > 1
    assert board.section_of[richest.square] in guarded
    assert len(set(board.rooms) - guarded - outer) >= layout.raiders
    assert {way.colour for way in layout.exits} == {"red", "blue"}


@pytest.mark.parametrize(("name", "raiders"), SHIPS.items())
def test_a_ship_has_a_guarded_vault_a_room_for_each_raider_and_exits_on_its_long_edges(name, raiders):
    loaded = load_map(find_map(name))
    check_lessons(loaded)
    assert loaded.layout.raiders == raiders
    xs, ys = zip(*(square for section in loaded.layout.sections for square in section), strict=True)
    assert max(xs) - min(xs) > max(ys) - min(ys)
    assert all(min(y - min(ys), max(ys) - y) <= 3 for way in loaded.layout.exits for _, y in way.squares)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_raid_follows_the_ships(tmp_path, seed):
    check_lessons(load_map(write_random(tmp_path, Mode.RAID, seed)))


def test_no_square_of_the_bilge_deck_reaches_both_vaults():
    layout = load_map(find_map("bilge-deck")).layout
    state = RaidGame.start(raid_setup(layout, random_rivals(1, 0)), 0).state
    squares = [square for section in layout.sections for square in section]
    assert max(sum(is_vault(state, thing) for thing in in_reach(state, at)) for at in squares) == 1
