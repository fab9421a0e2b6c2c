"""What the objective asks of each squad model: where to go, how urgently, and what to keep clear of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise

from msgspec import Struct

from ....board.geometry import Facing, Square, distance
from ....board.layout import Objective
from ....mission.setup import Kind
from ....mission.view import Model
from ..chart import NO_WAY, SIGHT, Field
from ..situation import Situation
from . import posts

# What a step is worth: as a rule, on the way to a post, and at the head of a convoy.
_PACE = 0.1
_POST_PACE = 0.05
_VAN_PACE = 0.18
# What it costs to stop on a key model's way, for each step that it would lose.
_IN_THE_WAY = 0.08
# A blockade is tried when no post is more steps away than this.
_BLOCKADE = 10
# How many steps ahead of a key model its escort clears the way.
_VANGUARD = 7
# A squad that is left alone for this long goes looking for its kills.
_PATIENCE = 20


class Order(Struct, frozen=True):
    field: Field
    pace: float
    # Models act in this order, so that a file moves from its head.
    rank: float
    # The way to face on arriving.
    facing: Facing | None = None
    # What it costs to end the turn on these squares.
    avoid: Mapping[Square, float] = {}
    # It can win the mission, so it goes at the level's own pace and may use every CP.
    key: bool = False


Orders = dict[int, Order]


def orders(situation: Situation) -> Orders:
    objective = situation.layout.objective
    return _BY_OBJECTIVE[objective](situation) if objective else _hunt(situation)


def _steps(situation: Situation, field: Field, model: Model) -> float:
    return field.get(situation.whereabouts(model), NO_WAY) + (model.square is None)


def _march(situation: Situation, model: Model, field: Field, pace: float, key: bool = False) -> Order:
    return Order(field, pace, _steps(situation, field, model), key=key)


def _convoy(
    situation: Situation, key: Model, field: Field, escorts: Iterable[Model], doomed: Sequence[Square] = ()
) -> Orders:
    """The escorts make for the key model's way ahead, and never stop on the part that it is about to walk."""
    start = situation.whereabouts(key)
    way = situation.chart.descent(field, start, len(field)) or [start]
    line_of_fire = _line_of_fire(situation, key, way) if doomed else []
    way = way[: len(way) - len(line_of_fire)] or [start]
    rally = situation.field(way[_VANGUARD:] or way[-1:])
    clear: dict[Square, float] = {}
    for number, (square, to) in enumerate(pairwise([start, *way[: _VANGUARD - 1]])):
        # A model on the corner that the way cuts blocks it as well.
        corners = dict(situation.board.steps(square)).get(to) or ()
        for at in (to, *corners) if len(corners) == 1 else (to,):
            clear[at] = _IN_THE_WAY * (_VANGUARD - number)
    zone = dict.fromkeys(doomed, 0.6) | dict.fromkeys(line_of_fire, 0.6)
    found = {}
    for model in escorts:
        rank = _steps(situation, field, model)
        leads = rank <= _steps(situation, field, key)
        found[model.id] = Order(
            rally, _VAN_PACE if leads else _PACE, rank, avoid=zone | clear if leads else zone
        )
    return found


def _line_of_fire(situation: Situation, burner: Model, way: list[Square]) -> list[Square]:
    """The end of its way to a target, which the burner need not walk but must see along."""
    reach = max((weapon.range or SIGHT for weapon, _ in situation.loaded(burner, Kind.TEMPLATE)), default=0)
    edge = next((at for at in way if situation.board.section_of[at] in situation.targets), way[-1])
    clear = situation.board.sight.clear
    for number, square in enumerate(way):
        if distance(square, edge) <= reach and clear(square, edge, situation.closed):
            return way[number + 1 :]
    return []


def _firing_squares(situation: Situation, section: int) -> list[Square]:
    board = situation.board
    return [to for at in board.sections[section] for to in board.edges(at) if board.section_of[to] != section]


def _burn(situation: Situation) -> Orders:
    board, burners = situation.board, situation.view.key_models
    inside = {section: situation.field([target]) for section, target in situation.targets.items()}
    if not burners or not inside:
        return _hunt(situation)
    # The nearest pair first, so that two burners take a target each.
    pairs = sorted((_steps(situation, inside[at], model), at, model.id) for at in inside for model in burners)
    leaders: dict[int, int] = {}
    for _, section, burner in pairs:
        if section not in leaders.values() and burner not in leaders:
            leaders[burner] = section
    tasks = {burner: section for _, section, burner in reversed(pairs)} | leaders
    found: Orders = {}
    keys = [situation.view.models[burner] for burner in leaders]
    others = [model for model in situation.view.troopers if model.id not in tasks]
    fields = [situation.field([situation.whereabouts(key)]) for key in keys] if len(keys) > 1 else [{}]
    for number, key in enumerate(keys):
        section = leaders[key.id]
        near = [
            m
            for m in others
            if number == min(range(len(keys)), key=lambda i: _steps(situation, fields[i], m))
        ]
        found |= _convoy(
            situation, key, inside[section], near, () if key.charges else board.sections[section]
        )
    for model in burners:
        section = tasks[model.id]
        outside = situation.loaded(model, Kind.TEMPLATE) and _firing_squares(situation, section)
        field = situation.field(outside or board.sections[section])
        found[model.id] = Order(
            field, _PACE, _steps(situation, inside[section], model), key=model.id in leaders
        )
    return found


