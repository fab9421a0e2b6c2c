"""Chooses the tile art for a floor plan. Each choice follows from a square's place, so none is stored."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...board.board import board_of
from ...board.geometry import AHEAD, AROUND, FACINGS, OPPOSITE, Facing, Square, ahead
from ...board.layout import Layout, Mode
from ...content.decor import Deck, Decor
from ..widgets.theme import Colour
from . import art
from .camera import bounds
from .deck_looks import STYLES, DeckLooks, square_hash
from .light import Light

ROOM_STYLES = 4
WARM: Colour = (255, 178, 92)
COLD: Colour = (130, 205, 255)
ALARM: Colour = (255, 62, 26)
SICKLY: Colour = (190, 240, 120)
UNTINTED: Colour = (255, 255, 255)
# Brood growth covers the walls within this many squares of an entry.
INFESTED = 4
# This is the distance from the middle of a floor square to the middle of its wall.
TO_WALL = 0.655


class Layer(IntEnum):
    ENGINE = 0
    PLATE = 1
    LITTER = 2
    WALL = 3
    FITTING = 4
    # Lamps are drawn after the lighting.
    LAMP = 5


class Part(NamedTuple):
    """A part is one frame of a strip, centred on `x`, `y`. `colour` is a lamp's, or a wall's tint."""

    layer: Layer
    strip: str
    number: int
    x: float
    y: float
    upright: bool = False
    colour: Colour = UNTINTED


class Autotiler:
    def __init__(self, layout: Layout, decor: Decor | None = None) -> None:
        board = board_of(layout)
        self.floor = board.floor
        self.bounds = bounds(self.floor)
        self.doors = {door.square: door.bulkhead for door in layout.doors}
        self._raid = layout.mode is Mode.RAID
        self._section_of, self._sections = board.section_of, board.sections
        self._rooms = frozenset(board.rooms)
        self._infested = frozenset(board.walk(layout.entries, limit=INFESTED))
        # A look keeps its own light until nearer to an entry.
        self._by_entries = frozenset(board.walk(layout.entries, limit=INFESTED // 2))
        self._entry_gaps = {ahead(entry, self.outward(entry)) for entry in layout.entries}
        self.looks = DeckLooks(self.floor, decor or Decor())
        # Blips wait behind the entries, so no scenery may stand there.
        self.entry_areas = {(x + dx, y + dy) for x, y in self._entry_gaps for dx, dy in (*AROUND, (0, 0))}
        self.parts = lru_cache(maxsize=16384)(self._parts)

    def outward(self, square: Square) -> Facing:
        """Return a side with a wall, by preference the one that a corridor leads up to."""
        walls = [facing for facing in FACINGS if ahead(square, facing) not in self.floor]
        ends = [facing for facing in walls if ahead(square, OPPOSITE[facing]) in self.floor]
        return (ends or walls or FACINGS)[0]

    def upright(self, door: Square) -> bool:
        """Return whether the door bars a way that runs from left to right."""
        x, y = door
        across, down = (
            sum(near in self.floor and near not in self.doors for near in pair)
            for pair in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1)))
        )
        return across > down

    def lights(self, square: Square) -> Iterator[Light]:
        if square not in self.floor:
            return
        x, y = square
        for (dx, dy), colour in self._lamps(square):
            yield Light(x + 0.5 + dx / 3, y + 0.5 + dy / 3, 2.7, colour, 0.85)
        if all(self._is_open((x + dx, y + dy)) for dx, dy in AROUND):
            first = self._sections[self._section_of[square]][0]
            if (x - first[0]) % 4 == 1 and (y - first[1]) % 4 == 1:
                yield Light(x + 0.5, y + 0.5, 3.8, self._light_colour(square), 0.42)

    def _is_open(self, square: Square) -> bool:
        """Return whether the square is part of a hall, as floor or as a pillar."""
        return square in self.floor or self.looks.is_pillar(square)

    def _light_colour(self, square: Square) -> Colour:
        section, style = self._section_of[square], STYLES.get(self.looks.at(square))
        if square in (self._by_entries if style else self._infested):
            return ALARM
        if style:
            return style.lamps[square_hash(self._sections[section][0], 1) % 3 // 2]
        colours = (WARM, WARM, COLD) if section in self._rooms else (COLD, COLD, WARM)
        return (*colours, SICKLY if self._raid else colours[0])[
            square_hash(self._sections[section][0], 1) % 4
        ]

    def _walls(self, square: Square) -> Iterator[tuple[int, tuple[int, int]]]:
        """Find the sides that have room for a fitting."""
        if square not in self.doors:
            for side, (dx, dy) in enumerate(AHEAD.values()):
                near = square[0] + dx, square[1] + dy
                if near not in self.floor and near not in self._entry_gaps and not self.looks.is_pillar(near):
                    yield side, (dx, dy)

    def _lamps(self, square: Square) -> Iterator[tuple[tuple[int, int], Colour]]:
        for side, way in self._walls(square):
            if (square[0] * 3 + square[1] * 5 + side * 2) % 7 == 0 and square_hash(square, 2) % 6:
                yield way, self._light_colour(square)

    def _plate(self, square: Square) -> tuple[str, int, bool]:
        """Return a plate's strip and frame, and whether it is turned upright."""
        (x, y), look = square, self.looks.at(square)
        section, number = self._section_of[square], square_hash(square, 3)
        across = (x - 1, y) in self.floor or (x + 1, y) in self.floor
        down = (x, y - 1) in self.floor or (x, y + 1) in self.floor
        broad = any(
            all(self._is_open(near) for near in ((x + dx, y), (x, y + dy), (x + dx, y + dy)))
            for dx, dy in product((-1, 1), repeat=2)
        )
        if broad or (section in self._rooms and square not in self.doors):
            # Smooth and treaded plates alternate: a strip has the smooth ones in its first half.
            strip = f"deck/room_{square_hash(self._sections[section][0], 4) % ROOM_STYLES}"
            strip = strip if look is Deck.PLAIN else f"looks/{look}/room"
            half = art.frames(strip) // 2
            return strip, number % half + half * ((x + y) % 2), False
        if look is not Deck.PLAIN:
            return f"looks/{look}/{'room' if across == down else 'corridor'}", number, not across
        if across == down:
            return "deck/junction", number, False
        return f"deck/corridor_{'across' if across else 'down'}", number, False

    def _on_floor(self, square: Square) -> Iterator[Part]:
        x, y = square[0] + 0.5, square[1] + 0.5
        look, (strip, number, upright) = self.looks.at(square), self._plate(square)
        style = STYLES.get(look)
        yield Part(Layer.PLATE, strip, number, x, y, upright)
        if square_hash(square, 5) % 4 == 0:
            litter = f"looks/{look}/litter" if style else "deck/litter"
            yield Part(Layer.LITTER, litter, square_hash(square, 6), x, y, square_hash(square, 7) % 2 == 0)
        lamps = dict(self._lamps(square))
        for side, (dx, dy) in self._walls(square):
            place, variant = (x + dx * TO_WALL, y + dy * TO_WALL, dx != 0), square_hash(square, 10 + side)
            if colour := lamps.get((dx, dy)):
                yield Part(Layer.FITTING, "deck/fitting", 0, *place)
                yield Part(Layer.LAMP, "", 0, *place, colour)
            elif square in self._infested and variant % 5 < 2:
                yield Part(Layer.FITTING, "deck/brood", variant // 5, *place)
            elif style and variant // 7 % style.trimmed == 0:
                yield Part(Layer.FITTING, f"looks/{look}/trim", variant // 64, *place)
            elif self._raid and variant % 9 == 0:
                yield Part(Layer.FITTING, "deck/blight", variant // 9, *place)
            elif variant % 7 == 1:
                yield Part(Layer.FITTING, "deck/fitting", 1 + variant // 7 % 4, *place)

    def _has_engine(self, square: Square) -> bool:
        """Return whether an engine's top left corner is here. A 4 by 4 block has one at most."""
        x, y = square
        variant = square_hash((x // 4, y // 4), 8)
        return (x % 4, y % 4) == (variant % 3, variant // 3 % 3) and variant // 9 % 4 > 0

    def _parts(self, square: Square) -> tuple[Part, ...]:
        """Return a square's parts. None reaches beyond the squares next to it."""
        x, y = square
        corner = ((x - 1, y - 1), (x, y - 1), (x - 1, y), square)
        case = sum(1 << bit for bit, near in enumerate(corner) if near in self.floor)
        parts = list(self._on_floor(square)) if square in self.floor else []
        if 0 < case < 15:
            style = STYLES.get(self.looks.at(next(near for near in corner if near in self.floor)))
            parts.append(Part(Layer.WALL, "deck/wall", case, x, y, colour=style.wall if style else UNTINTED))
        elif case == 0 and self._has_engine(square) and all(self.looks.at(at) is Deck.PLAIN for at in corner):
            parts.append(Part(Layer.ENGINE, "deck/engine", max(0, square_hash(square, 9) % 4 - 1), x, y))
        return tuple(parts)
