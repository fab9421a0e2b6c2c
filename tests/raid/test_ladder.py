"""The levels are compared on generated ships, by the tool that measures them."""

import pytest
from msgspec.structs import replace

from derelict.board.board import board_of
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid.events import ExitRotted
from tests.raid.test_players import choice, of_kind
from tools import raid_ladder
from tools.raid_dice import paired_game
from tools.raid_ladder import GENERATED, LEVELS, TEST_SEEDS, defended, mirrored, play
from tools.random_ships import random_ship

# So few raids show only a wide gap. `tools.raid_ladder` measures the narrow ones.
RAIDER_SEEDS = range(TEST_SEEDS, TEST_SEEDS + 4)
NURGLE_SEEDS = range(TEST_SEEDS, TEST_SEEDS + 8)


def test_every_square_of_a_generated_ship_can_be_walked_to():
    for seed in range(20):
        layout = random_ship(seed)
        board, crates = board_of(layout), {crate.square for crate in layout.crates}
        assert set(board.walk(layout.exits[0].squares, crates)) == board.floor - crates


@pytest.mark.parametrize("level", LEVELS[1:])
def test_each_higher_level_of_raider_brings_out_far_more_than_easy_on_generated_ships(level):
    raids = [play(table) for seed in RAIDER_SEEDS for table in mirrored(GENERATED, seed, "easy", level)]
    assert sum(raid.haul(level) for raid in raids) > 1.5 * sum(raid.haul("easy") for raid in raids)


def test_each_level_of_nurgle_from_normal_up_lets_fewer_raiders_out_than_random_on_generated_ships():
    easy, *higher = zip(*[defended(GENERATED, seed) for seed in NURGLE_SEEDS], strict=True)
    random = [replace(table, nurgle="random") for table in easy]
    most, *escaped = [sum(play(table).escaped() for table in tables) for tables in (random, *higher)]
    assert max(escaped) < most, (escaped, most)


def test_two_raids_from_one_seed_meet_the_same_rot_however_they_are_played():
    def rot(level):
        game, order = paired_game(raid_setup(random_ship(0), random_rivals(4, 0)), 0), []
        while game.decision and game.turn < 3:
            order += [event.index for event in of_kind(ExitRotted, game.apply(choice(game, level)))]
        return order

    assert len(rot("easy")) == 2
    assert rot("easy") == rot("hard")


def test_a_measurement_goes_on_from_its_file_and_reports_only_whole_pairs(tmp_path):
    path, tables = tmp_path / "ladder.jsonl", mirrored("the-kennel", 1, "easy", "normal")
    assert tables[0].seats().keys() == tables[1].seats().keys()
    assert list(tables[0].seats().values()) == list(tables[1].seats().values())[::-1]
    raid_ladder.run(tables[:1], path)
    assert not any("against" in line for line in raid_ladder.report(raid_ladder.read(path)))
    raid_ladder.run(tables, path)
    assert len(path.read_text().splitlines()) == 2
    lines = raid_ladder.report(raid_ladder.read(path))
    assert any(line.startswith("| `normal` against `easy` | 2 |") for line in lines)
