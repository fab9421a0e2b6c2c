"""This system brings on a stealer of any kind without a blip."""

from ...board.geometry import Facing, Square
from ..components import Actions, Lurking, Named, Stealer
from ..events import StealerArrived
from ..profiles import kind_of
from ..state import MissionState


def spawn_stealer(
    state: MissionState, kind: str, square: Square, facing: Facing | None, name: str = ""
) -> int:
    """Put a stealer on a free square or, with no facing, behind the entry on that square."""
    stealer = state.spawn(Stealer(kind), Actions(state.rules.gaits[kind_of(state.setup, kind).gait].ap))
    if facing:
        state.place(stealer, square, facing)
    else:
        state.world.put(stealer, Lurking(square))
    if name:
        state.world.put(stealer, Named(name))
    state.emit(StealerArrived(stealer, square, kind, name))
    return stealer
