"""Random hulks: a deck of rooms, junctions and corridors, furnished for a mission or a raid."""

from collections.abc import Callable
from random import Random

from ...board.layout import Mode
from ..tiled.schema import TITLE
from ..tiled.writer import MapSpec
from .floor_plan import NoRoomError
from .mission import mission_spec
from .parameters import parameters
from .raid import raid_spec


def draw_title(rng: Random, ending: str) -> str:
    return " ".join([*(rng.choice(words) for words in parameters().titles), ending])[: TITLE.most]


def first_that_fits(draw: Callable[[], MapSpec], title: str, mode: Mode) -> MapSpec:
    """Draw decks until one has room for all that the map needs."""
    while True:
        try:
            spec = draw()
        except NoRoomError:
            continue
        return MapSpec({"title": title, "mode": mode.value, **spec.properties}, spec.sections, spec.objects)


def random_spec(mode: Mode, seed: int) -> MapSpec:
    """Return a hulk as it is drawn, with no tuning."""
    rng, all_params = Random(f"{mode} {seed}"), parameters()
    # The seed is in the title, so that a hulk can be found again from a save or a result.
    title = draw_title(rng, f"#{seed}")
    # The parameters are chosen before the retries, or those that seldom fit a floor plan would be rarer.
    params = rng.choice(all_params.missions)
    if mode is Mode.MISSION:
        return first_that_fits(lambda: mission_spec(params, rng), title, mode)
    return first_that_fits(lambda: raid_spec(all_params.raid, rng), title, mode)
