"""Each soldier's own portrait."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from derelict.content.squads import mission_data
from derelict.ui.widgets.soldier_portrait import soldier_portrait

pytestmark = pytest.mark.usefixtures("app")


def small(*arguments):
    """The portrait at the size of a card's."""
    return (
        pygame.surfarray.array3d(pygame.transform.smoothscale(soldier_portrait(*arguments), (40, 40))) / 255
    )


@pytest.mark.parametrize("model", [*mission_data().profiles, "custom#3670e0", "gone"])
def test_soldiers_of_one_model_look_different(model):
    for one, other in combinations([small(model, seed) for seed in range(5)], 2):
        assert (np.abs(one - other).max(axis=2) > 0.1).mean() > 0.08


def test_a_portrait_keeps_its_face_gains_badges_and_darkens():
    plain = small("sergeant", 7)
    soldier_portrait.cache_clear()
    decorated = small("sergeant", 7, ("shield", "run"))
    assert (decorated[:, :20] == plain[:, :20]).all()
    assert (decorated != plain).any()
    assert small("sergeant", 7, (), True).max() < 0.75 < plain.max()
