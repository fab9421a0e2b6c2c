"""How the board looks to the swarm: where it is seen and shot at, what it can assault, and the way there."""

from functools import cached_property

from msgspec import Struct

from ....board.geometry import OPPOSITE, Facing, Square, facing_towards, lead
from ....mission.setup import Kind
from ....mission.view import Model
from .. import chances, stakes
from ..chart import BULKHEAD_TOLL, NO_WAY, SIGHT, Field
from ..situation import Situation
from ..tactics import SwarmTactics

# The share of a shot that a gun off overwatch may still get from an interrupt.
_INTERRUPT = 0.35
# The steps that a squad model is expected to take before it fires a gun, and flames.
_SALLY, _FLAME_SALLY = 2, 3
# Lying in wait counts as this many steps short of an assault.
_WAITING = 3


class Prey(Struct, frozen=True, gc=False):
    """`rounds` holds, for each number of assaults, the chances that it dies and that the stealer does."""

    square: Square
    worth: float
    rounds: tuple[tuple[float, float], ...]


class Hunt:
    """True for as long as the squad, the doors and the flames stay as they are."""

    def __init__(self, situation: Situation, tactics: SwarmTactics, earlier: "Hunt | None" = None) -> None:
        self._situation, self.tactics = situation, tactics
        # The scent is the dear part, and only a death or a move spoils it.
        same = earlier and earlier._situation.troopers.keys() == situation.troopers.keys()
        self.scent: Field = earlier.scent if earlier and same else self._lay_scent()

    def holds(self, now: Situation) -> bool:
        then = self._situation
        return (then.troopers, then.closed, then.flames, then.fixtures) == (
            now.troopers, now.closed, now.flames, now.fixtures,
        )  # fmt: skip

    @cached_property
    def _sights(self) -> list[tuple[Model, Square, Facing, frozenset[Square]]]:
        situation, field = self._situation, self._situation.board.sight.field
        return [
            (model, square, model.facing, field(square, situation.screens(model)))
            for square, model in situation.troopers.items()
            if model.facing
        ]

    @cached_property
    def exposed(self) -> frozenset[Square]:
        """Where a blip may not step. Stealers that might screen it are not counted on."""
        found = {
            at for _, origin, facing, field in self._sights for at in field if lead(origin, facing, at) >= 0
        }
        for x, y in self._situation.troopers:
            found.update([(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])
        return frozenset(found)

    @cached_property
    def hazard(self) -> dict[Square, float]:
        """The odds against living through an action on each square. Sums of them allow for jams."""
        situation = self._situation
        found: dict[Square, float] = {}
        for model, origin, facing, field in self._sights if self.tactics.wary else ():
            if (gun := situation.gun(model)) and not model.jammed:
                kill = chances.shot(gun) * (1 if model.overwatch else _INTERRUPT)
                for at in field & situation.chart.arc(origin, facing, situation.rules.overwatch_range):
                    found[at] = found.get(at, 0) + kill / (1 - kill) if kill < 1 else NO_WAY
        return found

    @cached_property
    def peril(self) -> dict[Square, float]:
        """The chance that a stealer left on each square dies in the squad's phase."""
        situation = self._situation
        found: dict[Square, float] = {}
        for model, origin, facing, field in self._sights if self.tactics.wary else ():
            armed = (
                situation.gun(model)
                or situation.loaded(model, Kind.TEMPLATE)
                or situation.loaded(model, Kind.FRAG)
            )
            arc = situation.chart.arc(origin, facing, SIGHT)
            for at in field if armed else ():
                found[at] = 1 - (1 - found.get(at, 0)) * (0.25 if at in arc else 0.55)
        for origin in situation.board.walk(situation.troopers, limit=_SALLY) if self.tactics.corners else ():
            for at in situation.board.sight.field(origin, situation.closed):
                found[at] = max(found.get(at, 0), self.tactics.corners)
        return found

    @cached_property
    def flammable(self) -> frozenset[int]:
        """The sections that the squad could set on fire in its phase."""
        situation = self._situation
        burners = [at for at, model in situation.troopers.items() if situation.loaded(model, Kind.TEMPLATE)]
        near = situation.board.walk(burners, limit=_FLAME_SALLY)
        seen = frozenset().union(*map(situation.chart.in_view, near))
        return frozenset([situation.board.section_of[at] for at in seen])

    @cached_property
    def prey(self) -> dict[tuple[Square, Facing | None], Prey]:
        """By the square and facing that assault it."""
        situation = self._situation
        found: dict[tuple[Square, Facing | None], Prey] = {}
        for square, worth in self._worths.items():
            for side in situation.board.edges(square):
                towards = facing_towards(side, square)
                found[side, towards] = self.victim(square, worth, towards)
        return found

    def victim(self, square: Square, worth: float, towards: Facing | None) -> Prey:
        situation, rules = self._situation, self._situation.rules
        if model := situation.troopers.get(square):
            faced = model.facing is not None and OPPOSITE[model.facing] is towards
            return Prey(square, worth, chances.mauling(rules.stealer, situation.view.profile(model), faced))
        return Prey(square, worth, chances.smashing(rules))

    @cached_property
    def _worths(self) -> dict[Square, float]:
        situation, worth = self._situation, stakes.worths(self._situation)
        found = {at: worth[model.id] if self.tactics.wary else 1 for at, model in situation.troopers.items()}
        return found | stakes.fixture_worths(situation)

    def _lay_scent(self) -> Field:
        situation, worths = self._situation, self._worths
        walls, best = frozenset(worths), max(worths.values(), default=0)
        starts: dict[Square, float] = {}
        for square, worth in worths.items():
            for side in situation.board.edges(square):
                if side not in walls:
                    starts[side] = min(starts.get(side, NO_WAY), self.tactics.lure * (best - worth))
        if self.tactics.intercept and (goals := stakes.goal_squares(situation)):
            onward = situation.field(goals)
            for square, worth in worths.items():
                for at in situation.chart.descent(onward, square, self.tactics.intercept)[-1:]:
                    if at not in walls:
                        starts[at] = min(
                            starts.get(at, NO_WAY), self.tactics.lure * (best - worth) + _WAITING
                        )
        tolls = {at: self.tactics.detour * min(1, odds) for at, odds in self.hazard.items()}
        for at in situation.closed:
            tolls[at] = tolls.get(at, 0) + (BULKHEAD_TOLL if at in situation.sealed else 1)
        # A square's toll is paid by whoever comes through it.
        starts = starts or dict.fromkeys([start.reserve for start in situation.layout.deployments], 0)
        return situation.chart.flood(starts, tolls, walls)
