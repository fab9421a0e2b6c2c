"""The `expert` squad's search, and the estimate that it rests on."""

import json
import math
from types import SimpleNamespace

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.indexed_view import IndexedView
from derelict.ai.mission.squad import priors, search, value
from derelict.ai.mission.squad.features import features
from derelict.ai.mission.squad.search import ExpertSquadPlayer
from derelict.ai.mission.squad.styles import STYLES, StyledPlayer, task_of
from derelict.board.layout import Objective
from derelict.board.scenario import AddBlips, Trigger, When
from derelict.mission.commands import Leave
from tests.ai.seats import moves
from tests.ai.test_mission_behaviours import escaping, holding, phase
from tests.mission.positions import GOALS, SQUADS, deployed, position, ring_game
from tests.mission.test_properties import twin_of
from tools.train import squad as train_squad
from tools.train.hulks import training_games
from tools.train.styles import Sample, fit_styles

SMALL = 250


def at_turn(turn, objective=Objective.BURN, squad="marines"):
    game = ring_game(objective, squad)
    for _ in moves(game, "normal"):
        if game.turn == turn and (game.decision.seat, game.decision.kind) == ("squad", "act"):
            return game
    pytest.fail("The game ended too soon.")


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
    monkeypatch.setattr(search, "style_gains", lambda task, _: dict.fromkeys(STYLES[task], 0))
    steps = []
    for sign in (1, -1):
        monkeypatch.setattr(
            search, "win_chance", lambda seen, sign=sign: 0.5 + sign * features(seen)["steps"] / 4
        )
        game, expert = at_turn(1), ExpertSquadPlayer(0)
        while game.decision and game.decision.seat == "squad" and game.turn == 1:
            game.apply(expert.choose(game.view("squad")))
        steps.append(features(game.view("squad"))["steps"])
    assert steps[0] > steps[1]


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_the_shipped_weights_fit_the_features_of_every_objective(objective, squad):
    view = at_turn(1, objective, squad).view("squad")
    assert list(features(view)) == list(json.loads(value.WEIGHTS.read_bytes())[value.mission_kind(view)])
    assert 0 < value.win_chance(view) < 1


@pytest.mark.parametrize("score", [-100, -4, -1, 0, 0.5, 3, 100])
def test_the_logistic_curve_is_matched_without_exp(score):
    assert value._logistic(score) == pytest.approx(1 / (1 + math.exp(-score)), abs=0.001)


def test_the_fit_learns_what_wins_but_never_reverses_a_prior():
    def facts(good):
        return {"constant": 1.0, "luck": good, "near": good}

    records = [train_squad.Record("kill", [facts(won), facts(won)], won) for won in (0.0, 1.0) * 30]
    weights = train_squad.fit(records)["kill"]
    assert weights["luck"] > 2
    assert weights["near"] < 0


def test_where_the_games_say_nothing_the_predicted_gain_decides(monkeypatch):
    monkeypatch.setattr(search, "win_chance", lambda _: 0.5)
    view, expert = at_turn(1).view("squad"), ExpertSquadPlayer(0, SMALL)
    expert.choose(view)
    gains = priors.style_gains("escorting", priors.style_facts(features(view), view.cp))
    assert gains[expert.style] == max(gains.values())


@pytest.mark.parametrize("task", STYLES)
def test_every_style_has_shipped_weights(task):
    facts = priors.style_facts(features(at_turn(1).view("squad")), 3)
    assert set(priors.style_gains(task, facts)) == set(STYLES[task])


def test_the_fit_learns_where_a_style_gains():
    first, second = (style.name for style in STYLES["holding"][:2])
    turns = [
        Sample("holding", style, {"constant": 1, "near": near}, 0.5, 0.1 * (near == (style == first)))
        for style in (first, second)
        for near in (0, 1)
    ]
    weights = fit_styles(turns * 500, ["constant", "near"])["holding"]
    assert weights[first]["near"] > 0 > weights[second]["near"]
    assert weights[first]["constant"] < weights[second]["constant"]


def test_a_training_game_is_the_same_each_time():
    first, again = (train_squad.play(next(training_games(1, 1, ["normal"]))) for _ in range(2))
    assert first.positions and first == again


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
    assert value.win_chance(after) > value.win_chance(before)


@pytest.mark.parametrize(("objective", "squad"), list(zip(GOALS, SQUADS, strict=True)))
def test_every_style_plays_a_legal_phase_and_they_are_not_all_alike(objective, squad):
    view, lines = at_turn(1, objective, squad).view("squad"), set()
    for style in STYLES[task_of(IndexedView(view))]:
        game, squad_player, line = view.determinize(), StyledPlayer(0), []
        squad_player.adopt(style)
        while game.decision and game.decision.seat == "squad" and game.turn == view.turn:
            line.append(squad_player.choose(game.view("squad")))
            game.apply(line[-1])
        lines.add(tuple(line))
    assert len(lines) > 1


def test_styles_about_a_key_model_are_tried_only_where_there_is_one():
    def mentions_one(objective):
        styles = STYLES[task_of(IndexedView(at_turn(1, objective).view("squad")))]
        return any("the mission needs" in style.name for style in styles)

    assert mentions_one(Objective.BURN)
    assert not mentions_one(Objective.ESCAPE)


def test_it_cannot_foresee_an_ambush(monkeypatch):
    def blips_foreseen(*actions):
        seen = []
        monkeypatch.setattr(search, "win_chance", lambda view: seen.append(len(view.models)) or 0.5)
        game = deployed(ring_game(triggers=(Trigger(When.TURN, actions, turn=2),)))
        ExpertSquadPlayer(0, SMALL).choose(game.view("squad"))
        return seen

    assert blips_foreseen(AddBlips(3)) == blips_foreseen() != []


def test_lucky_shots_count_against_a_style_but_not_against_a_sure_win(monkeypatch):
    monkeypatch.setattr(search, "win_chance", lambda chance: chance)

    def score(chance, luck):
        trial = search._Trial(None)
        trial.finish(SimpleNamespace(play_reply=lambda: chance, luck=luck))
        return trial.score()

    assert score(0.5, 1) < score(0.5, 0) == 0.5 < score(0.5, -1)
    assert score(1.0, 3) == 1
