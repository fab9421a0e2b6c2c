"""The search is tried on made-up decks whose win rates are known, and then on real games."""

from random import Random
from statistics import mean

import pytest

from derelict.ai.mission.distance_maps import distance_maps_of
from derelict.board.layout import Objective
from derelict.content.generator.requested import requested_spec, tuning_parameters
from derelict.content.hulk_request import Difficulty, HulkRequest, Size
from derelict.content.packs.active import content, refresh
from derelict.content.packs.files import packs_folder
from derelict.content.packs.starter import write_starter_pack
from derelict.content.squads import mission_data
from derelict.content.starter_map import Hulk, load_hulk
from derelict.session import hulk_tuning
from derelict.session.hulk_tuning import Tuning, next_trial
from tools import random_hulks
from tools.screens import quick_tuning


def tuned(chance, seed=0, difficulty=Difficulty.FAIR):
    """`chance` gives the squad's true chance from the draw and the step."""
    tuning, dice = Tuning(HulkRequest(seed, Size.MEDIUM, Objective.BURN, difficulty)), Random(seed)
    while tuning.games_left:
        tuning = tuning.after(dice.random() < chance(*tuning.estimate[:2]))
    return tuning


@pytest.mark.parametrize("even", [2, 8])
@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_deck_three_steps_from_typical_ends_in_its_band_on_average(difficulty, even):
    def chance(draw, step):
        return 1 / (1 + 1.6 ** (step - even))

    runs = [tuned(chance, seed, difficulty) for seed in range(8)]
    least, most = runs[0].band
    assert least <= mean(chance(*run.estimate[:2]) for run in runs) <= most


@pytest.mark.parametrize("always", [0, 1])
def test_a_deck_that_one_side_always_wins_is_drawn_again(always):
    tuning = tuned(lambda draw, step: step < 6 if draw else always)
    assert tuning.estimate.draw == 1
    assert tuning.in_band(tuning.estimate)


def test_the_games_are_bounded_and_a_miss_is_admitted():
    tuning = tuned(lambda draw, step: 0)
    assert len(tuning.trials) <= tuning_parameters().most_games
    assert not tuning.in_band(tuning.estimate)
    assert "try another" in tuning.summary()


def test_packs_play_no_part_in_the_games(monkeypatch):
    write_starter_pack(packs_folder() / "salvagers")
    refresh()
    seen = []
    monkeypatch.setattr(hulk_tuning, "squad_wins", lambda *_: seen.extend(mission_data().species))
    next_trial(Tuning(HulkRequest(1)))
    assert seen == ["marines", "eldar", "orks"]
    assert content().packs


def test_the_steps_of_one_deck_share_what_the_computer_has_worked_out():
    choices = HulkRequest(1).choices()
    one, other = (load_hulk(Hulk("a", requested_spec(choices, 0, step))).layout for step in (0, 5))
    assert one != other
    assert distance_maps_of(one) is distance_maps_of(other)


def test_the_measuring_tool_goes_on_from_its_file(tmp_path):
    file = tmp_path / "hulks.jsonl"
    with quick_tuning():
        first = list(random_hulks.measure_all(range(1), 1, file))
        both = list(random_hulks.measure_all(range(2), 1, file))
    assert both[:1] == first
    assert len(file.read_bytes().splitlines()) == 2
    assert [line.split(" | ")[:2] for line in random_hulks.tuned_table(both)][1:] == [
        ["| easy", "1"],
        ["| fair", "1"],
    ]
