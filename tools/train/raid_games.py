"""The raid's players train on generated ships of many shapes, in rounds of play and fitting."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random

from derelict.ai.raid.network import Network, Weights
from derelict.content.raids import raid_setup, random_rivals
from derelict.raid.game import RaidGame
from tools.random_ships import Shape, random_ship
from tools.train.raid_fitting import Chain, Fitting, fit

RAIDS_A_SHIP = 10
# Each round plays this share of the raids, with the network that was fitted to all the rounds before.
ROUNDS = 0.04, 0.08, 0.13, 0.2, 0.25, 0.3
# A recorder plays the raid of that seed, and returns its chains with the names of their inputs.
Recorder = Callable[[int, RaidGame, Network | None], tuple[list[Chain], list[str]]]


def training_raids(first_seed: int) -> Iterator[tuple[int, RaidGame]]:
    """Yield raids with their seeds, which must stay below those that `tools.raid_ladder` reports on."""
    for seed in count(first_seed):
        ship_seed = first_seed + (seed - first_seed) // RAIDS_A_SHIP
        dice = Random(ship_seed)
        columns = dice.choice((3, 4, 4, 4, 5))
        exits, vaults = 2 * columns - dice.randrange(2), dice.randint(2, columns)
        shape = Shape(columns, exits, vaults, crates=dice.randint(4, 9), wide=dice.random() < 0.5)
        ship = random_ship(ship_seed, dice.randint(columns - 1, 2 * columns - 2), shape)
        yield seed, RaidGame.start(raid_setup(ship, random_rivals(ship.raiders, seed)), seed)


def fitted(record: Recorder, raids: int, first_seed: int, fitting: Fitting) -> tuple[Weights, int]:
    """Return the weights after the last round, and the number of positions that they were fitted to."""
    games, chains, names, weights = training_raids(first_seed), list[Chain](), list[str](), None
    for share in ROUNDS:
        network = Network(weights) if weights else None
        for seed, game in islice(games, max(1, round(share * raids))):
            more, names = record(seed, game, network)
            chains += more
        weights = fit(chains, names, fitting)
    assert weights
    return weights, sum([len(chain.samples) for chain in chains])
