"""Summarizes what happened while one side waited for its turn."""

from collections import Counter

from ...core.game import Seat
from ...mission.components import DoorState
from ...mission.setup import ENEMY
from ..play.event_log import RECAP_LINES
from ..widgets import theme
from ..widgets.theme import Colour

_TALLIES = {
    "kills": ("{} enemy killed", "{} enemies killed", theme.GREEN),
    "losses": ("{} of the brood killed", "{} of the brood killed", theme.RED),
    "revealed": ("{} stealer came out", "{} stealers came out", theme.TEXT),
    "blips": ("{} new blip", "{} new blips", theme.TEXT),
    DoorState.DESTROYED: ("{} door destroyed", "{} doors destroyed", theme.MUTED),
    DoorState.OPEN: ("{} door opened", "{} doors opened", theme.MUTED),
    DoorState.CLOSED: ("{} door closed", "{} doors closed", theme.MUTED),
}


def news_colour(reader: Seat | None, good_for_squad: bool) -> Colour:
    """Return green for the reader's good news and red for bad. A spectator sides with the squad."""
    return theme.GREEN if good_for_squad != (reader == ENEMY) else theme.RED


class Recap:
    def __init__(self, reader: Seat) -> None:
        self.reader = reader
        self.news: list[tuple[str, Colour]] = []
        self.counts: Counter[str] = Counter()

    def lines(self) -> list[tuple[str, Colour]]:
        tallies = [
            ((one if count == 1 else many).format(count), colour)
            for what, (one, many, colour) in _TALLIES.items()
            if (count := self.counts[what])
        ]
        return [*self.news, *tallies][:RECAP_LINES]
