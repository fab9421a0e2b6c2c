"""What a seat may ask for in a raid."""

from enum import StrEnum

from msgspec import Struct

from ..board.geometry import Square
from ..core.game import Command


class Gait(StrEnum):
    STAY = "stay"
    NORMAL = "normal"
    ADVANCE = "advance"
    FALL_BACK = "fall_back"
    SNEAK = "sneak"


class Cost(Struct, frozen=True, gc=False):
    """The inches of movement that a command takes, and its change to a raider's sound level.

    A charge makes its noise only if it succeeds.
    """

    inches: float = 0
    noise: int = 0


class Aim(Struct, frozen=True, gc=False, array_like=True):
    """`weapon` is an index into the profile's weapons."""

    weapon: int
    target: int


class Action(Command):
    """Something that a model does in its turn."""

    model: int


class Declare(Action, tag="declare"):
    """Choose the kind of move; an advance rolls its die. A normal move under way may still become an
    advance or a sneak."""

    gait: Gait
    jump: bool = False


class Move(Action, tag="move"):
    """One leg of the move, by the shortest way, opening doors on it. With nothing declared, it is a normal
    move on foot, or a fall back for an engaged model. Also answers `Ask.DODGE`."""

    to: Square


class UseDoor(Action, tag="door"):
    """Open it if closed, close it if open. Part of the move."""

    square: Square


class Guide(Action, tag="guide"):
    target: int


class Shoot(Action, tag="shoot"):
    """Also answers `Ask.REACT`."""

    aims: tuple[Aim, ...]


class Charge(Action, tag="charge"):
    target: int


class Fight(Action, tag="fight"):
    """`boost` spends the once-a-game melee bonus. Fighting ends the turn."""

    aims: tuple[Aim, ...]
    boost: bool = False


class EndTurn(Action, tag="end_turn"):
    pass


class Wander(Command, tag="wander"):
    """These Nurgle models, which hear nobody, drift together."""

    models: tuple[int, ...]


class EndPhase(Command, tag="end"):
    """Ends the Nurgle phase, or the arranging of the garrison."""


class Award(Command, tag="award"):
    """The GM's gift of archeotech."""

    raider: int
    amount: int = 1


class Post(Command, tag="post"):
    """Add a Nurgle model before the raid."""

    profile: str
    square: Square


class Shift(Command, tag="shift"):
    """Stand a Nurgle model elsewhere before the raid."""

    model: int
    to: Square


class Dismiss(Command, tag="dismiss"):
    model: int


class Accept(Command, tag="accept"):
    """Yes: return as a prisoner, roll again, raise the shield, search, take the gear, or extract."""


class Pass(Command, tag="pass"):
    """No, to any question. A dead raider that passes retires."""


AnyAction = Declare | Move | UseDoor | Guide | Shoot | Charge | Fight | EndTurn
AnyCommand = AnyAction | Wander | EndPhase | Award | Post | Shift | Dismiss | Accept | Pass
