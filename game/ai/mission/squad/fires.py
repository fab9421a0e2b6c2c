"""This module knows the fires that a map sets: those that come with a turn, and those of its consoles."""

from functools import partial

from msgspec.structs import replace

from ....board.geometry import Square
from ....board.scenario import Burn, Console, Reach, Survive, When
from ....core import triggers
from ....core.tasks import Happening
from ..aims import Aim
from ..indexed_view import IndexedView
from . import errands
from .orders import Crew, Order, Orders, assign_posts, march, perimeter, steps_for

# A step back to a trap's console is worth this much, and ending the turn inside the trap costs this.
_PACE = 0.3
_INSIDE = 0.6


def _burns(indexed: IndexedView, when: When) -> bool:
    actions = (action for each in indexed.layout.triggers if each.when is when for action in each.actions)
    return any(isinstance(action, Burn) for action in actions)


def coming(indexed: IndexedView) -> frozenset[Square]:
    """Return the squares that will burn as the next turn begins, of which a fair map gives warning."""
    if not _burns(indexed, When.TURN):
        return frozenset()
    return errands.set_burning(indexed, Happening(When.TURN), indexed.view.turn + 1)


def _traps(indexed: IndexedView) -> dict[Console, frozenset[Square]]:
    """Return each console that sets fires again and again, with all the squares that it may burn."""
    sections: dict[Console, frozenset[int]] = {}
    for trigger in indexed.layout.triggers if _burns(indexed, When.CONSOLE) else ():
        squares = [at for action in trigger.actions if isinstance(action, Burn) for at in action.squares]
        for console in indexed.layout.consoles if squares and not trigger.once else ():
            if triggers.matches(trigger, errands.console_used(console), indexed.view.turn):
                burnt = frozenset(indexed.board.section_of[at] for at in squares)
                sections[console] = sections.get(console, burnt) | burnt
    return {console: indexed.distances.squares_of(burnt) for console, burnt in sections.items()}


def ready_traps(indexed: IndexedView) -> dict[Square, frozenset[Square]]:
    """Return the squares that each trap's console would burn now."""
    turn = indexed.view.turn
    return {it.square: errands.set_burning(indexed, errands.console_used(it), turn) for it in _traps(indexed)}


def trap_orders(indexed: IndexedView, aim: Aim, crew: Crew) -> Orders:
    """With a quota to kill or turns to last, wait at a trap. One model runs to a place that comes first."""
    traps, board = _traps(indexed), indexed.board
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
        indexed, [post for post in line if post.squares[0] not in inside] or line, _PACE, rest
    )
    if rest:
        beside = indexed.field(errands.console_squares(indexed, console.square))
        keeper = min(rest, key=lambda model: (bool(indexed.gun(model)), steps_for(indexed, beside, model)))
        found[keeper.id] = Order(beside, _PACE, 0)
    avoid = dict.fromkeys(inside, _INSIDE)
    found = {model: replace(order, avoid=avoid) for model, order in found.items()}
    return found | march(indexed, aim.squares, runners) if runners else found
