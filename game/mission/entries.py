"""Entry areas lie off the board, behind their entry squares."""

from functools import lru_cache

from ..board.board import Board
from ..board.geometry import FACINGS, OPPOSITE, Facing, Square, ahead
from ..board.layout import Layout
from .components import MapChanges


@lru_cache(256)
def outward(board: Board, square: Square) -> Facing:
    """Return the edge by which an entry or exit leads off the board: a wall, preferably opposite floor."""

    def score(facing: Facing) -> tuple[bool, bool]:
        return ahead(square, facing) not in board.floor, ahead(square, OPPOSITE[facing]) in board.floor

    return max(FACINGS, key=score)


@lru_cache(256)
def guard_zone(board: Board, entry: Square, steps: int) -> frozenset[Square]:
    """Return the squares within that many steps of an entry square, doors and models ignored."""
    return frozenset(board.walk([entry], limit=steps))


def closed_entries(layout: Layout, changes: MapChanges, turn: int) -> frozenset[Square]:
    """Return the entries that take no new blip in that turn. Set-up counts as the first turn."""
    if not (layout.entry_spots or changes.entries):
        return frozenset()
    is_open = {spot.square: not spot.closed and spot.from_turn <= max(turn, 1) for spot in layout.entry_spots}
    return frozenset(entry for entry, usable in (is_open | dict(changes.entries)).items() if not usable)


def blip_rate(layout: Layout, changes: MapChanges) -> int:
    return layout.blips_per_turn if changes.blip_rate is None else changes.blip_rate
