"""These are the commands that a seat may give in a raid."""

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
    """A command takes `inches` of movement, and changes a raider's sound level by `noise`.

    A charge makes its noise only if it succeeds.
    """

    inches: float = 0
    noise: int = 0


class Aim(Struct, frozen=True, gc=False, array_like=True):
    """`weapon` is an index into the profile's weapons. A melee weapon may be aimed at several targets, each
    with its `share` of the attacks. With 0, the target takes them all."""

    weapon: int
    target: int
    share: int = 0


class Action(Command):
    """An action is something that a model does in its turn."""

    model: int


class Declare(Action, tag="declare"):
    """Choose the kind of move; an advance rolls its die. A normal move under way may still become an
    advance or a sneak."""

    gait: Gait
    jump: bool = False


class Move(Action, tag="move"):
    """Walk one leg of the move by the shortest path, opening doors on it. With nothing declared, it is a
    normal move on foot, or a fall back for an engaged model. It also answers `Ask.DODGE`."""

    to: Square


class UseDoor(Action, tag="door"):
    """Open a closed door or close an open one, as part of the move."""

    square: Square


class UseConsole(Action, tag="console"):
    """Use the console on that square, as part of a raider's move."""

    square: Square


class Guide(Action, tag="guide"):
    target: int


class Shoot(Action, tag="shoot"):
    """`boost` spends the once-a-game bonus. This also answers `Ask.REACT`."""

    aims: tuple[Aim, ...]
    boost: bool = False


class Charge(Action, tag="charge"):
    target: int


class Fight(Action, tag="fight"):
    """`boost` spends the once-a-game bonus. Fighting ends the turn."""

    aims: tuple[Aim, ...]
    boost: bool = False


class EndTurn(Action, tag="end_turn"):
    pass


class Wait(Action, tag="wait"):
    """End a Nurgle model's move and keep the rest of its turn for later, so that a group moves together."""


class Wander(Command, tag="wander"):
    """These Nurgle models, which hear nobody, drift together."""

    models: tuple[int, ...]


class EndPhase(Command, tag="end"):
    """End the Nurgle phase, or the arranging of the garrison."""


class Award(Command, tag="award"):
    """The GM gives a raider archeotech."""

    raider: int
    amount: int = 1


class ChooseRot(Command, tag="choose_rot"):
    """The GM chooses how many exits rot as each round begins, from the next on."""

    exits: int


class Transfer(Command, tag="transfer"):
    """Give models to another GM before the raid."""

    models: tuple[int, ...]
    gm: int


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
    """Say yes: return as a prisoner, roll again, raise the shield, search, take the gear, or extract."""


class Pass(Command, tag="pass"):
    """Say no to any question. A dead raider that passes retires."""


AnyAction = Declare | Move | UseDoor | Guide | Shoot | Charge | Fight | EndTurn | Wait | UseConsole
AnyCommand = (
    AnyAction | Wander | EndPhase | Award | Post | Shift | Dismiss | Accept | Pass | ChooseRot | Transfer
)
