"""What the clips of one piece share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ....board.geometry import Square
from ..stage import Piece
from ..theatre import Pose, Theatre
from ..timeline import Clip


def bearing_to(origin: Square, target: Square) -> float:
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1]))


def swing(start: float, end: float, t: float) -> float:
    """Part of the shorter way round."""
    return start + ((end - start + 180) % 360 - 180) * min(t, 1)


def smooth(t: float) -> float:
    return t * t * (3 - 2 * t)


@dataclass(frozen=True)
class Act(Clip):
    """A clip that does nothing unless its piece is on the stage."""

    piece: int

    def places(self, theatre: Theatre) -> Sequence[Square]:
        piece = theatre.piece(self.piece)
        return (piece.square, *self.goal) if piece else ()

    @property
    def goal(self) -> Sequence[Square]:
        """Where it goes or aims."""
        return ()

    def begin(self, theatre: Theatre) -> None:
        if piece := theatre.piece(self.piece):
            self.start(theatre, piece)

    def advance(self, theatre: Theatre, t: float) -> None:
        if piece := theatre.piece(self.piece):
            self.strike_pose(theatre, piece, theatre.poses.setdefault(self.piece, Pose()), t)

    def end(self, theatre: Theatre) -> None:
        if piece := theatre.piece(self.piece):
            self.finish(theatre, piece)

    def start(self, theatre: Theatre, piece: Piece) -> None:
        pass

    def strike_pose(self, theatre: Theatre, piece: Piece, pose: Pose, t: float) -> None:
        pass

    def finish(self, theatre: Theatre, piece: Piece) -> None:
        pass
