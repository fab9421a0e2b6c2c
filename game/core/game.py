"""What every mode offers: commands in, events out, and a view for each seat."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import Struct

from .dice import Dice
from .record import Record
from .world import Entities, World

Seat = str


class Command(Record):
    """One atomic intent."""


class Event(Record):
    """A past fact with its dice, complete enough to animate."""

    # True where the event shows a player something new, so that undo must stop.
    revealing: ClassVar[bool] = False
    # The only seat that may learn of it; None for every seat.
    secret_of: ClassVar[Seat | None] = None


class Decision(Struct, frozen=True, gc=False):
    """Which seat must answer what. `subject` is the entity that the question is about."""

    seat: Seat
    kind: str
    subject: int | None = None


class Refusal(Struct, frozen=True, gc=False):
    """Why a command is not allowed, in words for the player."""

    reason: str


class RefusedError(Exception):
    """A command was not allowed, and nothing changed."""


class Snapshot(Struct, frozen=True):
    """All that changes in a game. Turn order and pending reactions are components too."""

    entities: Entities
    seed: int
    rolled: int


SetupT = TypeVar("SetupT", bound=Struct)


class View(ABC, Generic[SetupT]):
    """All that one seat may know. `Game.rebuild_view` makes one from `seat`, `setup` and `entities`."""

    seat: Seat | None
    setup: SetupT
    entities: Entities
    # The game passes in its own class, so that a view need not import it.
    game_type: "type[Game[SetupT, Any]]"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.game_type.rebuild_view, (self.seat, self.setup, self.entities)

    def determinize(self, seed: int = 0) -> "Game[SetupT, Self]":
        """Return a game that looks like this view, with secrets and dice made up from `seed`."""
        return self.game_type.determinized(self, seed)

    def allows(self, command: Command) -> bool:
        return not isinstance(self.check(command), Refusal)

    @property
    @abstractmethod
    def decision(self) -> Decision | None: ...

    @property
    @abstractmethod
    def outcome(self) -> Struct | None: ...

    @property
    @abstractmethod
    def turn(self) -> int: ...

    @abstractmethod
    def check(self, command: Command) -> Any:
        """Answer as `Game.check` does. The answer is exact for the seat that must decide."""

    @abstractmethod
    def legal(self) -> list[Command]:
        """Answer as `Game.legal` does. The answer is exact for the seat that must decide."""

    @abstractmethod
    def legal_for(self, model: int) -> list[Command]:
        """List the legal actions of one model."""


ViewT = TypeVar("ViewT", bound=View[Any])
ViewT_contra = TypeVar("ViewT_contra", bound=View[Any], contravariant=True)


class Player(Protocol[ViewT_contra]):
    def choose(self, view: ViewT_contra) -> Command:
        """A legal answer to `view.decision`. A player may be handed any game at any point."""


class Game(ABC, Generic[SetupT, ViewT]):
    """`setup` is all that never changes: the resolved map, profiles and forces."""

    def __init__(self, setup: SetupT, dice: Dice) -> None:
        """An empty game; `start` or `resume` gives one to play."""
        self.setup = setup
        self.dice = dice
        self.world = World()

    @classmethod
    def start(cls, setup: SetupT, seed: int) -> Self:
        """A new game, waiting for its first decision."""
        game = cls(setup, Dice(seed))
        game.populate()
        return game

    @classmethod
    def resume(cls, setup: SetupT, snapshot: Snapshot) -> Self:
        game = cls(setup, Dice(0))
        game.restore(snapshot)
        return game

    @classmethod
    def determinized(cls, view: ViewT, seed: int = 0) -> Self:
        """Return a game that looks like the view, with secrets and dice made up from `seed`."""
        game = cls(view.setup, Dice(seed))
        game.load_view(view, seed)
        return game

    @classmethod
    @abstractmethod
    def rebuild_view(cls, seat: Seat | None, setup: SetupT, entities: Entities) -> ViewT:
        """Return the view that has these three parts, which are all that a client need be sent."""

    def load_view(self, view: ViewT, seed: int = 0) -> None:
        """Become a game that looks like a view of the same setup. A mode with secrets makes them up."""
        self.restore(Snapshot(view.entities, seed, 0))

    def snapshot(self) -> Snapshot:
        return Snapshot(self.world.export(), self.dice.seed, self.dice.count)

    def restore(self, snapshot: Snapshot) -> None:
        self.world.load(snapshot.entities)
        self.dice.reset(snapshot.seed, snapshot.rolled)
        self.reindex()

    def apply(self, command: Command) -> list[Event]:
        """Carry out the command and all that follows from it, up to the next decision."""
        verdict = self.check(command)
        if isinstance(verdict, Refusal):
            raise RefusedError(verdict.reason)
        return self.perform(command, verdict)

    @property
    @abstractmethod
    def seats(self) -> tuple[Seat, ...]: ...

    @property
    @abstractmethod
    def decision(self) -> Decision | None:
        """None once the game is over."""

    @property
    @abstractmethod
    def outcome(self) -> Struct | None:
        """None until the game is over."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """The turn or round: 0 during set-up, then from 1."""

    @abstractmethod
    def legal(self) -> list[Command]:
        """The commands that answer the decision, in a fixed order."""

    @abstractmethod
    def legal_for(self, model: int) -> list[Command]:
        """List the legal actions of one model."""

    @abstractmethod
    def answerable(self) -> bool:
        """Whether any command is legal. It stays quick on a map where listing them all takes minutes."""

    @abstractmethod
    def check(self, command: Command) -> Any:
        """The command's cost, or a `Refusal`. Changes nothing."""

    @abstractmethod
    def view(self, seat: Seat | None) -> ViewT:
        """What `seat` knows; for None, what every seat knows."""

    @abstractmethod
    def populate(self) -> None:
        """Fill the empty world from the setup."""

    @abstractmethod
    def reindex(self) -> None:
        """Rebuild whatever is derived from the world."""

    @abstractmethod
    def perform(self, command: Command, cost: Any) -> list[Event]:
        """Carry out a command that `check` allowed at that cost."""


def seen_by(seat: Seat | None, events: list[Event] | tuple[Event, ...]) -> list[Event]:
    """The one filter between the rules' events and a seat."""
    return [event for event in events if event.secret_of in (None, seat)]
