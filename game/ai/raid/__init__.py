"""This package holds the AI players of the raid."""

from ...core.game import Player, Seat
from ...raid.setup import is_gm
from ...raid.view import RaidView
from .easy_raider import EasyRaider
from .expert_raider import ExpertRaider
from .forbidden import NOTHING, Forbidden
from .getaway_weights import shipped_weights
from .network import shipped_network
from .nurgle import ChasingNurgle, HuntingNurgle, move_to_attack, walk_nearest
from .playouts.policy import shipped_policy
from .raider import RaiderPlayer
from .random_player import RandomRaidPlayer
from .value.player import SKILLS, ValueRaider


def player(seat: Seat, level: str, seed: int) -> Player[RaidView]:
    if level == "random":
        return RandomRaidPlayer(seed)
    if is_gm(seat):
        return _nurgle(level)
    return EasyRaider() if level == "easy" else planning_raider(level, seed)


def _nurgle(level: str) -> Player[RaidView]:
    if level in ("hard", "expert"):
        return HuntingNurgle(shipped_weights(), far_sighted=level == "expert")
    return ChasingNurgle(move_to_attack if level == "normal" else walk_nearest)


def planning_raider(level: str, seed: int, forbidden: Forbidden = NOTHING) -> Player[RaidView]:
    """Return a raider of a level from `normal` up, which can plan without some acts."""
    if level == "normal":
        return RaiderPlayer(seed, forbidden)
    if level == "expert":
        return ExpertRaider(shipped_network(), shipped_policy(), forbidden)
    return ValueRaider(shipped_network(), SKILLS[level], forbidden)
