"""This package holds the AI players of the raid."""

from ...core.game import Player, Seat
from ...raid.setup import is_gm
from ...raid.view import RaidView
from .easy_raider import EasyRaider
from .nurgle import NURGLE_TACTICS, NurglePlayer
from .raider import RAIDER_TACTICS, RaiderPlayer
from .random_player import RandomRaidPlayer


def player(seat: Seat, level: str, seed: int) -> Player[RaidView]:
    if level == "random":
        return RandomRaidPlayer(seed)
    if is_gm(seat):
        return NurglePlayer(NURGLE_TACTICS[level])
    return EasyRaider() if level == "easy" else RaiderPlayer(RAIDER_TACTICS[level], seed)
