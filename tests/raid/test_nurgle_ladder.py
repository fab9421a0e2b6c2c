"""The levels of Nurgle are compared on ships and seeds that training never meets."""

from derelict.content.raids import raid_setup, random_rivals
from derelict.raid.components import Fate
from derelict.raid.setup import ENEMY
from tests.raid.test_players import choice
from tools.raid_dice import paired_game
from tools.raid_ladder import LEVELS, TEST_SEEDS, Table, play
from tools.random_ships import Shape, random_ship

# So few raids guard the order of the levels, but cannot prove a narrow step. `tools.raid_ladder` does that.
NURGLE_SEEDS = range(TEST_SEEDS, TEST_SEEDS + 8)
# Nurgle meets more of the raiders on a full ship with many guards.
CROWDED = Shape(vaults=6)
# `expert`'s step shows soonest where raids are short and one well-placed model decides them.
SMALL_SHIP, SMALL_SEEDS = "the-kennel", range(TEST_SEEDS, TEST_SEEDS + 30)


def test_each_level_of_nurgle_up_to_hard_lets_fewer_raiders_out_than_the_one_below_on_generated_ships():
    def escaped(level, seed):
        game = paired_game(raid_setup(random_ship(seed, 8, CROWDED), random_rivals(8, seed)), seed)
        while game.decision:
            game.apply(choice(game, level if game.decision.seat == ENEMY else "easy"))
        return sum(one.fate is Fate.EXTRACTED and not one.prisoner for one in game.outcome.results)

    easy, normal, hard = (sum(escaped(level, seed) for seed in NURGLE_SEEDS) for level in LEVELS[:3])
    assert easy > normal > hard


def test_expert_nurgle_lets_fewer_normal_raiders_out_than_hard():
    def escaped(level):
        return sum(play(Table(SMALL_SHIP, seed, ("normal",), level)).escaped() for seed in SMALL_SEEDS)

    assert escaped("hard") > escaped("expert")
