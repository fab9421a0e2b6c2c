"""The computer's choices between missions."""

import pytest
from msgspec.structs import replace

from derelict.ai.campaign import prepare
from derelict.campaign import squad
from tests.campaign.runs import new_run, play


def whole_run(run):
    while not run.ending:
        run = prepare(run)
        assert run.salvage >= 0 and not any(soldier.offered for soldier in run.soldiers)
        run = play(run)
    return run


@pytest.mark.parametrize("species", ["marines", "eldar", "orks"])
def test_it_plays_to_an_ending_by_every_route_and_a_seed_fixes_all(tmp_path, species):
    start = new_run(tmp_path, "fire win", "narrow rescue", "fire lose", species=species)
    runs = [whole_run(replace(start, seed=seed)) for seed in range(6)]
    assert {result.mission for run in runs for result in run.results} == set(start.campaign.missions)
    assert whole_run(replace(start, seed=0)) == runs[0]


def test_it_buys_a_flame_weapon_for_a_map_with_targets_and_gear_for_the_last_fight(tmp_path):
    run = new_run(tmp_path, "win")
    living = tuple(soldier for soldier in run.soldiers if soldier.model != "flamer_marine")
    run = prepare(replace(run, soldiers=living, squad=(), seed=2))
    assert any(squad.has_flames(run, soldier.model) for soldier in run.going)
    assert (run.salvage, sum(len(soldier.gear) for soldier in run.going)) == (0, 1)
