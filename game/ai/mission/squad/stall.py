"""This module notices that the `expert` squad is waiting while the swarm grows.

Its search expects stealers that attack. Against patient ones, it would wait for ever for them to do so.
"""

from msgspec import Struct

from ....mission.view import MissionView
from ..indexed_view import IndexedView
from .features import steps_left

# A turn is wasted if it gains fewer steps than this, and leaves no fewer enemies.
_HEADWAY = 2
# For each wasted turn, a step adds this much more to the log-odds of winning.
_STEP_WORTH = 0.05


class Stall(Struct, frozen=True):
    """As `turn` began there were `steps` to go and so many `enemies`, after so many `wasted` turns."""

    turn: int = 0
    steps: float = 0
    enemies: int = 0
    wasted: int = 0

    def after(self, indexed: IndexedView) -> "Stall":
        """Return how things stand as a phase begins. A turn that is not wasted makes up for one that was."""
        turn, steps, enemies = indexed.view.turn, steps_left(indexed)[0], len(indexed.swarm)
        if turn != self.turn + 1 or not (steps and self.steps) or indexed.aims.clock_runs:
            return Stall(turn, steps, enemies)
        is_wasted = self.steps - steps < _HEADWAY and enemies >= self.enemies
        return Stall(turn, steps, enemies, self.wasted + 1 if is_wasted else max(0, self.wasted - 1))

    def bonus(self, end: MissionView) -> float:
        """Return the log-odds to add for a phase that ends so."""
        if not self.wasted or end.outcome:
            return 0
        return _STEP_WORTH * self.wasted * (self.steps - steps_left(IndexedView(end))[0])
