"""This package holds the computer players for missions."""

from ...core.game import Player, Seat
from ...mission.setup import SQUAD
from ...mission.view import MissionView
from .levels import SQUAD_LEVELS, SWARM_LEVELS
from .squad.player import SquadPlayer
from .squad.routes import likely_routes
from .squad.search import ExpertSquadPlayer
from .swarm.player import SwarmPlayer


def player(seat: Seat, level: str, seed: int) -> Player[MissionView]:
    """Return a seat's player of any level but `random`."""
    return _squad_player(level, seed) if seat == SQUAD else _swarm_player(level, seed)


def _squad_player(level: str, seed: int) -> Player[MissionView]:
    return ExpertSquadPlayer(seed) if level == "expert" else SquadPlayer(SQUAD_LEVELS[level], seed)


def _swarm_player(level: str, seed: int) -> Player[MissionView]:
    if level != "expert":
        return SwarmPlayer(SWARM_LEVELS[level], seed)
    # This is imported on demand, since no other level needs numpy.
    from .swarm.expert import ExpertSwarmPlayer

    return ExpertSwarmPlayer(seed, likely_routes)
