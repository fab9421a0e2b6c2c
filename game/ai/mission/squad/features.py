"""These public facts describe a position at the end of the squad's phase, whatever its objectives."""

from math import fsum, prod

from ....board.geometry import Square, distance, lead
from ....board.scenario import Kill
from ....mission.entries import guard_zone
from ....mission.goals import GoalState
from ....mission.setup import WeaponKind
from ....mission.view import MissionView, Role
from .. import kill_odds
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from . import errands
from .losses import Losses, expected_losses
from .orders import Orders, steps_for
from .threats import blip_size, threats

Features = dict[str, float]
# Each enemy has its square, and how many stealers it may be.
_Swarm = list[tuple[Square, float]]
# This fact is the chance that the coming phase loses the mission, or at least a model that it needs.
FATAL = "fatal"
# A longer way counts as this many steps.
_FARTHEST = 120
# The squad's next turn takes it at most this many steps.
_NEXT_STEPS = 8
# An enemy this many steps away can strike after the squad's next turn.
_NEAR = 12
# A friend up to this many steps from the leading model escorts it.
_ESCORT = 7


def features(view: MissionView, orders: Orders) -> Features:
    """Return the facts by name. Most lie between 0 and 1. The orders say where the squad's posts are."""
    indexed = IndexedView(view)
    size = blip_size(indexed)
    swarm = [(indexed.square_of(m), size if m.role is Role.BLIP else 1) for m in indexed.swarm]
    losses = expected_losses(indexed, threats(indexed))
    found = {"constant": 1.0, **_squad(indexed, losses), **_progress(indexed, orders, losses)}
    found |= _way_ahead(indexed, swarm) | _surroundings(indexed, swarm)
    found["swarm"] = _saturated(max(0, fsum(count for _, count in swarm) - losses.kills), 12)
    work = found["work for each model"]
    return found | {
        "swarm and work": found["swarm"] * work,
        "fuel and work": found["spare fuel"] * work,
        "unescorted in the way": found["in the way"] * (1 - found["escorts ahead"]),
        "no fuel in the way": found["in the way"] * (1 - found["spare fuel"]),
    }


def _saturated(amount: float, half: float) -> float:
    """Map an amount to the range from 0 to 1, so that `half` gives 0.5."""
    return amount / (amount + half)


def _squad(indexed: IndexedView, losses: Losses) -> Features:
    """Each model counts by its chance to live through the coming phase."""
    view, escaped = indexed.view, indexed.view.progress.escaped
    alive = [(model, losses.alive[model.square] if model.square else 1) for model in view.troopers]
    count, full = fsum(lives for _, lives in alive), sum(len(force.recruits) for force in view.setup.forces)
    fuel = fsum(lives * (n or 0) for m, lives in alive for _, n in indexed.loaded(m, WeaponKind.TEMPLATE))
    guns = [(gun, lives) for model, lives in alive if (gun := model.gun)]
    firepower = fsum(kill_odds.overwatch_chances(gun)[3] * lives for gun, lives in guns)
    squares, needed = list(indexed.troopers), indexed.aims.main.models
    gaps = [min((distance(at, to) for to in squares if to != at), default=0) for at in squares]
    key_deaths = [1 - lives for model, lives in alive if model in view.key_models]
    safe = prod(losses.alive.get(at, 1) for at in sorted(indexed.fixtures))
    safe *= 1 - prod(key_deaths or [1 - lives for _, lives in alive])
    if len(alive) + escaped == needed:
        safe *= prod(lives for _, lives in alive)
    return {
        FATAL: 1 - safe,
        "losses": _saturated(len(alive) - count, 1),
        "key losses": fsum(key_deaths) / max(1, len(key_deaths)),
        "models": (count + escaped) / full,
        "few models": 2 / (1 + count + escaped),
        "no model to spare": 1 / (1 + max(0, count + escaped - needed)) if needed > 1 else 0,
        "firepower": (firepower + escaped) / full,
        "jams": sum(model.jammed for model in view.troopers) / full,
        "scattered": fsum(_saturated(max(0, gap - 2), 4) for gap in gaps) / full,
        "fuel": fuel / 6,
        "spare fuel": _saturated(max(0, fuel - len(indexed.targets)), 2),
        "one key model": float(len(view.key_models) == 1),
        "probe dropped": float(bool(indexed.probe and indexed.probe.square)),
    }


def steps_left(indexed: IndexedView) -> tuple[float, float]:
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


def _steps_to_posts(indexed: IndexedView, orders: Orders) -> float:
    """Return how far the average model is from its post. Those that are to watch a lane count most."""
    posted = [(m, order) for m in indexed.view.troopers if (order := orders.get(m.id)) and order.facing]
    return fsum(
        _saturated(steps_for(indexed, order.field, model) + (model.facing is not order.facing), 3)
        * (1 if order.lane else 0.3)
        for model, order in posted
    ) / max(1, len(posted))


