"""Holds the base class of the clips that animate one piece."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ....board.geometry import Square
from ..animation_state import AnimationState, Pose
from ..board_state import Piece
from ..timeline import Clip


def bearing_to(origin: Square, target: Square) -> float:
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1]))


def swing(start: float, end: float, t: float) -> float:
    """Interpolate between two angles, the shorter way round."""
    return start + ((end - start + 180) % 360 - 180) * min(t, 1)


def smooth(t: float) -> float:
    return t * t * (3 - 2 * t)


@dataclass(frozen=True)
class PieceClip(Clip):
    """This clip does nothing unless its piece is on the board."""

    piece: int

    def places(self, animation: AnimationState) -> Sequence[Square]:
        piece = animation.piece(self.piece)
        return (piece.square, *self.goal) if piece else ()

    @property
    def goal(self) -> Sequence[Square]:
        """Return the squares that the piece goes to or aims at."""
        return ()

    def begin(self, animation: AnimationState) -> None:
        if piece := animation.piece(self.piece):
            self.start(animation, piece)

    def advance(self, animation: AnimationState, t: float) -> None:
        if piece := animation.piece(self.piece):
            self.strike_pose(animation, piece, animation.poses.setdefault(self.piece, Pose()), t)

    def end(self, animation: AnimationState) -> None:
        if piece := animation.piece(self.piece):
            self.finish(animation, piece)

    def start(self, animation: AnimationState, piece: Piece) -> None:
        pass

    def strike_pose(self, animation: AnimationState, piece: Piece, pose: Pose, t: float) -> None:
        pass

    def finish(self, animation: AnimationState, piece: Piece) -> None:
        pass
