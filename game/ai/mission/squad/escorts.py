"""The `expert` squad keeps its escort round the model that it needs, until that one can run for it."""

from msgspec.structs import replace

from ..indexed_view import IndexedView
from .goal_orders import SPRINT_STEPS
from .orders import BARRED, LEAD_PACE, Orders, steps_for

# Until the sprint, an escort minds this much less that it is in the way.
_STAYS_IN_FRONT = 3


def close_up(indexed: IndexedView, orders: Orders) -> Orders:
    keys = [model for model in indexed.view.key_models if orders[model.id].key]
    if not keys or not indexed.aims.main.destination:
        return orders
    steps = min(steps_for(indexed, orders[key.id].field, key) for key in keys)
    if steps <= SPRINT_STEPS:
        # A flamer's orders already say when it sprints.
        sprint = any(orders[key.id].aim.carries and not orders[key.id].on_errand for key in keys)
        return {model: replace(order, sprint=order.sprint or sprint) for model, order in orders.items()}
    return orders | {
        model: replace(
            order,
            pace=max(order.pace, LEAD_PACE),
            # The costs below `BARRED` are those of standing in the way.
            avoid={
                at: cost / _STAYS_IN_FRONT if 0 < cost < BARRED else cost for at, cost in order.avoid.items()
            },
        )
        for model, order in orders.items()
        if not (order.key or order.facing)
    }
