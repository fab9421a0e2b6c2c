import pygame
from pygame import Rect

from derelict.ui.board.autotile import Autotiler
from derelict.ui.board.floor_renderer import AMBIENT
from derelict.ui.board.light import Lighting
from tests.raid.random_games import SHIP


def test_doors_shut_before_the_first_picture_seek_no_lamps_and_still_block_light():
    ship, asked = Autotiler(SHIP), []

    def lighting():
        doors = {door: ship.upright(door) for door in ship.doors}
        return Lighting(
            ship.floor, doors, lambda square: asked.append(square) or ship.lights(square), AMBIENT
        )

    def picture(lit):
        return pygame.image.tobytes(lit.picture(Rect(0, 0, 13, 10)), "RGB")

    early, late = lighting(), lighting()
    early.change(set(), set(ship.doors))
    assert asked == []
    with_doors_open = picture(late)
    late.change(set(), set(ship.doors))
    assert picture(early) == picture(late) != with_doors_open
