"""Each level beats the one below on generated hulks that no tuning has seen.

Two levels play the same hulk, dice and opponent. The wide gaps show in whole games. For the narrow ones
wins are too noisy, so the opening turns are scored instead, and `tools.balance levels` counts the wins.
"""

from functools import cache
from math import comb, sqrt
from statistics import fmean, stdev

import pytest

from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad import errands
from derelict.ai.mission.squad.search import ExpertSquadPlayer
from derelict.board.layout import Mode
from derelict.content.squads import mission_setup, parse_squad
from derelict.content.starter_map import load_random
from derelict.mission.game import MissionGame
from derelict.session.seats import AiPlayers
from derelict.sim import batch
from derelict.sim.plan import BatchPlan

HULKS = range(3000, 3011)
SPECIES = "marines", "eldar", "orks"
OPENING_HULKS = range(3000, 3030)
TURNS = 5
# A squad model is worth this many kills, or steps towards the objective.
KILLS, STEPS = 4, 5


@cache
def hulk(seed):
    return load_random(Mode.MISSION, seed).layout


@cache
def squad_result(seed, squad_ai, enemy_ai):
    """Any win is better than any loss. A quick win is better than a slow one, and a quick loss is worse."""
    squad = parse_squad(SPECIES[seed % len(SPECIES)])
    plan = BatchPlan(hulk(seed), squads=(squad,), squad_ai=squad_ai, enemy_ai=enemy_ai, seed=seed)
    counts = batch.play(plan, 1).counts
    return (1, -counts["turns"]) if counts.get("squad_wins") else (0, counts["turns"])


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param(("easy", "easy"), ("random", "easy"), id="an easy squad beats a random one"),
        pytest.param(("normal", "normal"), ("easy", "normal"), id="a normal squad beats an easy one"),
        pytest.param(("easy", "random"), ("easy", "easy"), id="easy stealers beat random ones"),
    ],
)
def test_a_level_beats_the_one_below(better, worse):
    pairs = [(squad_result(seed, *better), squad_result(seed, *worse)) for seed in HULKS]
    ahead, decided = sum(a > b for a, b in pairs), sum(a != b for a, b in pairs)
    luck = sum(comb(decided, count) for count in range(ahead, decided + 1)) / 2**decided
    assert luck < 0.05, pairs


@cache
def standing(seed, squad_ai, enemy_ai):
    """The squad's models, kills and way still to go after the opening turns, counted in models."""
    game = MissionGame.start(mission_setup(hulk(seed), [parse_squad(SPECIES[seed % len(SPECIES)])]), seed)
    players, levels = AiPlayers(Mode.MISSION, seed), {"squad": squad_ai, "enemy": enemy_ai}
    steps = 0
    while (decision := game.decision) and game.turn <= TURNS:
        game.apply(players.command(game, decision.seat, levels[decision.seat]))
    view = game.view("squad")
    if view.troopers:
        indexed = IndexedView(view)
        steps = errands.route(indexed, indexed.aims.main).steps
    return len(view.troopers) + view.progress.escaped + view.progress.kills / KILLS - steps / STEPS


def leads(better, worse):
    return [standing(seed, *better) - standing(seed, *worse) for seed in OPENING_HULKS]


def test_a_hard_squad_opens_better_than_a_normal_one():
    """Equal levels would lead by 1.7 standard errors about one time in twenty."""
    found = leads(("hard", "normal"), ("normal", "normal"))
    assert fmean(found) > 1.7 * stdev(found) / sqrt(len(found)), found


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_better_stealers_leave_the_squad_worse_off(better, worse):
    """This holds only the order. To rule out luck as well would take about a hundred hulks."""
    found = leads(("normal", worse), ("normal", better))
    assert fmean(found) > 0


@cache
def squad_wins(squad_ai, enemy_ai):
    wins = 0
    for seed in OPENING_HULKS:
        game = MissionGame.start(mission_setup(hulk(seed), [parse_squad(SPECIES[seed % len(SPECIES)])]), seed)
        players, levels = AiPlayers(Mode.MISSION, seed), {"squad": squad_ai, "enemy": enemy_ai}
        # The squad's search is left out, as it would take minutes.
        players["squad", "expert"] = ExpertSquadPlayer(seed, commands=0)
        while decision := game.decision:
            game.apply(players.command(game, decision.seat, levels[decision.seat]))
        wins += game.outcome.winner == "squad"
    return wins


def test_expert_wins_more_than_hard_as_either_side():
    """This holds only the order. `tools.expert_wins` plays enough games to rule out luck."""
    assert squad_wins("hard", "expert") < squad_wins("hard", "hard") < squad_wins("expert", "hard")
