"""What was worked out for a prisoner does not outlast its taking of gear."""

from derelict.content.raid_data import raid_data
from derelict.content.raids import raid_setup
from derelict.core.dice import Dice
from derelict.raid.components import Raider
from derelict.raid.fixed_start import start_from
from derelict.raid.systems import charges, loot
from derelict.raid.tasks import AskGear
from tests.raid.random_games import SHIP


def test_a_charge_counts_the_regained_reroll_though_nobody_has_moved():
    profile = next(one for one in raid_data().raiders.values() if one.traits.reroll_charge)
    setup = raid_setup(SHIP, [("Ann", profile)])
    state = start_from(setup, Dice(0), [(0, 2)], [("cultist", (5, 7))]).state
    me, foe = state.models
    state.put(me, Raider(0, prisoner=True, geared=False))
    as_prisoner = charges.route(state, me, foe).chance
    loot.take_gear(state, AskGear(me, 0))
    assert charges.route(state, me, foe).chance > as_prisoner
