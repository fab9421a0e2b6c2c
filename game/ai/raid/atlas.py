"""Walking distances that hold for a whole raid: round walls and crates, and through every door."""

from functools import lru_cache

from ...board.board import board_of
from ...board.geometry import Square
from ...board.layout import Layout
from ...raid.paths import Reach, spread
from ...raid.setup import Rules

# Farther than anyone walks in a raid of eight rounds.
FAR = 80.0
# As far as a move and a likely charge.
NEAR = 16.0
# Bounds the memory of the long fields on a huge map.
_CACHED_SQUARES = 400_000


class Atlas:
    def __init__(self, layout: Layout, rules: Rules) -> None:
        self._board, self._rules = board_of(layout), rules
        sealed = [door.square for door in layout.doors if door.bulkhead and not door.open]
        self._solid = frozenset([*sealed, *(crate.square for crate in layout.crates)])
        longest = min(len(self._board.floor), int(4 * FAR * FAR))
        self.far = lru_cache(max(24, _CACHED_SQUARES // longest))(self._far)
        self.near = lru_cache(512)(self._near)
        self.exits = [self._exit(way_out.squares) for way_out in layout.exits]

    def _far(self, square: Square) -> Reach:
        return spread(self._board, self._rules, [square], FAR, solid=self._solid)

    def _near(self, square: Square) -> dict[Square, float]:
        return spread(self._board, self._rules, [square], NEAR, solid=self._solid).costs

    def _exit(self, squares: tuple[Square, ...]) -> dict[Square, float]:
        return spread(self._board, self._rules, squares, FAR, solid=self._solid).costs


@lru_cache(2)
def atlas_of(layout: Layout, rules: Rules) -> Atlas:
    return Atlas(layout, rules)
