"""Recognises a click that the game has overtaken."""

from ...board.geometry import Square
from ...mission.components import DoorState
from ...mission.view import MissionView


def just_fallen(shown: MissionView, now: MissionView, square: Square) -> bool:
    """A click meant as one more shot must not become a walk, when the last has killed already."""
    was = shown.at.get(square)
    door = shown.doors.get(square)
    broken = door is not None and now.doors[square].state is DoorState.DESTROYED is not door.state
    return broken or (was is not None and was.id not in now.models)
