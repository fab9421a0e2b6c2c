"""This module lays an ambush at a trap, which is a console that hits or burns a place, and springs it."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from ....board.geometry import Square, facing_towards
from ....board.scenario import Burn, Console, Hit, Reach, Survive, When
from ....core import triggers
from ....mission.commands import UseConsole
from ....mission.systems.consoles import console_used
from ....mission.view import Model
from .. import stealer_kinds
from ..aims import Aim
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..plan import Option
from ..reach import Stop
from . import errands, fires
from .attacks import SwarmChange
from .errands import console_squares
from .model_turn import ModelTurn
from .orders import Crew, Order, Orders, assign_posts, march, perimeter, steps_for

# These are the values of a step to a post, and to the console.
_PACE, _OPERATOR_PACE = 0.1, 0.3
# This is what it costs to end the turn in the trap.
_INSIDE = 0.6
# The bait waits this many steps behind the trap.
_BAIT_STEPS = 3


def harm(indexed: IndexedView, trap: Hit, user: Model, square: Square) -> dict[Square, int]:
    """Return the wounds that each stealer would lose, or nothing if the trap is better left alone.

    A trap never goes off on the squad, and is kept for the quarry while there is one.
    """
    if any(at == square or indexed.troopers.get(at, user) is not user for at in trap.squares):
        return {}
    caught = {at: indexed.stealers[at] for at in trap.squares if at in indexed.stealers}
    quarry = indexed.aims.quarry
    if quarry and quarry.isdisjoint(model.id for model in caught.values()):
        return {}
    return {at: min(trap.count, indexed.view.wounds_left(model)) for at, model in caught.items()}


def spring(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    indexed, view, spent = turn.indexed, turn.indexed.view, stop.spent + turn.costs.console
    for console, trap in view.traps if spent <= turn.budget else ():
        if view.reaches_console(stop.square, console) and (
            lost := harm(indexed, trap, turn.model, stop.square)
        ):
            left = {at: 1 - wounds / view.wounds_left(indexed.at[at]) for at, wounds in lost.items()}
            gain = sum(
                wounds * stealer_kinds.hit_worth(indexed, indexed.at[at]) for at, wounds in lost.items()
            )
            value = (
                turn.kill * gain + turn.end_value(stop, spent, SwarmChange(left))[0] + turn.leftover(spent)
            )
            yield Option(value, stop, ((UseConsole(turn.model.id, console), turn.costs.console),), more=True)


def ambush_orders(indexed: IndexedView) -> Orders:
    """Wait behind the trap nearest to a bold quarry, with one model at its console.

    The quarry may never come, so the squad waits only in the first half of its time.
    """
    view = indexed.view
    if not view.traps or 2 * view.turn > view.setup.last_turn:
        return {}
    prey = [at for at, it in indexed.stealers.items() if it.id in indexed.aims.quarry and it.profile.bold]
    if not prey:
        return {}
    away = indexed.board.walk(prey)

    def nearest(squares: Iterable[Square]) -> float:
        return min((away.get(at, UNREACHABLE) for at in squares), default=UNREACHABLE)

    console, trap = min(view.traps, key=lambda each: nearest(each[1].squares))
    near = indexed.board.walk(trap.squares, limit=_BAIT_STEPS)
    posts = [at for at in near if near[at] == _BAIT_STEPS and nearest([at]) > nearest(trap.squares)]
    beside = [at for at in console_squares(indexed, console) if at not in trap.squares]
    if not posts or not beside:
        return {}
    middle, avoid = trap.squares[len(trap.squares) // 2], dict.fromkeys(trap.squares, _INSIDE)
    bait, lever = indexed.field(posts), indexed.field(beside)
    found = {
        model.id: Order(bait, _PACE, steps_for(indexed, bait, model), facing_towards(posts[0], middle), avoid)
        for model in view.troopers
    }
    operator = min(view.troopers, key=lambda model: steps_for(indexed, lever, model))
    return found | {operator.id: Order(lever, _OPERATOR_PACE, -1, facing_towards(console, middle), avoid)}


def _fire_traps(indexed: IndexedView) -> dict[Console, frozenset[Square]]:
    """Return each console that sets fires again and again, with all the squares that it may burn."""
    sections: dict[Console, frozenset[int]] = {}
    for trigger in indexed.layout.triggers if fires.burns(indexed, When.CONSOLE) else ():
        squares = [at for action in trigger.actions if isinstance(action, Burn) for at in action.squares]
        for console in indexed.layout.consoles if squares and not trigger.once else ():
            if triggers.matches(trigger, console_used(console), indexed.view.turn):
                burnt = frozenset(indexed.board.section_of[at] for at in squares)
                sections[console] = sections.get(console, burnt) | burnt
    return {console: indexed.distances.squares_of(burnt) for console, burnt in sections.items()}


def ready_fires(indexed: IndexedView) -> dict[Square, frozenset[Square]]:
    """Return the squares that each trap's console would burn now."""
    turn = indexed.view.turn
    return {it.square: errands.set_burning(indexed, console_used(it), turn) for it in _fire_traps(indexed)}


def fire_orders(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """With a quota to kill or turns to last, wait at a trap. One model runs to a place that comes first."""
    traps, board = _fire_traps(indexed), indexed.board
    fetches = isinstance(aim.goal, Reach) and aim.models == 1 and not aim.leave
    waits = [
        it
        for it in indexed.aims.unmet
        if (it.counts_kills or isinstance(it.goal, Survive)) and not it.optional
    ]
    if not (traps and waits and (fetches or (aim in waits and indexed.swarm))):
        return {}
    console, inside = next(iter(traps.items()))
    runners = sorted(crew, key=partial(steps_for, indexed, indexed.field(aim.squares)))[:1] if fetches else []
    line = perimeter(indexed, board.sections[board.section_of[console.square]])
    rest = [model for model in crew if model not in runners]
    found = assign_posts(
        indexed, [post for post in line if post.squares[0] not in inside] or line, _OPERATOR_PACE, rest
    )
    if rest:
        beside = indexed.field(console_squares(indexed, console.square))
        keeper = min(rest, key=lambda model: (bool(model.gun), steps_for(indexed, beside, model)))
        found[keeper.id] = Order(beside, _OPERATOR_PACE, 0)
    avoid = dict.fromkeys(inside, _INSIDE)
    found = {model: replace(order, avoid=avoid) for model, order in found.items()}
    return found | march(indexed, aim.squares, runners) if runners else found
