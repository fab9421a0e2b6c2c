"""This package holds the AI players of the raid."""

from ...core.game import Player, Seat
from ...raid.setup import is_gm
from ...raid.view import RaidView
from .easy_raider import EasyRaider
from .forbidden import NOTHING, Forbidden
from .network import NURGLE_WEIGHTS, RAIDER_WEIGHTS, network_in
from .nurgle import EasyNurgle, HuntingNurgle, NormalNurgle
from .raider import RaiderPlayer
from .random_player import RandomRaidPlayer
from .value.player import ValueRaider


def player(seat: Seat, level: str, seed: int) -> Player[RaidView]:
    if level == "random":
        return RandomRaidPlayer(seed)
    if is_gm(seat):
        return _nurgle(level)
    return EasyRaider() if level == "easy" else planning_raider(level, seed)


def _nurgle(level: str) -> Player[RaidView]:
    if level in ("hard", "expert"):
        return HuntingNurgle(network_in(NURGLE_WEIGHTS) if level == "expert" else None)
    return NormalNurgle() if level == "normal" else EasyNurgle()


def planning_raider(level: str, seed: int, forbidden: Forbidden = NOTHING) -> Player[RaidView]:
    """Return a raider of a level from `normal` up, which can plan without some acts."""
    if level == "normal":
        return RaiderPlayer(seed, forbidden)
    return ValueRaider(network_in(RAIDER_WEIGHTS) if level == "expert" else None, forbidden)
