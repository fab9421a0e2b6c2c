"""The networks of `expert` are fitted by a tool, and give the same numbers on every system."""

from itertools import islice

import numpy as np
import pytest

from derelict.ai.raid.network import Description, Network
from tools.raid_ladder import TEST_SEEDS
from tools.train import raid_nurgle, raid_raiders
from tools.train.raid_fitting import Chain, Fitting, fit, sample_of
from tools.train.raid_games import fitted, training_raids


def test_a_fit_learns_by_how_much_an_input_corrects_an_estimate():
    def described(risk):
        return Description(np.array([[2.0]]), {"risk": risk}, {})

    chains = [Chain([sample_of(described(risk), None, 1)], 3 - 2 * risk) for risk in (0, 1) * 100]
    network = Network(fit(chains, ["risk"], Fitting(hidden=8, epochs=60, trace=1, decay=0)))
    assert [network.values(described(risk))[0] for risk in (0, 1)] == pytest.approx([3, 1], rel=0.05)


@pytest.mark.parametrize("side", [raid_raiders, raid_nurgle])
def test_training_stays_off_the_seeds_that_are_reported_on(side):
    assert side.FIRST_SEED + side.GAMES < TEST_SEEDS


@pytest.mark.parametrize("side", [raid_raiders, raid_nurgle])
def test_a_training_raid_gives_chains_that_a_network_can_be_fitted_to(side, monkeypatch):
    monkeypatch.setattr("tools.train.raid_games.ROUNDS", (1,))
    weights, samples = fitted(side.record, 2, side.FIRST_SEED, side.FITTING._replace(epochs=1))
    seed, game = next(islice(training_raids(side.FIRST_SEED), 2, None))
    chains, names = side.record(seed, game, Network(weights))
    assert samples > 5
    assert list(weights.inputs) == names
    assert any(chain.samples and chain.result for chain in chains)
