"""A change to the one step rule reaches the systems, the previews and every level of the AI."""

from functools import partial
from itertools import pairwise

import pytest

from derelict.ai.raid import player
from derelict.ai.raid.distance_maps import cached_maps, distance_maps_of
from derelict.ai.raid.value import loot
from derelict.raid import paths
from derelict.raid.events import Moved, Wandered
from derelict.ui.raid.move_paths import MovePaths, threatened_squares
from tests.raid.random_games import SHIP, small_raid
from tests.raid.test_players import position
from tools.playthroughs import QUICK_LEVELS


def is_diagonal(origin, to):
    return origin[0] != to[0] and origin[1] != to[1]


def diagonal_from_doorway(layout, origin, to):
    return is_diagonal(origin, to) and any(door.square == origin for door in layout.doors)


def clear_caches():
    for cached in (paths.step_graph, cached_maps, loot._cover):
        cached.cache_clear()


@pytest.fixture
def add_doorway_rule(monkeypatch):
    """Give a function that forbids a diagonal step out of a doorway."""

    def step_cost(layout, rules, origin, to, plain=paths.step_cost):
        return None if diagonal_from_doorway(layout, origin, to) else plain(layout, rules, origin, to)

    def add():
        monkeypatch.setattr(paths, "step_cost", step_cost)
        clear_caches()

    yield add
    clear_caches()


def diagonals_from_doorways(level):
    """Count them over whole raids. A refused command would raise."""
    walks = []
    for seed in range(2):
        game = small_raid(seed)
        players = {seat: player(seat, level, seed) for seat in game.seats}
        while decision := game.decision:
            for event in game.apply(players[decision.seat].choose(game.view(decision.seat))):
                if isinstance(event, Moved):
                    walks.append(event.path)
                elif isinstance(event, Wandered):
                    walks += [drift.path for drift in event.drifts]
    return sum(diagonal_from_doorway(SHIP, *step) for path in walks for step in pairwise(path))


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_every_level_obeys_a_new_step_rule(level, add_doorway_rule):
    assert diagonals_from_doorways(level) > 0
    add_doorway_rule()
    assert diagonals_from_doorways(level) == 0


def test_the_previews_and_the_ais_maps_obey_a_new_step_rule(add_doorway_rule):
    door, corner = (1, 1), (2, 0)

    def measure():
        game, names = position(["##......", "a+......", "##.....1"], models={"a": "commissar"})
        view = game.view(None)
        me = view.models[names["a"]]
        leg = MovePaths(view, me).towards(corner)
        wandered = paths.drift_end(view.steps, door, (1, -1), 7, frozenset())
        return {
            "path": leg.path,
            "inches": (leg.inches, view.route(me.square, [corner])[0]),
            "threatened": corner in threatened_squares(view, [me], 3.5 - me.profile.move),
            "ai": distance_maps_of(view).near(door)[corner],
            "wanders": wandered,
        }

    assert measure() == {
        "path": ((0, 1), door, corner),
        "inches": (3.5, 3.5),
        "threatened": True,
        "ai": 1.5,
        "wanders": corner,
    }
    add_doorway_rule()
    assert measure() == {
        "path": ((0, 1), door, (2, 1), corner),
        "inches": (4, 4),
        "threatened": False,
        "ai": 2,
        "wanders": door,
    }


def test_the_preview_of_a_walk_beyond_this_move_obeys_a_new_step_rule(add_doorway_rule):
    def last_steps():
        game, names = position(["#" * 11 + "..", "a" + "." * 9 + "+.1"], models={"a": "commissar"})
        view = game.view(None)
        return MovePaths(view, view.models[names["a"]]).towards((11, 0)).beyond[-2:]

    assert last_steps() == ((10, 1), (11, 0))
    add_doorway_rule()
    assert last_steps() == ((11, 1), (11, 0))


@pytest.mark.parametrize("limit", [3, 7.5, 12])
def test_a_search_towards_a_square_finds_the_same_path_as_a_full_one(limit):
    state = small_raid(1).state
    for start in [raider.square for raider in state.raiders]:
        search = partial(
            paths.shortest_paths, state.steps, [start], limit, solid=state.terrain, doors=state.openable
        )
        full = search()
        assert len(full.costs) > 1
        for to in state.board.floor:
            narrow = search(goals={to}, towards=to)
            assert narrow.costs.get(to) == full.costs.get(to)
            assert to not in full.costs or narrow.path(to) == full.path(to)
            beside = set(state.contact(to))
            plain, aimed = search(goals=beside), search(goals=beside, towards=to)
            assert beside.intersection(aimed.costs) == beside.intersection(plain.costs)
            assert all(aimed.path(end) == plain.path(end) for end in beside.intersection(plain.costs))
