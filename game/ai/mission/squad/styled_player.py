"""This player goes by the `expert` squad's numbers for its task, as a style changes them."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from ....content.folders import ASSETS
from ....core.dice import Dice
from ....mission.view import Model
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SQUAD_LEVELS, SquadTactics
from ..tasks import read_by_task, task_of
from . import switches
from .orders import Orders
from .player import SquadPlayer
from .styles import STEADY, Factors, Style

TACTICS_FILE = ASSETS / "data" / "squad_tactics.json"


def shipped_tactics() -> Mapping[str, SquadTactics]:
    return read_by_task(TACTICS_FILE, SquadTactics)


@lru_cache(256)
def _scaled(tactics: SquadTactics, factors: Factors) -> SquadTactics:
    numbers: dict[str, float] = {}
    for name, factor in factors:
        numbers[name] = numbers.get(name, getattr(tactics, name)) * factor
    return replace(tactics, **numbers)


class StyledPlayer(SquadPlayer):
    def __init__(self, seed: int, by_task: Mapping[str, SquadTactics] | None = None) -> None:
        self._by_task = by_task or shipped_tactics()
        super().__init__(self._by_task["reach"], seed)
        self.style, self._usual_tactics = STEADY, self.tactics
        # These are the orders that it would give in no special style, as the phase began.
        self.usual_orders: Orders = {}

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        # No training hulk has a switch, and `hard`'s numbers do better at one.
        usual = SQUAD_LEVELS["hard"] if switches.any_works(indexed) else self._by_task[task_of(indexed)]
        self.tactics = self._usual_tactics = usual
        self.usual_orders = self.plain_orders(indexed)
        self.adopt(STEADY, indexed, self.usual_orders)

    def adopt(self, style: Style, indexed: IndexedView, plain: Orders) -> None:
        """Play the rest of the phase in that style. `plain` are the plain orders for this position."""
        self.style, self.tactics = style, _scaled(self._usual_tactics, style.factors)
        self.follow(indexed, self._arranged(indexed, plain))

    def clone(self) -> Self:
        """Return a player that goes on from here, and leaves this one as it is."""
        clone = copy(self)
        clone.finished, clone.dice = set(self.finished), Dice(0)
        return clone

    def plain_orders(self, indexed: IndexedView) -> Orders:
        return super().give_orders(indexed)

    def give_orders(self, indexed: IndexedView) -> Orders:
        return self._arranged(indexed, self.plain_orders(indexed))

    def tactics_of(self, model: Model) -> SquadTactics:
        role = dict(self.style.roles).get(model.id)
        return _scaled(self.tactics, role.factors) if role else self.tactics

    def _arranged(self, indexed: IndexedView, plain: Orders) -> Orders:
        orders = plain
        for arrange in self.style.arrangements if plain else ():
            orders = arrange(indexed, orders)
        # A role's place counts for more than any that an arrangement gives.
        return orders | {
            model: replace(orders[model], rank=orders[model].rank + 4 * UNREACHABLE * role.place)
            for model, role in self.style.roles
            if model in orders
        }
