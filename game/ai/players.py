"""This module names the AI's levels, and makes a player of any level for any seat."""

from typing import Any

from ..board.layout import Mode
from ..core.dice import Dice
from ..core.errors import InputError
from ..core.game import Command, Player, Seat, View

LEVELS = ("random", "easy", "normal", "hard", "expert")
DEFAULT_LEVEL = "normal"


class RandomPlayer:
    """This player picks any legal command."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self, view: View[Any]) -> Command:
        return self._dice.pick(view.legal())


def parse_level(text: str) -> str:
    level = text.strip().casefold()
    if level not in LEVELS:
        raise InputError(f"Unknown level '{text}'. The levels are {', '.join(LEVELS)}.")
    return level


def make_player(mode: Mode, seat: Seat, level: str, seed: int) -> Player[Any]:
    # Each mode's AI is imported on demand, since the menus and the other mode do not need it.
    if mode is Mode.RAID:
        from . import raid

        return raid.player(seat, level, seed)
    if level == "random":
        return RandomPlayer(seed)
    from . import mission

    return mission.player(seat, level, seed)
