"""Computer players for the raid."""

from ...core.game import Player, Seat
from ...raid.setup import ENEMY
from ...raid.view import RaidView
from .easy_raider import EasyRaider
from .nurgle import TACTICS, NurglePlayer
from .raider import STYLES, RaiderPlayer
from .random_player import RandomRaidPlayer


def player(seat: Seat, level: str, seed: int) -> Player[RaidView]:
    if level == "random":
        return RandomRaidPlayer(seed)
    if seat == ENEMY:
        return NurglePlayer(TACTICS[level])
    return EasyRaider() if level == "easy" else RaiderPlayer(STYLES[level], seed)
