"""Declares all that passes between a host and a client. Every message can be sent as JSON."""

from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from ..board.layout import Mode
from ..core.game import Command, Decision, Event, Seat
from ..core.world import Component
from .history import C, Change, E, K
from .modes import ruleset
from .seats import Seats
from .standing_order import StandingOrder

S = TypeVar("S")
LONGEST_MEMO = 4096
MOST_FURTHER_COMMANDS = 40


class Request(Struct, frozen=True, tag=True):
    """A client asks for something in the name of one of its seats."""

    seat: Seat


class PlayRequest(Request, frozen=True):
    """It is about the position with that revision, and is answered by `Update`s or one `Refused`."""

    revision: int


class Submit(PlayRequest, Generic[C], frozen=True):
    """The host goes on with `further` for as long as each command could be undone, so a walk is one trip."""

    command: C
    further: Annotated[tuple[C, ...], Meta(max_length=MOST_FURTHER_COMMANDS)] = ()
    # An answer may change the standing order, which must not then answer the same question first.
    order: StandingOrder | None = None


class Undo(PlayRequest, frozen=True):
    """Take back commands until that many are left, or as far as the dice allow."""

    position: int


class Redo(PlayRequest, frozen=True):
    """Give undone commands again until the history is that long."""

    position: int


class Delegate(PlayRequest, frozen=True):
    """Leave the seat's decisions to the computer for as long as they are of those kinds."""

    kinds: tuple[str, ...]
    # Another seat's decision of one of these kinds only breaks in, and the computer then carries on.
    interrupts: tuple[str, ...] = ()


class SetOrder(Request, frozen=True):
    """Give the standing order for all the client's seats. A seat that has none is asked everything."""

    order: StandingOrder


class RunClock(Request, frozen=True):
    """Say whether the player can act, so that animations and menus take no time off the clock."""

    running: bool


class Remember(Request, frozen=True):
    """Keep a memo for the seat's screen, such as which models hold. It is saved, but is no part of play."""

    memo: Annotated[str, Meta(max_length=LONGEST_MEMO)]


class SeenCommand(Struct, Generic[C, E], frozen=True):
    """A past command as one seat saw it, and the turn that it was given in."""

    seat: Seat
    command: C
    events: tuple[E, ...]
    turn: int


class ViewChange(Struct, Generic[K], frozen=True):
    """How one seat's view differs from the last that was sent. With no seat, it is the public view."""

    seat: Seat | None
    changes: tuple[Change[K], ...]


class Cause(StrEnum):
    JOIN = "join"
    MOVE = "move"
    DELEGATED_MOVE = "delegated_move"
    DELEGATION = "delegation"
    ORDER = "order"
    UNDO = "undo"
    REDO = "redo"


class Update(Struct, Generic[C, E, K], frozen=True, tag=True):
    """The game has changed. The history is now its first `kept` commands, followed by `moves`."""

    cause: Cause
    # This is true if it answers the receiver's own request.
    answer: bool
    revision: int
    kept: int
    moves: tuple[SeenCommand[C, E], ...]
    views: tuple[ViewChange[K], ...]
    turn: int
    decision: Decision | None
    # This is true if the host will answer for a person. Only that person is told of a standing order.
    delegated: bool
    undo_refusal: str
    can_redo: bool
    clock_left: float | None
    # Once the game is over, these are every seat's events, so that all the dice can be counted.
    all_events: tuple[E, ...]
    # This is true of an answer if the next update carries out more of the same request.
    continued: bool = False


class Refused(Struct, frozen=True, tag=True):
    """The request changed nothing."""

    reason: str


class ClockTick(Struct, frozen=True, tag=True):
    """The clock shows another second. At zero, the host ends the phase."""

    left: float


class Welcome(Struct, Generic[S, C, E, K], frozen=True):
    """A client starts from this. `local` are the seats that are played at its screen."""

    setup: S
    seats: Seats
    local: tuple[Seat, ...]
    update: Update[C, E, K]
    memos: dict[Seat, str]


AnySeenCommand = SeenCommand[Command, Event]
AnyUpdate = Update[Command, Event, Component]
AnyWelcome = Welcome[Any, Command, Event, Component]
Message = AnyUpdate | Refused | ClockTick


def viewer_of(local: tuple[Seat, ...]) -> Seat | None:
    """Return the seat whose view a screen shows. People who share one see only what is public."""
    return local[0] if len(local) == 1 else None


def wire_types(mode: Mode) -> tuple[Any, Any, Any]:
    """Return the types that a transport decodes a mode's welcome, requests and messages into."""
    rules = ruleset(mode)
    records = rules.commands, rules.events, rules.components
    generic: tuple[Any, ...] = Welcome, Submit, Update
    welcome, submit, update = generic
    return (
        welcome[rules.setup, *records],
        submit[rules.commands] | Undo | Redo | Delegate | SetOrder | RunClock | Remember,
        update[records] | Refused | ClockTick,
    )
