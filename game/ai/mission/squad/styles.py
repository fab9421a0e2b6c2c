"""These are the ways to play a turn among which `expert` chooses. Each has its own weights and orders."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import distance
from ....content.folders import ASSETS
from ....core.dice import Dice
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from ..tasks import read_by_task, task_of
from .orders import Orders, march
from .player import SquadPlayer

TACTICS_FILE = ASSETS / "data" / "squad_tactics.json"
# This is what it costs to stop where stealers can come from one side more than in a corridor.
_OPEN_SIDE = 0.15
# A model that falls back pays this for each step that it is nearer to an enemy than `_SAFE_STEPS`.
_TOO_NEAR = 0.12
_SAFE_STEPS = 7
# Each follower adds this share to the value of a step at the head of a file.
_FOLLOWER = 0.2


def _as_given(_: IndexedView, orders: Orders) -> Orders:
    return orders


def _key_first(_: IndexedView, orders: Orders) -> Orders:
    return {
        model: replace(order, rank=order.rank - UNREACHABLE * order.key) for model, order in orders.items()
    }


def _key_behind(_: IndexedView, orders: Orders) -> Orders:
    """The key model moves last, and at an ordinary model's pace."""
    return {
        model: replace(order, key=False, pace=order.pace / 2, sprint=False, rank=UNREACHABLE + order.rank)
        if order.key
        else replace(order, sprint=False)
        for model, order in orders.items()
    }


def _nearest_first(indexed: IndexedView, orders: Orders) -> Orders:
    """Those nearest to the enemy act first, and so have first call on the CP."""
    enemies, models = [indexed.square_of(model) for model in indexed.swarm], indexed.view.models
    return {
        model: replace(
            order, rank=min((distance(indexed.square_of(models[model]), at) for at in enemies), default=0)
        )
        for model, order in orders.items()
    }


def _head_of_file(_: IndexedView, orders: Orders) -> Orders:
    """A model's step is worth more for each friend that follows it, as they can go no faster."""
    file = sorted(orders, key=lambda model: orders[model].rank, reverse=True)
    return {
        model: replace(orders[model], pace=orders[model].pace * (1 + _FOLLOWER * followers))
        for followers, model in enumerate(file)
    }


def _hunt(indexed: IndexedView, orders: Orders) -> Orders:
    """All but the key models go for the enemies on the board."""
    enemies = [model.square for model in indexed.swarm if model.square]
    crew = [model for model in indexed.view.troopers if not orders[model.id].key]
    return orders | march(indexed, enemies, crew) if enemies else orders


def _fall_back(indexed: IndexedView, orders: Orders) -> Orders:
    near = indexed.board.walk([indexed.square_of(model) for model in indexed.swarm], limit=_SAFE_STEPS)
    costs = {at: _TOO_NEAR * (_SAFE_STEPS - steps) for at, steps in near.items()}
    return {
        model: replace(
            order,
            avoid={**costs, **order.avoid},
            rank=-near.get(indexed.square_of(indexed.view.models[model]), 99),
        )
        for model, order in orders.items()
    }


def _corridors(indexed: IndexedView, orders: Orders) -> Orders:
    board = indexed.board
    costs = {at: _OPEN_SIDE * sides for at in board.floor if (sides := len(board.edges(at)) - 2) > 0}
    return {model: replace(order, avoid={**costs, **order.avoid}) for model, order in orders.items()}


class Style(Struct, frozen=True):
    """`factors` multiply the numbers of the squad's tactics that they name."""

    factors: tuple[tuple[str, float], ...] = ()
    arrange: Callable[[IndexedView, Orders], Orders] = _as_given


def _style(arrange: Callable[[IndexedView, Orders], Orders] = _as_given, **factors: float) -> Style:
    return Style(tuple(factors.items()), arrange)


