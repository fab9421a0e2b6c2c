"""The AI is tested in positions where any sensible player would agree what to do."""

import pytest
from msgspec.structs import replace

from derelict.ai.players import LEVELS
from derelict.ai.raid import player
from derelict.ai.raid.chasers import Chasers
from derelict.ai.raid.danger import Danger
from derelict.ai.raid.distance_maps import distance_maps_of
from derelict.ai.raid.estimates import damage_from
from derelict.ai.raid.evaluation import Evaluator
from derelict.ai.raid.forbidden import Act, Forbidden
from derelict.ai.raid.planner import TurnContext, TurnPlanner
from derelict.ai.raid.raider import BREADTH, LIMITS
from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.core.dice import Dice
from derelict.raid import commands as cmd
from derelict.raid import events as ev
from derelict.raid.components import Fate, Placed
from derelict.raid.game import RaidGame
from derelict.raid.setup import ENEMY
from derelict.raid.systems.movement import reach
from tests.raid.random_games import random_play, small_raid
from tools.cases.raid import Play

thinking = pytest.mark.parametrize("level", ["normal", "hard", "expert"])
every_level = pytest.mark.parametrize("level", LEVELS[1:])


def position(board, *lines, **case):
    """Return the game after those lines, with real dice from here on, and the ids of its models."""
    play = Play({"board": board, **case})
    for line in lines:
        play.line(line)
    game = RaidGame(play.game.setup, Dice(0))
    game.restore(play.game.snapshot())
    return game, play.names


def choice(game, level):
    seat = game.decision.seat
    return player(seat, level, 0).choose(game.view(seat))


def turn(game, level):
    """Play and return the events up to the next decision of another seat, or the end of the phase."""
    start, events = (game.decision.seat, game.state.phase), []
    while game.decision and (game.decision.seat, game.state.phase) == start:
        events += game.apply(choice(game, level))
    return events


def finish(game, level):
    while game.decision:
        game.apply(choice(game, level))
    return game.outcome


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", [0, 3])
def test_each_level_plays_a_raid_to_its_end_and_alike_from_one_seed(level, seed):
    def played():
        game = small_raid(seed)
        players = {seat: player(seat, level, seed) for seat in game.seats}
        while decision := game.decision:
            game.apply(players[decision.seat].choose(game.view(decision.seat)))
        return game.snapshot()

    assert played() == played()


@pytest.mark.parametrize(("name", "count"), [("baccillum-dulcis", 1), ("bilge-deck", 8)])
def test_one_raider_or_eight_finish_a_shipped_raid(name, count):
    game = RaidGame.start(raid_setup(load_map(find_map(name)).layout, random_rivals(count, 0)), 0)
    assert len(finish(game, "normal").results) >= count


@every_level
@pytest.mark.parametrize("seed", range(5))
def test_a_player_handed_any_position_answers_legally_and_whatever_the_dice_to_come(level, seed):
    for step, (game, _, _) in enumerate(random_play(seed)):
        if step % 3 == 0:
            command = choice(game, level)
            assert game.view(None).allows(command)
            assert choice(RaidGame.resume(game.setup, replace(game.snapshot(), seed=99)), level) == command


def test_the_quick_estimate_of_an_attack_is_near_the_exact_odds():
    game, names = position(["a..p"], models={"a": "kelermorph", "p": "plague_marine"})
    view = game.view(None)
    shot = view.shots(names["a"], names["p"])[0]
    assert damage_from(view, shot).kill == pytest.approx(float(view.odds(shot)[names["p"]].kill))


@every_level
def test_a_raider_fetches_a_crate_and_leaves_with_it(level):
    game, _ = position(["*.......a.123456"], models={"a": "lieutenant"})
    assert [(one.fate, one.archeotech) for one in finish(game, level).results] == [(Fate.EXTRACTED, 1)]


@every_level
def test_a_raider_leaves_loot_behind_in_the_last_round(level):
    game, _ = position(["*.......a.......1"], models={"a": "lieutenant"}, archeotech={"a": 2})
    assert [(one.fate, one.archeotech) for one in finish(game, level).results] == [(Fate.EXTRACTED, 2)]


@thinking
def test_an_empty_handed_raider_does_not_leave_while_there_is_time(level):
    board = ["*..............a.123456"]
    game, _ = position(board, "until extract", models={"a": "lieutenant"})
    assert choice(game, level) == cmd.Pass()


@thinking
def test_a_loud_raider_sneaks_out_of_hearing(level):
    board = ["p.q###########################", "...+........a.............1234"]
    models = {"a": "commissar", "p": "plague_marine", "q": "plague_marine"}
    game, names = position(board, models=models, sound={"a": 3}, archeotech={"a": 2})
    turn(game, level)
    assert (game.state.models[names["a"]].sound, game.view(None).awake) == (1, ())


@thinking
def test_a_raider_robs_a_rich_and_wounded_rival(level):
    game, names = position(
        ["b...a.....1234"], models={"a": "warboss", "b": "farseer"}, wounds={"b": 1}, archeotech={"b": 6}
    )
    assert {event.target for event in of_kind(ev.Attacked, turn(game, level))} == {names["b"]}


