"""A trigger may bring the plain soldier of whichever species plays."""

import pytest

from derelict.board import scenario as s
from tests.mission.scenarios import scenario


@pytest.mark.parametrize(
    ("species", "plain"), [("marines", "space_marine"), ("eldar", "dire_avenger"), ("orks", "ard_boy")]
)
def test_a_soldier_is_of_the_squads_species(species, plain):
    two = 2 * (s.NamedModel(s.PLAIN_SOLDIER, ally=True),)
    view = scenario(species, triggers=(s.Trigger(s.When.TURN, (s.Spawn(two, ((7, 2),)),)),)).view(None)
    joined = view.troopers[len(view.setup.forces[0].recruits) :]
    assert [view.profile(model).id for model in joined] == [plain, plain]
