"""An entity is what its components say, whatever else it carries and whenever it was made."""

import pytest

from derelict.core.world import Component
from derelict.raid import components as parts
from derelict.raid.commands import EndTurn
from derelict.raid.events import Attacked, Searched
from derelict.raid.systems.arrivals import spawn_nurgle, spawn_raider
from tests.raid.random_games import small_raid
from tests.raid.test_players import choice, of_kind, position
from tools.playthroughs import QUICK_LEVELS


class Alarmed(Component, tag="aaa_alarmed"):
    """Its tag sorts before every real one."""


def play_out(game, level):
    events = []
    while game.decision:
        events += game.apply(choice(game, level))
    return events


def test_a_component_added_to_every_entity_hides_nothing_and_changes_no_play():
    plain, marked = small_raid(0), small_raid(0)
    for entity in marked.state.entities:
        marked.state.put(entity, Alarmed())
    expected = plain.view(None)
    for view in (marked.view(None), marked.rebuild_view(None, marked.setup, marked.snapshot().entities)):
        assert (view.doors, view.crates, view.exits) == (expected.doors, expected.crates, expected.exits)
        assert view.models == expected.models
    assert play_out(marked, "easy") == play_out(plain, "easy")


def test_one_entity_can_be_both_a_door_and_an_exit():
    game, _ = position(["a.+.1"], models={"a": "kahl"})
    (door,) = game.world.having(parts.Door)
    game.state.put(door, parts.ExitState(1, ((2, 0),), "red"))
    view = game.rebuild_view(None, game.setup, game.snapshot().entities)
    assert list(view.doors) == [(2, 0)]
    assert len(view.exits) == 2


def test_a_crate_added_in_mid_game_blocks_the_way_and_can_be_searched():
    game, names = position(["a.......1"], models={"a": "kahl"})
    assert (3, 0) in game.view(None).reach(names["a"]).costs
    game.state.spawn(parts.Crate((2, 0), "red"))
    assert list(game.view(None).reach(names["a"]).costs) == [(1, 0)]
    assert of_kind(Searched, play_out(game, "normal"))


@pytest.mark.parametrize("level", QUICK_LEVELS[1:])
def test_a_nurgle_model_that_joins_in_mid_game_hunts_like_any_other(level):
    game, names = position(["a" + "." * 20 + "1234"], "a end", "until round 2", models={"a": "kahl"})
    newcomer = spawn_nurgle(game.state, "plague_marine", (2, 0))
    game.apply(EndTurn(names["a"]))
    assert newcomer in {event.model for event in of_kind(Attacked, play_out(game, level))}


@pytest.mark.parametrize("level", QUICK_LEVELS)
def test_a_raider_that_joins_in_mid_game_is_dealt_in_and_has_a_result(level):
    game, _ = position(["a" + "." * 20 + "1234"], models={"a": "kahl"})
    newcomer = spawn_raider(game.state, 0, (12, 0))
    while game.turn < 2:
        game.apply(choice(game, level))
    assert newcomer in dict(game.view(None).cards)
    play_out(game, level)
    assert len(game.outcome.results) >= 2
