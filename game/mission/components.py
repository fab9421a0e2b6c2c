"""A mission's entities are made of these components."""

from enum import StrEnum

from ..board.geometry import Facing, Square
from ..core.game import Seat
from ..core.triggers import AnyTriggerComponent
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
    # A scenario's own objective or trigger has won or lost the mission.
    COMPLETED = "completed"
    FAILED = "failed"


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


class Discards(Component, tag="discards"):
    """Everybody knows this much of the blips used since the bag was last filled."""

    revealed: tuple[int, ...] = ()
    # This many were killed or lost without showing their value.
    unseen: int = 0


class Progress(Component, tag="progress"):
    """`burnt` holds the layout's targets that are destroyed."""

    kills: int = 0
    escaped: int = 0
    burnt: tuple[Square, ...] = ()
    joined: int = 0
    # This has the square of each model that left, where that was recorded.
    exits: tuple[Square, ...] = ()
    # This has a name for each death of an enemy that an objective asks for by that name.
    slain: tuple[str, ...] = ()


class ObjectiveLog(Component, tag="objectives"):
    """This names objectives by what has become of them. A game has none until one changes."""

    met: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    # An objective counts its turns from this one, or else from the first.
    since: tuple[tuple[str, int], ...] = ()
    # The first required objective to fail, or else the last to be met, gives the mission this ending.
    ending: Ending | None = None


class MapChanges(Component, tag="map_changes"):
    """Consoles and triggers have changed this much of the layout. A game has none until they do."""

    # Each of these entries has been opened (True) or closed.
    entries: tuple[tuple[Square, bool], ...] = ()
    blip_rate: int | None = None
    used_consoles: tuple[Square, ...] = ()
    # These latecomers of the first force have come.
    allies: tuple[int, ...] = ()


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


class Named(Component, tag="named"):
    """A scenario has given this enemy a name."""

    name: str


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


class UsedGear(Component, tag="used_gear"):
    """The model has used up these pieces of its recruit's gear."""

    gear: tuple[str, ...] = ()


class Guard(Component, tag="guard"):
    """Until the turn ends, the model turns to meet each assault, and has this many more dice."""

    dice: int


class Heard(Component, tag="heard"):
    """The squad has listened, so everybody knows the blip's brood."""

    value: int
    kind: str = ""


class Mine(Component, tag="mine"):
    """The model `owner` laid it, by that ability."""

    square: Square
    owner: int
    ability: str


class Door(Component, tag="door"):
    square: Square
    state: DoorState
    bulkhead: bool = False
    # Once it is closed, nobody opens a locked door. A sealed one is locked for good.
    locked: bool = False
    sealed: bool = False
    # A welded door is locked, but the squad may open it.
    welded: bool = False

    @property
    def armoured(self) -> bool:
        """Return whether nobody opens it, and it resists fire and blows as a bulkhead does."""
        return self.bulkhead or self.locked


class Duct(Component, tag="duct"):
    square: Square
    whole: bool = True


class Probe(Component, tag="probe"):
    """The probe is loose on `square`, carried by `carrier`, or neither once it is out."""

    square: Square | None = None
    carrier: int | None = None
    damaged: bool = False
    destroyed: bool = False
    # It left the board by this square.
    exit: Square | None = None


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
    | ObjectiveLog
    | MapChanges
    | Named
    | AnyTriggerComponent
    | Discards
    | UsedGear
    | Guard
    | Heard
    | Mine
)
