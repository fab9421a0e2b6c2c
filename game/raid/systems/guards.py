"""A guard that hears nobody walks back to its post."""

from ...board.geometry import Square
from ..events import GuardsReturned, Pace
from ..model import Model
from ..paths import shortest_paths
from ..position import Position
from ..state import RaidState
from . import movement


def _way_back(position: Position, me: Model, post: Square) -> tuple[Square, ...]:
    """Return the path of a normal move that ends as far along the way to the post as it can."""
    way = shortest_paths(
        position.steps,
        [me.square],
        solid=position.terrain,
        doors=position.openable,
        goals={post},
        towards=post,
    )
    inches = movement.speed(position, me, jump=False)
    for square in reversed(way.path(post)[1:] if post in way.costs else ()):
        # Models can only lengthen the walk, so squares farther along than a move need no search.
        if (
            way.costs[square] <= inches
            and square in (leg := movement.leg(position, me, square, inches)).costs
        ):
            return leg.path(square)
    return ()


def walk_back(state: RaidState, guards: list[Model]) -> tuple[int, ...]:
    """Move those guards towards their posts, and return the ones that moved."""
    moved = []
    for me in guards:
        if me.post and me.post != me.square and (path := _way_back(state, me, me.post)):
            movement.travel(state, me.id, path, Pace.WALK)
            moved.append(me.id)
    if moved:
        state.emit(GuardsReturned(tuple(moved)))
    return tuple(moved)
