"""These events tell what a raid's consoles and triggers have done."""

from ..board.geometry import Square
from ..core.game import Event
from ..core.triggers import AnyTriggerEvent
from .components import Door


class ConsoleUsed(Event, tag="console"):
    model: int
    square: Square


class DoorChanged(Event, tag="door_changed"):
    """A console or a trigger has left the door like this."""

    door: Door


class Contaminated(Event, tag="contaminated"):
    sections: tuple[int, ...]


class ObjectiveChanged(Event, tag="objective"):
    """The objective was `met`, or else added by a trigger."""

    name: str
    met: bool


AnyScenarioEvent = AnyTriggerEvent | ConsoleUsed | DoorChanged | Contaminated | ObjectiveChanged
