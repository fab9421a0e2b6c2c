"""The computer's choices between missions."""

import pytest
from msgspec.structs import replace

from derelict.ai.campaign import prepare
from derelict.ai.mission import model_values
from derelict.ai.mission.indexed_view import IndexedView
from derelict.campaign import route, squad
from derelict.mission.game import MissionGame
from derelict.mission.setup import SQUAD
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


def test_it_saves_up_for_a_flame_weapon_before_it_buys_anything_cheaper(tmp_path):
    run = new_run(tmp_path, "win", "win", head="salvage = 2")
    plain = tuple(soldier for soldier in run.soldiers if soldier.model == "space_marine")
    for seed in range(6):
        assert prepare(replace(run, soldiers=plain, squad=(), seed=seed)).salvage == 2


def test_it_picks_a_trait_that_it_can_use(tmp_path):
    run = new_run(tmp_path, "win")
    run = run.with_soldier(replace(run.soldiers[0], missions=1, offered=("weld", "guard")))
    assert {prepare(replace(run, seed=seed)).soldiers[0].traits for seed in range(6)} == {("guard",)}


def test_only_the_squad_and_only_in_a_run_values_veterans_and_flame_weapons_more(tmp_path):
    run = new_run(tmp_path, "win")
    run = prepare(run.with_soldier(replace(run.soldiers[0], traits=("guard",))))
    setup = route.setup_of(run)
    alone = replace(setup, forces=(replace(setup.forces[0], permadeath=False),))
    in_run, single = (IndexedView(MissionGame.start(it, 1).view(SQUAD)) for it in (setup, alone))
    veteran, plain, _, flamer, _ = model_values.own_values(in_run).values()
    usual = model_values.values(single)
    assert 1 < plain < veteran < flamer and flamer > max(usual.values())
    assert model_values.values(in_run) == model_values.own_values(single) == usual
