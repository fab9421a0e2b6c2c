"""This module scores what one stealer or blip might do."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from operator import attrgetter

from ....board.geometry import Square, ahead, front_squares, within
from ....mission.commands import Assault, UseDoor
from ....mission.view import Model
from .. import stealer_kinds
from ..distance_maps import UNREACHABLE, Field
from ..indexed_view import IndexedView
from ..plan import Option
from ..reach import MoveSearch, Stop
from .analysis import SquadAnalysis, TargetOdds
from .formation import Formation

# This is what it is worth to be the one that stands on ground which the squad must hold.
_CONTEST = 0.5
# An evasive stealer still runs this share of a lane's risk, from interrupts.
_EVADED = 0.25
# An armoured stealer gives up this many steps to keep its front to the whole squad.
_FLANKED = 1.5
# These only break ties.
_FACING_TARGET, _FACING_THE_WAY = 2e-4, 1e-4


class StealerTurn:
    """This scores one model's turn. `life` is what the model is worth to the swarm."""

    def __init__(self, indexed: IndexedView, analysis: SquadAnalysis, model: Model, life: float) -> None:
        self.indexed, self.analysis, self.model, self.life = indexed, analysis, model, life
        self._toughness = stealer_kinds.toughness(indexed.view, model)
        self._risk_share = _EVADED if model.profile.evasive else 1.0
        mixed = analysis.tactics.wary and indexed.view.setup.kinds
        self._formation = Formation(indexed, analysis, model) if mixed else None
        self._targets = analysis.assault_targets(model)
        # One that the squad has come to kill gains nothing by meeting it halfway.
        hides = analysis.tactics.wary and model.square and model.id in indexed.aims.quarry
        self._step = 0 if hides and not model.profile.bold else analysis.tactics.step
        self.start = indexed.square_of(model)
        self._start_steps = analysis.attack_field.get(self.start, UNREACHABLE) + (model.square is None)
        ground = indexed.aims.ground
        contested = (
            any(other.square in ground for other in indexed.swarm if other is not model) if ground else True
        )
        self._ground = {} if contested else dict.fromkeys(ground, _CONTEST)
        self._crowds: Counter[int] | None = None
        if analysis.tactics.crowding and not model.profile.fireproof:
            friends = [other.square for other in indexed.swarm if other.square and other is not model]
            sections = [indexed.board.section_of[at] for at in friends]
            self._crowds = Counter([section for section in sections if section in analysis.flammable])

    def best(self) -> Option | None:
        """Return the best option, or None if the model stays behind its entry."""
        if self.model.stealer:
            best = self._best_for_stealer()
        else:
            best = max(self._blip_options(), key=attrgetter("value"), default=None)
        return None if best and not self.model.square and best.value <= self._value_outside() else best

    def _value_outside(self) -> float:
        return self.life

    def _death_chance(self, square: Square) -> float:
        return self.analysis.death_chance.get(square, 0.0)

    def _gain(self, square: Square) -> float:
        steps = self._start_steps - self.analysis.attack_field.get(square, UNREACHABLE)
        if self._crowds:
            steps -= self.analysis.tactics.crowding * self._crowds[self.indexed.board.section_of[square]]
        if self._formation:
            steps -= self._formation.steps_lost(square)
        return self._step * steps + self._ground.get(square, 0.0)

    def _worth(self, target: TargetOdds) -> float:
        return target.worth

    def _hazard(self) -> Field:
        return self.analysis.hazard

    def _slope(self) -> Field | None:
        """Return the field that the model's steps must descend, or None if it may go any way."""
        return None if self.model.stealer and self._is_near() else self.analysis.attack_field

    def _is_near(self) -> bool:
        goals = (*self.indexed.troopers, *self.indexed.fixtures)
        return self.start in self.analysis.death_chance or bool(within(self.model.ap + 1, self.start, goals))

    def _blip_options(self) -> Iterator[Option]:
        """A blip closes in unseen, and leaves itself room to be revealed."""
        indexed, analysis, model = self.indexed, self.analysis, self.model
        gait = indexed.gait(model)
        for stop in MoveSearch(indexed, model, analysis.exposed, slope=self._slope()).stops(gait, model.ap):
            cramped = (model.value or 1) - 1
            for to, _ in indexed.board.steps(stop.square):
                if cramped and (to == model.square or to not in indexed.at):
                    cramped -= 1
            death_chance = self.life * self._death_chance(stop.square)
            yield Option(
                self.life + self._gain(stop.square) - 1.5 * self._step * cramped - death_chance, stop
            )

    def _best_for_stealer(self) -> Option | None:
        indexed, model = self.indexed, self.model
        search = MoveSearch(indexed, model, hazard=self._hazard(), slope=self._slope())
        by_doors, targets = indexed.distances.around(indexed.closed), self._targets
        values: dict[Square, float] = {}
        best, most = None, -inf
        # Turning is free, so a stealer has no use for a step sideways or back.
        stops = search.stops(indexed.gait(model), model.ap, forward_only=True)
        # The far stops are often the best, and rule out the rest. A tie goes to the cheaper stop.
        for stop in reversed(stops):
            square = stop.square
            if (standing := values.get(square)) is None:
                death_chance = self._death_chance(square) / self._toughness
                standing = values[square] = self.life * (1.0 - death_chance) + self._gain(square)
            if self._formation and stop.facing:
                standing -= self._step * _FLANKED * self._formation.unarmoured(square, stop.facing)
            alive = 1.0 / (1.0 + stop.risk * self._risk_share / self._toughness) if stop.risk else 1.0
            if stop.spent < model.ap and (
                (square, stop.facing) in targets or (square in by_doors and self._faces_door(stop))
            ):
                for option in reversed([*self._attack_options(stop, alive, standing)]):
                    if option.value >= most:
                        best, most = option, option.value
            if (value := alive * standing - 1e-5 * stop.spent) + _FACING_TARGET >= most:
                value += self._facing_bonus(stop)
                if value >= most:
                    best, most = Option(value, stop), value
        return best

    def _faces_door(self, stop: Stop) -> bool:
        assert stop.facing
        return not self.indexed.closed.isdisjoint(self.indexed.distances.fronts[stop.facing][stop.square])

    def _facing_bonus(self, stop: Stop) -> float:
        """Return a small bonus for facing a target, or the way to one."""
        assert stop.facing
        attack_field = self.analysis.attack_field
        if (stop.square, stop.facing) in self._targets:
            return _FACING_TARGET
        return _FACING_THE_WAY * (
            attack_field.get(ahead(stop.square, stop.facing), UNREACHABLE)
            < attack_field.get(stop.square, UNREACHABLE)
        )

    def _attack_options(self, stop: Stop, alive: float, standing: float) -> Iterator[Option]:
        """Assault what is ahead, or get the door there out of the way."""
        assert stop.facing
        indexed, analysis, model = self.indexed, self.analysis, self.model
        costs = indexed.rules.costs
        rounds = (model.ap - stop.spent) // costs.assault
        if rounds and (target := self._targets.get((stop.square, stop.facing))):
            kills, dies = target.rounds[min(rounds, len(target.rounds) - 1)]
            value = alive * (kills * self._worth(target) + (1 - dies) * max(standing, 0))
            yield Option(value, stop, ((Assault(model.id), costs.assault),), more=True)
        for door in indexed.closed.intersection(front_squares(stop.square, stop.facing)):
            if analysis.attack_field.get(door, UNREACHABLE) >= analysis.attack_field.get(
                stop.square, UNREACHABLE
            ):
                continue
            if door in indexed.armoured and door == ahead(stop.square, stop.facing) and rounds:
                yield Option(
                    alive * (standing + self._step), stop, ((Assault(model.id), costs.assault),), more=True
                )
            elif (
                door not in indexed.armoured
                and door not in analysis.exposed
                and model.ap - stop.spent >= costs.door
            ):
                yield Option(
                    alive * (standing + self._step / 2),
                    stop,
                    ((UseDoor(model.id, door), costs.door),),
                    more=True,
                )
