"""This module finds where a squad that has ground to hold should stand."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ....board.geometry import FACINGS, Facing, Square, ahead, reading_order
from ....mission.entries import guard_zone
from ..distance_maps import DistanceMaps, Field

# A post is at most this many steps from what it guards.
_RADIUS = 6
# A longer lane than this adds little: the gun has jammed or killed by then.
_LANE = 9


class DefencePosition(Struct, frozen=True):
    """A model holds the position from any of its squares."""

    squares: tuple[Square, ...]
    facing: Facing | None = None


@lru_cache(64)
def perimeter(
    distances: DistanceMaps,
    centre: tuple[Square, ...],
    entries: tuple[Square, ...],
    walls: frozenset[Square],
    count: int,
) -> tuple[DefencePosition, ...]:
    """Return posts that cover every way from the entries to the centre, then further lines of them."""
    posts: list[DefencePosition] = []
    while len(posts) < count:
        line = list(
            _line(distances, centre, entries, walls, {post.squares[0] for post in posts}, count - len(posts))
        )
        if not line:
            break
        posts += line
    return tuple(posts)


def _line(
    distances: DistanceMaps,
    centre: tuple[Square, ...],
    entries: tuple[Square, ...],
    walls: frozenset[Square],
    taken: set[Square],
    count: int,
) -> Iterator[DefencePosition]:
    held: set[Square] = set()
    while len(held) < count:
        field, way = shortest_way_in(distances, centre, entries, walls | held)
        choices = [
            (_post_score(distances, square, facing, way[:i]) - 0.6 * field[square], square, facing)
            for i, square in enumerate(way)
            if 0 < field[square] <= _RADIUS and square not in taken
            for facing in FACINGS
        ]
        if not choices:
            return
        _, square, facing = max(choices)
        held.add(square)
        yield DefencePosition((square,), facing)


def shortest_way_in(
    distances: DistanceMaps, centre: tuple[Square, ...], entries: tuple[Square, ...], walls: frozenset[Square]
) -> tuple[Field, list[Square]]:
    """Return the steps to the centre, and the way there from the nearest entry if any is open."""
    field = distances.flood(dict.fromkeys(centre, 0), {}, walls)
    entry = min((at for at in entries if at in field), key=field.__getitem__, default=None)
    return field, [entry, *distances.descent(field, entry, len(field))] if entry else []


def _post_score(distances: DistanceMaps, square: Square, facing: Facing, upstream: list[Square]) -> float:
    lane = len(distances.arc(square, facing, _LANE).intersection(upstream))
    plugs = len(distances.board.edges(square)) == 2 and ahead(square, facing) in distances.board.floor
    return lane + 3 * plugs


@lru_cache(16)
def blockade(distances: DistanceMaps, entries: tuple[Square, ...], steps: int) -> tuple[DefencePosition, ...]:
    """Return a few posts that between them guard every entry."""
    zones = [guard_zone(distances.board, entry, steps) for entry in entries]
    posts = []
    while zones:
        squares = sorted(frozenset().union(*zones), key=reading_order)
        best = max(squares, key=lambda square: sum(square in zone for zone in zones))
        shared = frozenset.intersection(*(zone for zone in zones if best in zone))
        posts.append(DefencePosition(tuple(sorted(shared, key=reading_order))))
        zones = [zone for zone in zones if best not in zone]
    return tuple(posts)
