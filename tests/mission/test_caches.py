"""What a game keeps between commands is always what working it out afresh would give."""

import pytest

from derelict.mission.game import MissionGame
from derelict.mission.systems import victory
from tests.mission.positions import random_play

SEEDS = range(5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_view_shows_what_one_of_a_resumed_game_shows(seed):
    for game, _, _ in random_play(seed, 80):
        resumed = MissionGame.resume(game.setup, game.snapshot())
        for seat in (*game.seats, None):
            kept, fresh = game.view(seat), resumed.view(seat)
            assert (kept.entities, kept.models) == (fresh.entities, fresh.models)
            assert (kept.troopers, kept.stealers, kept.at) == (fresh.troopers, fresh.stealers, fresh.at)
            assert (kept.decision, kept.flames, kept.cp) == (fresh.decision, fresh.flames, fresh.cp)
            assert vars(kept.scenery) == vars(fresh.scenery)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_view_after_a_restore_is_the_one_from_before_in_the_same_order(seed):
    history = []
    for game, _, _ in random_play(seed, 80):
        history.append((game.snapshot(), {seat: game.view(seat) for seat in (*game.seats, None)}))
    for snapshot, views in history[::-7] + history[::9]:
        game.restore(snapshot)
        for seat, before in views.items():
            after = game.view(seat)
            assert list(after.entities.items()) == list(before.entities.items())
            assert after.models == before.models


@pytest.mark.parametrize("seed", SEEDS)
def test_the_obstacles_are_those_of_a_resumed_game(seed):
    for game, _, _ in random_play(seed, 80):
        assert game.state.obstacles == MissionGame.resume(game.setup, game.snapshot()).state.obstacles


def test_an_old_view_still_shows_its_own_position():
    views = [game.view("squad") for game, _, _ in random_play(1)]
    for view in views[::-1]:
        fresh = MissionGame.rebuild_view(view.seat, view.setup, view.entities)
        assert (view.models, view.doors) == (fresh.models, fresh.doors)
    assert views[0].models != views[-1].models


@pytest.mark.parametrize("seed", SEEDS)
def test_the_witnesses_of_a_square_are_those_who_see_it(seed):
    for game, _, _ in random_play(seed, 60):
        state = game.state
        for square in state.board.floor:
            assert state.witnesses(square) == tuple(m for m in state.troopers() if state.sees(m, square))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_command_leaves_an_objective_undecided(seed):
    for game, _, _ in random_play(seed):
        assert not victory.review(game.state)
