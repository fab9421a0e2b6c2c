"""A raid's objectives guide the raiders and set off triggers. They never end the raid by themselves."""

from typing import NamedTuple

from ..board.scenario import AnyGoal, Kill, Reach, Survive
from .components import Fate, Phase
from .position import Position

RaidGoal = Reach | Kill | Survive


class Tally(NamedTuple):
    done: int
    needed: int


def known(position: Position) -> list[RaidGoal]:
    """List the objectives that the raiders have been told of."""
    goals, added = position.setup.layout.objectives, position.progress.added
    return [goal for goal in goals if isinstance(goal, RaidGoal) and (not goal.hidden or goal.name in added)]


def in_force(position: Position, goal: AnyGoal) -> bool:
    met = position.progress.met
    return all(one.name in met for one in known(position) if one.stage < goal.stage and not one.optional)


def fates(position: Position, fate: Fate) -> int:
    return sum(model.gone is not None and model.gone.fate is fate for model in position.characters)


def kills(position: Position, subject: str = "") -> int:
    """Count the dead Nurgle models: all, or those that go by that name."""
    dead = (position.everyone[entity] for entity in position.bodies)
    return sum(not model.raider and (not subject or subject in model.subjects) for model in dead)


def tally(position: Position, goal: RaidGoal) -> Tally:
    if isinstance(goal, Kill):
        return Tally(kills(position, goal.subject), goal.count)
    if isinstance(goal, Survive):
        began = dict(position.progress.began).get(goal.name, position.round)
        ended = position.round - began + (position.phase is Phase.END)
        return Tally(ended if len(position.raiders) >= goal.count else 0, goal.turns)
    there = sum(raider.square in goal.squares for raider in position.raiders)
    half = -(-len(position.setup.entrants) // 2)
    return Tally(fates(position, Fate.EXTRACTED) if goal.leave else there, goal.count or half)
