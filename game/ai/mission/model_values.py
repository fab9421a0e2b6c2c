"""These values say what each side stands to win or lose. An ordinary squad model is worth 1."""

from ...board.geometry import Square
from ...board.layout import Objective
from .indexed_view import IndexedView

VICTORY = 20.0
DUCT = 6.0
LOOSE_PROBE = 4.0
# This value is shared among the models without which the mission is lost.
_KEY_MODELS = 5.0


def values(indexed: IndexedView) -> dict[int, float]:
    """Return the value of each squad model, by id."""
    view = indexed.view
    worth = {model.id: 0.6 if view.profile(model).bomb else 1.0 for model in view.troopers}
    keys = view.key_models
    for model in keys:
        worth[model.id] += _KEY_MODELS / len(keys)
    return worth


def fixture_values(indexed: IndexedView) -> dict[Square, float]:
    return {at: DUCT if at in indexed.ducts else LOOSE_PROBE for at in sorted(indexed.fixtures)}


def goal_squares(indexed: IndexedView) -> tuple[Square, ...]:
    """Return the squares that the squad must reach, or none if it has only to fight."""
    if indexed.layout.objective in (Objective.ESCAPE, Objective.ESCORT):
        return indexed.exits
    return tuple(indexed.targets.values()) if indexed.layout.objective is Objective.BURN else ()
