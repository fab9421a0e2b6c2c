"""The `expert` squad's search, and the estimate that it rests on."""

import math
from itertools import accumulate, pairwise

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad import luck, search, value
from derelict.ai.mission.squad.arrangements import detour
from derelict.ai.mission.squad.features import FATAL, features
from derelict.ai.mission.squad.losses import expected_losses
from derelict.ai.mission.squad.rollout import Simulator
from derelict.ai.mission.squad.search import ExpertSquadPlayer
from derelict.ai.mission.squad.stall import Stall
from derelict.ai.mission.squad.styled_player import StyledPlayer
from derelict.ai.mission.squad.styles import STEADY, cross, styles_for, with_a_role
from derelict.ai.mission.squad.threats import threats
from derelict.board.layout import Objective
from derelict.board.scenario import AddBlips, Trigger, When
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_setup
from derelict.core.dice import Dice
from derelict.mission.commands import EndPhase, Leave
from derelict.mission.components import GAME, Clock, Phase
from derelict.mission.game import MissionGame
from tests.ai.seats import moves
from tests.ai.test_mission_behaviours import escaping, holding, phase
from tests.mission.positions import GOALS, SQUADS, deployed, position, ring_game
from tests.mission.test_properties import twin_of

SMALL = 150


def at_turn(turn, objective=Objective.BURN, squad="marines"):
    game = ring_game(objective, squad)
    for _ in moves(game, "normal"):
        if game.turn == turn and (game.decision.seat, game.decision.kind) == ("squad", "act"):
            return game
    pytest.fail("The game ended too soon.")


def first_mission():
    return deployed(MissionGame.start(mission_setup(load_map(find_map("mission-1")).layout), 0))


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_it_plays_legally_and_its_moves_depend_on_no_secret_or_roll_to_come(objective, squad):
    game, enemy = ring_game(objective, squad), player("enemy", "hard", 0)
    expert, double = ExpertSquadPlayer(0, SMALL), ExpertSquadPlayer(0, SMALL)
    while (decision := game.decision) and game.turn < 3:
        if decision.seat == "enemy":
            game.apply(enemy.choose(game.view("enemy")))
            continue
        twin, before = twin_of(game, "squad"), game.snapshot()
        twin.dice.reset(99)
        command = expert.choose(game.view("squad"))
        assert double.choose(twin.view("squad")) == command
        assert game.snapshot() == before
        game.apply(command)


def test_it_takes_the_style_that_the_estimate_favours(monkeypatch):
    steps = []
    for sign in (1, -1):
        monkeypatch.setattr(
            search, "win_chance", lambda *seen, sign=sign: 0.5 + sign * features(*seen)["steps"] / 4
        )
        game, expert = at_turn(1), ExpertSquadPlayer(0)
        while game.decision and game.decision.seat == "squad" and game.turn == 1:
            game.apply(expert.choose(game.view("squad")))
        steps.append(features(game.view("squad"), {})["steps"])
    assert steps[0] > steps[1]


def test_it_takes_the_style_that_turns_out_best_a_turn_later(monkeypatch):
    def steps_left(sign):
        def chance(view, orders):
            return 0.5 + sign * (view.turn - 1) * features(view, orders)["squad's steps"] / 3

        monkeypatch.setattr(search, "win_chance", chance)
        game, expert = first_mission(), ExpertSquadPlayer(0)
        while not isinstance(command := expert.choose(game.view("squad")), EndPhase):
            game.apply(command)
        return features(game.view("squad"), {})["squad's steps"]

    assert steps_left(1) > steps_left(-1)


def test_a_reply_is_played_through_the_stealers_phase_and_the_next_of_the_squad():
    view = first_mission().view("squad")
    simulator = Simulator(view.setup)
    phase = simulator.rest_of_phase(view, StyledPlayer(0), seed=1)
    reply, again, other = (simulator.next_turn(phase, seed) for seed in (1, 1, 2))
    ends = [(each.end.turn, each.end.phase) for each in (phase, reply)]
    assert ends == [(1, "squad"), (2, "squad")]
    positions = [each.position for each in (reply, again, other)]
    assert positions[0] == positions[1] != positions[2]


def test_where_the_games_say_nothing_it_keeps_its_usual_style(monkeypatch):
    monkeypatch.setattr(search, "win_chance", lambda *_: 0.5)
    expert = ExpertSquadPlayer(0, SMALL)
    expert.choose(at_turn(1).view("squad"))
    assert expert.style == STEADY


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_the_shipped_weights_fit_the_features_of_every_objective(objective, squad):
    view = at_turn(1, objective, squad).view("squad")
    assert list(features(view, {})) == list(value.shipped_weights()[value.first_task(view)].facts)
    assert 0 < value.win_chance(view, {}) < 1


@pytest.mark.parametrize("score", [-100, -4, -1, 0, 0.5, 3, 100])
def test_the_logistic_curve_is_matched_without_exp(score):
    assert value._logistic(score) == pytest.approx(1 / (1 + math.exp(-score)), abs=0.001)


@pytest.mark.parametrize("cp", [0, 3])
@pytest.mark.parametrize("gap", [3, 4, 5])
def test_it_leaves_no_back_turned_to_a_blip_that_can_reach_it(cp, gap):
    board = ["b" + "#" * 11, "." * gap + "a" + "." * (11 - gap)]
    models = {"a": "space_marine east", "b": "blip 2"}
    line, view = phase("expert", board, models, case={"cp": cp}, **holding((11, 1)))
    [marine] = view.troopers
    assert marine.facing == "west" or marine.square[0] > 6, line


