"""A switch is a console that opens some doors as it locks others, so one model must stay to work it."""

from functools import partial

from ....board.geometry import Square
from ....board.scenario import Lock, When
from ....mission.systems.consoles import console_used
from ..aims import Aim
from ..distance_maps import LOCK_TOLL, Field
from ..indexed_view import IndexedView
from . import errands
from .orders import Crew, Order, Orders, steps_for

# A door is opened, or left open, for a model that is within this many steps of it.
_NEAR = 4
# These are the values of a step for those that pass through, and for the model that works the switch.
_WALKER_PACE = 0.1
_OPERATOR_PACE = 0.4


def _switches(indexed: IndexedView) -> dict[Square, frozenset[Square]]:
    """Return each switch, with the doors that it would open or lock now."""
    repeated = (each for each in indexed.layout.triggers if each.when is When.CONSOLE and not each.once)
    if not any(isinstance(action, Lock) for trigger in repeated for action in trigger.actions):
        return {}
    standing, found = indexed.closed.union(indexed.open_doors), {}
    for console in indexed.view.working_consoles:
        shut = errands.shut_after(indexed, console_used(console)) & standing
        if shut - indexed.armoured and indexed.armoured - shut:
            found[console.square] = shut ^ indexed.armoured
    return found


def any_works(indexed: IndexedView) -> bool:
    return bool(_switches(indexed))


def orders(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """Return the orders that pass the crew through a switch's doors, or none if it cannot or need not."""
    if not aim.destination or len(crew) <= aim.models:
        return {}
    for console, doors in _switches(indexed).items():
        post = indexed.field(errands.console_squares(indexed, console))
        operator = min(crew, key=partial(steps_for, indexed, post))
        if steps_for(indexed, post, operator) >= LOCK_TOLL:
            continue
        field = indexed.distances.field(
            aim.destination, indexed.armoured - doors, indexed.locked - doors, indexed.ducts
        )
        walkers = sorted((m for m in crew if m is not operator), key=partial(steps_for, indexed, field))
        ways = [_way_to_door(indexed, field, indexed.square_of(model), doors) for model in walkers]
        if not any(ways):
            continue
        found: Orders = {}
        for model, way in zip(walkers, ways, strict=True):
            # A model waits before a locked door, which it would otherwise try to break.
            goal = indexed.field([way[-2]]) if way and way[-1] in indexed.armoured else field
            found[model.id] = Order(goal, _WALKER_PACE, steps_for(indexed, field, model))
        throw = _is_time_to_throw(indexed, ways, aim.models)
        return found | {
            operator.id: Order(post, _OPERATOR_PACE, -1, on_errand=True, console=console if throw else None)
        }
    return {}


def _way_to_door(indexed: IndexedView, field: Field, start: Square, doors: frozenset[Square]) -> list[Square]:
    """Return the squares from the start up to the first of the doors on its way, or none if there is none."""
    way = [start, *indexed.distances.descent(field, start, len(field))]
    return next((way[: number + 1] for number, at in enumerate(way) if number and at in doors), [])


def _is_time_to_throw(indexed: IndexedView, ways: list[list[Square]], needed: int) -> bool:
    """The leading models that the aim needs must be held up, one at its door, and nobody about to pass."""
    last = ways[needed - 1]
    locked = [way[-1] in indexed.armoured for way in ways if 0 < len(way) <= _NEAR + 1]
    return bool(last and locked) and last[-1] in indexed.armoured and all(locked)
