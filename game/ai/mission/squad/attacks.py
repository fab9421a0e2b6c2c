"""The squad's danger is summed from attacks, which overwatch thins out and a model's action may change."""

from collections.abc import Mapping, Set

from msgspec import Struct

from ....board.geometry import Facing, Square
from ....mission.setup import Profile

# This is what is left of a threat whose way is on fire, since there may be another way.
_BURNT = 0.08


class SwarmChange(Struct, frozen=True, gc=False, eq=False):
    """An action leaves a share of the stealers on some squares, and cuts the way through others."""

    left: Mapping[Square, float] = {}
    cut: Set[Square] = frozenset()
    passable: float = _BURNT


NO_CHANGE = SwarmChange()


class ThreatAttack(Struct, frozen=True, gc=False):
    """One threat attacks one square.

    `bare` leaves out the friends' overwatch, and `crowd` stealers come first.
    """

    source: Square
    # This is the mask of the squares that it steps on.
    path: int
    side: Facing
    # These are its chances to kill a victim that does not face it, and one that does.
    unfaced: float
    faced: float
    crowd: float
    bare: float
    odds: float
    kind: Profile
    toughness: float
    # It strikes in the coming phase, with no model in its way.
    direct: bool


class Watcher(Struct, frozen=True, gc=False):
    square: Square
    facing: Facing
    # This is the mask of the squares that it fires into.
    lane: int
    kill_chances: tuple[float, ...]
    jams_per_kill: float


class Protected(Struct, frozen=True, gc=False):
    """A friend or a fixture is under attacks, each with its chance to kill. Unaided, they cost `loss`."""

    worth: float
    attacks: list[tuple[ThreatAttack, float]]
    paths: int
    loss: float


class Exposure(Struct, frozen=True, gc=False):
    """These are the attacks on a model if it stands on one square, and those left on its friends."""

    attacks: list[ThreatAttack]
    paths: int
    # These are the masks of its fire arcs there.
    arcs: Mapping[Facing, int]
    # Unless its overwatch covers an attack, it loses at least this much itself, and this much in friends.
    least_own: float
    least_friends: float
    protected: list[Protected]
    # This keeps the friends' loss, by the part of the model's lane that their attackers cross.
    protected_losses: dict[tuple[int, SwarmChange], float]


def saturated(odds: float) -> float:
    """A model dies only once, however many come for it."""
    return 1.0 - 1.0 / (1.0 + odds + odds * odds / 2.0)


def through(deadly: float, jams_per_kill: float, crowd: float) -> float:
    """Return the share of a threat that gets through overwatch, which a crowd before it may have jammed."""
    return 1.0 - deadly / (1.0 + 0.6 * jams_per_kill * crowd)


def share_left(attack: ThreatAttack, change: SwarmChange, cut: int) -> float:
    """Return what the change leaves of the attack. `cut` is the mask of the squares that it cuts."""
    if attack.source in change.left:
        return change.left[attack.source]
    return change.passable if cut & attack.path and not attack.kind.fireproof else 1.0
