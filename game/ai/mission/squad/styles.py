"""These are the ways to play a turn among which `expert` chooses. Each has its own weights and orders."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ....board.geometry import distance
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SQUAD_LEVELS, SquadTactics
from .orders import Orders, march
from .player import SquadPlayer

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
    name: str
    tactics: SquadTactics
    arrange: Callable[[IndexedView, Orders], Orders] = _as_given


_BASE = replace(
    SQUAD_LEVELS["hard"], kill=1.0, fuel=0.4, shared_cp=0.2, reserve=0.11, postponed=0.45, later=0.08
)
_AS_HARD = Style("playing as hard does", SQUAD_LEVELS["hard"])
_STEADY = Style("keeping to the objective at a steady pace", _BASE)
_FIGHT = Style(
    "giving the CP to those nearest the enemy",
    replace(_BASE, reach=6, shared_cp=0.05, kill=1.2),
    _nearest_first,
)
_HUNT = Style("going out to meet the enemy", replace(_BASE, kill=1.5, reach=6, shared_cp=0.08), _hunt)
_ALL_CP = Style(
    "spending every CP now",
    replace(_BASE, reach=6, shared_cp=0.02, reserve=0.02, fuel=0.2, haste=1.2, dash=0.25),
)
_FALL_BACK = Style("backing away to make room to shoot", replace(_BASE, dash=0.1), _fall_back)
_KEEP_CP = Style("keeping CP for interrupts", replace(_BASE, reserve=0.45, shared_cp=0.35, reach=1, kill=0.4))
_PRESS = Style("pressing on", replace(_BASE, haste=2.2, restraint=0.4, shared_cp=0.08, reserve=0.08))
_DASH = Style("a dash for the objective", replace(_BASE, haste=4, dash=1.0, restraint=0, kill=0.3, reach=0))
_ESCORTING = (
    _AS_HARD,
    _STEADY,
    _FIGHT,
    Style("sending the escort ahead", replace(_BASE, haste=2.5, dash=0.08, shared_cp=0.04, fuel=1.2)),
    Style("moving the model that the mission needs first", replace(_BASE, haste=2, restraint=0), _key_first),
    _ALL_CP,
    _PRESS,
    _HUNT,
    _FALL_BACK,
    Style("keeping back the model that the mission needs", replace(_BASE, shared_cp=0.06), _key_behind),
    _DASH,
    _KEEP_CP,
)
_MARCHING = (
    _AS_HARD,
    _STEADY,
    Style("pushing the head of the file on", replace(_BASE, haste=1.3, reach=6), _head_of_file),
    _FIGHT,
    _PRESS,
    _DASH,
    _ALL_CP,
    _HUNT,
    _KEEP_CP,
    _FALL_BACK,
)
_HOLDING = (
    _AS_HARD,
    _STEADY,
    _FIGHT,
    Style("standing in corridors, out of the open", replace(_BASE, later=0.25), _corridors),
    _HUNT,
    Style("hurrying into position", replace(_BASE, haste=2.5, shared_cp=0.06)),
    _KEEP_CP,
    _FALL_BACK,
)
STYLES = {"holding": _HOLDING, "escorting": _ESCORTING, "marching": _MARCHING}


def task_of(indexed: IndexedView) -> str:
    """Return the key of the styles that suit the objective in force."""
    if not indexed.aims.main.destination or indexed.aims.clock_runs:
        return "holding"
    return "escorting" if indexed.view.key_models else "marching"


class StyledPlayer(SquadPlayer):
    def __init__(self, seed: int) -> None:
        super().__init__(_AS_HARD.tactics, seed)
        self.style = _AS_HARD

    def adopt(self, style: Style) -> None:
        self.style, self.tactics = style, style.tactics

    def give_orders(self, indexed: IndexedView) -> Orders:
        orders = super().give_orders(indexed)
        return orders and self.style.arrange(indexed, orders)
