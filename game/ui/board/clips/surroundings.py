"""Doors, props, fire and rot."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pygame import Vector2

from ....board.geometry import Square
from ...kit import theme
from ..camera import middle
from ..effects import Fireball, Glow, Puff, Sparks, Wave
from ..props import ORANGE
from ..ship import lot
from ..stage import Door, Kind, Prop, Stain
from ..theatre import Theatre
from ..timeline import Clip, Moment
from .act import smooth
from .combat import GUNS, SPARK
from .movement import SMOKE

SOOT = "soot"
BLIGHT = GUNS["plague"].colour
# What each prop takes the place of, if that is on its square.
_FORMER = {
    Kind.EXIT_ROTTING: (Kind.EXIT,),
    Kind.EXIT_CLOSED: (Kind.EXIT, Kind.EXIT_ROTTING),
    Kind.TARGET_DONE: (Kind.TARGET,),
    Kind.DUCT_BROKEN: (Kind.DUCT,),
    Kind.CRATE_OPEN: (Kind.CRATE,),
    Kind.BODY_SEARCHED: (Kind.BODY,),
}


def _shatter(theatre: Theatre, square: Square) -> None:
    place = middle(square)
    theatre.shake(0.07)
    theatre.add(
        Puff(place, place - (0, 0.3), SMOKE, (0.8, 2), life=0.7),
        Fireball(place, place, (0.6, 1)),
        Sparks(place, SPARK, 18, 1.4, 0.045, life=0.5),
        Glow(place, ORANGE, 3),
    )


@dataclass(frozen=True)
class SetDoor(Clip):
    square: Square
    door: Door
    seconds = 0.24

    def places(self, theatre: Theatre) -> Sequence[Square]:
        return (self.square,)

    def begin(self, theatre: Theatre) -> None:
        theatre.stage.doors[self.square] = self.door
        if self.door.broken:
            _shatter(theatre, self.square)
        sound = "door_break" if self.door.broken else "bulkhead" if self.door.bulkhead else "door"
        theatre.cue(sound, self.square)

    def advance(self, theatre: Theatre, t: float) -> None:
        theatre.slides[self.square] = smooth(t if self.door.open else 1 - t)


@dataclass(frozen=True)
class SetProp(Clip):
    prop: Prop
    seconds = 0.15

    def places(self, theatre: Theatre) -> Sequence[Square]:
        return (self.prop.square,)

    def begin(self, theatre: Theatre) -> None:
        props, (kind, square, *_) = theatre.stage.props, self.prop
        former = next((p for p in props if p.square == square and p.kind in _FORMER.get(kind, ())), None)
        if former:
            props.remove(former)
        props.append(self.prop)
        if kind in (Kind.DUCT_BROKEN, Kind.TARGET_DONE):
            _shatter(theatre, square)
        elif kind in (Kind.CRATE_OPEN, Kind.BODY_SEARCHED):
            theatre.add(Glow(middle(square), theme.AMBER, 2.4), Sparks(middle(square), theme.AMBER))


@dataclass(frozen=True)
class _Spread(Clip):
    """Reaches each square in its turn, from the origin outwards."""

    squares: Collection[Square]
    origin: Square | None = None

    def places(self, theatre: Theatre) -> Sequence[Square]:
        return (self.source,) if self.squares else ()

    @property
    def source(self) -> Square:
        return self.origin or sorted(self.squares)[len(self.squares) // 2]

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        if not self.squares:
            return
        first, last = super().moments(start, followed)
        source = self.source
        aways = {square: math.dist(square, source) for square in self.squares}
        nearest, farthest = min(aways.values()), max(aways.values())
        yield first
        for square, away in aways.items():
            share = (away - nearest) / (farthest - nearest or 1)
            yield from _Arrival(self, square).moments(start + share * self.seconds * 0.6, False)
        yield last

    def reach(self, theatre: Theatre, square: Square) -> None:
        pass


@dataclass(frozen=True)
class _Arrival(Clip):
    spread: _Spread
    square: Square

    def begin(self, theatre: Theatre) -> None:
        self.spread.reach(theatre, self.square)


class Ignite(_Spread):
    seconds = 0.5

    def begin(self, theatre: Theatre) -> None:
        theatre.cue("flames", self.source)
        theatre.add(Glow(middle(self.source), ORANGE, 5, life=0.6))

    def reach(self, theatre: Theatre, square: Square) -> None:
        theatre.stage.flames.add(square)
        theatre.add(Fireball(middle(square), middle(square) - (0, 0.25), (1.1, 1.5), False, life=0.3))


@dataclass(frozen=True)
class Burst(_Spread):
    style: str = "frag"
    seconds = 0.45

    def begin(self, theatre: Theatre) -> None:
        place = middle(self.source)
        if self.style in ("web", "plague"):
            theatre.cue(f"shot_{self.style}", self.source)
            return
        theatre.cue("explosion", self.source)
        theatre.shake(0.12)
        theatre.stains[Stain(self.source, SOOT)] = None
        theatre.add(
            Fireball(place, place, (1.2, 2.2), life=0.6),
            Glow(place, SPARK, 6),
            Wave(place, SPARK, (0.3, 2.6), life=0.35),
        )

    def reach(self, theatre: Theatre, square: Square) -> None:
        place = middle(square)
        if self.style == "web":
            theatre.add(Puff(place, place, GUNS["web"].colour, (0.4, 1), "effects/web", 3, life=0.8))
        elif self.style == "plague":
            theatre.add(Puff(place, place - (0, 0.3), BLIGHT, (0.8, 1.9), life=0.8))
        else:
            stray, size = Vector2(0.25, 0).rotate(lot(square, 0)), 1.2 + lot(square, 1) % 3 * 0.25
            theatre.add(
                Fireball(place, place + stray, (0.9, size), life=0.4 * size), Sparks(place, SPARK, 6, 1.3)
            )


class Rot(_Spread):
    seconds = 1.2

    def begin(self, theatre: Theatre) -> None:
        theatre.cue("rot", self.source)
        theatre.add(Wave(middle(self.source), BLIGHT, (0.4, 4), life=0.9))

    def reach(self, theatre: Theatre, square: Square) -> None:
        theatre.stage.rot.add(square)
        theatre.add(Puff(middle(square), middle(square) - (0, 0.4), BLIGHT, (0.9, 1.8), life=0.7))
