"""The twists of random hulks, and the choices that shape one."""

import hashlib

import msgspec
import pytest
from msgspec.structs import astuple, replace

from derelict.board.layout import Mode, Objective
from derelict.board.scenario import AddBlips, CloseEntry, ShowText, Spawn
from derelict.content.checks.run import check_map
from derelict.content.generator import random_spec
from derelict.content.generator.requested import requested_spec, tuning_parameters
from derelict.content.hulk_request import Difficulty, HulkRequest, Size
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup, parse_squad
from derelict.content.starter_map import Hulk, load_hulk, write_hulk, write_random
from derelict.mission.events import BlipPlaced
from derelict.mission.game import MissionGame
from derelict.sim.batch import play
from derelict.sim.plan import BatchPlan
from derelict.ui.text.phrases import forces


def twists(layout):
    actions = {type(action) for trigger in layout.triggers for action in trigger.actions}
    found = {
        "stages": any(each.stage > 1 for each in layout.objectives),
        "lock": layout.consoles
        and {*layout.consoles[0].opens} == {d.square for d in layout.doors if d.locked},
        "late entries": any(spot.from_turn for spot in layout.entry_spots),
        "reinforcements": actions & {AddBlips, Spawn},
        "optional": any(each.optional for each in layout.objectives) and CloseEntry in actions,
        "limit": layout.turn_limit,
        "story": ShowText in actions,
    }
    return {name for name, there in found.items() if there}


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        (Mode.MISSION, {"stages", "lock", "late entries", "reinforcements", "optional", "limit", "story"}),
        (Mode.RAID, {"lock", "reinforcements", "story"}),
    ],
)
def test_every_twist_turns_up_and_every_hulk_has_one_beside_its_story(tmp_path, mode, expected):
    each = [twists(load_map(write_random(tmp_path, mode, seed)).layout) for seed in range(16)]
    assert set().union(*each) == expected
    assert all(found > {"story"} for found in each)


@pytest.mark.parametrize("seed", range(3))
def test_a_hulk_with_twists_is_played_to_an_end(tmp_path, seed):
    layout = load_map(write_random(tmp_path, Mode.MISSION, seed)).layout
    plan = BatchPlan(layout, squads=(parse_squad("marines"),), squad_ai="easy", enemy_ai="easy", seed=seed)
    assert play(plan, 1).counts["unfinished"] == 0


def test_untuned_hulks_stay_as_they_are_since_the_opponent_is_trained_and_measured_on_them():
    specs = msgspec.json.encode([random_spec(mode, seed) for mode in Mode for seed in range(8)])
    assert hashlib.sha256(specs).hexdigest()[:16] == "976461953df7960d"


@pytest.mark.parametrize("objective", Objective)
def test_every_size_and_step_of_a_requested_hulk_passes_its_check(tmp_path, objective):
    for step in range(len(tuning_parameters().scale(objective).steps)):
        choices = HulkRequest(step, list(Size)[step % len(Size)], objective).choices()
        report = check_map(write_hulk(tmp_path, Hulk(str(step), requested_spec(choices, 0, step))))
        assert (report.problems, report.warnings, report.layout.objective) == ((), (), objective)


def test_a_step_keeps_the_deck_and_a_size_or_a_draw_changes_it():
    def deck(size, draw=0, step=0):
        return requested_spec(HulkRequest(3, size, Objective.BURN).choices(), draw, step).sections

    assert deck(Size.SMALL) == deck(Size.SMALL, step=9) != deck(Size.SMALL, draw=1)
    small, medium, large = (sum(map(len, deck(size))) for size in Size)
    assert small < medium < large


def test_a_choice_left_to_chance_varies_and_is_not_moved_by_the_others():
    drawn = [HulkRequest(seed, difficulty=None).choices() for seed in range(30)]
    assert {it for each in drawn for it in astuple(each)[1:]} == {*Size, *Objective, *Difficulty}
    assert all(HulkRequest(it.seed, Size.SMALL).choices().objective is it.objective for it in drawn)


def test_waves_bring_a_blip_as_often_as_the_briefing_says():
    spec = requested_spec(HulkRequest(1, Size.LARGE, Objective.ESCAPE).choices(), 0, 0)
    layout = load_hulk(Hulk("waves", spec)).layout
    assert layout.briefing.endswith("A blip comes every 3 turns.")
    assert forces(layout).endswith("blips: in waves")
    waves = replace(layout, triggers=tuple(each for each in layout.triggers if not each.once))
    game, turns = MissionGame.start(mission_setup(waves), 1), []
    while game.turn < 8:
        command = min(game.legal(), key=lambda it: it.__struct_config__.tag not in ("pass", "end_turn"))
        turns += [game.turn for event in game.apply(command) if isinstance(event, BlipPlaced)]
    assert turns == [3, 6]
