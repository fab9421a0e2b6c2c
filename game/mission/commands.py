"""A command is something that a seat may ask for in a mission."""

from msgspec import Struct

from ..board.geometry import Facing, Square
from ..core.game import Command


class Cost(Struct, frozen=True, gc=False):
    """This is what a command takes. `forfeits` is another model that would lose its remaining AP."""

    ap: int = 0
    cp: int = 0
    forfeits: int | None = None
    free_shot: bool = False


class Action(Command):
    """An action is something that a model does. With `cp` it is paid wholly in CP.

    Each action declares `cp` itself, so that a field added after it leaves its stored position alone.
    """


class Step(Action, tag="step"):
    """A step is also how a model comes on, to its entry square or reserve square."""

    model: int
    to: Square
    cp: bool = False


class Turn(Action, tag="turn"):
    model: int
    facing: Facing
    cp: bool = False


class UseDoor(Action, tag="door"):
    """Open the door if it is closed, or close it if it is open."""

    model: int
    square: Square
    cp: bool = False


class Bust(Action, tag="bust"):
    model: int
    square: Square
    cp: bool = False


class Assault(Action, tag="assault"):
    model: int
    cp: bool = False


class Fire(Action, tag="fire"):
    """The shot is the model's free shot whenever it has one."""

    model: int
    target: Square
    weapon: str
    cp: bool = False


class SetOverwatch(Action, tag="overwatch"):
    model: int
    cp: bool = False


class Unjam(Action, tag="unjam"):
    model: int
    cp: bool = False


class Jump(Action, tag="jump"):
    model: int
    to: Square
    facing: Facing
    cp: bool = False


class Detonate(Action, tag="detonate"):
    """Set off the model's bomb, or self-destruct its weapon."""

    model: int
    cp: bool = False


class PlantCharge(Action, tag="charge"):
    """Throw a charge on to the `target` square or, with none, set it off where the model stands."""

    model: int
    cp: bool = False
    target: Square | None = None


class TakeProbe(Action, tag="take_probe"):
    model: int
    cp: bool = False


class GiveProbe(Action, tag="give_probe"):
    model: int
    to: int
    cp: bool = False


class Leave(Action, tag="leave"):
    model: int
    cp: bool = False


class UseConsole(Action, tag="console"):
    model: int
    square: Square
    cp: bool = False


class UseAbility(Action, tag="ability"):
    """Use one of the model's traits or pieces of gear. Some take no target."""

    model: int
    ability: str
    target: Square | None = None
    cp: bool = False


class Reveal(Command, tag="reveal"):
    blip: int


class EndPhase(Command, tag="end"):
    pass


class Choose(Command, tag="choose"):
    """Name a reserve or a carrier."""

    model: int


class Deploy(Command, tag="deploy"):
    model: int
    square: Square


class PlaceBlip(Command, tag="place_blip"):
    entry: Square


class Place(Command, tag="place"):
    square: Square


class Face(Command, tag="face"):
    facing: Facing


class Reroll(Command, tag="reroll"):
    pass


class TurnToAttacker(Command, tag="turn_to_attacker"):
    pass


class Pass(Command, tag="pass"):
    pass


AnyAction = (
    Step
    | Turn
    | UseDoor
    | Bust
    | Assault
    | Fire
    | SetOverwatch
    | Unjam
    | Jump
    | Detonate
    | PlantCharge
    | TakeProbe
    | GiveProbe
    | Leave
    | UseConsole
    | UseAbility
)
AnyCommand = (
    AnyAction
    | Reveal
    | EndPhase
    | Choose
    | Deploy
    | PlaceBlip
    | Place
    | Face
    | Reroll
    | TurnToAttacker
    | Pass
)
