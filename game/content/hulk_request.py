"""What a player may ask of a random mission."""

from enum import StrEnum, auto
from random import Random, randrange

from msgspec import Struct

from ..board.layout import Objective


class Size(StrEnum):
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()


class Difficulty(StrEnum):
    """This is how hard a hulk is for the squad."""

    EASY = auto()
    FAIR = auto()
    HARD = auto()


class HulkChoices(Struct, frozen=True):
    """These are a request's choices, once the seed has made any that were left to chance."""

    seed: int
    size: Size
    objective: Objective
    difficulty: Difficulty


class HulkRequest(Struct, frozen=True):
    """A choice of None is left to chance."""

    seed: int
    size: Size | None = None
    objective: Objective | None = None
    difficulty: Difficulty | None = Difficulty.FAIR

    def choices(self) -> HulkChoices:
        # All three are always drawn, so that making one choice never changes another.
        pick = Random(f"choices {self.seed}").choice
        size, objective, difficulty = pick([*Size]), pick([*Objective]), pick([*Difficulty])
        return HulkChoices(
            self.seed, self.size or size, self.objective or objective, self.difficulty or difficulty
        )

    @property
    def name(self) -> str:
        """This is the map file's name, which lists the choices that are not the default."""
        difficulty = None if self.difficulty is Difficulty.FAIR else self.choices().difficulty
        words = filter(None, (self.size, self.objective, difficulty))
        return "-".join(("random-mission", str(self.seed), *words))


def any_seed() -> int:
    return randrange(1, 1_000_000)
