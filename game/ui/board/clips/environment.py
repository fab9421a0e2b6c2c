"""These clips show doors, props, fire and rot."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pygame import Vector2

from ....board.geometry import Square
from ....content.data import GunLook
from ....content.looks import gun_look, shot_sound
from ...widgets import theme
from ..animation_state import AnimationState
from ..board_state import Door, Prop, PropKind, Stain
from ..camera import middle
from ..deck_looks import square_hash
from ..effects import Fireball, Glow, Puff, Sparks, Wave
from ..props import ORANGE
from ..timeline import Clip, Moment
from .combat import SPARK
from .movement import SMOKE
from .piece_clip import smooth

SOOT = "soot"
BLIGHT = (160, 190, 50)
# Each of these props replaces another, if that one is on its square.
_FORMER = {
    PropKind.ENTRY: (PropKind.ENTRY_CLOSED,),
    PropKind.ENTRY_CLOSED: (PropKind.ENTRY,),
    PropKind.CONSOLE_USED: (PropKind.CONSOLE, PropKind.CONSOLE_USED),
    PropKind.EXIT_ROTTING: (PropKind.EXIT,),
    PropKind.EXIT_CLOSED: (PropKind.EXIT, PropKind.EXIT_ROTTING),
    PropKind.TARGET_DONE: (PropKind.TARGET,),
    PropKind.DUCT_BROKEN: (PropKind.DUCT,),
    PropKind.CRATE_OPEN: (PropKind.CRATE,),
    PropKind.BODY_SEARCHED: (PropKind.BODY,),
}


def _shatter(animation: AnimationState, square: Square) -> None:
    place = middle(square)
    animation.shake(0.07)
    animation.add(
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

    def places(self, animation: AnimationState) -> Sequence[Square]:
        return (self.square,)

    def begin(self, animation: AnimationState) -> None:
        animation.state.doors[self.square] = self.door
        if self.door.broken:
            _shatter(animation, self.square)
        sound = "door_break" if self.door.broken else "bulkhead" if self.door.bulkhead else "door"
        animation.cue(sound, self.square)

    def advance(self, animation: AnimationState, t: float) -> None:
        animation.slides[self.square] = smooth(t if self.door.open else 1 - t)


@dataclass(frozen=True)
class SetProp(Clip):
    prop: Prop
    seconds = 0.15

    def places(self, animation: AnimationState) -> Sequence[Square]:
        return (self.prop.square,)

    def begin(self, animation: AnimationState) -> None:
        props, (kind, square, *_) = animation.state.props, self.prop
        former = next((p for p in props if p.square == square and p.kind in _FORMER.get(kind, ())), None)
        if former:
            props.remove(former)
        props.append(self.prop)
        if kind in (PropKind.DUCT_BROKEN, PropKind.TARGET_DONE):
            _shatter(animation, square)
        elif kind in (PropKind.CRATE_OPEN, PropKind.BODY_SEARCHED):
            animation.add(Glow(middle(square), theme.AMBER, 2.4), Sparks(middle(square), theme.AMBER))


@dataclass(frozen=True)
class _Spread(Clip):
    """This clip reaches each square in turn, from the origin outwards."""

    squares: Collection[Square]
    origin: Square | None = None

    def places(self, animation: AnimationState) -> Sequence[Square]:
        return (self.source,) if self.squares else ()

    @property
    def source(self) -> Square:
        return self.origin or sorted(self.squares)[len(self.squares) // 2]

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        if not self.squares:
            return
        first, last = super().moments(start, followed)
        source = self.source
        distances = {square: math.dist(square, source) for square in self.squares}
        nearest, farthest = min(distances.values()), max(distances.values())
        yield first
        for square, away in distances.items():
            share = (away - nearest) / (farthest - nearest or 1)
            yield from _Arrival(self, square).moments(start + share * self.seconds * 0.6, False)
        yield last

    def reach(self, animation: AnimationState, square: Square) -> None:
        pass


@dataclass(frozen=True)
class _Arrival(Clip):
    spread: _Spread
    square: Square

    def begin(self, animation: AnimationState) -> None:
        self.spread.reach(animation, self.square)


class Ignite(_Spread):
    seconds = 0.5

    def begin(self, animation: AnimationState) -> None:
        animation.cue("flames", self.source)
        animation.add(Glow(middle(self.source), ORANGE, 5, life=0.6))

    def reach(self, animation: AnimationState, square: Square) -> None:
        animation.state.flames.add(square)
        animation.add(Fireball(middle(square), middle(square) - (0, 0.25), (1.1, 1.5), False, life=0.3))


@dataclass(frozen=True)
class Burst(_Spread):
    # A style whose shape is a net or a cloud spreads as one. Any other explodes.
    style: str = ""
    seconds = 0.45

    @property
    def gun(self) -> GunLook:
        return gun_look(self.style)

    def begin(self, animation: AnimationState) -> None:
        place = middle(self.source)
        if self.gun.shape in ("net", "cloud"):
            animation.cue(shot_sound(self.gun), self.source)
            return
        animation.cue("explosion", self.source)
        animation.shake(0.12)
        animation.stains[Stain(self.source, SOOT)] = None
        animation.add(
            Fireball(place, place, (1.2, 2.2), life=0.6),
            Glow(place, SPARK, 6),
            Wave(place, SPARK, (0.3, 2.6), life=0.35),
        )

    def reach(self, animation: AnimationState, square: Square) -> None:
        place = middle(square)
        if self.gun.shape == "net":
            animation.add(Puff(place, place, self.gun.rgb, (0.4, 1), "effects/web", 3, life=0.8))
        elif self.gun.shape == "cloud":
            animation.add(Puff(place, place - (0, 0.3), self.gun.rgb, (0.8, 1.9), life=0.8))
        else:
            stray, size = (
                Vector2(0.25, 0).rotate(square_hash(square, 0)),
                1.2 + square_hash(square, 1) % 3 * 0.25,
            )
            animation.add(
                Fireball(place, place + stray, (0.9, size), life=0.4 * size), Sparks(place, SPARK, 6, 1.3)
            )


class Rot(_Spread):
    seconds = 1.2

    def begin(self, animation: AnimationState) -> None:
        animation.cue("rot", self.source)
        animation.add(Wave(middle(self.source), BLIGHT, (0.4, 4), life=0.9))

    def reach(self, animation: AnimationState, square: Square) -> None:
        animation.state.rot.add(square)
        animation.add(Puff(middle(square), middle(square) - (0, 0.4), BLIGHT, (0.9, 1.8), life=0.7))
