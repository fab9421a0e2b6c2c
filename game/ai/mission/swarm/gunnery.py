"""This module finds where the squad's weapons can fire: in the stealers' phase, and in its own next one."""

from collections import Counter
from copy import copy

from ....board.geometry import Square
from ....mission.setup import MOST_CP, Weapon, WeaponKind
from ....mission.view import Model
from .. import kill_odds
from ..distance_maps import SIGHT, UNREACHABLE
from ..indexed_view import IndexedView
from ..reach import MoveSearch, Stop

# A squad model is taken to spend this many CP in its phase.
_CP = 2


def hazard(indexed: IndexedView, mover: Model, interrupt: float, caution: float) -> dict[Square, float]:
    """Return the odds against living through an action on each square, times `caution`.

    Other stealers screen the mover, and the CP that the squad has spent cannot pay for interrupts. With none
    spent, a gun off overwatch gets the share `interrupt` of a shot.
    """
    interrupt *= max(0, 1 - indexed.view.cp_spent / MOST_CP)
    found: dict[Square, float] = {}
    for origin, model in indexed.troopers.items():
        if model.facing and not model.jammed and (gun := indexed.watch_weapon(model)):
            kill = kill_odds.shot(gun) * (1 if model.overwatch else interrupt)
            odds = caution * kill / (1 - kill) if kill < 1 else UNREACHABLE
            blockers = indexed.blockers(model) - {mover.square}
            lane = indexed.distances.lane(origin, model.facing, indexed.rules.overwatch_range, blockers)
            for at in indexed.watched(model, origin, gun, lane):
                found[at] = found.get(at, 0) + odds
    return found


class Coverage:
    """Each table gives the AP that the squad would have to spare when it first fires on a square."""

    def __init__(self, indexed: IndexedView) -> None:
        # The flames will be out, and a stealer in the way may be dead.
        self._indexed = cleared = copy(indexed)
        cleared.at, cleared.flames = indexed.troopers, frozenset()
        self.best_gun: dict[Square, int] = {}
        self.all_guns: Counter[Square] = Counter()
        self.through_doors: dict[Square, int] = {}
        self.template_by_section: dict[int, int] = {}
        for model in indexed.troopers.values():
            self._add_weapons(model)

    def _add_weapons(self, model: Model) -> None:
        indexed, gait = self._indexed, self._indexed.gait(model)
        stops, blockers = (
            MoveSearch(indexed, model).stops(gait, gait.ap + _CP),
            indexed.lasting_blockers(model),
        )
        for kind in (WeaponKind.GUN, WeaponKind.FRAG, WeaponKind.TEMPLATE):
            for weapon, _ in indexed.loaded(model, kind)[:1]:
                budget = gait.ap + _CP - (indexed.fire_cost(weapon) if weapon.heavy else 0)
                spare = open_spare = self._spare_ap(stops, budget, weapon, blockers)
                if not indexed.closed.isdisjoint(spare):
                    open_spare = self._spare_ap(stops, budget, weapon, blockers - indexed.closed)
                for at, ap in open_spare.items():
                    self.through_doors[at] = max(ap, self.through_doors.get(at, 0))
                if kind is WeaponKind.TEMPLATE:
                    for at, ap in spare.items():
                        section = indexed.board.section_of[at]
                        self.template_by_section[section] = max(ap, self.template_by_section.get(section, 0))
                else:
                    self.all_guns.update(spare)
                    for at, ap in spare.items():
                        self.best_gun[at] = max(ap, self.best_gun.get(at, 0))

    def _spare_ap(
        self, stops: list[Stop], budget: int, weapon: Weapon, blockers: frozenset[Square]
    ) -> dict[Square, int]:
        """The shot itself counts as one, so that a square out of reach can count as none."""
        found: dict[Square, int] = {}
        for stop in stops:
            if stop.spent > budget:
                break
            assert stop.facing
            lane = self._indexed.distances.lane(stop.square, stop.facing, weapon.range or SIGHT, blockers)
            found.update(dict.fromkeys(lane.difference(found), budget - stop.spent + 1))
        return found