def _escort(situation: Situation) -> Orders:
    probe, troopers = situation.probe, situation.view.troopers
    if probe and probe.square:
        field = situation.field([probe.square])
        nearest = min(troopers, key=lambda model: _steps(situation, field, model))
        return {m.id: _march(situation, m, field, _PACE, m is nearest) for m in troopers}
    field, found = situation.field(situation.exits), {}
    for key in situation.view.key_models:
        found = _convoy(situation, key, field, troopers) | {
            key.id: _march(situation, key, field, _PACE, True)
        }
    return found or _escape(situation)


def _escape(situation: Situation) -> Orders:
    field = situation.field(situation.exits)
    return {model.id: _march(situation, model, field, _PACE) for model in situation.view.troopers}


def _man(situation: Situation, line: Sequence[posts.Post], pace: float) -> Orders:
    """Each post in turn takes the nearest model, one with a gun if it can. The rest join the nearest post."""
    free, found = list(situation.view.troopers), {}
    fields = [situation.field(post.squares) for post in line]
    unarmed = {model.id for model in free if not situation.gun(model)}

    def cost(post: int, model: Model) -> float:
        # Squared, so that a file shuffles up instead of sending its head past the rest.
        steps = _steps(situation, fields[post], model) + 2.5 * (model.id in unarmed)
        return steps * steps

    manned: list[Model] = []
    for post in range(min(len(line), len(free))):
        manned.append(min(free, key=partial(cost, post)))
        free.remove(manned[-1])
    for a, b in 2 * list(combinations(range(len(manned)), 2)):
        if cost(a, manned[b]) + cost(b, manned[a]) < cost(a, manned[a]) + cost(b, manned[b]):
            manned[a], manned[b] = manned[b], manned[a]
    for spot, field, model in zip(line, fields, manned, strict=False):
        found[model.id] = Order(field, pace, _steps(situation, field, model), spot.facing)
    for model in free:
        found[model.id] = _march(
            situation, model, min(fields, key=lambda to: _steps(situation, to, model)), _PACE
        )
    return found


def _hold(situation: Situation, heart: tuple[Square, ...]) -> Orders:
    count = sum(len(force.recruits) for force in situation.view.setup.forces)
    line = posts.cordon(situation.chart, heart, situation.layout.entries, situation.sealed, count)
    return _man(situation, line or [posts.Post(heart)], _POST_PACE)


def _defend(situation: Situation) -> Orders:
    return _hold(situation, situation.layout.ducts)


def _exterminate(situation: Situation) -> Orders:
    board, troopers = situation.board, situation.view.troopers
    line = posts.blockade(situation.chart, situation.layout.entries, situation.rules.guard_range)
    if 0 < len(line) <= len(troopers):
        found = _man(situation, line, _PACE)
        if max(order.rank for order in found.values()) <= _BLOCKADE or situation.view.turn > _PATIENCE:
            return found
    if situation.view.turn > _PATIENCE or not board.rooms:
        return _hunt(situation)

    def muster(room: int) -> float:
        field = situation.field(board.sections[room])
        return sum(_steps(situation, field, model) for model in troopers)

    section_of = board.section_of
    steps = situation.field([situation.whereabouts(model) for model in troopers])
    rooms = sorted(board.rooms, key=lambda room: steps.get(board.sections[room][0], NO_WAY))[:4]
    room = board.sections[min(rooms, key=muster)]
    return _hold(
        situation,
        (max(room, key=lambda at: sum(section_of[to] == section_of[at] for to, _ in board.steps(at))),),
    )


def _hunt(situation: Situation) -> Orders:
    quarry = [situation.whereabouts(model) for model in situation.swarm] or situation.layout.entries
    field = situation.field(quarry)
    return {model.id: _march(situation, model, field, _PACE) for model in situation.view.troopers}


_BY_OBJECTIVE: dict[Objective, Callable[[Situation], Orders]] = {
    Objective.BURN: _burn,
    Objective.EXTERMINATE: _exterminate,
    Objective.ESCORT: _escort,
    Objective.ESCAPE: _escape,
    Objective.DEFEND: _defend,
}