def test_a_model_that_leaves_by_the_exit_raises_the_estimate():
    models = dict.fromkeys("acde", "space_marine east")
    game = position(["acd........e"], models, **escaping((11, 0))).game
    before = game.view("squad")
    game.apply(Leave(before.at[11, 0].id))
    after = game.view("squad")
    assert not after.outcome
    assert value.win_chance(after, {}) > value.win_chance(before, {})


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_every_style_plays_a_legal_phase_and_they_are_not_all_alike(objective, squad):
    view, lines, expert = at_turn(1, objective, squad).view("squad"), set(), ExpertSquadPlayer(0, commands=0)
    expert.choose(view)
    indexed, dice = IndexedView(view), Dice(0)
    styles = styles_for(indexed)
    for style in *styles, *(with_a_role(cross(*pair), indexed, dice) for pair in pairwise(styles)):
        game, double, line = view.determinize(), expert.clone(), []
        double.adopt(style, indexed, expert.usual_orders)
        double._plan = None
        while game.decision and game.decision.seat == "squad" and game.turn == view.turn:
            line.append(double.choose(game.view("squad")))
            game.apply(line[-1])
        lines.add(tuple(line))
    assert len(lines) > 1


def test_it_cannot_foresee_an_ambush(monkeypatch):
    def models_foreseen(*actions):
        seen = []
        monkeypatch.setattr(search, "win_chance", lambda view, _: seen.append(len(view.models)) or 0.5)
        start = deployed(ring_game()).view("squad")
        trigger = Trigger(When.ENTER, actions, squares=tuple(sorted(start.board.floor - start.at.keys())))
        game = deployed(ring_game(triggers=(trigger,)))
        ExpertSquadPlayer(0, SMALL).choose(game.view("squad"))
        return seen

    assert models_foreseen(AddBlips(3)) == models_foreseen() != []


def test_lucky_shots_count_against_a_style_but_not_against_a_sure_win():
    def score(chance, hits):
        return chance - luck.worth(luck.no_luck() | {"shots": hits}, chance)

    assert score(0.5, 1) < score(0.5, 0) == 0.5 < score(0.5, -1)
    assert score(1.0, 3) == 1


LANES = [
    (["a..s"], [], 0),
    (["a..s"], ["a"], 0),
    (["a....s"], ["a"], 0),
    (["a....s"], [], 3),
    (["a...stu"], ["a"], 0),
    (["ac..stu"], [], 0),
]


@pytest.mark.parametrize(("board", "overwatch", "cp"), LANES)
def test_the_losses_that_it_expects_are_near_those_of_real_phases(board, overwatch, cp):
    kinds = dict.fromkeys("ac", "space_marine east") | dict.fromkeys("stu", "stealer west")
    models = {name: kind for name, kind in kinds.items() if name in board[0]}
    drawn = position(board, models, case={"phase": "stealer", "cp": cp, "overwatch": overwatch}).game
    indexed = IndexedView(drawn.view("squad"))
    expected = sum(1 - lives for lives in expected_losses(indexed, threats(indexed)).alive.values())
    lost = []
    for seed in range(100):
        game = MissionGame.resume(drawn.setup, drawn.snapshot())
        game.dice.reset(seed)
        any(isinstance(command, EndPhase) for command in moves(game, "hard", seed))
        lost.append(len(indexed.troopers) - len(game.view("squad").troopers))
    assert expected == pytest.approx(sum(lost) / len(lost), rel=0.2, abs=0.15)


def test_a_stealer_within_reach_of_the_only_flamer_is_fatal_and_one_behind_its_escort_less_so():
    def fatal(board):
        models = {"f": "flamer_marine east", "a": "space_marine east", "s": "stealer west"}
        case = {"cp": 0, "sections": ["1" * 11 + "2"]}
        game = position([board], models, case=case, objective=Objective.BURN, targets=((11, 0),)).game
        return features(game.view("squad"), {})[FATAL]

    assert fatal("af..s.......") > 0.6 > fatal("fa..s.......") >= fatal("fa.......s..") == 0


def test_turns_without_headway_make_a_step_worth_more():
    def indexed(turn, board="a........."):
        game = position([board], {"a": "space_marine east"}, **escaping((9, 0))).game
        game.world.put(GAME, Clock(turn, Phase.SQUAD))
        return IndexedView(game.view("squad"))

    stalls = list(accumulate(map(indexed, (1, 2, 3)), Stall.after, initial=Stall()))[1:]
    ahead = indexed(4, "....a.....")
    bonuses = [stall.bonus(ahead.view) for stall in stalls]
    assert 0 == bonuses[0] < bonuses[1] < bonuses[2]
    assert stalls[-1].after(ahead).wasted == 1


def test_a_detour_does_not_send_an_escort_that_is_far_ahead_into_the_way_in():
    board = "cf" + "." * 20 + "a" + "." * 7
    models = {"f": "flamer_marine east", "a": "space_marine west", "c": "space_marine east"}
    case = {"sections": ["1" * 28 + "22"]}
    view = position([board], models, case=case, objective=Objective.BURN, targets=((29, 0),)).game.view(
        "squad"
    )
    usual = StyledPlayer(0).plain_orders(indexed := IndexedView(view))
    changed = {at for at, model in view.at.items() if detour(indexed, usual)[model.id] != usual[model.id]}
    assert changed == {(0, 0), (1, 0)}
