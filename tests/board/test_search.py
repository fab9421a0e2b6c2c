import random

import pytest

from derelict.board.board import Board
from derelict.board.search import StepGraph, dijkstra


@pytest.mark.parametrize("seed", range(5))
def test_a_flood_gives_the_costs_and_the_order_that_dijkstra_gives(seed):
    rng = random.Random(seed)
    floor = [(x, y) for x in range(12) for y in range(12) if rng.random() < 0.7]
    neighbours = dict(zip(floor, map(Board([floor]).neighbours, floor), strict=True))
    tolls = {square: rng.choice([0.1, 2.5, 20]) for square in rng.sample(floor, 30)}
    starts = {square: rng.choice([0, 1.5, 7]) for square in rng.sample(floor, 3)}
    walls = {*rng.sample(floor, 8), next(iter(starts))}
    cuts = [(square, to) for square in rng.sample(floor, 20) for to in neighbours[square][:2]]

    def edges(square):
        onward = [to for to in neighbours[square] if to not in walls and (square, to) not in cuts]
        return [(to, 1 + tolls.get(square, 0)) for to in onward]

    flooded = StepGraph(neighbours).flood(starts, tolls, walls, cuts)
    assert flooded == dijkstra(starts, edges)
