"""This module decides which objective the squad works on, who guards, and what must be opened first."""

from functools import partial

from msgspec.structs import replace

from ..aims import Aim
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from . import errands
from .errands import Errand
from .orders import Crew, Orders, make_way, march, orders_for, steps_for

# A squad under attack makes about this many steps in a turn.
_STEPS_PER_TURN = 3
# The turn limit makes a squad no more hurried than this.
_MOST_HURRY = 2.0


def orders(indexed: IndexedView, tactics: SquadTactics, stuck: bool) -> Orders:
    """A `stuck` squad has stood still for some turns, so its key model may be blocked."""
    if not indexed.view.troopers:
        return {}
    aim = indexed.aims.main
    route = errands.route(indexed, aim)
    turns = _turns_needed(indexed, route.steps)
    limit = indexed.layout.turn_limit
    left = limit - indexed.view.turn + 1 if limit else UNREACHABLE
    # Nothing is gained by a trip that a won game cuts short.
    spare = min(left - turns - 1, aim.turns_left if aim.turns_left and not aim.ground else UNREACHABLE)
    if side := _side_trip(indexed, min(tactics.side_trip, spare * _STEPS_PER_TURN)):
        aim, route = side, errands.route(indexed, side)
    errand = route.errand
    if errand and errand.aim:
        aim, errand = errand.aim, errands.route(indexed, errand.aim).errand
    found = _guards(indexed, aim)
    crew = [model for model in indexed.view.troopers if model.id not in found]
    hurry = min(_MOST_HURRY, 1.5 * turns / max(1, left)) if limit and aim.destination else 0
    given = _run(indexed, errand, crew) if errand else orders_for(indexed, aim, crew)
    if stuck and (keys := [model for model in crew if given[model.id].key]):
        key = min(keys, key=lambda model: given[model.id].rank)
        given |= make_way(indexed, key, aim.destination, crew)
    for model, order in given.items():
        found[model] = replace(order, hurry=hurry) if errand else replace(order, hurry=hurry, aim=aim)
    return found


def _turns_needed(indexed: IndexedView, steps: float) -> float:
    """Estimate the turns that the required objectives take, if the present one is that many steps off."""
    main = indexed.aims.main
    waiting, here = main.turns_left, main.destination
    for aim in indexed.aims.unmet:
        if aim is not main and not aim.optional:
            waiting += 0 if aim in indexed.aims.current else aim.turns_left
            steps += errands.open_steps(indexed, here, aim.destination)
            here = aim.destination or here
    return waiting + steps / _STEPS_PER_TURN


def _side_trip(indexed: IndexedView, most: float) -> Aim | None:
    """Return the optional aim that takes the squad least out of its way, if that is within `most` steps."""
    aims, squad = indexed.aims, [indexed.square_of(model) for model in indexed.view.troopers]
    onward = aims.main.destination or aims.main.fixtures

    def detour(aim: Aim) -> float:
        steps = errands.route(indexed, aim).steps + _STEPS_PER_TURN * aim.turns_left
        steps += errands.open_steps(indexed, aim.stopover, aim.squares)
        steps += errands.open_steps(indexed, aim.squares or aim.stopover, onward)
        return steps - errands.open_steps(indexed, squad, onward)

    def is_possible(aim: Aim) -> bool:
        # Models that leave the board are lost to the required objectives.
        costly = aim.leave and not (aim.carries and len(squad) > 1)
        unarmed = aim.burns and not set(aim.squares) <= set(aims.targets)
        return bool(aim.destination) and aim.models <= len(squad) and not (costly or unarmed)

    trips = [(detour(aim), aim) for aim in aims.current if aim.optional and is_possible(aim)]
    steps, best = min(trips, key=lambda trip: trip[0], default=(0, None))
    return best if steps <= most or aims.main.goal is None else None


def _guards(indexed: IndexedView, pursued: Aim) -> Orders:
    """Leave up to half of the squad with what must be held while the rest are away."""
    aims, view = indexed.aims, indexed.view
    held = [aim for aim in aims.current if aim is not pursued and aim.turns_left and not aim.optional]
    held = [aim for aim in held if aim.fixtures or aim.ground]
    free = [model for model in view.troopers if model not in view.key_models]
    found: Orders = {}
    for aim in held:
        free.sort(key=partial(steps_for, indexed, indexed.field([*aim.fixtures, *aim.ground])))
        count = len(view.troopers) // (len(held) + 1)
        guards, free = free[:count], free[count:]
        if guards:
            found |= orders_for(indexed, aim, guards)
    return found


def _run(indexed: IndexedView, errand: Errand, crew: Crew) -> Orders:
    """All go together, as a lone runner is soon killed, and one that stayed could block its way."""
    found = march(indexed, errand.squares, crew)
    if errand.region:
        # Only a step from outside enters a region.
        outside = [
            to for at in errand.squares for to, _ in indexed.board.steps(at) if to not in errand.squares
        ]
        found |= march(indexed, outside, [model for model in crew if model.square in errand.squares])
    return {model: replace(order, on_errand=True, console=errand.console) for model, order in found.items()}
