"""A rule that is changed in one place is obeyed by the game, the previews and every computer player."""

import pytest

from derelict.ai.mission.distance_maps import distance_maps_of, shared_distance_maps
from derelict.ai.players import LEVELS
from derelict.core.game import Refusal
from derelict.mission import move_rules
from derelict.mission.commands import Step
from derelict.mission.game import MissionGame
from derelict.mission.routes import routes
from derelict.ui.mission.overlays import Overlays
from tests.ai.seats import players
from tests.mission.positions import position

DOOR = (2, 1)


def is_diagonal_from_door(doors, origin, to):
    return origin in doors and origin[0] != to[0] and origin[1] != to[1]


@pytest.fixture
def add_rule(monkeypatch):
    """Calling this forbids a diagonal step out of a doorway."""
    usual = move_rules.step_refusal

    def stricter(obstacles, origin, to):
        if is_diagonal_from_door(obstacles.doors, origin, to):
            return Refusal("No diagonal step out of a doorway.")
        return usual(obstacles, origin, to)

    def add():
        monkeypatch.setattr(move_rules, "step_refusal", stricter)
        forget_steps()

    def forget_steps():
        distance_maps_of.cache_clear()
        shared_distance_maps.cache_clear()

    yield add
    forget_steps()


def test_the_game_and_the_routes_obey(add_rule):
    game = position(["###...", ".a/...", "###..."], {"a": "dire_avenger east"}).game
    game.apply(Step(1, DOOR))
    assert routes(game, 1)[(3, 0), "east"].commands == (Step(1, (3, 0)),)
    add_rule()
    assert game.check(Step(1, (3, 0))) == Refusal("No diagonal step out of a doorway.")
    assert routes(game, 1)[(3, 0), "east"].commands[0] == Step(1, (3, 1))


def test_the_threat_overlay_obeys(add_rule):
    view = position(
        ["######...", "s..../..#", "######..a"], {"a": "space_marine east", "s": "stealer east"}
    ).game.view("squad")
    assert {(6, 0), (6, 1)} <= Overlays(view).show_threat.squares
    add_rule()
    assert {(6, 0), (6, 1)} & Overlays(view).show_threat.squares == {(6, 1)}


def steps_from_the_door(level, phase, models):
    """Return where the model that starts behind the door steps from it, over a few seeds."""
    board = ["####", ".a/.", "###.", "###.", "###.", "###.........b"]
    drawn = position([row.ljust(13, "#") for row in board], models, case={"phase": phase}).game
    found = set()
    for seed in range(30 if level == "random" else 1):
        game, seated = MissionGame.resume(drawn.setup, drawn.snapshot()), players(level, seed)
        model = game.state.occupant[1, 1]
        game.apply(Step(model, DOOR))
        while game.turn == 1 and (placed := game.state.placed(model)) and placed.square == DOOR:
            command = seated[game.decision.seat].choose(game.view(game.decision.seat))
            game.apply(command)
            if isinstance(command, Step) and command.model == model:
                found.add(command.to)
    return found


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("phase", "models"),
    [
        ("squad", {"a": "dire_avenger east", "b": "blip 1"}),
        ("stealer", {"a": "stealer east", "b": "space_marine east"}),
        ("stealer", {"a": "blip 1", "b": "space_marine east"}),
    ],
    ids=["squad", "stealer", "blip"],
)
def test_every_level_obeys_and_still_gets_through(add_rule, level, phase, models):
    assert (3, 2) in steps_from_the_door(level, phase, models)
    add_rule()
    assert steps_from_the_door(level, phase, models) - {(1, 1)} == {(3, 1)}
