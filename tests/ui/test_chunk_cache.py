import random
from itertools import product

import pygame
import pytest

from derelict.ui.board.chunk_cache import ChunkCache

WINDOW = (64, 36)


def colour_of(x, y):
    return (100 + x, 100 + y, 255, 255)


@pytest.mark.parametrize("side", [5, 16, 50])
def test_every_chunk_in_view_is_drawn_in_its_place_wherever_the_camera_goes(side):
    cache, dice = ChunkCache(), random.Random(1)
    cache.reset(WINDOW, side)
    for _ in range(25):
        left, top = dice.randint(-200, 200), dice.randint(-200, 200)
        columns = range(left // side, (left + WINDOW[0] - 1) // side + 1)
        keys = list(product(columns, range(top // side, (top + WINDOW[1] - 1) // side + 1)))
        for key in [key for key in keys if key not in cache]:
            chunk = pygame.Surface((side, side), depth=32)
            chunk.fill(colour_of(*key))
            cache.store(key, chunk)
        window = pygame.Surface(WINDOW, depth=32)
        cache.draw(window, keys, (-left, -top))
        for x, y in product(range(0, WINDOW[0], 3), range(0, WINDOW[1], 5)):
            assert window.get_at((x, y)) == colour_of((left + x) // side, (top + y) // side)


def test_a_chunk_that_was_never_painted_leaves_a_gap():
    cache, chunk = ChunkCache(), pygame.Surface((8, 8), depth=32)
    cache.reset(WINDOW, 8)
    chunk.fill("white")
    cache.store((0, 0), chunk)
    cache.store((2, 0), chunk)
    window = pygame.Surface(WINDOW, depth=32)
    window.fill("red")
    cache.draw(window, [(0, 0), (1, 0), (2, 0)], (0, 0))
    assert [window.get_at((x, 0)).g for x in (4, 12, 20)] == [255, 0, 255]
    assert window.get_at((12, 0)).r == 255
