"""Describes a batch of games: the map, the forces, the levels and the seed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..ai.players import DEFAULT_LEVEL
from ..board.layout import Layout, Mode
from ..content.squads import Squad, mission_setup
from ..core.dice import derive_seed
from ..core.game import Seat

DEFAULT_RAIDERS = 4
SIDES = SQUAD_SIDE, ENEMY_SIDE = "squad", "enemy"


def side_of(seat: Seat) -> str:
    """Every raider counts as the squad side."""
    return ENEMY_SIDE if seat == ENEMY_SIDE else SQUAD_SIDE


@dataclass(frozen=True)
class BatchPlan:
    layout: Layout
    # Replays name the map file by this key.
    map: str = ""
    squads: tuple[Squad, ...] = ()
    raiders: int = DEFAULT_RAIDERS
    # These are the first raiders' profiles. The rest are drawn anew for each game.
    characters: tuple[Any, ...] = ()
    squad_ai: str = DEFAULT_LEVEL
    enemy_ai: str = DEFAULT_LEVEL
    seed: int = 1

    def game_seed(self, number: int) -> int:
        """Derive a seed from the game's number, so that no result depends on how games are shared out."""
        return derive_seed(self.seed, number)

    def level(self, seat: Seat) -> str:
        return self.enemy_ai if side_of(seat) == ENEMY_SIDE else self.squad_ai

    def setup(self, seed: int) -> Any:
        if self.layout.mode is Mode.MISSION:
            return self._mission
        from ..content.raids import raid_setup

        return raid_setup(self.layout, self.entrants(seed))

    def entrants(self, seed: int) -> list[tuple[str, Any]]:
        from ..content.raids import random_rivals

        drawn = random_rivals(self.raiders, derive_seed(seed, "draft"))
        others = [profile for _, profile in drawn if profile not in self.characters]
        return list(zip((name for name, _ in drawn), (*self.characters, *others), strict=False))

    @cached_property
    def _mission(self) -> Any:
        return mission_setup(self.layout, self.squads)
