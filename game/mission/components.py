"""A mission's entities are made of these components."""

from enum import StrEnum

from ..board.geometry import Facing, Square
from ..core.game import Seat
from ..core.world import Component
from .setup import ENEMY, SQUAD
from .tasks import AnyTask

# This entity holds what belongs to the game as a whole.
GAME = 0


class Phase(StrEnum):
    SETUP = "setup"
    SQUAD = "squad"
    REINFORCEMENT = "reinforcement"
    STEALER = "stealer"


class DoorState(StrEnum):
    CLOSED = "closed"
    OPEN = "open"
    DESTROYED = "destroyed"


class Ending(StrEnum):
    BURNT = "burnt"
    NO_MEANS = "no_means"
    KILLS = "kills"
    BLOCKADE = "blockade"
    PROBE_OUT = "probe_out"
    PROBE_DAMAGED = "probe_damaged"
    PROBE_DESTROYED = "probe_destroyed"
    ESCAPED = "escaped"
    TOO_FEW = "too_few"
    HELD = "held"
    DUCT_LOST = "duct_lost"
    WIPED_OUT = "wiped_out"
    TURN_LIMIT = "turn_limit"


class Clock(Component, tag="clock"):
    turn: int
    phase: Phase


class NextId(Component, tag="next_id"):
    value: int


class Initiative(Component, tag="initiative"):
    """This names the model whose activation is under way, and the one that has a free shot."""

    active: int | None = None
    free_shot: int | None = None


class CommandRoll(Component, tag="cp_roll"):
    value: int


class CommandSpent(Component, tag="cp_spent"):
    value: int


class Agenda(Component, tag="agenda"):
    """The last task is the next to run."""

    tasks: tuple[AnyTask, ...] = ()


class Flames(Component, tag="flames"):
    squares: tuple[Square, ...] = ()


class Bag(Component, tag="bag"):
    """The bag holds the values of the blips still to be drawn, and of those that will refill it."""

    left: tuple[int, ...]
    used: tuple[int, ...] = ()


class Progress(Component, tag="progress"):
    """`burnt` holds the layout's targets that are destroyed."""

    kills: int = 0
    escaped: int = 0
    burnt: tuple[Square, ...] = ()
    joined: int = 0


class Outcome(Component, tag="outcome"):
    """With no winner, the game is a draw."""

    winner: Seat | None
    ending: Ending


class Placed(Component, tag="at"):
    square: Square
    facing: Facing | None = None


class Lurking(Component, tag="lurking"):
    """The model is in the area behind `entry`. A held model must wait there this turn."""

    entry: Square
    held: bool = False


class Reserve(Component, tag="reserve"):
    pass


class Trooper(Component, tag="trooper"):
    """The entity is a squad model: that recruit of that force in the setup."""

    squad: int
    recruit: int


class Stealer(Component, tag="stealer"):
    """`kind` is an id in the setup's kinds, or empty for the ordinary one. It has taken `hits` wounds."""

    kind: str = ""
    hits: int = 0


class Blip(Component, tag="blip"):
    pass


class Brood(Component, tag="brood"):
    """The blip stands for this many stealers, all of one kind."""

    value: int
    kind: str = ""


class Actions(Component, tag="ap"):
    """A model that has been activated, and is no longer the active one, is done."""

    ap: int
    activated: bool = False
    turned_free: bool = False


class Overwatch(Component, tag="overwatch"):
    pass


class Jammed(Component, tag="jammed"):
    pass


class Ammo(Component, tag="ammo"):
    """Each of the profile's weapons has this many shots left, or None if it has no limit."""

    shots: tuple[int | None, ...]


class Sustain(Component, tag="sustain"):
    target: int
    weapon: str
    misses: int


class Charges(Component, tag="charges"):
    count: int


class Door(Component, tag="door"):
    square: Square
    state: DoorState
    bulkhead: bool = False


class Duct(Component, tag="duct"):
    square: Square
    whole: bool = True


class Probe(Component, tag="probe"):
    """The probe is loose on `square`, carried by `carrier`, or neither once it is out."""

    square: Square | None = None
    carrier: int | None = None
    damaged: bool = False
    destroyed: bool = False


# This maps each secret to the only seat that knows it.
SECRETS: dict[type[Component], Seat] = {CommandRoll: SQUAD, Bag: ENEMY, Brood: ENEMY}

AnyComponent = (
    Clock
    | NextId
    | Initiative
    | CommandRoll
    | CommandSpent
    | Agenda
    | Flames
    | Bag
    | Progress
    | Outcome
    | Placed
    | Lurking
    | Reserve
    | Trooper
    | Stealer
    | Blip
    | Brood
    | Actions
    | Overwatch
    | Jammed
    | Ammo
    | Sustain
    | Charges
    | Door
    | Duct
    | Probe
)
