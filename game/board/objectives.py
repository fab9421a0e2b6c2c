"""Any layout's objectives are a list of primitives, and the five classic ones are uses of them."""

from functools import lru_cache

from .layout import Layout, Objective
from .scenario import AnyGoal, Carry, Destroy, Hold, Kill, Reach, Squares


def _classic(layout: Layout, objective: Objective, stage: int) -> AnyGoal:
    name = objective.value
    exits = tuple(square for way_out in layout.exits for square in way_out.squares)
    match objective:
        case Objective.BURN:
            return Destroy(name, stage=stage, targets=layout.targets)
        case Objective.EXTERMINATE:
            return Kill(name, stage=stage, count=layout.kills, blockade=True)
        case Objective.ESCORT:
            return Carry(name, stage=stage, squares=exits, leave=True)
        case Objective.ESCAPE:
            return Reach(name, stage=stage, squares=exits, count=0, leave=True)
        case Objective.DEFEND:
            return Hold(name, stage=stage, turns=layout.turns, ducts=layout.ducts)


@lru_cache(64)
def objectives_of(layout: Layout) -> tuple[AnyGoal, ...]:
    """Return every objective by stage. The classic ones take stages 1, 2 and so on, and their own names."""
    classic = (layout.objective, *layout.later_objectives) if layout.objective else ()
    goals = [_classic(layout, objective, stage) for stage, objective in enumerate(classic, 1)]
    return tuple(sorted([*goals, *layout.objectives], key=lambda goal: goal.stage))


@lru_cache(64)
def targets_of(layout: Layout) -> Squares:
    """Return the targets of all the objectives that destroy something."""
    own = (at for goal in layout.objectives if isinstance(goal, Destroy) for at in goal.targets)
    return tuple(dict.fromkeys((*layout.targets, *own)))
