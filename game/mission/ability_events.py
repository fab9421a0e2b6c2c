"""These events come of traits and gear. All are public."""

from ..board.geometry import Square
from ..core.game import Event


class AbilityUsed(Event, tag="ability_used"):
    """The events of whatever it does follow."""

    model: int
    ability: str
    origin: Square
    target: Square | None


class Exploded(Event, tag="exploded"):
    """A grenade or mine went off on `square`. A `BlastRolled` follows for each model that it catches."""

    owner: int
    ability: str
    square: Square
    squares: tuple[Square, ...]


class BlipHeard(Event, tag="blip_heard"):
    revealing = True
    blip: int
    value: int
    kind: str


AnyAbilityEvent = AbilityUsed | Exploded | BlipHeard
