"""These events tell what has happened in a raid. Every seat may learn of them all."""

from enum import StrEnum

from msgspec import Struct

from ..board.geometry import Square
from ..core.game import Event
from .commands import Gait
from .components import Card, Outcome, Phase
from .scenario_events import AnyScenarioEvent
from .throws import Throw


class Pace(StrEnum):
    WALK = "walk"
    SNEAK = "sneak"
    RUN = "run"
    JUMP = "jump"
    CHARGE = "charge"


class Cause(StrEnum):
    SHOT = "shot"
    MELEE = "melee"
    HAZARD = "hazard"
    DEMISE = "demise"
    ROT = "rot"
    MORTAL = "mortal"


class Find(Struct, frozen=True, gc=False, array_like=True):
    """One crate or body was searched. `die` and `needed` are 0 where nothing is rolled."""

    source: int
    square: Square
    archeotech: int
    die: int = 0
    needed: int = 0
    vault: bool = False


class Drift(Struct, frozen=True, gc=False, array_like=True):
    """One model wandered. `path` starts on the square that it left, and may hold no other."""

    model: int
    dice: tuple[int, ...]
    path: tuple[Square, ...]


class PhaseStarted(Event, tag="phase"):
    round: int
    phase: Phase


class Arrived(Event, tag="arrived"):
    """A model came aboard, or the GM posted, shifted or gave away one."""

    model: int
    square: Square


class Dismissed(Event, tag="dismissed"):
    model: int


class RotChosen(Event, tag="rot_chosen"):
    exits: int


class ExitRotted(Event, tag="rotted"):
    """`left` exits are still open."""

    index: int
    sections: tuple[int, ...]
    left: int


class Retired(Event, tag="retired"):
    model: int


class CardsDealt(Event, tag="cards"):
    cards: tuple[tuple[int, Card], ...]


class TurnStarted(Event, tag="turn"):
    model: int


class Declared(Event, tag="declared"):
    model: int
    gait: Gait
    jump: bool


class AdvanceRolled(Event, tag="advance_rolled"):
    model: int
    die: int


class Moved(Event, tag="moved"):
    """`path` starts on the square that it left. A door opened on the way splits a move in two."""

    model: int
    path: tuple[Square, ...]
    pace: Pace


class DoorUsed(Event, tag="door"):
    model: int
    square: Square
    open: bool


class SoundChanged(Event, tag="sound"):
    model: int
    before: int
    level: int


class Guided(Event, tag="guided"):
    model: int
    target: int


class ShieldRaised(Event, tag="shield"):
    model: int
    save: int


class Boosted(Event, tag="boosted"):
    model: int


class Reacted(Event, tag="reacted"):
    model: int


class DodgeRolled(Event, tag="dodge_rolled"):
    model: int
    inches: int


class Attacked(Event, tag="attacked"):
    """One weapon attacked. `unsaved` wounds got past the save, where `expected` do on average."""

    model: int
    target: int
    origin: Square
    square: Square
    weapon: str
    style: str
    melee: bool
    cover: bool
    attacks: int
    throws: tuple[Throw, ...]
    unsaved: int
    expected: float
    # This many hits wounded without a roll.
    lethal: int = 0


class Hurt(Event, tag="hurt"):
    """`damage` was dealt, and `lost` wounds of it went past Feel No Pain. `left` remain."""

    model: int
    square: Square
    cause: Cause
    damage: int
    throws: tuple[Throw, ...]
    lost: int
    left: int


class Killed(Event, tag="killed"):
    model: int
    square: Square
    cause: Cause
    killer: int | None


class HazardRolled(Event, tag="hazard"):
    model: int
    die: int
    fails_on: int = 1

    @property
    def failed(self) -> bool:
        return self.die <= self.fails_on


class MortalWoundsRolled(Event, tag="mortal_wounds"):
    model: int
    target: int
    die: int
    needed: int


class DemiseRolled(Event, tag="demise"):
    model: int
    square: Square
    die: int
    burst: bool


class RevivalRolled(Event, tag="revival"):
    """`square` is where it stands again; None if it stays dead."""

    model: int
    die: int
    square: Square | None


class Healed(Event, tag="healed"):
    model: int
    wounds: int


class Sickened(Event, tag="sickened"):
    """The model's move changes by this much in its next turn."""

    model: int
    change: int


class ChargeRolled(Event, tag="charge_rolled"):
    model: int
    target: int
    dice: tuple[int, ...]
    needed: int
    chance: float

    @property
    def made(self) -> bool:
        return sum(self.dice) >= self.needed


class Woke(Event, tag="woke"):
    models: tuple[int, ...]


class GuardsReturned(Event, tag="guards_returned"):
    """These guards heard nobody, and have walked towards their posts."""

    guards: tuple[int, ...]


class Wandered(Event, tag="wandered"):
    drifts: tuple[Drift, ...]


class Searched(Event, tag="searched"):
    model: int
    finds: tuple[Find, ...]
    found: int
    expected: float


class GearTaken(Event, tag="gear"):
    model: int
    price: int


class Awarded(Event, tag="awarded"):
    """A raider won a garrison's bonus or, with `garrison` None, an award from the GM."""

    model: int
    amount: int
    garrison: int | None = None


class Extracted(Event, tag="extracted"):
    model: int
    square: Square
    archeotech: int


class Ended(Event, tag="ended"):
    outcome: Outcome


AnyEvent = (
    PhaseStarted
    | Arrived
    | Dismissed
    | RotChosen
    | ExitRotted
    | Retired
    | CardsDealt
    | TurnStarted
    | Declared
    | AdvanceRolled
    | Moved
    | DoorUsed
    | SoundChanged
    | Guided
    | ShieldRaised
    | Boosted
    | Reacted
    | DodgeRolled
    | Attacked
    | Hurt
    | Killed
    | HazardRolled
    | MortalWoundsRolled
    | DemiseRolled
    | RevivalRolled
    | Healed
    | Sickened
    | ChargeRolled
    | Woke
    | Wandered
    | GuardsReturned
    | Searched
    | GearTaken
    | Awarded
    | Extracted
    | Ended
    | AnyScenarioEvent
)
