"""Computer players for the raid."""

from ...core.game import Player, Seat
from ...raid.setup import ENEMY
from ...raid.view import RaidView
from .brute import Brute
from .erratic import Erratic
from .nurgle import TACTICS, Nurgle
from .raider import STYLES, Raider


def player(seat: Seat, level: str, seed: int) -> Player[RaidView]:
    if level == "random":
        return Erratic(seed)
    if seat == ENEMY:
        return Nurgle(TACTICS[level])
    return Brute() if level == "easy" else Raider(STYLES[level], seed)
