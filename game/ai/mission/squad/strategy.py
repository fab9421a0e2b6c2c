"""This module decides which objective the squad works on, who guards, and what must be opened first."""

from functools import partial

from msgspec.structs import replace

from ....board.geometry import Square
from ....board.scenario import Reach, SetBlipRate, Use, When
from ..aims import Aim
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from . import errands, escorts, fires, strongpoints, switches, traps
from .errands import Errand
from .goal_orders import orders_for
from .headway import Headway
from .orders import Crew, Order, Orders, convoy, make_way, march, steps_for

# A squad under attack makes about this many steps in a turn.
_STEPS_PER_TURN = 3
# The turn limit makes a squad no more hurried than this.
_MOST_HURRY = 2.0
# While blips keep coming, the squad goes at most this many steps out of its way.
_PRESSED_TRIP = 4
# In a campaign the trip pays, so a squad that has lost nobody goes this far.
_PAID_TRIP = 8
# Those within this many steps of the nearest model go on an errand with it.
_COMPANY = 6
# This is what it is worth to meet an objective by stepping on to its squares.
_ARRIVAL = 3.0
# This is what it costs to end the turn where a fire is about to break out.
_BURNT = 2.0
# This is the least hurry of a squad that flees a fire.
_FLEEING = 1.1


def orders(indexed: IndexedView, tactics: SquadTactics, headway: Headway) -> Orders:
    if not indexed.view.troopers:
        return {}
    found = (tactics.wary and traps.ambush_orders(indexed)) or _pursue_aims(indexed, tactics, headway)
    if tactics.foresight:
        found = escorts.close_up(indexed, strongpoints.fortify(indexed, found))
    if doomed := dict.fromkeys(fires.coming(indexed), _BURNT):
        # A squad that has only to get out runs from a fire that follows it.
        aim = indexed.aims.main
        hurry = _FLEEING if aim.leave and indexed.view.setup.forces[0].permadeath else 0
        return {
            model: replace(order, avoid={**order.avoid, **doomed}, hurry=max(order.hurry, hurry))
            for model, order in found.items()
        }
    return found


def _pursue_aims(indexed: IndexedView, tactics: SquadTactics, headway: Headway) -> Orders:
    aim = indexed.aims.main
    if aim.counts_kills and 0 < tactics.hunt_turn <= indexed.view.turn:
        aim = replace(aim, hunts=True)
    route = errands.route(indexed, aim)
    turns = _turns_needed(indexed, route.steps)
    limit = indexed.layout.turn_limit
    left = limit - indexed.view.turn + 1 if limit else UNREACHABLE
    # Nothing is gained by a trip that a won game cuts short.
    spare = min(left - turns - 1, aim.turns_left if aim.turns_left and not aim.ground else UNREACHABLE)
    if side := _side_trip(indexed, min(_longest_trip(indexed, tactics), spare * _STEPS_PER_TURN)):
        aim, route = side, errands.route(indexed, side)
    errand = route.errand
    if errand and errand.aim:
        aim, errand = errand.aim, errands.route(indexed, errand.aim).errand
    errand = errand or _next_console(indexed, aim)
    found = _guards(indexed, aim)
    crew = [model for model in indexed.view.troopers if model.id not in found]
    hurry = min(_MOST_HURRY, 1.5 * turns / max(1, left)) if limit and aim.destination else 0
    if aim.destination and not indexed.aims.clock_runs:
        hurry = max(hurry, min(_MOST_HURRY, tactics.impatience * headway.slow))
    if passing := switches.orders(indexed, aim, crew):
        return found | {model: replace(order, hurry=hurry, aim=aim) for model, order in passing.items()}
    if errand:
        together = (headway.stuck and not errand.runners) or errand.console in aim.squares
        runners = crew if together else _runners(indexed, errand, crew)
        found |= {
            model: replace(order, hurry=hurry) for model, order in _run(indexed, errand, runners).items()
        }
        crew = [model for model in crew if model not in runners]
        if errand.runners:
            return found | _escort(indexed, errand, runners, crew)
    given = (traps.fire_orders(indexed, aim, crew) or orders_for(indexed, aim, crew)) if crew else {}
    # The key model of a stuck squad may be blocked.
    if headway.stuck and (keys := [model for model in crew if given[model.id].key]):
        key = min(keys, key=lambda model: given[model.id].rank)
        given |= make_way(indexed, key, aim.destination, crew)
    for model, order in given.items():
        avoid = {**order.avoid, **_arrival(aim, order)}
        found[model] = replace(order, avoid=avoid, hurry=hurry, aim=aim, on_errand=errand is not None)
    return found


