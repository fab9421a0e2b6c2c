"""What a mission's result does to a run."""

import pytest

from derelict.campaign import casualties, results, route, shop, traits
from derelict.campaign.state import Death, Stage
from derelict.core.errors import InputError
from derelict.mission import events
from derelict.mission.commands import UseAbility
from derelict.mission.components import Phase, Trooper
from tests.campaign.runs import idle_command, new_run, play


def test_a_win_pays_salvage_and_its_bonus_and_moves_on(tmp_path):
    run = play(new_run(tmp_path, "win", "win"))
    assert (run.stage, run.step, run.salvage, run.ground, run.flags) == (Stage.DEBRIEF, 1, 7, 3, {"wins": 1})
    assert (run.debrief.salvage, run.debrief.result.bonuses, run.debrief.flags) == (
        3,
        ("loiter",),
        {"wins": 1},
    )
    assert {soldier.missions for soldier in run.going} == {1} and {it.missions for it in run.bench} == {0}
    assert route.close_debrief(play(run)).ending.title == "Clean"


def test_a_result_cannot_be_entered_twice(tmp_path):
    with pytest.raises(InputError, match="No mission is under way"):
        results.after_mission(play(new_run(tmp_path, "win", "win")), None, ())


def test_a_loss_costs_ground_and_the_gear_carried_but_no_survivor(tmp_path):
    start = shop.equip(shop.buy(shop.buy(new_run(tmp_path, "lose", "win"), "mine"), "mine"), 1, "mine")
    run = play(start)
    assert (run.ground, run.salvage, run.flags, run.fallen, run.ending) == (2, 2, {"alarm": 1}, (), None)
    assert (run.soldier(1).gear, run.stores, run.debrief.gear_lost) == ((), ("mine",), ("mine",))


def test_only_gear_that_was_used_is_gone_after_a_win(tmp_path):
    run = new_run(tmp_path, "win", "win")
    for gear in ("stimulant", "mine"):
        run = shop.equip(shop.buy(run, gear), run.squad[0], gear)
    use = UseAbility(1, "stimulant")
    run = play(run, choose=lambda game: use if game.turn and use in game.legal_for(1) else idle_command(game))
    assert (run.soldier(1).gear, run.debrief.gear_lost) == (("mine",), ("stimulant",))


@pytest.mark.parametrize("options", [{"head": "ground = 1"}, {"tables": {"lose1": "vital = true"}}])
def test_the_run_ends_with_the_last_ground_or_a_vital_mission(tmp_path, options):
    run = route.close_debrief(play(new_run(tmp_path, "lose", "win", **options)))
    assert (run.stage, run.ending.title, route.choices(run)) == (Stage.ENDED, "Bloody", [])


def test_the_dead_go_on_the_wall_and_plain_recruits_fill_the_gaps(tmp_path):
    start = new_run(tmp_path, "fire", "win")
    run = play(start)
    assert len(run.fallen) >= 3 and run.debrief.fallen == tuple(soldier.id for soldier in run.fallen)
    assert {soldier.death for soldier in run.fallen} == {Death("Fire", 2, events.Cause.FLAMES)}
    assert {run.soldier(number).model for number in run.debrief.recruited} == {"space_marine"}
    assert len(run.squad) == 5 and not any(soldier.death for soldier in run.soldiers)


def test_kills_and_killers_are_read_from_the_events(tmp_path):
    setup = route.setup_of(route.choose(new_run(tmp_path, "win"), "win1"))
    fates = casualties.fates(
        setup,
        [
            events.PhaseStarted(4, Phase.STEALER),
            events.BlipRevealed(20, (1, 0), 2),
            events.StealerPlaced(21, 20, (2, 0)),
            events.Killed(20, (1, 0), 1, events.Cause.SHOT),
            events.Killed(1, (3, 0), 21, events.Cause.ASSAULT),
            events.Killed(2, (4, 0), 4, events.Cause.FLAMES),
        ],
    )
    assert fates[Trooper(0, 0)][:2] == (1, Death("Win", 4, events.Cause.ASSAULT, "Genestealer"))
    assert fates[Trooper(0, 1)].death.killer == setup.forces[0].recruits[3].name
    assert fates[Trooper(0, 3)].kills == 0


@pytest.mark.parametrize(
    ("species", "joined"),
    [("marines", ["space_marine", "cannon_marine", "space_marine"]), ("orks", ["ard_boy"] * 3)],
)
def test_the_rescued_and_the_reward_join_as_models_that_the_species_fields(tmp_path, species, joined):
    tables = {"rescue1": "keep = 'found'\nrecruits = 'recruit'"}
    run = play(new_run(tmp_path, "rescue", "win", species=species, tables=tables))
    assert [run.soldier(number).model for number in run.debrief.joined] == joined
    assert run.soldier(run.debrief.joined[0]).name == "Kael" and run.flags["found"] == 1


def test_the_roster_stays_behind_when_a_map_has_its_own_squad(tmp_path):
    start = new_run(tmp_path, "strangers", "win")
    run = play(start)
    assert (run.soldiers, len(run.squad)) == (start.soldiers, 5)


def test_survivors_choose_three_traits_at_most_and_take_them_into_missions(tmp_path):
    run, had = new_run(tmp_path, *["win"] * 7), []
    for _ in range(6):
        run = play(run)
        if offered := run.soldier(1).offered:
            assert len(set(offered) - set(run.soldier(1).traits)) == 2 and 1 in run.debrief.promoted
            run = traits.choose_trait(run, 1, offered[1])
        had.append(len(run.soldier(1).traits))
    assert had == [1, 1, 2, 2, 3, 3]
    with pytest.raises(InputError, match="not on offer"):
        traits.choose_trait(run, 1, run.soldier(1).traits[0])
    setup = route.setup_of(route.choose(route.close_debrief(run), "win7"))
    assert setup.forces[0].recruits[run.squad.index(1)].traits == run.soldier(1).traits


def test_a_retry_undoes_a_loss_and_has_new_dice(tmp_path):
    launched = route.launch(route.choose(new_run(tmp_path, "lose", "win"), "lose1"))
    again = route.retry(play(launched))
    assert (again.stage, again.ground, again.results, again.flags) == (Stage.SQUAD, 3, (), {})
    assert route.mission_seed(again) != route.mission_seed(launched)
    assert route.retry_refusal(route.close_debrief(play(launched)))


def test_a_win_and_an_ironman_loss_cannot_be_retried(tmp_path):
    assert route.retry_refusal(play(new_run(tmp_path / "a", "win", "win")))
    assert "ironman" in route.retry_refusal(play(new_run(tmp_path / "b", "lose", "win", ironman=True)))


def test_the_enemys_side_has_no_roster_and_wins_when_the_squad_loses(tmp_path):
    run = play(new_run(tmp_path, "lose", "win", head="side = 'enemy'"))
    assert (run.results[0].won, run.soldiers, shop.wares(run)) == (True, (), [])
    assert not play(run).results[1].won
