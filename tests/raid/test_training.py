"""What the upper levels have learned is fitted by a tool, and gives the same numbers on every system."""

from itertools import islice

import numpy as np
import pytest

from derelict.ai.raid import player
from derelict.ai.raid.getaway_weights import GetawayWeights
from derelict.ai.raid.network import Description, Estimate, Network
from derelict.raid.setup import ENEMY
from tools.raid_ladder import TEST_SEEDS
from tools.train import raid_nurgle, raid_raiders
from tools.train.raid_fitting import Chain, Fitting, fit, sample_of
from tools.train.raid_games import fitted, training_raids


def described(risk, out=0.5):
    estimate = Estimate(*[np.array([[part]]) for part in (out, 4.0, 0.0, 0.01)])
    return Description(estimate, {"risk": risk}, {"goal": np.zeros((1, 1))})


@pytest.fixture(scope="module")
def network():
    """It has seen nine raiders in ten get out with their 4 archeotech, but one in five at a risk."""
    fates = [(0, 1)] * 9 + [(0, 0)] + [(1, 1)] * 2 + [(1, 0)] * 8
    chains = [Chain([sample_of(described(risk), None, 1, 1, 0)], 4 * out, out) for risk, out in fates * 20]
    return Network(fit(chains, ["risk", "goal"], Fitting(hidden=8, epochs=60, trace=1, decay=0)))


def test_a_fit_learns_by_how_much_an_input_corrects_an_estimate(network):
    values = [network.corrected(described(risk)).value.item() for risk in (0, 1)]
    assert values == pytest.approx([3.6, 0.8], rel=0.05)


def test_a_correction_leaves_a_certain_escape_certain(network):
    assert network.corrected(described(1, out=1.0)).out.item() == pytest.approx(1)


def test_less_trust_corrects_less(network):
    none, some, whole = (network.corrected(described(1), trust).out.item() for trust in (0, 0.3, 1))
    assert none == 0.5 > some > whole


@pytest.mark.parametrize("side", [raid_raiders, raid_nurgle])
def test_training_stays_off_the_seeds_that_are_reported_on(side):
    assert side.FIRST_SEED + side.GAMES < TEST_SEEDS


def test_a_training_raid_gives_chains_that_a_network_can_be_fitted_to(monkeypatch):
    monkeypatch.setattr("tools.train.raid_games.ROUNDS", (1,))
    side = raid_raiders
    weights, samples = fitted(side.record, 2, side.FIRST_SEED, side.FITTING._replace(epochs=1))
    seed, game = next(islice(training_raids(side.FIRST_SEED), 2, None))
    chains, names = side.record(seed, game, Network(weights))
    assert samples > 5
    assert list(weights.inputs) == names
    assert any(chain.samples and chain.result for chain in chains)


def test_nurgle_learns_to_expect_more_accidents_if_nobody_gets_out():
    games, nurgle = training_raids(raid_nurgle.FIRST_SEED), player(ENEMY, "hard", 0)
    raids = [raid_nurgle.record(*game, nurgle) for game in islice(games, 4)]

    def accidents(out):
        for raid in raids:
            raid.out = {raider.id for view, _ in raid.rounds for raider in view.raiders if out}
        return raid_nurgle.fit(raids, steps=1).accidents

    assert accidents(out=False) > GetawayWeights().accidents > accidents(out=True)
