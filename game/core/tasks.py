"""What is yet to happen is data: a stack of tasks, the agenda, which runs until a question is on top."""

from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from ..board.geometry import Square
from ..board.scenario import When
from .dice import Dice
from .game import Event
from .record import Record
from .world import World


class Task(Record):
    """A task is a step that the rules take by themselves."""


class Question(Task):
    """A question is a step that waits for a seat's command."""

    kind: ClassVar[str]


class Happening(NamedTuple):
    """Triggers may answer this public fact. `subjects` are the lower-case names of who or what."""

    when: When
    square: Square | None = None
    subjects: tuple[str, ...] = ()
    # A model that enters `square` comes from here.
    origin: Square | None = None


TaskT = TypeVar("TaskT", bound=Task)
QuestionT = TypeVar("QuestionT", bound=Question)


def waiting(agenda: Sequence[Task], kind: type[QuestionT]) -> QuestionT | None:
    """Return the top of the agenda if it is a question of that kind."""
    return agenda[-1] if agenda and isinstance(agenda[-1], kind) else None


class State(Generic[TaskT]):
    """The systems of a mode change its state: the world, the dice, the agenda and the events so far."""

    def __init__(self, world: World, dice: Dice) -> None:
        self.world = world
        self.dice = dice
        self.agenda: list[TaskT] = []
        self.events: list[Event] = []
        self.happenings: list[Happening] = []

    def schedule(self, *tasks: TaskT) -> None:
        """Run these tasks next, in the order given."""
        self.agenda += tasks[::-1]

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def notice(self, happening: Happening) -> None:
        """Tell the triggers, which are matched before the next task."""
        self.happenings.append(happening)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events
