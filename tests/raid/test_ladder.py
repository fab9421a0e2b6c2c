"""The levels are compared on ships that training never meets, by the tool that measures them."""

from derelict.board.board import board_of
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid.events import ExitRotted
from tests.raid.test_players import choice, of_kind
from tools import raid_ladder
from tools.raid_dice import paired_game
from tools.raid_ladder import GENERATED, LEVELS, TEST_SEEDS, Table, mirrored, play
from tools.random_ships import random_ship

# So few raids guard the order of the levels, but cannot prove a narrow step. `tools.raid_ladder` does that.
RAIDER_SEEDS = range(TEST_SEEDS, TEST_SEEDS + 6)
# `expert`'s step shows soonest in a duel, where no third raider adds to the luck.
DUEL_SHIP, DUEL_SEEDS = "the-kennel", range(TEST_SEEDS, TEST_SEEDS + 12)


def test_every_square_of_a_generated_ship_can_be_walked_to():
    for seed in range(20):
        layout = random_ship(seed)
        board, crates = board_of(layout), {crate.square for crate in layout.crates}
        assert set(board.walk(layout.exits[0].squares, crates)) == board.floor - crates


def test_the_upper_raiders_bring_out_more_than_normal_and_normal_than_easy_on_generated_ships():
    seatings = [LEVELS[turn:] + LEVELS[:turn] for turn in range(len(LEVELS))]
    raids = [play(Table(GENERATED, seed, levels)) for seed in RAIDER_SEEDS for levels in seatings]
    easy, normal, hard, expert = (sum(raid.haul(level) for raid in raids) for level in LEVELS)
    assert 1.5 * easy < normal < min(hard, expert)


def test_an_expert_raider_brings_out_more_than_a_hard_one_in_a_duel():
    raids = [play(table) for seed in DUEL_SEEDS for table in mirrored(DUEL_SHIP, seed, "hard", "expert")]
    assert sum(raid.haul("expert") for raid in raids) > sum(raid.haul("hard") for raid in raids)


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
