"""A player's own art, against the picture that Tiled 1.8.2's tmxrasterizer made of the same map."""

from pathlib import Path

import numpy as np
import pygame
import pytest

from derelict.content.checks.run import check_map
from derelict.ui.board.scenery import Scenery

SCENERY = Path(__file__).parent / "tiled" / "scenery"
SQUARES, SIDE = pygame.Rect(0, 0, 14, 12), 32


@pytest.mark.parametrize("name", ["scene.tmx", "scene.tmj"])
def test_decoration_is_drawn_as_tiled_draws_it(name):
    wanted, ours = (pygame.Surface((SQUARES.width * SIDE, SQUARES.height * SIDE)) for _ in range(2))
    wanted.blit(pygame.image.load(SCENERY / "tmxrasterizer.png"))
    scenery = Scenery(check_map(SCENERY / name).decor)
    for sheet in scenery.below, scenery.floor, scenery.above:
        scenery.draw(sheet, ours, SQUARES, SIDE)
    differs = np.abs(pygame.surfarray.array3d(ours) - pygame.surfarray.array3d(wanted).astype(int)).max(2) > 8
    # Only the edges of turned and stretched objects, in the lower part, may differ.
    assert not differs[:, :220].any()
    assert differs.mean() < 0.015
