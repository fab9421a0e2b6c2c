"""What earlier missions change in the last fight of Late Harvest."""

from collections import Counter

import pytest
from msgspec.structs import replace

from derelict.content.folders import ASSETS
from derelict.content.maps import load_map
from derelict.content.squads import mission_setup
from derelict.core.triggers import TextShown
from derelict.mission.commands import EndPhase
from derelict.mission.game import MissionGame

THRONE = ASSETS / "campaigns" / "late-harvest" / "maps" / "throne.tmx"


def left_alone(*flags):
    """The game and its story once four turns have begun, in which nobody has done anything."""
    layout = load_map(THRONE).layout
    layout = replace(layout, inherits=tuple((name, int(name in flags)) for name, _ in layout.inherits))
    game, story = MissionGame.start(mission_setup(layout), 1), []
    while game.turn < 4:
        legal = game.legal()
        events = game.apply(EndPhase() if EndPhase() in legal else legal[0])
        story += [event.text for event in events if isinstance(event, TextShown)]
    view = game.view(None)
    facts = Counter(view.profile(model).id for model in view.stealers)
    facts.update(
        wounds=view.wounds_left(view.stealers[0]), closed=len(view.closed_entries), blips=len(view.blips)
    )
    return facts, set(story)


@pytest.mark.parametrize(
    ("flag", "fact", "change"),
    [
        ("nest_burnt", "closed", 1),
        ("nurses_dead", "wounds", -2),
        ("choir_silenced", "blips", -1),
        ("shieldbacks_culled", "shieldback", -2),
    ],
)
def test_a_flag_changes_the_fight_and_says_so(flag, fact, change):
    (plain, usual), (changed, story) = left_alone(), left_alone(flag)
    assert changed[fact] - plain[fact] == change
    assert story - usual
