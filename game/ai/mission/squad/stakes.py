"""With foresight, a kill, a life and a shot of fuel are worth more or less by how the mission stands."""

from collections.abc import Callable

from ....board.geometry import Square
from ....board.scenario import Kill
from ....mission.view import Model
from ..indexed_view import IndexedView
from .orders import steps_for

# A stealer is worth this much of a kill if it is ahead of the squad, and this much less for each step behind.
AHEAD, _STEP_BEHIND = 1.15, 0.11
# One that is far behind is still worth this, or this if the squad has more to do afterwards.
_LEFT_BEHIND, _MET_AGAIN = 0.3, 0.7
# A life's worth is multiplied by a factor between these two.
_CHEAPEST, _DEAREST = 0.6, 4.2
# That factor is 1 when each model has this many kills still to make.
_KILLS_EACH = 1.5
# The fuel's share is 1 when each spare shot must last for this many steps.
_STEPS_A_SHOT = 6
# A longer way to the goal counts as this many steps.
_MOST_STEPS = 40


def relevance(indexed: IndexedView) -> Callable[[Square], float] | None:
    """Return the share of a kill that a stealer on each square is worth, or None if all count alike."""
    aim, view = indexed.aims.main, indexed.view
    if not aim.destination or aim.turns_left or aim.counts_kills:
        return None
    field = indexed.field(aim.destination)
    steps = sorted(steps_for(indexed, field, model) for model in view.key_models or view.troopers)
    last = steps[: len(aim.squares) if aim.burns else aim.models][-1] + 1
    least = _MET_AGAIN if len(indexed.aims.unmet) > 1 else _LEFT_BEHIND
    return lambda at: max(least, min(AHEAD, AHEAD - _STEP_BEHIND * (field.get(at, 0) - last)))


def scarcity(indexed: IndexedView) -> float:
    """Return what a life is worth, by how many the objective can spare."""
    aim, view = indexed.aims.main, indexed.view
    if aim.counts_kills and isinstance(aim.goal, Kill):
        each = (aim.goal.count - view.progress.kills) / len(view.troopers)
        return max(_CHEAPEST, min(_DEAREST, each / _KILLS_EACH))
    if aim.models > 1:
        spare = max(0, len(view.troopers) + view.progress.escaped - aim.models)
        return _CHEAPEST + (_DEAREST - _CHEAPEST) / (1 + spare)
    return 1


def fuel_share(indexed: IndexedView, model: Model, spare: float) -> float | None:
    """Return how thinly the spare shots must be spread over the steps to go, if there are any to go."""
    if not indexed.aims.main.destination or indexed.aims.clock_runs:
        return None
    steps = steps_for(indexed, indexed.field(indexed.aims.main.destination), model)
    return min(_MOST_STEPS, steps) / _STEPS_A_SHOT / (spare + 0.5)
