"""Finds the assaults on a duct, a key model or a model's back that the stealers can make this turn."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from ...board.geometry import FACINGS, Facing, Square, ahead, front_squares
from ...board.scenario import Hold
from ...mission import move_rules
from ...mission.goals import GoalState
from ...mission.kinds import possible_kinds
from ...mission.setup import ENEMY, Profile
from ...mission.state import MissionState
from ...mission.systems import reveals
from ...mission.tasks import Emerge
from ...mission.view import MissionView, Model, Role
from .board_state import drawn_square
from .planner import scratch_game

# A node is a square, a facing, and whether a free turn led to it.
_Node = tuple[Square, Facing, bool]
Trail = tuple[Square, ...]


@dataclass(frozen=True)
class Threat:
    attacker: Model
    # A threat to a duct has no victim.
    victim: Model | None
    target: Square
    # The path runs from where the attacker is drawn to where it strikes from.
    path: Trail
    # The mission depends on the target. Otherwise the threat is to a model's back.
    vital: bool

    @property
    def identity(self) -> tuple[object, ...]:
        """This stays equal for as long as neither model moves."""
        victim = (self.victim.id, self.victim.facing) if self.victim else None
        return self.attacker.id, self.path[0], self.target, victim


def threats(view: MissionView) -> list[Threat]:
    """Return the nearest threat to each duct and model, vital ones first. Any blip may hide several."""
    state = scratch_game(view).state
    unsettled = (goal for goal, known in view.known_goals if known in (GoalState.ACTIVE, GoalState.WAITING))
    needed = {at for goal in unsettled if isinstance(goal, Hold) and not goal.optional for at in goal.ducts}
    ducts = {duct.square for duct in view.ducts if duct.whole} & needed
    found: dict[Square, Threat] = {}
    for attacker, path, facing in _strikes(view, state):
        target = ahead(path[-1], facing)
        if target in ducts:
            found.setdefault(target, Threat(attacker, None, target, path, vital=True))
        elif (victim := view.at.get(target)) and victim.role is Role.TROOPER:
            vital = victim in view.key_models
            if vital or facing is victim.facing:
                found.setdefault(target, Threat(attacker, victim, target, path, vital))
    return sorted(found.values(), key=lambda threat: not threat.vital)


def _strikes(view: MissionView, state: MissionState) -> Iterator[tuple[Model, Trail, Facing]]:
    """Yield each pose that a stealer can take with an assault in hand, those with most AP to spare first."""
    rules, order = view.setup.rules, count()
    able = [each for each in (*view.stealers, *view.blips) if not (each.held or view.done(each))]
    # Those that can still move can make way for each other.
    solid = state.obstacles.solid - {each.square for each in able if each.ap}
    obstacles = replace(state.obstacles, solid=solid)
    frontier = [
        (-ap, len(path), next(order), node, model, kind, path)
        for model in able
        for kind in possible_kinds(view, model)
        for ap, node, path in _starts(view, state, model, kind)
    ]
    heapq.heapify(frontier)
    seen: set[tuple[_Node, str]] = set()
    while frontier:
        debt, _, _, node, model, kind, path = heapq.heappop(frontier)
        if (node, kind.id) in seen or -debt < rules.costs.assault:
            continue
        seen.add((node, kind.id))
        gait, in_way = rules.gaits[kind.gait], move_rules.obstacles_for(obstacles, kind)
        square, facing, turned_free = node
        yield model, path, facing
        on_board = square in view.board.floor
        for to in (to for to, _ in view.board.steps(square)) if on_board else (ahead(square, facing),):
            opens = to in state.closed and not view.doors[to].armoured and to in front_squares(square, facing)
            ways = replace(in_way, solid=solid - {to}) if opens else in_way
            price = move_rules.step_cost(gait, square, facing, to)
            if price is not None and not move_rules.step_refusal(ways, square if on_board else None, to):
                price += rules.costs.door * opens
                step = (
                    debt + price,
                    len(path) + 1,
                    next(order),
                    (to, facing, False),
                    model,
                    kind,
                    (*path, to),
                )
                heapq.heappush(frontier, step)
        for other in FACINGS if on_board else ():
            price = move_rules.turn_cost(gait, facing, other, not turned_free)
            if other is not facing and price is not None:
                turn = (debt + price, len(path), next(order), (square, other, price == 0), model, kind, path)
                heapq.heappush(frontier, turn)


def _starts(
    view: MissionView, state: MissionState, model: Model, kind: Profile
) -> Iterator[tuple[int, _Node, Trail]]:
    """Yield the AP and pose with which the stealer, or each one that the blip may hide, would set out."""
    origin, rules = drawn_square(view, model), view.setup.rules
    blip = model.role is Role.BLIP
    if origin is None or (blip and model.activated):
        return
    ap = rules.gaits[kind.gait].ap if blip else model.ap
    if model.entry:
        inward = move_rules.entry_arrival(view.board, model.entry, has_facing=True).facing
        assert inward
        yield ap, (origin, inward, False), (origin,)
    elif model.facing:
        yield ap, (origin, model.facing, model.turned_free), (origin,)
    else:
        beside = () if model.value == 1 else reveals.spaces(state, Emerge((model.id,), 1, ENEMY))
        for path in ((origin,), *((origin, square) for square in beside)):
            yield from ((ap, (path[-1], facing, False), path) for facing in FACINGS)
