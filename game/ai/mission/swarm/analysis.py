"""This module finds where the swarm is seen and shot at, what it can assault, and the way there."""

from msgspec import Struct

from ....board.geometry import OPPOSITE, Facing, Square, ahead, around
from ....core.cached import LazyTable, cached_property
from ....mission.setup import Profile, WeaponKind
from ....mission.view import Model
from .. import kill_odds, model_values, stealer_kinds
from ..distance_maps import BULKHEAD_TOLL, SIGHT, UNREACHABLE, Field
from ..indexed_view import IndexedView
from ..levels import SwarmTactics

# This is the share of a shot that a gun off overwatch may still get from an interrupt.
_INTERRUPT = 0.35
# A squad model is expected to take this many steps before it fires a gun, and flames.
_GUN_STEPS, _FLAMER_STEPS = 2, 3
# Lying in wait counts as this many steps short of an assault.
_WAITING = 3


class TargetOdds(Struct, frozen=True, gc=False):
    """`rounds` holds, for each number of assaults, the chances that it dies and that the stealer does."""

    square: Square
    worth: float
    rounds: tuple[tuple[float, float], ...]


def _field_basis(indexed: IndexedView) -> object:
    return indexed.troopers.keys(), indexed.locked


class SquadAnalysis:
    """The analysis holds for as long as the squad, the doors and the flames stay as they are."""

    def __init__(
        self, indexed: IndexedView, tactics: SwarmTactics, earlier: "SquadAnalysis | None" = None
    ) -> None:
        self._indexed, self.tactics = indexed, tactics
        self._targets: dict[tuple[str, int], dict[tuple[Square, Facing | None], TargetOdds]] = {}
        # The attack field is slow to build, and only a death, a move or a lock spoils it.
        same = earlier and _field_basis(earlier._indexed) == _field_basis(indexed)
        self.attack_field: Field = earlier.attack_field if earlier and same else self._build_attack_field()

    def holds(self, now: IndexedView) -> bool:
        then = self._indexed
        return (then.troopers, then.closed, then.flames, then.fixtures, then.locked) == (
            now.troopers, now.closed, now.flames, now.fixtures, now.locked,
        )  # fmt: skip

    @cached_property
    def _sights(self) -> list[tuple[Model, Square, Facing, frozenset[Square]]]:
        indexed, field = self._indexed, self._indexed.board.sight.field
        blockers = LazyTable(indexed.squad_blockers)
        return [
            (model, square, model.facing, field(square, blockers[model.short]))
            for square, model in indexed.troopers.items()
            if model.facing
        ]

    @cached_property
    def exposed(self) -> frozenset[Square]:
        """Return where a blip may not step. Stealers that might screen it are not counted on."""
        in_front = self._indexed.distances.in_front
        seen = [in_front(origin, facing, field) for _, origin, facing, field in self._sights]
        return frozenset().union(*seen, *map(around, self._indexed.troopers))

    @cached_property
    def hazard(self) -> dict[Square, float]:
        """Return the odds against living through an action on each square. Sums of them allow for jams."""
        indexed = self._indexed
        found: dict[Square, float] = {}
        for model, origin, facing, field in self._sights if self.tactics.wary else ():
            if (gun := indexed.watch_weapon(model)) and not model.jammed:
                kill = kill_odds.shot(gun) * (1 if model.overwatch else _INTERRUPT)
                lane = field & indexed.distances.arc(origin, facing, indexed.rules.overwatch_range)
                for at in indexed.watched(model, origin, gun, lane):
                    found[at] = found.get(at, 0.0) + kill / (1.0 - kill) if kill < 1.0 else UNREACHABLE
        return found

    @cached_property
    def death_chance(self) -> dict[Square, float]:
        """Return the chance that a stealer left on each square dies in the squad's phase."""
        indexed = self._indexed
        found: dict[Square, float] = {}
        for model, origin, facing, field in self._sights if self.tactics.wary else ():
            arc = indexed.distances.arc(origin, facing, SIGHT)
            for at in field if model.loaded else ():
                found[at] = 1.0 - (1.0 - found.get(at, 0.0)) * (0.25 if at in arc else 0.55)
        near = indexed.board.walk(indexed.troopers, limit=_GUN_STEPS) if self.tactics.corners else ()
        for at in indexed.board.sight.from_any(near, indexed.closed):
            found[at] = max(found.get(at, 0), self.tactics.corners)
        return found

    @cached_property
    def flammable(self) -> frozenset[int]:
        """Return the sections that the squad could set on fire in its phase."""
        indexed = self._indexed
        burners = [at for at, model in indexed.troopers.items() if indexed.loaded(model, WeaponKind.TEMPLATE)]
        near = indexed.board.walk(burners, limit=_FLAMER_STEPS)
        seen = frozenset().union(*map(indexed.distances.in_view, near))
        return frozenset([indexed.board.section_of[at] for at in seen])

    def assault_targets(self, stealer: Model) -> dict[tuple[Square, Facing | None], TargetOdds]:
        """Return the stealer's odds against each target, by the square and facing that assault it."""
        indexed = self._indexed
        kind, wounds = stealer_kinds.expected_kind(indexed.view, stealer), indexed.view.wounds_left(stealer)
        if (kind.id, wounds) in self._targets:
            return self._targets[kind.id, wounds]
        found = self._targets[kind.id, wounds] = {}
        for square, worth in self._values.items():
            model, odds = indexed.troopers.get(square), self._victim(kind, wounds, square, worth, False)
            for side, towards in indexed.distances.sides[square]:
                found[side, towards] = odds
            if (
                model
                and model.facing
                and (head_on := (ahead(square, model.facing), OPPOSITE[model.facing])) in found
            ):
                found[head_on] = self._victim(kind, wounds, square, worth, True)
        return found

    def _victim(self, kind: Profile, wounds: int, square: Square, worth: float, faced: bool) -> TargetOdds:
        indexed, rules = self._indexed, self._indexed.rules
        if model := indexed.troopers.get(square):
            return TargetOdds(square, worth, kill_odds.assault_chances(kind, model.profile, faced, wounds))
        return TargetOdds(square, worth, kill_odds.duct_chances(rules, kind))

    @cached_property
    def _values(self) -> dict[Square, float]:
        indexed, worth = self._indexed, model_values.values(self._indexed, self.tactics.key_worth)
        found = {at: worth[model.id] if self.tactics.wary else 1 for at, model in indexed.troopers.items()}
        holders = [at for at in indexed.aims.ground if at in found]
        for at in holders:
            found[at] += model_values.GROUND / len(holders)
        return found | model_values.fixture_values(indexed)

    def _build_attack_field(self) -> Field:
        indexed, values = self._indexed, self._values
        walls, best = frozenset(values), max(values.values(), default=0)
        starts: dict[Square, float] = {}
        for square, worth in values.items():
            detour = self.tactics.value_detour * (best - worth)
            for side, _ in indexed.distances.sides[square]:
                if side not in walls and detour < starts.get(side, UNREACHABLE):
                    starts[side] = detour
        if self.tactics.intercept and (goals := indexed.aims.main.squares):
            onward = indexed.field(goals)
            for square, worth in values.items():
                for at in indexed.distances.descent(onward, square, self.tactics.intercept)[-1:]:
                    if at not in walls:
                        starts[at] = min(
                            starts.get(at, UNREACHABLE), self.tactics.value_detour * (best - worth) + _WAITING
                        )
        # Standing on ground that the squad must hold stops its count.
        starts |= {at: 0 for at in indexed.aims.ground if at not in walls}
        tolls = {at: self.tactics.detour * (odds if odds < 1 else 1) for at, odds in self.hazard.items()}
        for at in indexed.closed:
            tolls[at] = tolls.get(at, 0) + (BULKHEAD_TOLL if at in indexed.armoured else 1)
        # A square's toll is paid by whoever comes through it.
        starts = starts or dict.fromkeys([start.reserve for start in indexed.layout.deployments], 0)
        return indexed.distances.flood(starts, tolls, walls)