def _next_console(indexed: IndexedView, aim: Aim) -> Errand | None:
    """Return the errand to the console that the squad is nearest to, of those that the aim needs."""
    if not isinstance(aim.goal, Use):
        return None

    def nearness(console: Square) -> float:
        field = indexed.field([console])
        return sum(sorted(steps_for(indexed, field, model) for model in indexed.view.troopers)[:2])

    return errands.to_console(indexed, min(aim.squares, key=nearness)) if aim.squares else None


def _arrival(aim: Aim, order: Order) -> dict[Square, float]:
    """Return the squares on which this model alone meets the aim, each with its gain as a negative cost."""
    alone = (isinstance(aim.goal, Reach) and aim.models == 1) or (
        aim.carries and order.key and not aim.stopover
    )
    return dict.fromkeys(aim.squares, -_ARRIVAL) if alone and not aim.leave else {}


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


def _longest_trip(indexed: IndexedView, tactics: SquadTactics) -> float:
    """While the swarm grows, a long way round costs the mission, and so does leaving what must be held."""
    timed = (action for each in indexed.layout.triggers if each.when is When.TURN for action in each.actions)
    will_grow = any(isinstance(action, SetBlipRate) and action.per_turn for action in timed)
    if not ((indexed.view.blip_rate or will_grow) and indexed.entries):
        return tactics.side_trip
    view = indexed.view
    bold = view.setup.forces[0].permadeath and not view.count("losses")
    return (
        0 if indexed.aims.main.turns_left else min(tactics.side_trip, _PAID_TRIP if bold else _PRESSED_TRIP)
    )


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
        doomed = not aim.burns and fires.coming(indexed).issuperset(aim.destination)
        return bool(aim.destination) and aim.models <= len(squad) and not (costly or unarmed or doomed)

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


def _runners(indexed: IndexedView, errand: Errand, crew: Crew) -> Crew:
    """Return the group nearest to a console. The rest make for the door, to be there when it opens."""
    if errand.runners:
        return [model for model in crew if model.id in errand.runners]
    steps = partial(steps_for, indexed, indexed.field(errand.squares))
    spare = sorted(steps(model) for model in crew if model not in indexed.view.key_models)
    if not errand.console or len(spare) < 2:
        return crew
    # A lone runner is soon killed, so the group has at least two.
    return [model for model in crew if steps(model) <= max(spare[0] + _COMPANY, spare[1])]


def _escort(indexed: IndexedView, errand: Errand, runners: Crew, crew: Crew) -> Orders:
    """Send the rest to clear the way for the nearest of the few that can run the errand."""
    field = indexed.field(errand.squares)
    key = min(runners, key=partial(steps_for, indexed, field), default=None)
    return convoy(indexed, key, field, crew) if key else march(indexed, errand.squares, crew)


def _run(indexed: IndexedView, errand: Errand, crew: Crew) -> Orders:
    found = march(indexed, errand.squares, crew)
    # A model that the mission needs keeps behind the others.
    found |= {m.id: replace(found[m.id], key=True) for m in crew if m in indexed.view.key_models}
    if errand.region:
        # Only a step from outside enters a region.
        outside = [
            to for at in errand.squares for to, _ in indexed.board.steps(at) if to not in errand.squares
        ]
        found |= march(indexed, outside, [model for model in crew if model.square in errand.squares])
    return {model: replace(order, on_errand=True, console=errand.console) for model, order in found.items()}
