"""Raiders are tested on guards, vaults, cheap models and rich rivals, where the best play is plain."""

import pytest

from derelict.ai.raid.danger import Danger
from derelict.ai.raid.distance_maps import distance_maps_of
from derelict.ai.raid.forbidden import NOTHING, Act, Forbidden
from derelict.ai.raid.prey import prey_of
from derelict.raid import events as ev
from derelict.raid.components import Fate
from derelict.raid.systems.arrivals import return_as_prisoner
from tests.raid.test_players import finish, of_kind, position, thinking, turn


def about(game, model):
    view = game.view(None)
    return view, view.models[model], distance_maps_of(view)


@thinking
def test_a_raider_walks_to_a_crate_since_an_advance_would_bar_the_search(level):
    game, names = position(["*..........a...123456"], models={"a": "lieutenant"})
    turn(game, level)
    assert game.view(None).searchable(names["a"])


@thinking
def test_a_loud_raider_goes_quiet_for_a_vault(level):
    game, _ = position(["$.....a...123456"], models={"a": "lieutenant"}, sound={"a": 5}, vault=4)
    assert [(one.fate, one.archeotech) for one in finish(game, level).results] == [(Fate.EXTRACTED, 4)]


@thinking
def test_a_raider_crosses_the_ship_to_kill_a_guard_for_its_bonus(level):
    models = {"a": "captain_terminator", "p": "plaguebearer"}
    game, _ = position(["p............a.123456"], models=models, guard=True, bonus=4)
    [result] = finish(game, level).results
    assert result.kills == 1
    assert result.archeotech >= 4


@thinking
def test_a_raider_cuts_free_of_a_cheap_model_that_stops_its_search(level):
    game, names = position(["*..pa.....123456", "." * 16], models={"a": "lieutenant", "p": "poxwalker"})
    assert {event.target for event in of_kind(ev.Attacked, turn(game, level))} == {names["p"]}


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_frail_raider_leaves_a_deadly_guard_and_its_crate_alone(level):
    models = {"a": "cadre_fireblade", "p": "lord_of_contagion"}
    game, _ = position(["*.p..........a.123456"], models=models, guard=True, bonus=5)
    assert [one.fate for one in finish(game, level).results] == [Fate.EXTRACTED]


def test_a_rich_rival_is_awaited_on_its_way_out():
    board = ["b" + "." * 22 + "123456", "." * 20 + "a" + "." * 8]
    game, names = position(board, models={"a": "warboss", "b": "farseer"}, archeotech={"b": 6})
    [prey] = prey_of(*about(game, names["a"]), NOTHING, 40)
    assert prey.foes == (names["b"],)
    assert 7 <= prey.square[0] < 20
    assert prey_of(*about(game, names["a"]), Forbidden({Act.ROB}), 40) == []


def test_a_guard_that_hears_a_nearer_rival_is_less_of_a_threat():
    def caught(board):
        game, names = position(board, models={"a": "commissar", "b": "commissar", "p": "plaguebearer"})
        view, me, maps = about(game, names["a"])
        return Danger(view, me, maps).caught(me.square, 1)

    assert caught(["a.....p..b.........1"]) < 0.7 * caught(["a.....p..........b.1"])


def test_a_prisoner_comes_near_an_open_exit_but_not_on_it():
    board, sections = ["a..p" + "." * 30 + "123"], ["x" * 5 + "y" * 29 + "zwv"]
    case = {"models": {"a": "big_mek", "p": "cultist"}, "wounds": {"a": 1}, "dice": [1, 1, 1, 1]}
    game, _ = position(board, "a shoot p", "yes", sections=sections, **case)
    [prisoner] = game.state.raiders
    walk = min(one.squares[0][0] for one in game.state.open_exits) - prisoner.square[0]
    assert 3 < walk <= 14


@pytest.mark.parametrize(("gap", "least"), [(28, 12), (18, 6)])
def test_a_prisoner_comes_as_far_out_of_reach_as_the_ship_allows(gap, least):
    board, sections = ["a..p" + "." * gap + "q.123"], ["x" * 5 + "y" * (gap + 1) + "zwv"]
    case = {"models": {"a": "big_mek", "p": "cultist", "q": "cultist"}, "wounds": {"a": 1}, "dice": [1] * 4}
    game, _ = position(board, "a shoot p", sections=sections, **case)
    state = game.state
    return_as_prisoner(state, state.question)
    [prisoner] = state.raiders
    assert all(abs(prisoner.square[0] - one.square[0]) > least for one in state.nurgle)
