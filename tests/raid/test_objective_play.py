"""Computer raiders pursue the objectives that a scenario rewards."""

import pytest

from derelict.content.checks.run import check_map
from derelict.content.folders import ASSETS
from derelict.content.raid_data import raid_data
from derelict.content.raids import raid_setup
from derelict.content.tiled.writer import tmx
from derelict.raid.game import RaidGame
from tests.raid.test_players import finish, thinking
from tests.raid.test_scenarios import SHIP
from tools.plan import map_spec

OBJECTS = """
A...........X.X.X.X.X.X
.........1.............
....2.......X.X.X.X.X.X
"""
LEGEND = {"A": ("region", {"name": "altar"}), "1": ("raider_start", {"character": "chaos_lord"})}
OBJECTIVES = {
    "reach": ({"kind": "reach", "region": "altar"}, {}),
    "kill": ({"kind": "kill", "who": "poxwalker"}, {"2": ("garrison", {"models": "poxwalker"})}),
}


def meets(kind, end, level, path):
    objective, legend = OBJECTIVES[kind]
    trigger = {"when": "objective", "subject": "task", "end": end}
    unplaced = [("objective", {"name": "task", **objective}), ("trigger", trigger)]
    spec = map_spec(SHIP, OBJECTS, LEGEND | legend, unplaced, mode="raid")
    path.write_text(tmx(spec, str(ASSETS / "tiled" / "derelict.tsx")), encoding="utf-8")
    game = RaidGame.start(raid_setup(check_map(path).layout, [("Ada", raid_data().raiders["kahl"])]), 1)
    finish(game, level)
    return "task" in game.state.progress.met


@thinking
@pytest.mark.parametrize("kind", OBJECTIVES)
def test_a_raider_meets_an_objective_that_wins_the_raid(kind, level, tmp_path):
    assert meets(kind, "win", level, tmp_path / "ship.tmx")


def test_a_raider_is_not_drawn_to_an_objective_that_loses_it(tmp_path):
    assert not meets("reach", "lose", "normal", tmp_path / "ship.tmx")
