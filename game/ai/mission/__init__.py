"""This package holds the computer players for missions."""

from ...core.game import Player, Seat
from ...mission.setup import SQUAD
from ...mission.view import MissionView
from .levels import SQUAD_LEVELS, SWARM_LEVELS
from .squad.player import SquadPlayer
from .swarm.player import SwarmPlayer


def player(seat: Seat, level: str, seed: int) -> Player[MissionView]:
    """Return the `easy`, `normal` or `hard` player of a seat."""
    return SquadPlayer(SQUAD_LEVELS[level], seed) if seat == SQUAD else SwarmPlayer(SWARM_LEVELS[level], seed)
