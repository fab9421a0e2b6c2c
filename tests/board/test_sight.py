import random
from fractions import Fraction
from itertools import pairwise

import pytest

from derelict.board.geometry import distance
from derelict.board.sight import Sight

HALF = Fraction(1, 2)


def walk_the_ray(a, b, blocks):
    """The rule as written, in exact fractions."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    cuts = {(k + HALF) / abs(span) for span in (dx, dy) for k in range(abs(span))}
    times = sorted(cuts | {Fraction(0), Fraction(1)})
    middles = [(early + late) / 2 for early, late in pairwise(times)]
    crossed = [(round(a[0] + dx * t), round(a[1] + dy * t)) for t in middles]
    if any(blocks(square) for square in crossed[1:-1]):
        return False
    corners = [(p, q) for p, q in pairwise(crossed) if p[0] != q[0] and p[1] != q[1]]
    return not any(blocks((p[0], q[1])) and blocks((q[0], p[1])) for p, q in corners)


def scatter(seed):
    rng = random.Random(seed)
    floor = {(x, y) for x in range(-4, 7) for y in range(-3, 7) if rng.random() > 0.15}
    return floor, {square for square in sorted(floor) if rng.random() < 0.1}, rng.sample(sorted(floor), 6)


@pytest.mark.parametrize("seed", range(12))
def test_lines_and_fields_agree_with_a_plain_ray_walker(seed):
    floor, blockers, origins = scatter(seed)
    sight = Sight(floor)
    for a in origins:
        expected = {b for b in floor - {a} if walk_the_ray(a, b, lambda s: s not in floor or s in blockers)}
        assert {b for b in floor - {a} if sight.clear(a, b, blockers)} == expected
        assert sight.field(a, blockers) == expected


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("mirror", [lambda x, y: (-x, y), lambda x, y: (x, -y), lambda x, y: (y, x)])
def test_sight_is_the_same_in_a_mirror_and_both_ways(seed, mirror):
    floor, blockers, origins = scatter(seed)
    sight, mirrored = Sight(floor), Sight({mirror(*square) for square in floor})
    for a in origins:
        seen = sight.field(a, blockers)
        assert mirrored.field(mirror(*a), {mirror(*s) for s in blockers}) == {mirror(*s) for s in seen}
        assert all(sight.clear(b, a, blockers) for b in seen)


@pytest.mark.parametrize("clutter", [0, 0.02, 0.2])
def test_fields_on_a_wide_deck_agree_with_lines(clutter):
    dice = random.Random(1)
    floor = [(x, y) for x in range(-9, 14) for y in range(-4, 15) if dice.random() >= clutter]
    sight, blockers = Sight(set(floor)), {at for at in floor if dice.random() < clutter}
    origins, seen = dice.sample(floor, 4), set()
    for origin in origins:
        field = {at for at in floor if at != origin and sight.clear(origin, at, blockers)}
        assert sight.field(origin, blockers) == field
        for reach in 2, 7:
            near = sight.screen(origin, sight.nearby(origin, reach), blockers, reach)
            assert near == {at for at in field if distance(origin, at) <= reach}
        seen |= field
    assert sight.from_any(origins, blockers) == seen


@pytest.mark.parametrize("side", [10, 30])
def test_a_small_floor_and_a_large_one_answer_as_lines_do(side):
    dice = random.Random(side)
    floor = [(x, y) for x in range(side) for y in range(side) if dice.random() > 0.2]
    sight, blockers = Sight(set(floor)), set(dice.sample(floor, len(floor) // 10))
    for origin in dice.sample(floor, 5):
        field, unwalled = sight.field(origin), sight.unwalled(origin)
        assert {at for at in floor if at in unwalled} == field
        near = sight.nearby(origin, 3)
        assert near == {at for at in field if distance(origin, at) <= 3}
        assert sight.screen(origin, near, blockers) == {
            at for at in near if sight.clear(origin, at, blockers)
        }
