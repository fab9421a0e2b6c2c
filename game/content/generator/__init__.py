"""Random hulks: a deck of rooms, junctions and corridors, furnished for a mission or a raid."""

from random import Random

from ...board.layout import Mode
from ..tiled.writer import MapSpec
from .floor_plan import CrampedError
from .mission import mission_blueprint
from .parameters import parameters
from .raid import raid_blueprint


def random_blueprint(mode: Mode, seed: int) -> MapSpec:
    rng, book = Random(f"{mode} {seed}"), parameters()
    title = " ".join(rng.choice(words) for words in book.titles)
    # The recipe is drawn once, or those that fit a deck less often would be rarer.
    recipe = rng.choice(book.missions)
    while True:
        try:
            plan = mission_blueprint(recipe, rng) if mode is Mode.MISSION else raid_blueprint(book.raid, rng)
        except CrampedError:
            continue
        return MapSpec({"title": title, "mode": mode.value, **plan.properties}, plan.sections, plan.marks)
