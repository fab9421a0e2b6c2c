"""These weights set Nurgle's estimates of a getaway. `python -m tools.train nurgle` fits them."""

from functools import cache

from msgspec import Struct, json

from ...content.folders import ASSETS

NURGLE_WEIGHTS = ASSETS / "data" / "getaway_values.json"


class GetawayWeights(Struct, frozen=True):
    """Training starts from the defaults, which are rough guesses."""

    # A model keeps up a chase.
    persistence: float = 0.9
    # A model in reach finds a way to charge, and one that has slept is still where it was.
    catch: float = 0.9
    lurking: float = 0.5
    # A running raider loses these rounds in any case, for being engaged, and for each later round that it is.
    dawdling: float = 0.1
    engaged: float = 0.15
    held: float = 0.35
    # A model that shuts the way costs these rounds, and this share of them if it is more than a move off.
    block: float = 0.6
    far_block: float = 0.4
    # One that is engaged and ahead costs these rounds in a lane one square wide, and these elsewhere.
    lane: float = 1
    passing: float = 0.25
    # Each further round that it would take to kill adds these, in a lane and elsewhere.
    tough_in_a_lane: float = 0.6
    tough: float = 0.35
    # This share of the harm that is foreseen is done, and each round aboard costs these wounds besides.
    harm: float = 0.5
    accidents: float = 0.4
    # A near rival that is sure to kill adds this much to the odds against the raider.
    rivals: float = 0.4
    # A raider at an exit leaves with no loot.
    leaves_empty: float = 0.6


class ForecastWeights(Struct, frozen=True):
    """The weights give the logarithms of the odds that a raider picks an ending, and gets away after it."""

    choice: dict[str, float] = {}
    escape: dict[str, float] = {}


class NurgleWeights(Struct, frozen=True):
    """`hard` plays by the first, and `expert` by both."""

    getaway: GetawayWeights
    forecast: ForecastWeights


@cache
def shipped_weights() -> NurgleWeights:
    return json.decode(NURGLE_WEIGHTS.read_bytes(), type=NurgleWeights)
