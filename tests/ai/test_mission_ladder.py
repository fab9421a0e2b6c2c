"""The lower levels each beat the one below on generated hulks that no tuning has seen.

Two levels play the same hulk, dice and opponent, and a sign test says whether the better results could be
luck. The gaps up to `normal` stealers and to `hard` need far more games, so `tools.balance` measures them.
"""

from functools import cache
from math import comb

import pytest

from derelict.board.layout import Mode
from derelict.content.squads import parse_squad
from derelict.content.starter_map import load_random
from derelict.sim import batch
from derelict.sim.plan import BatchPlan

HULKS = range(3000, 3011)
SPECIES = "marines", "eldar", "orks"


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
