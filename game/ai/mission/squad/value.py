"""This module estimates the squad's chance to win from a position at the start of its phase.

It is a logistic function of public facts, with weights from `tools/train/squad.py`. It only adds,
multiplies and divides, since `exp` may round differently from one system to the next.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from math import fsum

import msgspec

from ....board.geometry import Square
from ....board.scenario import Kill
from ....content.folders import ASSETS
from ....mission.goals import GoalState
from ....mission.setup import SQUAD, WeaponKind
from ....mission.view import MissionView, Role
from ..distance_maps import HORIZON, SIGHT, UNREACHABLE
from ..indexed_view import IndexedView
from . import errands
from .threats import Threat, blip_size, threats

WEIGHTS = ASSETS / "data" / "squad_value.json"
Features = dict[str, float]
# A longer way counts as this many steps.
_FARTHEST = 120


def win_chance(view: MissionView) -> float:
    if view.outcome:
        return final_score(view)
    weights = _weights()
    return _logistic(fsum(weights[name] * amount for name, amount in features(view).items()))


def final_score(view: MissionView) -> float:
    assert view.outcome
    return 0.5 if view.outcome.winner is None else float(view.outcome.winner == SQUAD)


def features(view: MissionView) -> Features:
    """Return the facts that the estimate rests on. Most lie between 0 and 1."""
    indexed = IndexedView(view)
    found = {"constant": 1.0, **_squad(indexed), **_progress(indexed), **_danger(indexed)}
    # Time runs against a squad that has somewhere to go.
    marching = float(bool(indexed.aims.main.destination))
    for name in ("constant", "turn"):
        found[f"{name}, marching"] = marching * found[name]
    return found


@cache
def _weights() -> Mapping[str, float]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, float])


def _logistic(score: float) -> float:
    # Ten squarings give (1 + x/1024) to the power of 1024, which is close to exp(x).
    odds = 1 + max(-30.0, min(30.0, score)) / 1024
    for _ in range(10):
        odds *= odds
    return odds / (1 + odds)


def _saturated(amount: float, half: float) -> float:
    """Map an amount to the range from 0 to 1, so that `half` gives 0.5."""
    return amount / (amount + half)


def _squad(indexed: IndexedView) -> Features:
    view, aim = indexed.view, indexed.aims.main
    count, full = len(view.troopers), sum(len(force.recruits) for force in view.setup.forces)
    fuel = sum(shots or 0 for m in view.troopers for _, shots in indexed.loaded(m, WeaponKind.TEMPLATE))
    spare = count + view.progress.escaped - aim.models
    return {
        "models": (count + view.progress.escaped) / full,
        "few models": 2 / (1 + count + view.progress.escaped),
        "no model to spare": 1 / (1 + max(0, spare)) if aim.models > 1 else 0,
        "jams": sum(model.jammed for model in view.troopers) / full,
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
    wanted = 1 if route.errand else max(1, aim.models - (view.progress.escaped if aim.leave else 0))
    nearest = sorted(steps[model.id] for model in runners or view.troopers)[:wanted]
    onward = max(0, route.steps - min(steps.values())) if route.errand else 0
    onward += errands.open_steps(indexed, aim.stopover, aim.squares)
    if aim.burns:
        onward += max(errands.open_steps(indexed, aim.squares[:1], (at,)) for at in aim.squares)
    here = aim.squares or aim.stopover
    for later in indexed.aims.unmet:
        if later is not aim and not later.optional:
            onward += errands.open_steps(indexed, here, later.destination)
            here = later.destination or here
    lead, mean = fsum(nearest) / len(nearest), fsum(steps.values()) / len(steps)
    return min(_FARTHEST, lead + onward), min(_FARTHEST, mean + onward)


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
        "squad's steps": mean_steps / 30,
        "turns to last": turns / 10,
        "first turns to last": _saturated(turns, 3),
        "kills wanted": kills / 20,
        "first kills wanted": _saturated(kills, 6),
        "targets": len(indexed.targets) / 2,
        "objectives": len(required) / 2,
        "turn": min(view.turn, 30) / 10,
        "hurry": min(2, (steps / 4 + turns) / max(1, limit - view.turn + 1)) if limit else 0,
        "blip rate": view.blip_rate / 2,
    }


def _danger(indexed: IndexedView) -> Features:
    view, aim = indexed.view, indexed.aims.main
    covered: set[Square] = set()
    for square, model in indexed.troopers.items():
        if model.facing and indexed.gun(model):
            covered |= indexed.distances.lane(square, model.facing, SIGHT, indexed.lasting_blockers(model))
    keys = [model.square for model in view.key_models if model.square]
    field = indexed.field(aim.destination) if aim.destination else {}
    front = min((field.get(at, UNREACHABLE) for at in keys or indexed.troopers), default=0)
    near = unseen = adjacent = at_key = at_fixture = ahead = 0.0
    for threat in threats(indexed):
        squad = _nearness(threat, indexed.troopers)
        near += threat.count * squad
        unseen += threat.count * squad * (threat.square not in covered)
        adjacent += threat.count * (squad == 1)
        at_key += threat.count * _nearness(threat, keys)
        at_fixture += threat.count * _nearness(threat, indexed.fixtures)
        ahead += threat.count * (field.get(threat.square, UNREACHABLE) < front)
    size = blip_size(indexed)
    swarm = fsum(size if model.role is Role.BLIP else 1 for model in indexed.swarm)
    return {
        "swarm": _saturated(swarm, 12),
        "near": _saturated(near, 4),
        "near for each model": _saturated(near, 1 + len(view.troopers)),
        "near and out of the line of fire": _saturated(unseen, 3),
        "adjacent": _saturated(adjacent, 2),
        "near a key model": _saturated(at_key, 3),
        "near a duct or the probe": _saturated(at_fixture, 3),
        "ahead": _saturated(ahead, 6),
    }


def _nearness(threat: Threat, squares: Iterable[Square]) -> float:
    """Return 1 for a threat beside one of the squares, down to 0 for one that is out of reach."""
    ways = (threat.approaches.get(at) for at in squares)
    ap = min((way.ap + threat.delay for way in ways if way), default=UNREACHABLE)
    return max(0, 1 - ap / (HORIZON + 2))
