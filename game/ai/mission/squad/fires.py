"""This module knows the fires that a map sets: those that come with a turn, and those of its consoles."""

from ....board.geometry import Square
from ....board.scenario import Burn, When
from ....core import triggers
from ....core.tasks import Happening
from ..indexed_view import IndexedView
from . import errands


def _burns(indexed: IndexedView, when: When) -> bool:
    actions = (action for each in indexed.layout.triggers if each.when is when for action in each.actions)
    return any(isinstance(action, Burn) for action in actions)


def coming(indexed: IndexedView) -> frozenset[Square]:
    """Return the squares that will burn as the next turn begins, of which a fair map gives warning."""
    if not _burns(indexed, When.TURN):
        return frozenset()
    return errands.set_burning(indexed, Happening(When.TURN), indexed.view.turn + 1)


def traps(indexed: IndexedView) -> dict[Square, frozenset[Square]]:
    """Return each console that can set fires again and again, with the squares that it would burn now."""
    if not _burns(indexed, When.CONSOLE):
        return {}
    turn, found = indexed.view.turn, {}
    repeated = [
        trigger
        for trigger in indexed.layout.triggers
        if not trigger.once and any(isinstance(action, Burn) for action in trigger.actions)
    ]
    for console in indexed.layout.consoles:
        used = errands.console_used(console)
        if any(triggers.matches(trigger, used, turn) for trigger in repeated):
            found[console.square] = errands.set_burning(indexed, used, turn)
    return found
