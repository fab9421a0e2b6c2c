"""The squad's danger is summed from attacks, which overwatch thins out."""

from msgspec import Struct

from ....board.geometry import Facing, Square
from ....mission.setup import Profile


class ThreatAttack(Struct, frozen=True, gc=False):
    """One threat attacks one square.

    `bare` leaves out the friends' overwatch, and `crowd` stealers come first.
    """

    source: Square
    # This is the mask of the squares that it steps on.
    path: int
    side: Facing
    rounds: int
    crowd: float
    bare: float
    odds: float
    kind: Profile
    toughness: float
    # It strikes in the coming phase, with no model in its way.
    direct: bool


class Watcher(Struct, frozen=True, gc=False):
    square: Square
    lane: frozenset[Square]
    # This is the mask of the lane.
    mask: int
    kill_chances: tuple[float, ...]
    jams_per_kill: float


def through(deadly: float, jams_per_kill: float, crowd: float) -> float:
    """Return the share of a threat that gets through overwatch, which a crowd before it may have jammed."""
    return 1 - deadly / (1 + 0.6 * jams_per_kill * crowd)
