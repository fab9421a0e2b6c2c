"""This module foresees the fires that a map sets as a turn begins."""

from ....board.geometry import Square
from ....board.scenario import Burn, When
from ....core.tasks import Happening
from ..indexed_view import IndexedView
from . import errands


def burns(indexed: IndexedView, when: When) -> bool:
    actions = (action for each in indexed.layout.triggers if each.when is when for action in each.actions)
    return any(isinstance(action, Burn) for action in actions)


def coming(indexed: IndexedView) -> frozenset[Square]:
    """Return the squares that will burn as the next turn begins, of which a fair map gives warning."""
    if not burns(indexed, When.TURN):
        return frozenset()
    return errands.set_burning(indexed, Happening(When.TURN), indexed.view.turn + 1)
