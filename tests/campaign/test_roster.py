"""Who is on the roster, who may go, and what salvage buys."""

import pytest
from msgspec.structs import replace

from derelict.campaign import names, route, shop, squad
from derelict.content.squads import parse_squad
from derelict.core.errors import InputError
from derelict.mission.components import Charges
from derelict.mission.game import MissionGame
from tests.campaign.runs import idle_command, models, new_run

every_species = pytest.mark.parametrize("species", ["marines", "eldar", "orks"])


def of_model(run, model):
    return next(soldier for soldier in run.soldiers if soldier.model == model)


def without(run, *lost):
    living = tuple(soldier for soldier in run.soldiers if soldier.model not in lost)
    return squad.refilled(replace(run, soldiers=living, squad=()))


@every_species
def test_a_run_starts_with_the_default_squad_and_a_bench(tmp_path, species):
    run = new_run(tmp_path, "win", species=species)
    assert [soldier.model for soldier in run.going] == parse_squad(species).members()
    assert run.bench and {soldier.model for soldier in run.bench} == {run.faction.plain_model}
    assert len({soldier.portrait for soldier in run.soldiers}) == len(run.soldiers)


@every_species
def test_no_two_recruits_share_a_name_even_when_the_list_runs_out(tmp_path, species):
    run = new_run(tmp_path, "win", species=species)
    for _ in range(70):
        run = squad.enlist(run, run.faction.plain_model)
    assert len({soldier.name for soldier in run.soldiers}) == len(run.soldiers)


def test_a_new_name_is_tidied_and_goes_into_the_mission(tmp_path):
    run = route.choose(new_run(tmp_path, "win"), "win1")
    run = names.rename(run, run.squad[0], "  Åsa   {0} ")
    assert route.setup_of(run).forces[0].recruits[0].name == "Åsa {0}"


@pytest.mark.parametrize("name", ["", " ", "x" * 25, "a\x00b", "\ud800", "Enemy", "taken"])
def test_a_name_that_would_confuse_is_refused(tmp_path, name):
    run = names.rename(new_run(tmp_path, "win"), 2, "Taken")
    with pytest.raises(InputError):
        names.rename(run, 1, name)


def test_specialists_share_the_places_that_the_species_has(tmp_path):
    run = shop.buy(route.choose(new_run(tmp_path, "win"), "win1"), "cannon_marine")
    cannon = of_model(run, "cannon_marine")
    assert run.salvage == 1 and cannon in run.bench
    short = squad.toggle(run, run.squad[0])
    assert "Every place" in squad.pick_refusal(short, cannon.id)
    assert route.launch_refusal(short) == "Pick 1 more for the squad."
    assert models(squad.send(run, cannon.id).going) == ["cannon_marine", "sergeant", *["space_marine"] * 3]


@every_species
def test_a_full_squad_can_go_with_every_specialist_dead_and_has_charges(tmp_path, species):
    run = new_run(tmp_path, "win", species=species)
    run = route.launch(route.choose(without(run, *run.campaign.shop), "win1"))
    assert len(run.squad) == len(parse_squad(species).members())
    game = MissionGame.start(route.setup_of(run), 1)
    while not game.turn:
        game.apply(idle_command(game))
    assert game.world.having(Charges)


def test_a_squad_with_its_flame_weapon_has_no_charges(tmp_path):
    assert not route.setup_of(route.choose(new_run(tmp_path, "win"), "win1")).forces[0].charges


@every_species
def test_the_squad_is_fitted_to_the_maps_limits(tmp_path, species):
    run = route.launch(route.choose(new_run(tmp_path, "narrow", species=species), "narrow1"))
    assert len(route.setup_of(run).forces[0].recruits) == 5
    assert not any(squad.has_flames(run, soldier.model) for soldier in run.going)


def test_specialists_whom_one_map_barred_go_on_the_next(tmp_path):
    run = route.choose(route.choose(new_run(tmp_path, "narrow win"), "narrow1"), "win1")
    assert models(run.going) == sorted(parse_squad("marines").members())


def test_a_mission_for_another_species_is_passed_over(tmp_path):
    assert [it.id for it in route.choices(new_run(tmp_path / "a", "eldar", "eldar win"))] == ["win2"]
    with pytest.raises(InputError, match="No mission of Trial is open to Marines"):
        new_run(tmp_path / "b", "eldar")


def test_the_shop_offers_what_the_species_can_field_and_pay_for(tmp_path):
    run = new_run(tmp_path, "win", species="orks")
    assert [ware.id for ware in shop.wares(run)] == ["ork_nob", "stimulant", "mine"]
    with pytest.raises(InputError, match="not for sale"):
        shop.buy(run, "sergeant")
    with pytest.raises(InputError, match="costs 3 salvage, and you have 1"):
        shop.buy(shop.buy(run, "ork_nob"), "ork_nob")


def test_a_specialist_who_is_bought_again_takes_the_place_of_a_plain_soldier(tmp_path):
    run = shop.buy(without(new_run(tmp_path, "win"), "flamer_marine"), "flamer_marine")
    assert models(run.going) == sorted(parse_squad("marines").members())


def test_gear_moves_between_the_stores_and_a_soldier_who_has_room(tmp_path):
    run = new_run(tmp_path, "win")
    for _ in range(3):
        run = shop.buy(run, "mine")
    run = shop.equip(shop.equip(run, 1, "mine"), 1, "mine")
    assert "at most" in shop.equip_refusal(run, 1, "mine")
    run = shop.unequip(run, 1, "mine")
    assert (run.soldier(1).gear, run.stores) == (("mine",), ("mine", "mine"))


def test_nothing_changes_while_a_mission_is_under_way(tmp_path):
    run = route.launch(route.choose(new_run(tmp_path, "win lose"), "win1"))
    for change in (
        lambda: shop.buy(run, "mine"),
        lambda: squad.toggle(run, 1),
        lambda: names.rename(run, 1, "Late"),
        lambda: route.choose(run, "lose1"),
    ):
        with pytest.raises(InputError):
            change()


def test_a_benched_specialist_stays_there_until_it_is_sent(tmp_path):
    run = new_run(tmp_path, "win")
    flamer = of_model(run, "flamer_marine").id
    run = route.choose(squad.toggle(run, flamer), "win1")
    assert flamer not in run.squad and not route.launch_refusal(run)
    assert flamer in route.choose(squad.send(run, flamer), "").squad
