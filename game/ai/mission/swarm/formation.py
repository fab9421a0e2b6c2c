"""This module keeps the kinds in order: armour in front and facing the guns, and bursters apart."""

from ....board.geometry import Facing, Square, distance
from ....mission import combat_rules
from ....mission.view import Model
from .. import stealer_kinds
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from .analysis import SquadAnalysis

# A stealer keeps behind an armoured friend that is this near.
_FOLLOWS = 4
# It gives up this many steps for each step past that friend, and for each burst that it need not share.
_OVERTAKING, _SHARED_BURST = 1.5, 2.5


class Formation:
    def __init__(self, indexed: IndexedView, analysis: SquadAnalysis, model: Model) -> None:
        self._indexed, self._analysis, self._model = indexed, analysis, model
        here, field = indexed.square_of(model), analysis.attack_field
        kind = stealer_kinds.expected_kind(indexed.view, model)
        friends = {at: other.profile for at, other in indexed.stealers.items() if other is not model}
        leaders = [
            field.get(at, UNREACHABLE)
            for at, other in friends.items()
            if other.front_save and not other.bold and distance(at, here) <= _FOLLOWS
        ]
        # One that is already ahead would block the way by waiting.
        ahead = [steps for steps in leaders if steps <= field.get(here, UNREACHABLE)]
        self._front = 0 if kind.front_save or kind.evasive else min(ahead, default=0)
        self._bursts = bool(model.profile.burst)
        self._neighbours = [
            (at, bool(other.burst)) for at, other in friends.items() if self._bursts or other.burst
        ]

    def steps_lost(self, square: Square) -> float:
        """Return how many steps of progress it is worth not to stop on that square."""
        seen, indexed = self._analysis.death_chance, self._indexed
        lost = _OVERTAKING * max(0, self._front - self._analysis.attack_field.get(square, UNREACHABLE))
        for at, bursts in self._neighbours:
            shot = (bursts and at in seen) or (self._bursts and square in seen)
            if shot and square in combat_rules.burst_squares(indexed.board, indexed.closed, at):
                lost += _SHARED_BURST
        return lost

    def unarmoured(self, square: Square, facing: Facing) -> float:
        """Return the share of the squad that an armoured model there would show its flank or back to."""
        profile, squad = self._model.profile, self._indexed.troopers
        if not profile.front_save or not squad or square not in self._analysis.death_chance:
            return 0
        return sum(not combat_rules.front_save(profile, square, facing, at) for at in squad) / len(squad)