@thinking
def test_a_raider_picks_no_fight_that_it_cannot_win(level):
    models = {"a": "cadre_fireblade", "p": "lord_of_contagion"}
    game, names = position(["p....a............1234"], models=models, archeotech={"a": 1})
    assert not of_kind(ev.Attacked, turn(game, level))
    assert game.state.models[names["a"]].square[0] > 6


@thinking
def test_a_raider_cuts_down_the_guard_that_bars_its_only_way_out(level):
    game, names = position(["a..p........1234"], models={"a": "warboss", "p": "cultist"}, archeotech={"a": 2})
    assert {event.target for event in of_kind(ev.Attacked, turn(game, level))} == {names["p"]}


@every_level
def test_nurgle_hunts_a_noise_through_a_door(level):
    game, names = position(["p.+.......a"], "a end", models={"a": "kahl", "p": "poxwalker"}, sound={"a": 2})
    turn(game, level)
    assert game.state.doors[2, 0].open
    assert game.state.models[names["p"]].square[0] >= 4


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_nurgle_acts_alike_wherever_an_unheard_raider_is(level):
    board = ["a....p.............q..............b...."]
    models = {"a": "kahl", "b": "kahl", "p": "cultist", "q": "cultist"}
    histories = []
    for square in ((34, 0), (38, 0)):
        game, names = position(board, "until nurgle", models=models, archeotech={"b": 9})
        game.state.put(names["b"], Placed(square))
        histories.append(turn(game, level))
    assert histories[0] == histories[1]
    assert of_kind(ev.Attacked, histories[0])


def test_hard_nurgle_fires_its_guns_before_a_charge_can_mask_them():
    board = ["p..a.....q", ".........."]
    models = {"a": "overlord", "p": "plaguebearer", "q": "blightlord_terminator"}
    game, names = position(board, "a end", models=models)
    assert of_kind(ev.Attacked, turn(game, "hard"))[0].model == names["q"]


@pytest.mark.parametrize(("level", "bars"), [("normal", False), ("hard", True), ("expert", True)])
def test_nurgle_bars_the_way_out_where_a_feeble_charge_would_leave_it_open(level, bars):
    board = ["......#####......1234", "a..................", "......#####", "...p..#####"]
    models = {"a": "overlord", "p": "plague_marine"}
    game, names = position(board, "a end", models=models, sound={"a": 3}, archeotech={"a": 4})
    turn(game, level)
    held = bool(game.state.engaged(names["a"]))
    assert ((12, 1) not in reach(game.state, names["a"], 20, falling_back=held).costs) is bars


def test_hard_nurgle_keeps_a_guard_in_the_only_way_out_and_lets_a_useless_one_wander():
    board = ["*..........p...1", ".###############", "................", "a..............q"]
    game, names = position(board, "a end", models={"a": "kahl", "p": "poxwalker", "q": "poxwalker"})
    wanderers = {drift.model for event in of_kind(ev.Wandered, turn(game, "hard")) for drift in event.drifts}
    assert wanderers == {names["q"]}


def test_a_computer_handed_the_gms_seat_leaves_the_garrison_as_it_is():
    game = small_raid(3)
    assert (game.decision.seat, choice(game, "normal")) == (ENEMY, cmd.EndPhase())


@every_level
def test_nurgle_opens_the_door_that_a_raider_stands_behind(level):
    game, names = position(["..p+a...1"], "a end", models={"a": "kahl", "p": "plaguebearer"})
    assert [event.target for event in of_kind(ev.ChargeRolled, turn(game, level))] == [names["a"]]


def test_hard_does_not_leave_empty_handed_in_the_first_round_even_with_the_loot_barred():
    models = {"a": "commissar", "p": "lord_of_contagion"}
    game, _ = position(["*.......p.......a.123456"], "until extract", models=models)
    assert choice(game, "hard") == cmd.Pass()


def test_a_raider_that_sneaks_marks_noise_down_only_where_it_would_be_caught():
    def advance(sneaks, board):
        game, names = position(board, models={"a": "overlord", "p": "poxwalker"}, archeotech={"a": 2})
        view = game.view(None)
        about = view, view.models[names["a"]], distance_maps_of(view)
        turn_context = TurnContext(Danger(*about), Chasers(*about), Evaluator(*about, 1, LIMITS))
        turn_context = turn_context._replace(forbidden=Forbidden(() if sneaks else {Act.SNEAK}))
        choices = TurnPlanner(*about[:2], BREADTH, turn_context).choices()
        return next(
            one.estimate.score for one in choices if one.command == cmd.Declare(names["a"], cmd.Gait.ADVANCE)
        )

    followed = ["p.a....................123456"]
    walled_off = ["..a....................123456", "#" * 29, "#########p###################"]
    assert advance(True, followed) < 0.98 * advance(False, followed)
    assert advance(True, walled_off) >= advance(False, walled_off)