STEADY = Style()
_FIGHT = _style(_nearest_first, shared_cp=0.3, key_cp=4, kill=1.5)
_PRESS = _style(haste=1.8, restraint=0.6, shared_cp=0.5, reserve=0.5)
_CAREFUL = _style(haste=0.45, fuel=0.6)
_DASH = _style(haste=3, dash=1.5, restraint=0, kill=0.4, shared_cp=3, key_cp=0.1)
_HUNT = _style(_hunt, kill=1.6, shared_cp=0.4)
_ALL_CP = _style(shared_cp=0.1, reserve=0.1, fuel=0.4, tank=0.4)
_KEEP_CP = _style(reserve=4, shared_cp=2, key_cp=2, kill=0.5, haste=0.7)
_SAVE_FUEL = _style(fuel=5, tank=2)
_FALL_BACK = _style(_fall_back, dash=0.2)
_ESCORTING = (
    STEADY,
    _style(_key_first, restraint=0.3),
    _FIGHT,
    _CAREFUL,
    _style(haste=2.5, dash=0.1, shared_cp=0.25, key_cp=6),
    _PRESS,
    _SAVE_FUEL,
    _style(_key_behind, shared_cp=0.4),
    _DASH,
    _ALL_CP,
    _style(kill=0.3, fear=1.4),
    _HUNT,
    _KEEP_CP,
    _FALL_BACK,
)
_MARCHING = (
    STEADY,
    _style(_head_of_file),
    _FIGHT,
    _CAREFUL,
    _PRESS,
    _DASH,
    _ALL_CP,
    _SAVE_FUEL,
    _HUNT,
    _KEEP_CP,
    _FALL_BACK,
)
_HOLDING = (
    STEADY,
    _FIGHT,
    _style(kill=0.35),
    _ALL_CP,
    _HUNT,
    _SAVE_FUEL,
    _style(haste=3, shared_cp=0.4),
    _KEEP_CP,
    _style(_corridors, later=2.5),
    _FALL_BACK,
)
# A variation multiplies or divides each of these numbers by up to its factor.
_VARIED = {"haste": 1.8, "dash": 2.2, "kill": 2, "fuel": 2.5, "shared_cp": 2.5, "key_cp": 3, "later": 2.5}


def styles_for(indexed: IndexedView) -> tuple[Style, ...]:
    """Return the styles that suit the objective in force, the likeliest first."""
    if not indexed.aims.main.destination or indexed.aims.clock_runs:
        return _HOLDING
    return _ESCORTING if indexed.view.key_models else _MARCHING


def vary(style: Style, dice: Dice) -> Style:
    changes = ((name, dice.pick((1 / factor, 1, factor))) for name, factor in _VARIED.items())
    return Style((*style.factors, *changes), style.arrange)


def shipped_tactics() -> Mapping[str, SquadTactics]:
    return read_by_task(TACTICS_FILE, SquadTactics)


class StyledPlayer(SquadPlayer):
    """This plays by the tactics for its task, as the style that it has adopted changes them."""

    def __init__(self, seed: int, by_task: Mapping[str, SquadTactics] | None = None) -> None:
        self._by_task = by_task or shipped_tactics()
        super().__init__(self._by_task["reach"], seed)
        self.style, self.usual_tactics = STEADY, self.tactics
        # These are the orders that it would give in no special style, as the phase began.
        self.usual_orders: Orders = {}

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        self.usual_tactics = self._by_task[task_of(indexed)]
        self.adopt(STEADY)
        self.usual_orders = self.give_orders(indexed)

    def adopt(self, style: Style) -> None:
        numbers: dict[str, float] = {}
        for name, factor in style.factors:
            numbers[name] = numbers.get(name, getattr(self.usual_tactics, name)) * factor
        self.style, self.tactics, self._basis = style, replace(self.usual_tactics, **numbers), None

    def give_orders(self, indexed: IndexedView) -> Orders:
        orders = super().give_orders(indexed)
        return orders and self.style.arrange(indexed, orders)
