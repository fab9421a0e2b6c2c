"""This module judges where a stealer ends its turn, from what the squad can do in its own phase.

A square has a few named features. Each multiplies the odds that a stealer left there dies in the squad's
phase, and the odds that it goes on to kill. The factors are fitted, and stored in `square_values.json`.
"""

from collections.abc import Iterable, Iterator, Set
from copy import copy
from functools import cache
from math import prod

import msgspec

from ....board.geometry import Square
from ....content.folders import ASSETS
from ....mission.setup import Weapon, WeaponKind
from ....mission.view import Model
from ..distance_maps import SIGHT, UNREACHABLE
from ..indexed_view import IndexedView
from ..reach import MoveSearch

VALUES_FILE = ASSETS / "data" / "square_values.json"
# A squad model is taken to spend this many CP, and a squad on the move to come this many steps.
_CP, _MARCH = 1, 4
# Distances are counted up to this many steps.
_FAR = 14


class SquareValues(msgspec.Struct, frozen=True):
    """Each table gives a feature's factor on the odds."""

    dies: dict[str, float]
    kills: dict[str, float]


@cache
def square_values() -> SquareValues:
    return msgspec.json.decode(VALUES_FILE.read_bytes(), type=SquareValues)


def chance(factors: dict[str, float], features: Iterable[str]) -> float:
    """Odds are multiplied, since `exp` does not give the same bits on every system."""
    odds = prod(factors.get(feature, 1.0) for feature in features)
    return odds / (1 + odds)


class Forecast:
    """The forecast holds for as long as the squad and the doors stay as they are."""

    def __init__(self, indexed: IndexedView) -> None:
        # The flames will be out, and a stealer in the way may be dead.
        self._indexed = cleared = copy(indexed)
        cleared.at, cleared.flames = indexed.troopers, frozenset()
        # These hold the AP that each gun, and each template, needs to bear on a square.
        self._guns: dict[Square, list[int]] = {}
        self._templates: dict[Square, list[int]] = {}
        for model in indexed.troopers.values():
            self._add_weapons(model)
        goals = indexed.aims.main.squares
        self._onward = indexed.field(goals) if goals else {}
        self._lead = min((self._onward.get(at, UNREACHABLE) for at in indexed.troopers), default=UNREACHABLE)
        self._to_squad = indexed.field(sorted(indexed.troopers))
        self._to_next = self._steps_to_next(indexed.troopers.values())
        self._to_key = self._steps_to_next([model for model in indexed.view.key_models if model.square])
        self._ways: dict[Square, list[Square]] = {}

    def features(self, square: Square, friends: Set[Square], outside: bool = False) -> tuple[str, ...]:
        """Describe a model on the square or, if `outside`, behind the entry there."""
        if square not in self._ways:
            self._ways[square] = self._indexed.distances.descent(self._to_squad, square, 5)
        queue = min(2, len(friends & set(self._ways[square])))
        guns = [] if outside else self._guns.get(square, [])
        templates = [] if outside else self._templates.get(square, [])
        now, soon, key = (
            int(min(_FAR, field.get(square, _FAR) + outside))
            for field in (self._to_squad, self._to_next, self._to_key)
        )
        lead = self._onward.get(square, UNREACHABLE) - self._lead
        side = "ahead" if lead < 0 else "level" if lead <= 6 else "behind"
        return (
            "any",
            "outside" if outside else side,
            f"gun after {min(guns, default='no')} AP",
            f"{min(3, len(guns))} guns",
            f"template after {min(templates, default='no')} AP",
            f"{queue} in front, {'under fire' if guns else 'hidden'}",
            f"squad at {now if now < 7 else now // 2 * 2}",
            f"next position at {soon // 2 * 2}",
            f"key model at {key // 3 * 3}" if self._to_key else "no key model",
        )

    def _steps_to_next(self, models: Iterable[Model]) -> dict[Square, float]:
        """Return the steps to where those models will stand if they march on."""
        indexed, ends = self._indexed, set()
        for model in models:
            assert model.square
            ends.add([model.square, *indexed.distances.descent(self._onward, model.square, _MARCH)][-1])
        return dict(indexed.field(sorted(ends))) if ends else {}

    def _add_weapons(self, model: Model) -> None:
        indexed = self._indexed
        for kind in (WeaponKind.GUN, WeaponKind.FRAG, WeaponKind.TEMPLATE):
            for weapon, _ in indexed.loaded(model, kind)[:1]:
                needs: dict[Square, int] = {}
                for spent, lane in self._lanes(model, weapon):
                    needs.update(dict.fromkeys(lane - needs.keys(), spent))
                table = self._guns
                if kind is WeaponKind.TEMPLATE:
                    table, needs = self._templates, self._spread(needs)
                for square, spent in needs.items():
                    table.setdefault(square, []).append(spent)

    def _lanes(self, model: Model, weapon: Weapon) -> Iterator[tuple[int, frozenset[Square]]]:
        """Yield what the weapon covers from each pose that leaves a shot, with its AP, cheapest first."""
        indexed, gait = self._indexed, self._indexed.gait(model)
        budget = gait.ap + _CP - (indexed.fire_cost(weapon) if weapon.heavy else 0)
        blockers = indexed.lasting_blockers(model)
        for stop in MoveSearch(indexed, model).stops(gait, budget):
            assert stop.facing
            lane = indexed.distances.lane(stop.square, stop.facing, weapon.range or SIGHT, blockers)
            yield stop.spent, lane

    def _spread(self, needs: dict[Square, int]) -> dict[Square, int]:
        """Extend each square's AP to the rest of its section, which a template fills."""
        board, cheapest = self._indexed.board, dict[int, int]()
        for square, spent in needs.items():
            cheapest.setdefault(board.section_of[square], spent)
        return {at: spent for section, spent in cheapest.items() for at in board.sections[section]}
