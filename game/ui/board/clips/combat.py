"""These clips show shots, blows, hits and deaths."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pygame import Vector2

from ....board.geometry import Square
from ....content.data import GunLook
from ....content.looks import gun_look, shot_sound
from ...widgets import theme
from ...widgets.theme import Colour
from ..animation_state import AnimationState, Pose
from ..board_state import GORE, Piece, Stain, gore_of
from ..camera import middle
from ..effects import BLACK, Effect, Fireball, FloatingText, Glow, Muzzle, Puff, Slash, Sparks, Tracer, Wave
from ..figure_effects import effects_of
from .movement import SMOKE
from .piece_clip import PieceClip, bearing_to, smooth, swing

AIM_SECONDS = 0.06
SPARK: Colour = (255, 226, 160)


def _round(gun: GunLook, start: Vector2, end: Vector2, delay: float) -> Iterator[Effect]:
    lasting = gun.flight * 2
    match gun.shape:
        case "fire":
            yield Fireball(start, end, (0.25, 1.0), life=lasting, delay=delay)
        case "cloud":
            yield Puff(start, end, gun.rgb, (0.3, 1.3), life=lasting, delay=delay)
        case "net":
            yield Puff(start, end, gun.rgb, (0.2, 0.9), "effects/web", 3, life=lasting, delay=delay)
        case "beam":
            yield Tracer(start, end, gun.rgb, gun.width, None, life=gun.flight, delay=delay)
        case _:
            yield Tracer(start, end, gun.rgb, gun.width, gun.length, life=gun.flight, delay=delay)
    for number in range(10 if gun.shape == "rocket" else 0):
        place = start.lerp(end, number / 10)
        yield Puff(place, place - (0, 0.2), SMOKE, (0.3, 0.7), delay=delay + gun.flight * (number + 1) / 10)


@dataclass(frozen=True)
class Attack(PieceClip):
    target: Square

    @property
    def goal(self) -> Sequence[Square]:
        return (self.target,)

    def line(self, piece: Piece) -> Vector2:
        """Return a vector one square long, towards the target."""
        return Vector2(0, -1).rotate(bearing_to(piece.square, self.target))

    def aim(self, animation: AnimationState, piece: Piece, t: float) -> float:
        """Turn the piece to its target. A piece with a facing turns back at the end."""
        turned = min(t * 6, (1 - t) * 6 if piece.facing else 1)
        return swing(animation.heading(self.piece), bearing_to(piece.square, self.target), turned)

    def finish(self, animation: AnimationState, piece: Piece) -> None:
        animation.face(self.piece, bearing_to(piece.square, self.target))


@dataclass(frozen=True)
class Shoot(Attack):
    style: str = ""
    hit: bool = True

    @property
    def gun(self) -> GunLook:
        return gun_look(self.style)

    @property
    def seconds(self) -> float:
        return AIM_SECONDS + self.gun.gap * (self.gun.rounds - 1) + self.gun.flight

    def start(self, animation: AnimationState, piece: Piece) -> None:
        gun, line = self.gun, self.line(piece)
        muzzle, across = middle(piece.square) + line * 0.55, line.rotate(90)
        animation.cue(shot_sound(gun), piece.square)
        animation.add(Glow(muzzle, theme.mix(BLACK, gun.rgb, 0.5), 3.6, life=self.seconds, delay=AIM_SECONDS))
        for number in range(gun.rounds):
            delay, stray = AIM_SECONDS + number * gun.gap, (number * 0.618 + 0.5) % 1 - 0.5
            wide = stray * 0.4 if self.hit else math.copysign(0.42, stray) + stray * 0.2
            end = middle(self.target) + across * wide + line * (0 if self.hit else 0.35)
            degrees = bearing_to(piece.square, self.target)
            animation.add(Muzzle(muzzle, gun.rgb, degrees, gun.flash, life=0.075, delay=delay))
            animation.add(*_round(gun, muzzle, end, delay))
            if gun.shape in ("streak", "beam", "rocket"):
                landing = delay + (0 if gun.shape == "beam" else gun.flight)
                animation.add(Sparks(end, theme.mix(gun.rgb, SPARK, 0.5), 6, 0.55, life=0.25, delay=landing))

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        kick = abs(math.sin(t * math.pi * min(self.gun.rounds, 4)))
        pose.place = middle(piece.square) - self.line(piece) * 0.06 * kick
        pose.degrees = self.aim(animation, piece, t)


@dataclass(frozen=True)
class Strike(Attack):
    # This is the weapon's style, if it has one.
    style: str = ""
    seconds = 0.34

    def start(self, animation: AnimationState, piece: Piece) -> None:
        place, degrees = middle(self.target), bearing_to(piece.square, self.target)
        colour = theme.RED if piece.hostile else theme.CYAN
        animation.cue(f"shot_{self.style}" if self.style else effects_of(piece.figure).blow, self.target)
        animation.add(
            Slash(place, colour, degrees + 35, life=0.28, delay=0.14),
            Sparks(place - self.line(piece) * 0.35, SPARK, 10, 0.8, life=0.3, delay=0.17),
            Glow(place, colour, 2, life=0.2, delay=0.17),
        )

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        # It draws back, lunges, and returns.
        reach = -0.4 * t if t < 0.3 else -0.12 + (t - 0.3) * 3.1 if t < 0.5 else 0.5 * smooth(2 - 2 * t)
        pose.place = middle(piece.square) + self.line(piece) * reach
        pose.degrees = self.aim(animation, piece, t)


@dataclass(frozen=True)
class Hit(PieceClip):
    text: str = ""
    seconds = 0.22

    def start(self, animation: AnimationState, piece: Piece) -> None:
        place, blood = middle(piece.square), GORE[gore_of(piece.figure)]
        animation.cue("hit", piece.square)
        animation.add(Sparks(place, theme.mix(blood, theme.TEXT, 0.2), 10, 0.8, 0.06))
        if self.text:
            animation.add(FloatingText(place, self.text, theme.RED, life=1.3))

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.flash = 0.8 * (1 - t)
        if not piece.lurking:
            pose.place = middle(piece.square) + Vector2(math.sin(t * 16) * 0.07 * (1 - t), 0)


class Die(PieceClip):
    seconds = 0.36

    def start(self, animation: AnimationState, piece: Piece) -> None:
        place, gore = middle(piece.square), gore_of(piece.figure)
        blood = GORE[gore]
        animation.cue(effects_of(piece.figure).death, piece.square)
        animation.add(
            Puff(place, place, blood, (0.3, 1.8), life=0.4, delay=0.08),
            Sparks(place, theme.mix(blood, theme.TEXT, 0.15), 18, 1.1, 0.08, life=0.45),
        )
        if not piece.hostile:
            animation.shake(0.06)
            animation.add(Wave(place, theme.RED, (0.4, 1.4), life=0.5))
        if not piece.lurking:
            animation.stains[Stain(piece.square, gore)] = None

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.degrees = animation.heading(self.piece) + 50 * smooth(t)
        pose.scale, pose.opacity, pose.flash = 1.1 - 0.4 * t, 1 - t * t, max(0, 0.9 - t * 3)

    def finish(self, animation: AnimationState, piece: Piece) -> None:
        del animation.state.pieces[self.piece]