def _progress(indexed: IndexedView, orders: Orders, losses: Losses) -> Features:
    view, limit = indexed.view, indexed.layout.turn_limit
    required = [aim for aim in indexed.aims.unmet if not aim.optional]
    steps, mean_steps = steps_left(indexed)
    turns = sum(aim.turns_left - (aim in indexed.aims.current) for aim in required if aim.turns_left)
    kills, open_entries = 0.0, 0
    if any(isinstance(aim.goal, Kill) for aim in required):
        active = (each for each in view.objectives if each.state is GoalState.ACTIVE)
        wanted = sum(each.needed - each.done for each in active if isinstance(each.goal, Kill))
        kills = max(0, wanted - losses.kills * indexed.aims.counts_kills)
    for entry in indexed.layout.entries if indexed.aims.main.blockade else ():
        open_entries += guard_zone(indexed.board, entry, indexed.rules.guard_range).isdisjoint(
            indexed.troopers
        )
    return {
        "steps": steps / 30,
        "first steps": _saturated(steps, 10),
        "last steps": _saturated(max(0, steps - 4), 3),
        "squad's steps": mean_steps / 30,
        "steps to posts": _steps_to_posts(indexed, orders),
        "turns to last": turns / 10,
        "first turns to last": _saturated(turns, 2),
        "kills wanted": kills / 20,
        "first kills wanted": _saturated(kills, 6),
        "open entries": _saturated(open_entries, 0.3),
        "targets": len(indexed.targets) / 2,
        "objectives": len(required) / 2,
        "work for each model": _saturated(
            steps / 4 + turns + kills / 2, 1 + len(view.troopers) + view.progress.escaped
        ),
        "hurry": min(2, (steps / 4 + turns + kills / 2) / max(0.5, limit - view.turn)) if limit else 0,
        "blip rate": view.blip_rate / 2,
    }


def _way_ahead(indexed: IndexedView, swarm: _Swarm) -> Features:
    """Describe the way from the key model, or else the foremost one, to the goal."""
    aim = indexed.aims.main
    ahead = blocking = soon = doors = escorts = crowd = turned = 0.0
    if aim.destination and not aim.turns_left and indexed.troopers:
        errand = errands.route(indexed, aim).errand
        field = indexed.field((errand and errand.squares) or aim.destination)
        keys = [model.square for model in indexed.view.key_models if model.square]
        front, start = min((field.get(at, UNREACHABLE), at) for at in keys or indexed.troopers)
        way = indexed.distances.descent(field, start, _FARTHEST)
        to_way, to_next = indexed.field(way[2:]), indexed.field(way[:_NEXT_STEPS])
        for at, count in swarm:
            ahead += count * (field.get(at, UNREACHABLE) < front)
            blocking += count * max(0, 1 - to_way.get(at, _NEAR) / _NEXT_STEPS)
            soon += count * max(0, 1 - to_next.get(at, _NEAR) / _NEXT_STEPS)
        doors = len(indexed.closed.intersection(way))
        for at, model in indexed.troopers.items():
            leads = front - _ESCORT <= field.get(at, UNREACHABLE) < front
            escorts += leads and model.gun is not None
            crowd += at in way[: _NEXT_STEPS // 2]
        facing = indexed.troopers[start].facing
        turned = bool(way and facing and lead(start, facing, way[0]) <= 0)
    return {
        "ahead": _saturated(ahead, 6),
        "in the way": _saturated(blocking, 4),
        "in the way next turn": _saturated(soon, 3),
        "doors in the way": _saturated(doors, 2),
        "escorts ahead": _saturated(escorts, 1),
        "friends in the way": _saturated(crowd, 2),
        "facing away": float(turned),
    }


def _surroundings(indexed: IndexedView, swarm: _Swarm) -> Features:
    """Describe the enemies that will be near on the squad's next turn, whatever flames hold them now."""
    board, keys = indexed.board, [model.square for model in indexed.view.key_models if model.square]
    to_squad, to_keys = board.walk(indexed.troopers, limit=_NEAR), board.walk(keys, limit=_NEAR)
    near = fsum(count * (1 - to_squad.get(at, _NEAR) / _NEAR) for at, count in swarm)
    at_key = fsum(count * (1 - to_keys.get(at, _NEAR) / _NEAR) for at, count in swarm)
    guns = [at for at, model in indexed.troopers.items() if at not in keys and model.gun]
    guards = fsum(max(0, 1 - to_keys.get(at, _NEAR) / _ESCORT) for at in guns)
    sides = sum(len(board.edges(at)) > 2 for at in indexed.troopers) / max(1, len(indexed.troopers))
    return {
        "near": _saturated(near, 4),
        "near for each model": _saturated(near, 1 + len(indexed.troopers)),
        "near in the open": _saturated(near, 4) * sides,
        "near a key model": _saturated(at_key / max(1, len(keys)), 3),
        "guards": _saturated(guards, 1),
        "near an unguarded key model": _saturated(at_key / max(1, len(keys)), 3) / (1 + guards),
    }
