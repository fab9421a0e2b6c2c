"""These events happen only in a scenario. All are public."""

from ..board.geometry import Square
from ..core.game import Event
from ..core.triggers import AnyTriggerEvent
from .components import DoorState


class ConsoleUsed(Event, tag="console_used"):
    model: int
    square: Square


class DoorSwitched(Event, tag="door_switched"):
    """A console, a trigger or a welder has left the door like this."""

    square: Square
    state: DoorState
    locked: bool
    sealed: bool = False
    welded: bool = False


class BlipSpawned(Event, tag="blip_spawned"):
    """A trigger has put a blip straight onto the board."""

    blip: int
    square: Square


class EntrySwitched(Event, tag="entry_switched"):
    entry: Square
    open: bool


class BlipRateSet(Event, tag="blip_rate"):
    per_turn: int


class Ignited(Event, tag="ignited"):
    """A trigger has set these squares burning. A `BlastRolled` follows for each model there."""

    squares: tuple[Square, ...]


class PlaceHit(Event, tag="place_hit"):
    """A trigger is about to hit each model on these squares."""

    squares: tuple[Square, ...]


class AmmoGiven(Event, tag="ammo_given"):
    model: int
    shots: int


class ObjectiveBegun(Event, tag="objective_begun"):
    name: str


class ObjectiveDecided(Event, tag="objective_decided"):
    """The objective is met or has failed. A mission's only objective ends it without this event."""

    name: str
    met: bool


AnyScenarioEvent = (
    ConsoleUsed
    | DoorSwitched
    | BlipSpawned
    | EntrySwitched
    | BlipRateSet
    | Ignited
    | PlaceHit
    | AmmoGiven
    | ObjectiveBegun
    | ObjectiveDecided
    | AnyTriggerEvent
)
