"""Random hulks: a deck of rooms, junctions and corridors, furnished for a mission or a raid."""

from random import Random

from ...board.layout import Mode
from ..tiled.schema import TITLE
from ..tiled.writer import MapSpec
from .floor_plan import NoRoomError
from .mission import mission_spec
from .parameters import parameters
from .raid import raid_spec


def random_spec(mode: Mode, seed: int) -> MapSpec:
    rng, all_params = Random(f"{mode} {seed}"), parameters()
    # The seed is in the title, so that a hulk can be found again from a save or a result.
    title = " ".join([*(rng.choice(words) for words in all_params.titles), f"#{seed}"])[: TITLE.most]
    # The parameters are chosen before the retries, or those that seldom fit a floor plan would be rarer.
    params = rng.choice(all_params.missions)
    while True:
        try:
            spec = mission_spec(params, rng) if mode is Mode.MISSION else raid_spec(all_params.raid, rng)
        except NoRoomError:
            continue
        return MapSpec({"title": title, "mode": mode.value, **spec.properties}, spec.sections, spec.objects)
