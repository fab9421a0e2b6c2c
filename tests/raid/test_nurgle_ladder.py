"""The levels of Nurgle are compared on generated ships."""

from derelict.content.raids import raid_setup, random_rivals
from derelict.raid.components import Fate
from derelict.raid.setup import ENEMY
from tests.raid.test_players import choice
from tools.raid_dice import paired_game
from tools.raid_ladder import LEVELS, TEST_SEEDS
from tools.random_ships import Shape, random_ship

# So few raids guard the order of the levels, but cannot prove a narrow step. `tools.raid_ladder` does that.
NURGLE_SEEDS = range(TEST_SEEDS, TEST_SEEDS + 8)
# Nurgle meets more of the raiders on a full ship with many guards.
CROWDED = Shape(vaults=6)


def test_each_level_of_nurgle_lets_fewer_raiders_out_than_the_one_below_on_generated_ships():
    def escaped(level, seed):
        game = paired_game(raid_setup(random_ship(seed, 8, CROWDED), random_rivals(8, seed)), seed)
        while game.decision:
            game.apply(choice(game, level if game.decision.seat == ENEMY else "easy"))
        return sum(one.fate is Fate.EXTRACTED and not one.prisoner for one in game.outcome.results)

    easy, normal, hard, expert = (sum(escaped(level, seed) for seed in NURGLE_SEEDS) for level in LEVELS)
    assert easy > normal > hard > expert
