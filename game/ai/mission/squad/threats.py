"""This module groups the swarm into threats, each with its ways to the squad."""

from collections.abc import Mapping

from msgspec import Struct

from ....board.geometry import Square
from ....mission.setup import Profile
from ....mission.view import Role
from .. import stealer_kinds
from ..distance_maps import Approach
from ..indexed_view import IndexedView


class Threat(Struct, frozen=True, gc=False):
    """A threat is `count` stealers at `square`, or `delay` AP from it. Each takes `toughness` hits."""

    square: Square
    count: float
    delay: int
    approaches: Mapping[Square, Approach]
    kind: Profile
    toughness: float


def blip_size(indexed: IndexedView) -> float:
    bag = indexed.rules.bag
    return sum(size * count for size, count in enumerate(bag, 1)) / sum(bag)


def threats(indexed: IndexedView) -> list[Threat]:
    counts: dict[tuple[Square, int, Profile, float], float] = {}
    size = blip_size(indexed)
    for model in indexed.swarm:
        kind = stealer_kinds.expected_kind(indexed.view, model)
        toughness = stealer_kinds.toughness(indexed.view, model)
        place = indexed.square_of(model), int(model.square is None), kind, toughness
        counts[place] = counts.get(place, 0) + (size if model.role is Role.BLIP else 1)
    walls, burning = indexed.sealed | indexed.fixtures, indexed.flames
    distances, closed = indexed.distances, indexed.closed
    return [
        Threat(
            at,
            count,
            delay,
            distances.approaches(at, closed, walls if at in burning or kind.fireproof else walls | burning),
            kind,
            toughness,
        )
        for (at, delay, kind, toughness), count in counts.items()
        if kind.fireproof or not (delay and at in burning)
    ]
