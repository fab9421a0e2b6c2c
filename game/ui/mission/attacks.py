"""Lists each way for one model to attack an enemy, with the best first."""

from dataclasses import dataclass, replace

from ...board.geometry import FACINGS, Square
from ...mission import commands as cmd
from ...mission.odds import assault_odds
from ...mission.setup import WeaponKind
from ...mission.view import Model
from ..text.phrases import percent
from ..widgets import theme
from .forecast import Forecast, forecast
from .path_forecast import overwatch_risk
from .planner import OrderPlanner, PlannedOrder

# A way must gain this much chance of a kill for each further point that it costs.
POINT_WORTH = 0.03


@dataclass(frozen=True)
class Attack:
    name: str
    order: PlannedOrder
    # These chances count any overwatch on the way.
    kills: float
    dies: float
    # This is the chance that a stealer survives, and kills the attacker in its own phase.
    dies_later: float
    # It endangers a friend or the mission.
    reckless: bool
    uses_ammo: bool

    @property
    def worth(self) -> float:
        points = self.order.cost.ap + self.order.cost.cp
        return self.kills - self.dies - self.dies_later - POINT_WORTH * points

    @property
    def rank(self) -> tuple[bool, bool, bool, bool, float]:
        """The lowest is best. CP and ammunition are spent only where nothing else has good odds."""
        return self.kills <= self.dies, self.reckless, self.order.cost.cp > 0, self.uses_ammo, -self.worth


class Attacks:
    """This holds the ways to attack each enemy in one position, and the way that a click takes."""

    def __init__(self, planner: OrderPlanner) -> None:
        self._planner = planner
        self._ways: dict[Square, list[Attack]] = {}
        self._picked: dict[Square, int] = {}

    def on(self, square: Square) -> list[Attack]:
        if square not in self._ways:
            self._ways[square] = _ways(self._planner, square)
        return self._ways[square]

    def chosen(self, square: Square) -> Attack | None:
        if not (ways := self.on(square)):
            return None
        if square in self._picked:
            return ways[self._picked[square]]
        # A click meant as a shot must never walk an armed model into a losing fight.
        rash = self._planner.weapons and ways[0].order.route and ways[0].kills <= ways[0].dies
        return None if rash else ways[0]

    def pick_next(self, square: Square) -> None:
        if ways := self.on(square):
            now = self.chosen(square)
            self._picked[square] = (ways.index(now) + 1) % len(ways) if now else 0

    def listed(self, square: Square, told: Forecast, key: str) -> Forecast:
        """Return the forecast with a line for each way, where there is a choice."""
        ways, chosen = self.on(square), self.chosen(square)
        if ways in ([], [chosen]):
            return told
        view = self._planner.view
        harm = "wound" if view.wounds_left(view.at[square]) > 1 else "kill"
        lines = [
            (
                f"{'Click: ' * (way is chosen)}{way.name}, {way.order.price}: "
                f"{percent(way.kills)} {harm}, {percent(way.dies)} you die",
                theme.CYAN if way is chosen else theme.TEXT,
            )
            for way in ways
        ]
        return replace(
            told, notes=[*told.notes, *lines, *[(f"{key} picks the next way", theme.MUTED)] * bool(key)]
        )


def _ways(planner: OrderPlanner, square: Square) -> list[Attack]:
    enemy = planner.view.at.get(square)
    if enemy is None or (enemy.trooper is not None) == planner.in_squad:
        return []
    strike = cmd.Assault(planner.model.id, cp=planner.cp)
    orders = [planner.fire(weapon, square) for weapon in planner.weapons]
    orders += [planner.approach("Assault", square, strike, facing=facing) for facing in FACINGS]
    ways = sorted(
        (_weigh(planner, order, enemy) for order in orders if not order.refusal), key=lambda way: way.rank
    )
    # Of two sides that give the same odds, the dearer is no choice.
    distinct: dict[object, Attack] = {}
    for way in ways:
        action = way.order.commands[-1]
        distinct.setdefault((action, way.kills, way.dies), way)
    return list(distinct.values())


def _weigh(planner: OrderPlanner, order: PlannedOrder, enemy: Model) -> Attack:
    told, action, route = forecast(planner, order), order.commands[-1], order.route
    if isinstance(action, cmd.Fire):
        weapon = planner.view.setup.weapons[action.weapon]
        name, uses_ammo = weapon.name, weapon.kind is not WeaponKind.GUN and weapon.ammo is not None
    else:
        name, uses_ammo = "Assault" if told.dies else "Assault its side or back", False
    if route:
        name += " after a turn" if route.square == planner.model.square else " after a move"
    arrives = 1 if planner.in_squad else 1 - overwatch_risk(planner, order)
    kills, dies = arrives * (told.chance or 0), 1 - arrives * (1 - told.dies)
    stealer = planner.view.profile(enemy)
    later = (1 - kills - dies) * assault_odds(stealer, planner.profile)[0] if planner.in_squad else 0
    return Attack(name, order, kills, dies, later, bool(told.friends) or told.warned, uses_ammo)
