"""Who sits where: a person, or the computer at some level."""

import hashlib
from typing import Any

from ..ai.players import make_player
from ..board.layout import Mode
from ..core.game import Player, Seat

PERSON = "person"
# `PERSON`, or a level, for each seat.
Seats = dict[Seat, str]


def derive_seed(seed: int, purpose: object) -> int:
    """A seed for another stream of chance, which tells nothing of the first."""
    return int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:6])


class AiPlayers(dict[tuple[Seat, str], Player[Any]]):
    """One game's computer players by seat and level, each made when first wanted."""

    def __init__(self, mode: Mode, seed: int) -> None:
        self._mode, self._seed = mode, seed

    def __missing__(self, key: tuple[Seat, str]) -> Player[Any]:
        seat, level = key
        self[key] = make_player(self._mode, seat, level, derive_seed(self._seed, seat))
        return self[key]
