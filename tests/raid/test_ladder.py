"""The levels are compared on generated ships, by the tool that measures them."""

from derelict.board.board import board_of
from tools import raid_ladder
from tools.raid_ladder import GENERATED, mirrored, play
from tools.random_ships import random_ship


def test_every_square_of_a_generated_ship_can_be_walked_to():
    for seed in range(20):
        layout = random_ship(seed)
        board, crates = board_of(layout), {crate.square for crate in layout.crates}
        assert set(board.walk(layout.exits[0].squares, crates)) == board.floor - crates


def test_normal_raiders_bring_out_more_than_easy_ones_on_generated_ships():
    raids = [play(table) for seed in range(4) for table in mirrored(GENERATED, seed, "easy", "normal")]
    assert sum(raid.haul("normal") for raid in raids) > 1.5 * sum(raid.haul("easy") for raid in raids)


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
