"""These components hold all that changes in a raid. None of them is secret."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from ..board.geometry import Square
from ..core.triggers import AnyTriggerComponent
from ..core.world import Component
from .commands import Gait
from .tasks import AnyTask

# This entity holds the components that belong to the whole game.
GAME = 0

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = (*map(str, range(2, 11)), "J", "Q", "K", "A")


class Phase(StrEnum):
    SETUP = "setup"
    ROT = "rot"
    RAIDERS = "raiders"
    NURGLE = "nurgle"
    LOOT = "loot"
    END = "end"


class TurnStep(IntEnum):
    """A turn's step is the earliest thing that the model may still do in it."""

    MOVE = 0
    SHOOT = 1
    CHARGE = 2
    FIGHT = 3
    DONE = 4


class Fate(StrEnum):
    EXTRACTED = "extracted"
    DEAD = "dead"
    LOST = "lost"


class Ending(StrEnum):
    SEALED = "sealed"
    DESERTED = "deserted"
    # A trigger ended the raid.
    WON = "won"
    FAILED = "failed"


class Card(Struct, frozen=True, order=True, gc=False, array_like=True):
    """The fields are indexes into `RANKS` and `SUITS`. The greater card goes first."""

    rank: int
    suit: int

    def __str__(self) -> str:
        return f"{RANKS[self.rank]} of {SUITS[self.suit]}"


class Result(Struct, frozen=True):
    """Each character has a result, and a prisoner is a new character. Only the extracted keep
    `archeotech`."""

    seat: str
    name: str
    profile: str
    prisoner: bool
    fate: Fate
    archeotech: int
    kills: int
    round: int


class Clock(Component, tag="clock"):
    round: int
    phase: Phase


class Agenda(Component, tag="agenda"):
    """The last task is next."""

    tasks: tuple[AnyTask, ...] = ()


class TurnOrder(Component, tag="order"):
    """This round's raiders are listed with their cards, in the order in which they act."""

    cards: tuple[tuple[int, Card], ...] = ()


class ActiveTurn(Component, tag="turn"):
    """This is the turn being taken. `allowance` and `spent` are inches of its move."""

    model: int
    stage: TurnStep = TurnStep.MOVE
    gait: Gait = Gait.STAY
    jump: bool = False
    allowance: float = 0
    spent: float = 0
    guided: int | None = None
    charged: bool = False
    boosted: bool = False


class WaitingTurns(Component, tag="waiting_turns"):
    """These Nurgle models have moved in this phase, and may take up their turns again."""

    turns: tuple[ActiveTurn, ...] = ()


class RotRate(Component, tag="rot_rate"):
    """A GM has chosen that this many exits rot each round, in place of the map's number."""

    exits: int


class Outcome(Component, tag="outcome"):
    """`results` has every character, the extracted first and richest first."""

    ending: Ending
    rounds: int
    results: tuple[Result, ...]


class Door(Component, tag="door"):
    """No model works a bulkhead or opens a `locked` door. A `sealed` one is locked for good."""

    square: Square
    open: bool
    bulkhead: bool = False
    locked: bool = False
    sealed: bool = False


class Progress(Component, tag="progress"):
    """This is how far the map's scenario has come. Objectives go by name."""

    consoles: tuple[Square, ...] = ()
    contaminated: tuple[int, ...] = ()
    added: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    # Each objective that has come into force is listed with that round.
    began: tuple[tuple[str, int], ...] = ()


class Named(Component, tag="named"):
    """A trigger brought this Nurgle model on under a name of its own."""

    name: str


class ExitState(Component, tag="hatch"):
    """`index` is the exit's place among those of the layout."""

    index: int
    squares: tuple[Square, ...]
    colour: str
    open: bool = True


class Crate(Component, tag="crate"):
    """With `vault`, it is a vault that holds that much archeotech."""

    square: Square
    colour: str
    searched: bool = False
    vault: int = 0


class Body(Component, tag="body"):
    """The entity of a model that has died carries its body."""

    square: Square
    searched: bool = False


class ProfileId(Component, tag="kind"):
    profile: str


class Placed(Component, tag="placed"):
    square: Square


class Health(Component, tag="health"):
    wounds: int


class Raider(Component, tag="raider"):
    """`slot` is its entrant's index. A prisoner stays one after it has `geared` up."""

    slot: int
    prisoner: bool = False
    geared: bool = True


class Sound(Component, tag="sound"):
    level: int


class Haul(Component, tag="haul"):
    archeotech: int = 0
    kills: int = 0


class Gone(Component, tag="gone"):
    """The raider is no longer aboard. It is `waiting` until its player returns or retires."""

    fate: Fate
    round: int
    waiting: bool = False


class Posted(Component, tag="posted"):
    """`garrison` is an index into the layout's garrisons."""

    garrison: int


class Guard(Component, tag="guard"):
    """The model never wanders, and walks back to `post` when it hears nobody."""

    post: Square


class LastMove(Component, tag="last_move"):
    """This is how a raider moved in its turn of that round."""

    round: int
    gait: Gait
    jump: bool = False


class Owner(Component, tag="owner"):
    """This is the index of a Nurgle model's GM. A model without it belongs to the first."""

    gm: int


class Awake(Component, tag="awake"):
    """It heard a raider as this Nurgle phase began, and has not yet had its turn."""


class Idle(Component, tag="idle"):
    """It heard nobody as this Nurgle phase began, and has not yet wandered."""


class Spent(Component, tag="spent"):
    """This records the once-a-game traits that are used up, and the last round in which the model reacted."""

    shield: bool = False
    boost: bool = False
    revival: bool = False
    reacted: int = 0
    # These are the names of the One Shot weapons that it has used.
    weapons: tuple[str, ...] = ()


class Shielded(Component, tag="shielded"):
    pass


class Slowed(Component, tag="slowed"):
    """The model's move changes by this much in its next turn."""

    change: int


class Fallen(Component, tag="fallen"):
    """The model is slain, but has a revival roll to come."""

    square: Square
    killer: int | None


AnyComponent = (
    Clock
    | Agenda
    | TurnOrder
    | ActiveTurn
    | Outcome
    | Door
    | ExitState
    | Crate
    | Body
    | ProfileId
    | Placed
    | Health
    | Raider
    | Sound
    | Haul
    | Gone
    | Posted
    | Awake
    | Idle
    | Spent
    | Shielded
    | Slowed
    | Fallen
    | Owner
    | RotRate
    | WaitingTurns
    | Guard
    | LastMove
    | Progress
    | Named
    | AnyTriggerComponent
)
