"""Every side trains on these hulks and games. The generator deals the objectives and scenario twists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from derelict.board.layout import Layout, Mode
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.content.starter_map import load_random
from derelict.mission.game import MissionGame

# Hulks from this seed up are kept for measuring, and nothing is fitted on them.
FIRST_TEST_HULK = 1_000_000


@dataclass(frozen=True)
class TrainingGame:
    layout: Layout
    seed: int
    species: str
    # This is the level of the side that is not being trained.
    opponent: str
    # This is the hulk's seed.
    hulk: int = 0

    def start(self) -> MissionGame:
        return MissionGame.start(mission_setup(self.layout, (parse_squad(self.species),)), self.seed)


def training_hulks(mode: Mode, count: int) -> Iterator[Layout]:
    return (load_random(mode, seed).layout for seed in range(min(count, FIRST_TEST_HULK)))


def training_games(hulks: int, games_on_each: int, opponents: Sequence[str]) -> Iterator[TrainingGame]:
    """Yield missions in which every species meets every opponent in turn."""
    species = list(mission_data().species)
    for number, layout in enumerate(training_hulks(Mode.MISSION, hulks)):
        for seed in range(number * games_on_each, (number + 1) * games_on_each):
            lap, place = divmod(seed, len(species))
            yield TrainingGame(
                layout, seed, species[place], opponents[(lap + place) % len(opponents)], number
            )


def write_json(path: Path, fitted: object, indent: int = 1) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(fitted), indent=indent) + b"\n")
