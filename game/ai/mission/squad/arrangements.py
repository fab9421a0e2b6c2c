"""An arrangement changes the squad's orders for one turn: who acts first, and where each would rather be."""

from collections.abc import Callable

from msgspec.structs import replace

from ....board.geometry import distance
from ..distance_maps import UNREACHABLE, door_tolls
from ..indexed_view import IndexedView
from .goal_orders import SPRINT_STEPS
from .orders import LEAD_STEPS, Orders, march, steps_for

Arrangement = Callable[[IndexedView, Orders], Orders]
# This is what it costs to stop where stealers can come from one side more than in a corridor.
_OPEN_SIDE = 0.15
# A model that falls back pays this for each step that it is nearer to an enemy than `_SAFE_STEPS`.
_TOO_NEAR = 0.12
_SAFE_STEPS = 7
# Each follower adds this share to the value of a step at the head of a file.
_FOLLOWER = 0.2
# A way that passes an enemy counts as this many steps longer, and one that passes near it as less so.
_ENEMY_TOLL, _TOLL_STEPS = 0.75, 3


def _reranked(orders: Orders, place: Callable[[int], int]) -> Orders:
    """A model whose place is -1 acts before the rest, and one whose place is 1 after them."""
    return {
        model: replace(order, rank=order.rank + UNREACHABLE * place(model)) for model, order in orders.items()
    }


def key_first(_: IndexedView, orders: Orders) -> Orders:
    return _reranked(orders, lambda model: -orders[model].key)


def key_behind(_: IndexedView, orders: Orders) -> Orders:
    """The key model moves last, and at an ordinary model's pace."""
    return {
        model: replace(order, key=False, pace=order.pace / 2, sprint=False, rank=UNREACHABLE + order.rank)
        if order.key
        else replace(order, sprint=False)
        for model, order in orders.items()
    }


def nearest_first(indexed: IndexedView, orders: Orders) -> Orders:
    """Those nearest to the enemy act first, and so have first call on the CP."""
    enemies, models = [indexed.square_of(model) for model in indexed.swarm], indexed.view.models
    return {
        model: replace(
            order, rank=min((distance(indexed.square_of(models[model]), at) for at in enemies), default=0)
        )
        for model, order in orders.items()
    }


def head_of_file(_: IndexedView, orders: Orders) -> Orders:
    """A model's step is worth more for each friend that follows it, as they can go no faster."""
    file = sorted(orders, key=lambda model: orders[model].rank, reverse=True)
    return {
        model: replace(orders[model], pace=orders[model].pace * (1 + _FOLLOWER * followers))
        for followers, model in enumerate(file)
    }


def hunt(indexed: IndexedView, orders: Orders) -> Orders:
    """All but the key models go for the enemies on the board."""
    enemies = [model.square for model in indexed.swarm if model.square]
    crew = [model for model in indexed.view.troopers if not orders[model.id].key]
    return orders | march(indexed, enemies, crew) if enemies else orders


def fall_back(indexed: IndexedView, orders: Orders) -> Orders:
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


def corridors(indexed: IndexedView, orders: Orders) -> Orders:
    board = indexed.board
    costs = {at: _OPEN_SIDE * sides for at in board.floor if (sides := len(board.edges(at)) - 2) > 0}
    return {model: replace(order, avoid={**costs, **order.avoid}) for model, order in orders.items()}


def flames_first(indexed: IndexedView, orders: Orders) -> Orders:
    return _reranked(orders, lambda model: -indexed.can_burn(indexed.view.models[model]))


def flames_last(indexed: IndexedView, orders: Orders) -> Orders:
    """The others can then pass where the flames will be, and the flamer knows what their shots have left."""
    return _reranked(orders, lambda model: indexed.can_burn(indexed.view.models[model]))


def detour(indexed: IndexedView, orders: Orders) -> Orders:
    """Take the way with the fewest enemies near it."""
    tolls = door_tolls(indexed.armoured, indexed.locked)
    for model in indexed.swarm:
        for at, away in indexed.board.walk([indexed.square_of(model)], limit=_TOLL_STEPS).items():
            tolls[at] = tolls.get(at, 0) + _ENEMY_TOLL / (1 + away)
    field = indexed.distances.flood(dict.fromkeys(indexed.aims.main.destination, 0), tolls, indexed.ducts)
    plain, models = indexed.field(indexed.aims.main.destination), indexed.view.models
    steps = {model: steps_for(indexed, plain, models[model]) for model in orders}
    # An escort that is well ahead, or near the goal, would only walk on and block the way in.
    keys = [steps[model] for model, order in orders.items() if order.key]
    least = max(min(keys) - LEAD_STEPS, SPRINT_STEPS) if keys else 0
    return orders | {
        model: replace(order, field=field, avoid={})
        for model, order in orders.items()
        if (order.key or steps[model] >= least) and not (order.on_errand or order.facing)
    }
