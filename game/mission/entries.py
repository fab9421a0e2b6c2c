"""Entry areas lie off the board, behind their entry squares."""

from functools import lru_cache

from ..board.board import Board
from ..board.geometry import FACINGS, OPPOSITE, Facing, Square, ahead


@lru_cache(256)
def outward(board: Board, square: Square) -> Facing:
    """Return the edge of an entry or exit square that leads off the board: wall, and opposite floor if can
    be.
    """

    def score(facing: Facing) -> tuple[bool, bool]:
        return ahead(square, facing) not in board.floor, ahead(square, OPPOSITE[facing]) in board.floor

    return max(FACINGS, key=score)


@lru_cache(256)
def guard_zone(board: Board, entry: Square, steps: int) -> frozenset[Square]:
    """Return the squares within that many steps of an entry square, doors and models ignored."""
    return frozenset(board.walk([entry], limit=steps))
