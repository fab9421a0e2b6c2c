"""Every mode takes commands, gives events, and offers a view for each seat."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from msgspec import Struct

from .dice import Dice, Seed
from .record import Record
from .world import Entities, World

Seat = str


class Command(Record):
    """A command is one thing that a seat asks to do."""


class Event(Record):
    """An event is a past fact with its dice, complete enough to animate."""

    # This is true if the event shows a player something new, so that undo must stop.
    revealing: ClassVar[bool] = False
    # Only this seat may learn of the event. With None, every seat may.
    secret_of: ClassVar[Seat | None] = None


class Decision(Struct, frozen=True, gc=False):
    """`seat` must answer a question of this `kind` about the entity `subject`."""

    seat: Seat
    kind: str
    subject: int | None = None


class Refusal(Struct, frozen=True, gc=False):
    """A refusal tells the player why a command is not allowed."""

    reason: str


class RefusedError(Exception):
    """A command was not allowed, and nothing changed."""


class Snapshot(Struct, frozen=True):
    """A snapshot holds all that changes in a game. Turn order and pending reactions are components too."""

    entities: Entities
    seed: Seed
    rolled: int


SetupT = TypeVar("SetupT", bound=Struct)


class View(ABC, Generic[SetupT]):
    """A view is all that one seat may know. It can be rebuilt from `seat`, `setup` and `entities`."""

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
        """Return a legal answer to `view.decision`. A player may be handed any game at any point."""


class Game(ABC, Generic[SetupT, ViewT]):
    """`setup` is all that never changes: the resolved map, profiles and forces."""

    def __init__(self, setup: SetupT, dice: Dice) -> None:
        """Make an empty game. Use `start` or `resume` for one that can be played."""
        self.setup = setup
        self.dice = dice
        self.world = World()

    @classmethod
    def start(cls, setup: SetupT, seed: Seed) -> Self:
        """Return a new game that waits for its first decision."""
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
        """This is None once the game is over."""

    @property
    @abstractmethod
    def outcome(self) -> Struct | None:
        """This is None until the game is over."""

    @property
    @abstractmethod
    def turn(self) -> int:
        """The turn or round is 0 during set-up, and then counts from 1."""

    @abstractmethod
    def legal(self) -> list[Command]:
        """List the commands that answer the decision, in a fixed order."""

    @abstractmethod
    def legal_for(self, model: int) -> list[Command]:
        """List the legal actions of one model."""

    @abstractmethod
    def answerable(self) -> bool:
        """Tell whether any command is legal. This stays quick where listing them all takes minutes."""

    @abstractmethod
    def check(self, command: Command) -> Any:
        """Return the command's cost or a `Refusal`, and change nothing."""

    @abstractmethod
    def view(self, seat: Seat | None) -> ViewT:
        """Return what `seat` knows, or for None what every seat knows."""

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
    """Return the events that a seat may learn of. Nothing else filters them."""
    return [event for event in events if event.secret_of in (None, seat)]
