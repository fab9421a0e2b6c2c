"""The rules, the AI and the screen all ask here which objectives are in force."""

from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from ..board.geometry import Square
from ..board.layout import Layout
from ..board.objectives import objectives_of
from ..board.scenario import AnyGoal, Carry, Destroy, Goal, Hold, Kill, Reach, Survive, Use
from .components import ObjectiveLog
from .setup import Setup

G = TypeVar("G", bound=Goal)


class GoalState(StrEnum):
    # An earlier stage is not yet met.
    WAITING = "waiting"
    ACTIVE = "active"
    MET = "met"
    FAILED = "failed"


class ObjectiveStatus(Struct, frozen=True):
    """This is an objective that the players know of, with `done` of the `needed` progress."""

    goal: AnyGoal
    state: GoalState
    done: int
    needed: int
    # This is where it is still to be done.
    squares: tuple[Square, ...]
    # It depends on these models: those that can burn, the probe's carrier, or the enemies to be killed.
    key_models: tuple[int, ...]


def goals_of(layout: Layout, kind: type[G]) -> list[G]:
    """Return the map's objectives of one kind, whether or not they are in force."""
    return [goal for goal in objectives_of(layout) if isinstance(goal, kind)]


@lru_cache(256)
def known(layout: Layout, log: ObjectiveLog) -> tuple[tuple[AnyGoal, GoalState], ...]:
    """Return the objectives that are not hidden, by stage, each with its state."""
    goals = [goal for goal in objectives_of(layout) if not goal.hidden or goal.name in log.added]
    open_stages = [goal.stage for goal in goals if not goal.optional and goal.name not in log.met]

    def state(goal: Goal) -> GoalState:
        if goal.name in log.met:
            return GoalState.MET
        if goal.name in log.failed:
            return GoalState.FAILED
        return GoalState.WAITING if open_stages and goal.stage > open_stages[0] else GoalState.ACTIVE

    return tuple((goal, state(goal)) for goal in goals)


def active(layout: Layout, log: ObjectiveLog) -> list[AnyGoal]:
    return [goal for goal, state in known(layout, log) if state is GoalState.ACTIVE]


def exits(layout: Layout, log: ObjectiveLog) -> set[Square]:
    """Return the squares by which a squad model may leave just now."""
    ways = (goal for goal in active(layout, log) if isinstance(goal, Reach | Carry) and goal.leave)
    return {square for goal in ways for square in goal.squares}


def turns_held(log: ObjectiveLog, goal: AnyGoal, turn: int, at_end: bool = False) -> int:
    """Return how many turns have ended since the objective's count began."""
    return max(0, turn - dict(log.since).get(goal.name, 1) + at_end)


@lru_cache(64)
def has_place_to_stand(layout: Layout) -> bool:
    """Return whether an objective can be met by a step alone."""
    return any(isinstance(goal, Reach | Carry) and not goal.leave for goal in objectives_of(layout))


def blips_score_their_value(layout: Layout) -> bool:
    return any(goal.blockade for goal in goals_of(layout, Kill))


def needed(setup: Setup, goal: AnyGoal) -> int:
    """Return how many models, targets, kills or turns the objective takes."""
    match goal:
        case Reach():
            return goal.count or (sum(len(force.recruits) for force in setup.forces) + 1) // 2
        case Destroy():
            return min(goal.count or len(goal.targets), len(goal.targets))
        case Use():
            return min(goal.count or len(goal.squares), len(goal.squares))
        case Kill():
            return goal.count
        case Hold() | Survive():
            return goal.turns
        case Carry():
            return 1
