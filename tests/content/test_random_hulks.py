"""The twists of random hulks."""

import pytest

from derelict.board.layout import Mode
from derelict.board.scenario import AddBlips, CloseEntry, ShowText, Spawn
from derelict.content.maps import load_map
from derelict.content.squads import parse_squad
from derelict.content.starter_map import write_random
from derelict.sim.batch import play
from derelict.sim.plan import BatchPlan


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
