"""The upper levels are tested on rivals, the order of the cards and what is at stake."""

import pytest

from derelict.ai.raid.forbidden import NOTHING
from derelict.ai.raid.value.appraisal import Appraisal
from derelict.ai.raid.value.endings import Ending, Search
from derelict.raid import events as ev
from derelict.raid.commands import Accept, Pass
from tests.raid.test_players import choice, of_kind, position, turn

DUEL = {"a": "commissar", "b": "chaos_lord"}


upper = pytest.mark.parametrize("level", ["hard", "expert"])


def inputs(game, model, ending):
    view = game.view(None)
    return Appraisal(view, view.models[model], NOTHING).describe([ending]).shared


def test_a_rival_out_of_earshot_is_a_threat_since_it_moves_first():
    game, names = position(["a........b" + "." * 20 + "1234"], models=DUEL, archeotech={"a": 5})
    ending = Ending((0, 0), 1, Search.CRATES)
    assert inputs(game, names["a"], ending)["robbed_now"] > 0.5
    assert inputs(game, names["a"], ending._replace(foe=names["b"], left=0))["robbed_now"] == 0


def test_a_rival_that_has_moved_is_a_threat_only_in_the_next_round():
    models = {"a": "chaos_lord", "b": "commissar"}
    game, names = position(["a....b.1234"], "a end", models=models, archeotech={"b": 5})
    found = inputs(game, names["b"], Ending((6, 0), 1, Search.CRATES))
    assert found["robbed_now"] == 0
    assert found["robbed_later"] > 0.2


@upper
def test_a_rich_raider_takes_the_longer_way_out_rather_than_pass_a_killer(level):
    board = ["123" + "." * 19 + "a" + "." * 13 + "b..456"]
    game, names = position(board, models=DUEL, archeotech={"a": 6})
    turn(game, level)
    assert game.state.models[names["a"]].square[0] < 22


@upper
def test_a_raider_opens_a_vault_from_just_out_of_its_guards_hearing(level):
    board = ["$..........a..123456", "p..........."]
    game, names = position(board, models={"a": "commissar", "p": "poxbringer"}, guard=True, vault=5)
    turn(game, level)
    assert game.view(None).searchable(names["a"])
    assert not game.view(None).awake


@upper
def test_a_frail_raider_does_not_seek_death_for_the_sake_of_a_prisoner(level):
    models = {"a": "cadre_fireblade", "p": "lord_of_contagion"}
    game, _ = position(["*.p..........a.123456"], models=models, guard=True, bonus=5)
    turn(game, level)
    assert not game.view(None).awake


@upper
def test_a_rich_raider_leaves_rather_than_fetch_one_more_crate(level):
    game, _ = position(
        ["*..............a.1" + "." * 30 + "23456"],
        "until extract",
        models={"a": "kahl"},
        archeotech={"a": 8},
    )
    assert choice(game, level) == Accept()


@upper
def test_a_raider_with_a_single_find_stays_for_an_open_vault(level):
    models = {"a": "commissar"}
    game, _ = position(["$...........a.123456"], "until extract", models=models, archeotech={"a": 1}, vault=5)
    assert choice(game, level) == Pass()


@upper
def test_a_raider_on_its_last_wound_does_not_risk_a_hazardous_shot_with_a_haul_in_hand(level):
    models = {"a": "chaos_lord", "p": "plaguebearer"}
    game, _ = position(["p....a....123456"], models=models, wounds={"a": 1}, archeotech={"a": 6})
    assert not of_kind(ev.HazardRolled, turn(game, level))


@upper
def test_nurgle_engages_a_raider_who_is_about_to_open_a_vault(level):
    board = ["$a...p.......1234", ".............."]
    game, _ = position(board, "a sneak", "a end", models={"a": "overlord", "p": "poxwalker"}, vault=6)
    assert of_kind(ev.ChargeRolled, turn(game, level))


@upper
def test_nurgle_goes_for_the_raider_that_it_can_kill(level):
    board = ["1234....a....p....b....5678", "." * 27]
    models = {"a": "cadre_fireblade", "b": "captain_terminator", "p": "poxbringer"}
    game, names = position(board, "until nurgle", models=models, wounds={"a": 1})
    assert [event.target for event in of_kind(ev.ChargeRolled, turn(game, level))] == [names["a"]]


@pytest.mark.parametrize(("level", "farthest"), [("normal", 0), ("hard", 7), ("expert", 10)])
def test_higher_nurgle_turns_from_a_far_noise_to_a_quiet_raider_farther_off(level, farthest):
    def charges(inches):
        board = ["a" + "." * 29 + "p" + "." * (inches - 1) + "b" + "." * 20 + "123456"]
        models = {"a": "captain_terminator", "b": "commissar", "p": "poxbringer"}
        game, names = position(board, "until nurgle", models=models, sound={"a": 6})
        return any(event.target == names["b"] for event in of_kind(ev.ChargeRolled, turn(game, level)))

    assert [charges(inches) for inches in (7, 10)] == [inches <= farthest for inches in (7, 10)]


def test_a_closed_door_beyond_a_rivals_move_hides_the_raider_from_it():
    def robbed(between):
        board = [f"a.{between}......b" + "." * 20 + "1234"]
        game, names = position(board, models=DUEL, archeotech={"a": 5})
        return inputs(game, names["a"], Ending((0, 0), 1, Search.CRATES))["robbed_now"]

    assert robbed("+") < robbed(".") / 4


def test_a_corner_beyond_a_rivals_move_hides_the_raider_from_it():
    board = ["a.......b" + "." * 20 + "1234", ".", ".", "."]
    game, names = position(board, models=DUEL, archeotech={"a": 5})
    in_sight, hidden = (inputs(game, names["a"], Ending((0, y), 1, Search.CRATES)) for y in (0, 2))
    assert in_sight["robbed_now"] > 0.5
    assert hidden["robbed_now"] == 0
