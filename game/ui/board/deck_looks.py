"""Which look each square has, and where scenery stands in the space round the floor."""

from collections.abc import Iterator, Set
from itertools import product
from typing import NamedTuple

from ...board.geometry import AHEAD, AROUND, Square
from ...content.decor import Deck, Decor
from ..widgets.theme import Colour

# Scenery and a section's own ground reach this many squares from the floor.
SCENERY_REACH = 4
# Large pieces keep at least this many squares between their middles.
LARGE_APART = 7
# A piece steps back this far from a wall on one side, and shrinks to this between two.
WALL_CLEARANCE, SQUEEZED = 0.16, 0.8


class Style(NamedTuple):
    """`crowding` is the percentage of the places for a medium piece that get one."""

    lamps: tuple[Colour, Colour]
    wall: Colour
    crowding: int
    # One wall in this many has the look's trim.
    trimmed: int = 5


STYLES = {
    Deck.HULL: Style(((150, 205, 255), (215, 230, 255)), (235, 245, 255), 45),
    Deck.GARDEN: Style(((255, 232, 150), (205, 255, 165)), (205, 235, 175), 85, 2),
    Deck.CRYO: Style(((160, 215, 245), (190, 235, 255)), (215, 245, 255), 90, 3),
    Deck.GANTRY: Style(((255, 196, 110), (200, 220, 255)), (255, 220, 160), 45, 2),
    Deck.MACHINE: Style(((255, 190, 100), (255, 220, 160)), (255, 230, 185), 70),
    Deck.CARGO: Style(((255, 205, 125), (255, 230, 180)), (255, 230, 190), 80),
    Deck.MAGAZINE: Style(((255, 225, 160), (255, 170, 90)), (225, 230, 175), 90, 4),
    Deck.FURNACE: Style(((255, 150, 70), (255, 190, 110)), (255, 195, 160), 65, 4),
    Deck.FLESH: Style(((255, 190, 180), (205, 240, 140)), (255, 165, 190), 75, 1),
    Deck.REACTOR: Style(((150, 245, 205), (170, 235, 255)), (195, 245, 230), 65),
    Deck.BRIDGE: Style(((175, 200, 255), (225, 230, 255)), (210, 220, 255), 65, 4),
    Deck.CHAPEL: Style(((255, 195, 110), (255, 215, 160)), (255, 232, 195), 80, 3),
    Deck.QUARTERS: Style(((255, 215, 150), (255, 235, 205)), (255, 238, 210), 85),
}


class Prop(NamedTuple):
    """A piece of scenery, centred on `x`, `y`. `distance` is how many squares lie up to the floor."""

    strip: str
    number: int
    x: float
    y: float
    upright: bool = False
    scale: float = 1
    distance: int = 1
    # It has a block of this many squares each way to itself.
    side: int = 1


def square_hash(square: Square, purpose: int) -> int:
    """Return a number that looks random, and is the same on every machine."""
    mixed = (square[0] * 374761393 + square[1] * 668265263 + purpose * 2246822519) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 13) * 1274126177 & 0xFFFFFFFF
    return mixed ^ mixed >> 16


def _block(corner: Square, side: int) -> list[Square]:
    return [(corner[0] + dx, corner[1] + dy) for dx, dy in product(range(side), repeat=2)]


class DeckLooks:
    def __init__(self, floor: Set[Square], decor: Decor) -> None:
        self._floor, self.whole = floor, decor.look
        self._looks = {square: look for look, squares in decor.section_looks for square in squares}
        self._distance: dict[Square, int] = {}
        self.used = {self.whole, *self._looks.values()}
        self.mixed = bool(self._looks)
        if self.mixed or self.whole is not Deck.PLAIN:
            self._spread()

    def at(self, square: Square) -> Deck:
        return self._looks.get(square, self.whole)

    def _spread(self) -> None:
        """Give each square near the floor its distance, and the look of the nearest floor."""
        edge = sorted(self._floor)
        for distance in range(1, SCENERY_REACH + 1):
            inner, edge = edge, []
            for (dx, dy), (x, y) in product(sorted(AROUND, key=all), inner):
                if (near := (x + dx, y + dy)) not in self._floor and near not in self._distance:
                    self._distance[near], self._looks[near] = distance, self.at((x, y))
                    edge.append(near)

    def is_pillar(self, square: Square) -> bool:
        """Return whether a square is a lone piece of wall, which a look fills with something of its own."""
        if square not in self._distance or self.at(square) is Deck.PLAIN:
            return False
        return all((square[0] + dx, square[1] + dy) in self._floor for dx, dy in AHEAD.values())

    def props(self, kept_clear: Set[Square]) -> dict[Square, Prop]:
        """Return the scenery by square. No piece lies on the floor, or reaches two squares past its own."""
        free = {at for at in self._distance if self.at(at) is not Deck.PLAIN} - kept_clear
        props = {
            at: Prop(f"looks/{self.at(at)}/pillar", square_hash(at, 20), at[0] + 0.5, at[1] + 0.5)
            for at in free
            if self.is_pillar(at)
        }
        for corner, side in self._places(free):
            props[corner[0] + 1, corner[1] + 1] = self._prop(corner, side)
        return props

    def _places(self, free: set[Square]) -> Iterator[tuple[Square, int]]:
        """Yield the corner and the side of each block that gets a piece, and take it out of `free`."""
        crowded: set[Square] = set()
        for x, y in sorted(free, key=lambda at: square_hash(at, 21)):
            block = _block((x - 1, y - 1), 3)
            if self._distance[x, y] == 2 and (x, y) not in crowded and free.issuperset(block):
                free.difference_update(block)
                crowded.update(_block((x - LARGE_APART + 1, y - LARGE_APART + 1), 2 * LARGE_APART - 1))
                yield (x - 1, y - 1), 3
        # Taking the nearest first, in order, lines the pieces up along the walls.
        blocks = {at: block for at in free if free.issuperset(block := _block(at, 2))}
        for corner in sorted(blocks, key=lambda at: (sum(self._distance[it] for it in blocks[at]), at)):
            if free.issuperset(blocks[corner]):
                free.difference_update(blocks[corner])
                distance = min(self._distance[at] for at in blocks[corner])
                if square_hash(corner, 22) % 100 * min(distance, 2) < STYLES[self.at(corner)].crowding:
                    yield corner, 2

    def _prop(self, corner: Square, side: int) -> Prop:
        (x, y), span = corner, range(-1, side + 1)
        left, right = (any((x + dx, y + dy) in self._floor for dy in span[1:-1]) for dx in (-1, side))
        above, below = (any((x + dx, y + dy) in self._floor for dx in span[1:-1]) for dy in (-1, side))
        distance = min(self._distance[at] for at in _block(corner, side))
        tight = (
            (left and right) or (above and below) or (distance == 1 and not (left or right or above or below))
        )
        return Prop(
            f"looks/{self.at(corner)}/{'large' if side == 3 else 'medium'}",
            square_hash(corner, 23),
            x + side / 2 + (left - right) * WALL_CLEARANCE,
            y + side / 2 + (above - below) * WALL_CLEARANCE,
            upright=(left or right) and not (above or below),
            scale=SQUEEZED if tight else 1,
            distance=distance,
            side=side,
        )
