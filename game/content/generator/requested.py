"""A mission of a chosen size and objective, at one step on a scale from few stealers to many."""

from functools import cache
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...board.layout import Mode, Objective
from ..folders import ASSETS
from ..hulk_request import Difficulty, HulkChoices, Size
from ..tiled.writer import MapSpec
from . import draw_title, first_that_fits
from .mission import mission_spec
from .parameters import Hull, MissionParameters, Span, parameters


class SizeParameters(Struct, frozen=True, forbid_unknown_fields=True):
    hull: Hull
    squads: int
    entries: int
    steps: Span
    extra_turns: int


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    """`numbers` are map properties. The other fields are those of `MissionParameters`."""

    numbers: dict[str, int]
    wave_turns: int = 0
    extra_turns: int = 0


class Scale(Struct, frozen=True, forbid_unknown_fields=True):
    """Each of `steps` divides the squad's odds by about `odds_ratio`."""

    steps: tuple[Step, ...]
    odds_ratio: float
    # For each objective on this scale, the step at which a typical hulk of each size is even.
    even: dict[Objective, dict[Size, int]]


class TuningParameters(Struct, frozen=True, forbid_unknown_fields=True):
    level: str
    least_games: int
    games: int
    most_games: int
    spread: float
    upsets: float
    bands: dict[Difficulty, tuple[float, float]]
    sizes: dict[Size, SizeParameters]
    scales: tuple[Scale, ...]

    def scale(self, objective: Objective) -> Scale:
        return next(scale for scale in self.scales if objective in scale.even)


@cache
def tuning_parameters() -> TuningParameters:
    return msgspec.toml.decode((ASSETS / "data" / "hulk_tuning.toml").read_bytes(), type=TuningParameters)


def _mission_parameters(choices: HulkChoices, step: Step) -> MissionParameters:
    size = tuning_parameters().sizes[choices.size]
    fitting = (each for each in parameters().missions if each.objective is choices.objective)
    mission = min(fitting, key=lambda each: abs(each.squads - size.squads))
    return replace(
        mission,
        hull=size.hull,
        squads=min(mission.squads, size.squads),
        entries=size.entries,
        steps=size.steps,
        numbers=step.numbers,
        wave_turns=step.wave_turns,
        extra_turns=size.extra_turns + step.extra_turns,
    )


def requested_spec(choices: HulkChoices, draw: int, step: int) -> MapSpec:
    """Each `draw` is another deck. The `step` changes only its numbers."""
    params = _mission_parameters(choices, tuning_parameters().scale(choices.objective).steps[step])
    # The title holds all that is needed to ask for the hulk again.
    title = draw_title(Random(choices.seed), f"({choices.size}, {choices.difficulty}) #{choices.seed}")
    rng = Random(f"{choices.seed} {choices.size} {choices.objective} {draw}")
    return first_that_fits(lambda: mission_spec(params, rng), title, Mode.MISSION)
