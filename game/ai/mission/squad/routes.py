"""The stealers guess where the squad is bound by working out its orders from what they can see."""

from ....board.geometry import Square
from ..indexed_view import IndexedView
from ..levels import SQUAD_LEVELS
from .headway import Headway
from .strategy import orders

_MOST_STEPS = 40


def likely_routes(indexed: IndexedView) -> dict[int, list[Square]]:
    """Return the way that each squad model on the board would go, from its own square on."""
    given = orders(indexed, SQUAD_LEVELS["hard"], Headway())
    return {
        model.id: [at, *indexed.distances.descent(given[model.id].field, at, _MOST_STEPS)]
        for at, model in indexed.troopers.items()
    }
