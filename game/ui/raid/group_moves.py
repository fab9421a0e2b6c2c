"""The horde's moves are made one model at a time, but shown together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...core.game import Event
from ...raid import events as ev
from ...raid.view import RaidView
from ..board import clips
from ..board.board_state import Door
from ..board.timeline import Moment

# Those behind set off this much later, in all, so that the first has opened the doors.
STAGGER_SECONDS = 0.4


@dataclass
class PendingMoves:
    """Moves that have been made and not yet shown, with the views at their two ends."""

    before: RaidView
    after: RaidView
    events: list[Event]


def joins_group_move(event: Event, view: RaidView) -> bool:
    """Whether it is no more than a Nurgle model getting about."""
    if isinstance(event, ev.Moved) and event.pace is ev.Pace.CHARGE:
        return False
    if isinstance(event, ev.TurnStarted | ev.Declared | ev.AdvanceRolled | ev.Moved | ev.DoorUsed):
        return not view.everyone[event.model].raider
    return isinstance(event, ev.Wandered)


class GroupMove(clips.Together):
    """The camera leaves it alone, since those in it may be all over the ship."""

    def __init__(self, events: Sequence[Event]) -> None:
        lanes: dict[int, list[clips.Clip]] = defaultdict(list)
        for event in events:
            match event:
                case ev.Moved(model, path):
                    lanes[model].append(clips.Walk(model, path[1:]))
                case ev.DoorUsed(model, square, opened):
                    lanes[model].append(clips.SetDoor(square, Door(opened)))
                case ev.Wandered(drifts):
                    lanes |= {one.model: [clips.Walk(one.model, one.path[1:])] for one in drifts}
        super().__init__(
            *(
                clips.Series(clips.Pause(STAGGER_SECONDS * place / len(lanes)), *lane)
                for place, lane in enumerate(lanes.values())
            )
        )

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        return super().moments(start, False)
