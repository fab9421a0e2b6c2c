"""An event is something that has happened in a mission. Only `CommandRolled` holds a secret."""

from enum import StrEnum

from ..board.geometry import Facing, Square
from ..core.game import Event
from .ability_events import AnyAbilityEvent
from .components import DoorState, Outcome, Phase
from .scenario_events import AnyScenarioEvent
from .setup import SQUAD


class ShotKind(StrEnum):
    PAID = "paid"
    FREE = "free"
    OVERWATCH = "overwatch"


class Cause(StrEnum):
    SHOT = "shot"
    FLAMES = "flames"
    FRAG = "frag"
    ASSAULT = "assault"
    BURST = "burst"
    DETONATION = "detonation"


class PhaseStarted(Event, tag="phase"):
    turn: int
    phase: Phase


class CommandRolled(Event, tag="cp_rolled"):
    secret_of = SQUAD
    value: int


class CommandPaid(Event, tag="cp_paid"):
    model: int
    amount: int


class Deployed(Event, tag="deployed"):
    model: int
    square: Square
    facing: Facing


class HeldBack(Event, tag="held_back"):
    model: int


class Joined(Event, tag="joined"):
    """That latecomer of that squad has become a reserve."""

    model: int
    squad: int
    recruit: int


class ChargesIssued(Event, tag="charges_issued"):
    model: int
    count: int


class Stepped(Event, tag="stepped"):
    """With no origin, the model came on from off the board."""

    model: int
    origin: Square | None
    to: Square
    facing: Facing | None


class Turned(Event, tag="turned"):
    model: int
    facing: Facing


class Jumped(Event, tag="jumped"):
    model: int
    origin: Square
    to: Square
    facing: Facing


class Left(Event, tag="left"):
    model: int
    square: Square


class DoorChanged(Event, tag="door"):
    model: int
    square: Square
    state: DoorState


class OverwatchSet(Event, tag="overwatch"):
    model: int


class Shot(Event, tag="shot"):
    """A gun fired, or a frag weapon rolled against the stealer that it targets."""

    model: int
    weapon: str
    target: Square
    dice: tuple[int, ...]
    need: int
    trigger: ShotKind


class WeaponJammed(Event, tag="jammed"):
    model: int


class JamCleared(Event, tag="unjammed"):
    model: int


class Blast(Event, tag="blast"):
    """With no weapon, it is a self-destruct. A `BlastRolled` follows for each thing that is rolled for."""

    model: int
    weapon: str | None
    origin: Square
    target: Square
    squares: tuple[Square, ...]
    burns: bool


class BlastRolled(Event, tag="blast_rolled"):
    """The victim is a model or a door."""

    victim: int
    square: Square
    dice: tuple[int, ...]
    need: int


class Assaulted(Event, tag="assaulted"):
    """These are the dice of a close assault, before bonuses. A door, duct or probe defends with none."""

    attacker: int
    defender: int
    square: Square
    attack: tuple[int, ...]
    defence: tuple[int, ...]


class Rerolled(Event, tag="rerolled"):
    """`dice` are the stealer's, after the re-roll."""

    model: int
    stealer: int
    dice: tuple[int, ...]


class Killed(Event, tag="killed"):
    """With no square, a stealer died in its entry area. `by` is 0 for a trigger's fire."""

    model: int
    square: Square | None
    by: int
    cause: Cause


class BlipPlaced(Event, tag="blip_placed"):
    blip: int
    entry: Square
    held: bool


class BlipLost(Event, tag="blip_lost"):
    blip: int


class BlipRevealed(Event, tag="revealed"):
    """The blip's entity becomes the first stealer. With no square, it was in an entry area."""

    revealing = True
    blip: int
    square: Square | None
    value: int
    kind: str = ""


class StealerPlaced(Event, tag="stealer_placed"):
    """With no square, it is in the same entry area as the first."""

    stealer: int
    first: int
    square: Square | None


class StealerArrived(Event, tag="stealer_arrived"):
    """It came without a blip, onto `square` or into the area behind it."""

    stealer: int
    square: Square
    kind: str
    # A scenario may give it a name.
    name: str = ""


class Wounded(Event, tag="wounded"):
    """The stealer survived a hit, and has `left` wounds. With no square, it is in its entry area."""

    model: int
    square: Square | None
    left: int


class SaveRolled(Event, tag="save_rolled"):
    """The stealer's front armour stops the hit if the die reaches `need`."""

    model: int
    square: Square
    die: int
    need: int


class StealerBurst(Event, tag="stealer_burst"):
    """A `BlastRolled` follows for each model on `squares`."""

    model: int
    square: Square
    squares: tuple[Square, ...]


class StealersLost(Event, tag="stealers_lost"):
    blip: int
    count: int


class TargetDestroyed(Event, tag="target_destroyed"):
    target: Square


class ChargePlanted(Event, tag="charge_planted"):
    model: int
    square: Square


class DuctDestroyed(Event, tag="duct_destroyed"):
    square: Square


class ProbeTaken(Event, tag="probe_taken"):
    model: int


class ProbeMoved(Event, tag="probe_moved"):
    """With no origin, its carrier dropped it."""

    origin: Square | None
    to: Square


class ProbeHarmed(Event, tag="probe_harmed"):
    square: Square
    destroyed: bool


class MissionEnded(Event, tag="ended"):
    outcome: Outcome


AnyEvent = (
    PhaseStarted
    | CommandRolled
    | CommandPaid
    | Deployed
    | HeldBack
    | Joined
    | ChargesIssued
    | Stepped
    | Turned
    | Jumped
    | Left
    | DoorChanged
    | OverwatchSet
    | Shot
    | WeaponJammed
    | JamCleared
    | Blast
    | BlastRolled
    | Assaulted
    | Rerolled
    | Killed
    | BlipPlaced
    | BlipLost
    | BlipRevealed
    | StealerPlaced
    | StealerArrived
    | Wounded
    | SaveRolled
    | StealerBurst
    | StealersLost
    | TargetDestroyed
    | ChargePlanted
    | DuctDestroyed
    | ProbeTaken
    | ProbeMoved
    | ProbeHarmed
    | MissionEnded
    | AnyScenarioEvent
    | AnyAbilityEvent
)
