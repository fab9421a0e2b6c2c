"""The parts of `tools.train` learn what they are shown, and its games repeat."""

import random
from statistics import fmean

import pytest

from derelict.ai.mission import player
from derelict.ai.mission.squad.features import FATAL
from derelict.ai.mission.squad.luck import KINDS
from derelict.ai.mission.squad.styled_player import shipped_tactics
from derelict.ai.mission.swarm.forecast import FEATURES
from derelict.ai.mission.swarm.network import Network
from derelict.mission.setup import ENEMY
from tools.train import network, squad, stealers, value
from tools.train.hulks import training_games
from tools.train.network import Sample
from tools.train.tuning import Knob, Result, Tuner


def test_tuning_moves_a_number_towards_wins_in_each_task_and_leaves_an_idle_one():
    tuner, dice = Tuner({"pace": Knob(1.5, 1), "idle": Knob(1.5, 1)}), random.Random(0)
    for seed in range(1200):
        task, best = (("hold", 0.3), ("reach", 3))[seed % 2]

        def play(numbers, task=task, best=best):
            pace, luck = numbers[task]["pace"], dice.uniform(-1, 1)
            score = 0.5 * min(pace / best, best / pace) + 0.3 * luck
            return Result(score, dict.fromkeys(KINDS, 0) | {"cp": luck})

        tuner.play_pair(task, seed, play)
    numbers = tuner.numbers()
    assert numbers["hold"]["pace"] < 0.6 < 1.7 < numbers["reach"]["pace"]
    assert numbers["hold"]["idle"] == pytest.approx(1, abs=0.1)


def test_the_fit_learns_what_wins_but_never_reverses_a_prior():
    def facts(good):
        return {"constant": 1.0, FATAL: 0.0, "good": good, "near": good}

    records = [value.Record("kill", 0, won, [facts(won)] * 2, [{"cp": 0}] * 2) for won in (0.0, 1.0) * 60]
    weights = value.fit(records)["kill"].facts
    assert weights["good"] > 2
    assert weights["near"] < 0


def test_a_training_game_is_the_same_each_time():
    match = next(training_games(1, 1, ["normal"]))
    first, again = (squad.play(match, shipped_tactics()) for _ in range(2))
    assert first[1].positions and first == again


def test_luck_is_found_in_every_kind_and_evens_out():
    results = [squad.play(match, shipped_tactics())[0] for match in training_games(10, 1, ["hard"])]
    for kind in KINDS:
        amounts = [result.luck[kind] for result in results]
        spread = fmean(amount * amount for amount in amounts) ** 0.5
        assert abs(fmean(amounts)) < 0.75 * spread, kind


def test_training_learns_death_and_passes_kills_back_to_earlier_turns():
    def features(number):
        return tuple(5 * (place == number) for place in range(len(FEATURES)))

    seen, gathering, striking = map(features, range(3))
    lives = [Sample(seen, dies=True), Sample(gathering, later=[1]), Sample(striking, kills=1)]
    fitted = Network(network.fit(lives * 3000))
    assert fitted.prospects(seen).dies > 0.9 > 0.1 > fitted.prospects(striking).dies
    kills = [fitted.prospects(each).kills for each in (seen, gathering, striking)]
    assert kills == pytest.approx([0, network.DISCOUNT, 1], abs=0.07)


def test_a_recorded_game_follows_each_model_until_it_dies():
    match = next(training_games(1, 1, ["hard"]))
    samples, _ = stealers.record(match, player(ENEMY, "expert", match.seed))
    dead = [sample for sample in samples if sample.dies and sample.size == 1]
    assert dead
    assert not any(sample.later for sample in dead)
    assert any(sample.later for sample in samples)
    assert any(sample.kills for sample in samples)
