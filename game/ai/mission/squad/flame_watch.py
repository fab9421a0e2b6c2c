"""A flamer can keep the CP to burn the first stealer that shows itself, which also shuts out the rest.

If none comes, it has spent no fuel.
"""

from collections.abc import Iterator

from .. import kill_odds
from ..distance_maps import SIGHT
from ..plan import Option
from ..reach import Stop
from .attacks import SwarmChange
from .blasts import spare_shots
from .model_turn import ModelTurn

# It gets its shot this often, since a friend may step in the way.
_FIRES = 0.95


def flame_watch(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    assert stop.facing
    indexed, danger, square, facing = turn.indexed, turn.danger, stop.square, stop.facing
    for weapon, shots in turn.templates:
        price = indexed.fire_cost(weapon)
        spent = max(stop.spent, turn.ap) + price
        if spent > turn.budget or spare_shots(indexed, shots) <= 0:
            continue
        if not (exposed := danger.loss(square, facing, False)):
            continue
        reach = min(weapon.range or SIGHT, SIGHT)
        own = indexed.board.sections[indexed.board.section_of[square]]
        lane = indexed.distances.lane(square, facing, reach, danger.lasting_blockers)
        if (lane := lane.difference(turn.friendly_sections, own)) and danger.crosses(
            indexed.distances.masks.cached(lane)
        ):
            change = SwarmChange(cut=lane, passable=1 - _FIRES * kill_odds.shot(weapon))
            if (lost := danger.loss(square, facing, False, change)) < exposed:
                # CP that are kept count half, since they may not be needed.
                yield Option(
                    -lost - (turn.cp_costs[spent] + turn.cp_costs[stop.spent]) / 2, stop, keeps=price
                )
