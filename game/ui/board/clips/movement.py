"""These clips show pieces that appear, move, turn and leave."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pygame import Vector2

from ....board.geometry import Facing, Square
from ...widgets import theme
from ..animation_state import AnimationState, Pose
from ..board_state import BLIP, Piece
from ..camera import middle
from ..effects import WHITE, Fireball, Glow, Puff, Sparks, Tracer, Wave
from ..figure_effects import effects_of
from ..props import bearing
from ..timeline import Clip, Series
from .piece_clip import PieceClip, bearing_to, smooth, swing

WARP = (170, 130, 255)
SMOKE = (150, 150, 160)


@dataclass(frozen=True)
class PieceMove(PieceClip):
    to: Square
    facing: Facing | None = None

    @property
    def goal(self) -> Sequence[Square]:
        return (self.to,)

    def heading(self, animation: AnimationState, piece: Piece) -> float:
        """Return the way that the piece will look when it arrives."""
        if facing := self.facing or piece.facing:
            return bearing(facing)
        return animation.heading(self.piece) if self.to == piece.square else bearing_to(piece.square, self.to)

    def finish(self, animation: AnimationState, piece: Piece) -> None:
        animation.face(self.piece, self.heading(animation, piece))
        animation.move(self.piece, self.to, self.facing)


class WalkStep(PieceMove):
    seconds = 0.15

    def start(self, animation: AnimationState, piece: Piece) -> None:
        if piece.figure != BLIP:
            animation.cue(effects_of(piece.figure).step, self.to)

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.place = middle(piece.square).lerp(middle(self.to), t)
        # The shoulders roll one way on one square and the other way on the next.
        roll = math.sin(t * math.pi) * (7 if sum(self.to) % 2 else -7)
        pose.degrees = swing(animation.heading(self.piece), self.heading(animation, piece), t * 1.6) + roll


class _Stride(WalkStep):
    seconds = 0.09


class Walk(Series):
    def __init__(self, piece: int, path: Iterable[Square]) -> None:
        super().__init__(*(_Stride(piece, square) for square in path))


@dataclass(frozen=True)
class Rotate(PieceClip):
    facing: Facing
    seconds = 0.12

    def start(self, animation: AnimationState, piece: Piece) -> None:
        animation.cue("turn", piece.square)

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.degrees = swing(animation.heading(self.piece), bearing(self.facing), smooth(t))

    def finish(self, animation: AnimationState, piece: Piece) -> None:
        if piece.lurking:
            return
        animation.move(self.piece, piece.square, self.facing)


class Warp(PieceMove):
    seconds = 0.6

    def start(self, animation: AnimationState, piece: Piece) -> None:
        here, there = middle(piece.square), middle(self.to)
        animation.cue("warp", piece.square)
        animation.add(
            Wave(here, WARP, (1.1, 0.05), life=0.28),
            Glow(here, WARP, 3, life=0.35, delay=0.12),
            Tracer(here, there, WARP, 0.07, None, life=0.16, delay=0.22),
            Glow(there, WARP, 3.4, life=0.45, delay=0.3),
            Wave(there, WARP, (0.1, 1.2), life=0.35, delay=0.3),
            Sparks(there, (225, 210, 255), 14, 1.1, delay=0.3),
        )

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        whole = smooth(abs(2 * t - 1))
        pose.place = middle(piece.square if t < 0.5 else self.to)
        pose.degrees = animation.heading(self.piece) if t < 0.5 else self.heading(animation, piece)
        pose.scale, pose.opacity, pose.flash = 0.2 + 0.8 * whole, whole, 1 - whole


class Leap(PieceMove):
    seconds = 0.7

    def start(self, animation: AnimationState, piece: Piece) -> None:
        here, there = middle(piece.square), middle(self.to)
        animation.cue("jump_pack", piece.square)
        for number in range(12):
            # Each copy in the trail is left where the piece was a moment before.
            place, delay = here.lerp(there, smooth(number / 14)), self.seconds * (number + 2) / 14
            animation.add(
                Puff(place, place + Vector2(0.15, -0.2), SMOKE, life=0.7, delay=delay),
                Fireball(place, place, (0.5, 0.3), life=0.22, delay=delay),
            )
        animation.add(Wave(there, SMOKE, (0.4, 1.3), life=0.3, delay=self.seconds))

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.place = middle(piece.square).lerp(middle(self.to), smooth(t))
        pose.degrees = swing(animation.heading(self.piece), self.heading(animation, piece), t * 5)
        pose.scale = 1 + 0.6 * math.sin(t * math.pi)


@dataclass(frozen=True)
class ChangePiece(Clip):
    piece: int
    into: Piece

    def begin(self, animation: AnimationState) -> None:
        animation.state.pieces[self.piece] = self.into


@dataclass(frozen=True)
class Appear(ChangePiece):
    origin: Square | None = None
    seconds = 0.2

    def places(self, animation: AnimationState) -> Sequence[Square]:
        return (self.into.square,)

    def begin(self, animation: AnimationState) -> None:
        super().begin(animation)
        if self.into.figure == BLIP and not self.origin:
            animation.add(Wave(middle(self.into.square), theme.GREEN, (0.2, 1.1), life=0.5))
        sound = "blip" if self.into.figure == BLIP else effects_of(self.into.figure).step
        animation.cue(sound, self.into.square)

    def advance(self, animation: AnimationState, t: float) -> None:
        if self.origin:
            pose = Pose(middle(self.origin).lerp(middle(self.into.square), t), opacity=0.4 + t)
        else:
            pose = Pose(scale=1.35 - 0.35 * smooth(t), opacity=t)
        animation.poses[self.piece] = pose


class Reveal(ChangePiece):
    seconds = 0.4

    def places(self, animation: AnimationState) -> Sequence[Square]:
        return (self.into.square,)

    def begin(self, animation: AnimationState) -> None:
        super().begin(animation)
        place = middle(self.into.square)
        animation.cue("reveal", self.into.square)
        animation.add(
            Wave(place, theme.GREEN, (0.35, 1.3)),
            Wave(place, theme.RED, (0.2, 1.6), delay=0.1),
            Sparks(place, theme.GREEN, 16, 1.1),
            Glow(place, (200, 50, 70), 3),
        )

    def advance(self, animation: AnimationState, t: float) -> None:
        size = 0.4 + 0.6 * smooth(min(1, t * 2)) + 0.3 * math.sin(t * math.pi)
        animation.poses[self.piece] = Pose(scale=size, flash=max(0, 1 - t * 2))


@dataclass(frozen=True)
class Vanish(PieceClip):
    to: Square | None = None
    seconds = 0.25

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.opacity = 1 - t
        if self.to:
            pose.place = middle(piece.square).lerp(middle(self.to), t)

    def finish(self, animation: AnimationState, piece: Piece) -> None:
        del animation.state.pieces[self.piece]


class Extract(Vanish):
    seconds = 0.8

    def start(self, animation: AnimationState, piece: Piece) -> None:
        place = middle(piece.square)
        animation.cue("extract", piece.square)
        animation.add(Glow(place, theme.GREEN, 3.5, life=0.8), Glow(place, WHITE, 3, delay=0.6))
        for number in range(3):
            animation.add(Wave(place, theme.GREEN, (1.4, 0.2), life=0.4, delay=number * 0.16))
        for number in range(14):
            foot = place + Vector2(number * 0.618 % 1 - 0.5, 0.3 - number * 0.29 % 0.6)
            animation.add(Tracer(foot, foot - (0, 2), theme.GREEN, 0.03, 0.6, life=0.35, delay=number * 0.04))

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pose.flash, pose.scale, pose.opacity = t, 1 + 0.4 * t**3, 1 - t**3
