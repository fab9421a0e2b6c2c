"""These public facts describe a position at the start of the squad's phase, whatever its objectives."""

from collections.abc import Iterable
from math import fsum

from ....board.geometry import Square, distance
from ....board.scenario import Kill
from ....mission.goals import GoalState
from ....mission.setup import WeaponKind
from ....mission.view import MissionView, Role
from .. import kill_odds
from ..distance_maps import HORIZON, SIGHT, UNREACHABLE
from ..indexed_view import IndexedView
from . import errands
from .goal_orders import orders_for
from .orders import steps_for
from .threats import Threat, back_turned, blip_size, threats

Features = dict[str, float]
# A longer way counts as this many steps.
_FARTHEST = 120
# An enemy this many steps from the way to the goal can cut it.
_BESIDE_THE_WAY = 4
# A friend up to this far from the leading model escorts it.
_ESCORT = 7


def features(view: MissionView) -> Features:
    """Return the facts by name. Most lie between 0 and 1."""
    indexed = IndexedView(view)
    size = blip_size(indexed)
    swarm = [(indexed.square_of(m), size if m.role is Role.BLIP else 1) for m in indexed.swarm]
    found = {"constant": 1.0, **_squad(indexed), **_progress(indexed), **_danger(indexed)}
    found |= _way_ahead(indexed, swarm)
    found["swarm"] = _saturated(fsum(count for _, count in swarm), 12)
    found["swarm and work"] = found["swarm"] * found["work for each model"]
    return found


def _saturated(amount: float, half: float) -> float:
    """Map an amount to the range from 0 to 1, so that `half` gives 0.5."""
    return amount / (amount + half)


def _squad(indexed: IndexedView) -> Features:
    view, aim = indexed.view, indexed.aims.main
    count, full = len(view.troopers), sum(len(force.recruits) for force in view.setup.forces)
    fuel = sum(shots or 0 for m in view.troopers for _, shots in indexed.loaded(m, WeaponKind.TEMPLATE))
    spare = count + view.progress.escaped - aim.models
    guns = [indexed.gun(model) for model in view.troopers]
    firepower = fsum(kill_odds.overwatch_chances(gun)[3] for gun in guns if gun)
    squares = list(indexed.troopers)
    gaps = [min((distance(at, to) for to in squares if to != at), default=0) for at in squares]
    return {
        "models": (count + view.progress.escaped) / full,
        "few models": 2 / (1 + count + view.progress.escaped),
        "no model to spare": 1 / (1 + max(0, spare)) if aim.models > 1 else 0,
        "firepower": (firepower + view.progress.escaped) / full,
        "jams": sum(model.jammed for model in view.troopers) / full,
        "scattered": fsum(_saturated(max(0, gap - 2), 4) for gap in gaps) / full,
        "fuel": _saturated(fuel, 4),
        "one key model": float(len(view.key_models) == 1),
        "probe dropped": float(bool(indexed.probe and indexed.probe.square)),
    }


def _steps_left(indexed: IndexedView) -> tuple[float, float]:
    """Return the steps to finish every objective, for the models that must go and for the whole squad."""
    view, aim = indexed.view, indexed.aims.main
    if not aim.destination or not view.troopers:
        return 0, 0
    route = errands.route(indexed, aim)
    field = indexed.field(route.errand.squares or aim.destination if route.errand else aim.destination)
    steps = {m.id: min(_FARTHEST, field.get(indexed.square_of(m), UNREACHABLE)) for m in view.troopers}
    runners = (aim.burns or aim.carries) and not route.errand and view.key_models
    # Those who have left count as arrived, or each one that left would seem to set the squad back.
    gone = [0.0] * view.progress.escaped if aim.leave and not aim.carries else []
    nearest = sorted([*gone, *(steps[model.id] + aim.leave for model in runners or view.troopers)])
    del nearest[1 if route.errand else aim.models :]
    onward = max(0, route.steps - min(steps.values())) if route.errand else 0
    onward += errands.open_steps(indexed, aim.stopover, aim.squares)
    if aim.burns:
        onward += max(errands.open_steps(indexed, aim.squares[:1], (at,)) for at in aim.squares)
    here = aim.squares or aim.stopover
    for later in indexed.aims.unmet:
        if later is not aim and not later.optional:
            onward += errands.open_steps(indexed, here, later.destination)
            here = later.destination or here
    lead = (fsum(nearest) / len(nearest) + nearest[-1]) / 2
    mean = fsum(steps.values()) / (len(steps) + len(gone))
    return min(_FARTHEST, lead + onward), min(_FARTHEST, mean + onward)


def _steps_to_posts(indexed: IndexedView) -> float:
    """Return how far the average model is from its post, if the squad has only to fight."""
    aim, crew = indexed.aims.main, indexed.view.troopers
    if not crew or (aim.destination and not aim.turns_left):
        return 0
    orders = orders_for(indexed, aim, crew)
    return fsum(min(_FARTHEST, steps_for(indexed, orders[m.id].field, m)) for m in crew) / len(crew)


