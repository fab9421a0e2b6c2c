"""Animates Nurgle's moves together, although they are made one model at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...core.game import Event
from ...raid import events as ev
from ...raid.view import RaidView
from ..board import clips
from ..board.board_state import Door
from ..board.timeline import Moment

# The models' starts are spread over this time, so that the first has opened the doors.
STAGGER_SECONDS = 0.4


@dataclass
class PendingMoves:
    """These moves have been made but not yet shown. They led from `before` to `after`."""

    before: RaidView
    after: RaidView
    events: list[Event]


def joins_group_move(event: Event, view: RaidView) -> bool:
    """Return whether the event is only part of a Nurgle model's ordinary move."""
    if isinstance(event, ev.Moved) and event.pace is ev.Pace.CHARGE:
        return False
    if isinstance(event, ev.TurnStarted | ev.Declared | ev.AdvanceRolled | ev.Moved | ev.DoorUsed):
        return not view.everyone[event.model].raider
    return isinstance(event, ev.Wandered)


class GroupMove(clips.Together):
    """The camera does not follow a group move, because its models may be all over the ship."""

    def __init__(self, events: Sequence[Event]) -> None:
        clips_by_model: dict[int, list[clips.Clip]] = defaultdict(list)
        for event in events:
            match event:
                case ev.Moved(model, path):
                    clips_by_model[model].append(clips.Walk(model, path[1:]))
                case ev.DoorUsed(model, square, opened):
                    clips_by_model[model].append(clips.SetDoor(square, Door(opened)))
                case ev.Wandered(drifts):
                    clips_by_model |= {one.model: [clips.Walk(one.model, one.path[1:])] for one in drifts}
        super().__init__(
            *(
                clips.Series(clips.Pause(STAGGER_SECONDS * place / len(clips_by_model)), *own_clips)
                for place, own_clips in enumerate(clips_by_model.values())
            )
        )

    def moments(self, start: float, followed: bool) -> Iterator[Moment]:
        return super().moments(start, False)