def _progress(indexed: IndexedView) -> Features:
    view, limit = indexed.view, indexed.layout.turn_limit
    required = [aim for aim in indexed.aims.unmet if not aim.optional]
    steps, mean_steps = _steps_left(indexed)
    turns = sum(aim.turns_left for aim in required)
    kills = 0
    if any(isinstance(aim.goal, Kill) for aim in required):
        active = (each for each in view.objectives if each.state is GoalState.ACTIVE)
        kills = sum(max(0, each.needed - each.done) for each in active if isinstance(each.goal, Kill))
    return {
        "steps": steps / 30,
        "first steps": _saturated(steps, 10),
        "last steps": _saturated(max(0, steps - 4), 3),
        "squad's steps": mean_steps / 30,
        "steps to posts": _saturated(_steps_to_posts(indexed), 4),
        "turns to last": turns / 10,
        "first turns to last": _saturated(turns, 3),
        "kills wanted": kills / 20,
        "first kills wanted": _saturated(kills, 6),
        "targets": len(indexed.targets) / 2,
        "objectives": len(required) / 2,
        "work for each model": _saturated(
            steps / 4 + turns + kills / 2, 1 + len(view.troopers) + view.progress.escaped
        ),
        "hurry": min(2, (steps / 4 + turns) / max(1, limit - view.turn + 1)) if limit else 0,
        "blip rate": view.blip_rate / 2,
    }


def _way_ahead(indexed: IndexedView, swarm: list[tuple[Square, float]]) -> Features:
    """Describe the way from the key model, or else the foremost one, to the goal."""
    aim = indexed.aims.main
    ahead = blocking = doors = escorts = 0.0
    if aim.destination and not aim.turns_left and indexed.troopers:
        errand = errands.route(indexed, aim).errand
        field = indexed.field((errand and errand.squares) or aim.destination)
        keys = [model.square for model in indexed.view.key_models if model.square]
        front, start = min((field.get(at, UNREACHABLE), at) for at in keys or indexed.troopers)
        way = indexed.distances.descent(field, start, _FARTHEST)
        beside = indexed.board.walk(way[2:], limit=_BESIDE_THE_WAY)
        ahead = fsum(count for at, count in swarm if field.get(at, UNREACHABLE) < front)
        blocking = fsum(
            count * (1 - beside[at] / (_BESIDE_THE_WAY + 1)) for at, count in swarm if at in beside
        )
        doors = len(indexed.closed.intersection(way))
        escorts = sum(front - _ESCORT <= field.get(at, UNREACHABLE) < front for at in indexed.troopers)
    return {
        "ahead": _saturated(ahead, 6),
        "in the way": _saturated(blocking, 4),
        "doors in the way": _saturated(doors, 2),
        "escorts ahead": _saturated(escorts, 1),
    }


def _danger(indexed: IndexedView) -> Features:
    view, swarm = indexed.view, threats(indexed)
    covered: set[Square] = set()
    for square, model in indexed.troopers.items():
        if model.facing and indexed.gun(model):
            covered |= indexed.distances.lane(square, model.facing, SIGHT, indexed.lasting_blockers(model))
    keys = [model.square for model in view.key_models if model.square]
    near = unseen = adjacent = at_key = unscreened = at_fixture = 0.0
    for threat in swarm:
        squad = _nearness(threat, indexed.troopers)
        near += threat.count * squad
        unseen += threat.count * squad * (threat.square not in covered)
        adjacent += threat.count * (squad == 1)
        at_key += threat.count * _nearness(threat, keys)
        unscreened += threat.count * _nearness(threat, _unscreened(indexed, threat, keys))
        at_fixture += threat.count * _nearness(threat, _unscreened(indexed, threat, indexed.fixtures))
    backs = sum(back_turned(indexed, model, swarm) for model in view.troopers)
    return {
        "near": _saturated(near, 4),
        "near for each model": _saturated(near, 1 + len(view.troopers)),
        "near and out of the line of fire": _saturated(unseen, 3),
        "adjacent": _saturated(adjacent, 2),
        "backs turned": _saturated(backs, 2),
        "near a key model": _saturated(at_key / max(1, len(keys)), 3),
        "open way to a key model": _saturated(unscreened / max(1, len(keys)), 2),
        "open way to a duct or the probe": _saturated(at_fixture, 2),
    }


def _unscreened(indexed: IndexedView, threat: Threat, squares: Iterable[Square]) -> list[Square]:
    """Return the squares that the threat can reach without passing a squad model."""
    ways, friends = threat.approaches, indexed.troopers.keys()
    return [at for at in squares if at in ways and friends.isdisjoint(ways[at].path)]


def _nearness(threat: Threat, squares: Iterable[Square]) -> float:
    """Return 1 for a threat beside one of the squares, down to 0 for one that is out of reach."""
    ways = (threat.approaches.get(at) for at in squares)
    ap = min((way.ap + threat.delay for way in ways if way), default=UNREACHABLE)
    return max(0, 1 - ap / (HORIZON + 2))
