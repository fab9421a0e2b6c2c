"""Rollouts approximate the Nurgle phase here, far more cheaply than the rules and the Nurgle AI play it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist

from ....board.geometry import Square
from ....board.layout import Layout
from ....raid.model import Model
from ....raid.paths import Step, drift_end, step_graph
from ....raid.setup import Rules
from ....raid.view import RaidView
from ..distance_maps import FAR, DistanceMaps
from .dice import DRIFTS, Roll

# Dead models are put here, out of all hearing.
NOWHERE = (-999, -999)
# Hunters behind the nearest few only queue.
_MOST_HUNTERS = 12
# Within `_CLOSE` of its target, a hunter may lose `_SIDESTEP` inches to get round other hunters.
_CLOSE, _SIDESTEP = 4, 0.75


@lru_cache(2)
def _wandering(layout: Layout, rules: Rules) -> Callable[[Square], list[Square]]:
    """Return a cached function that gives where each of the `DRIFTS` leads, on the map as it began."""
    graph = step_graph(layout, rules)
    solid = {crate.square for crate in layout.crates} | {
        door.square for door in layout.doors if not door.open
    }
    return lru_cache(4096)(lambda square: [drift_end(graph, square, *one, solid) for one in DRIFTS])


@lru_cache(1 << 12)
def _homeward(maps: DistanceMaps, at: Square, post: Square, inches: int) -> Square:
    """Return where a guard's walk back to its post ends."""
    distances = maps.far(post)
    left = distances.get(at, FAR) - inches
    way = maps.descend(distances, at)
    return next((square for square in way if distances[square] <= left), post if at in distances else at)


class _DownhillSteps(dict[Square, list[Step]]):
    """This maps each square to the steps that lead nearer to the target, the best first."""

    def __init__(self, maps: DistanceMaps, target: Square) -> None:
        self._steps, self.to_target = maps.steps, maps.chase(target)
        self.beside = {at for at, _, _ in maps.steps(target)}

    def __missing__(self, square: Square) -> list[Step]:
        to_target = self.to_target
        limit = to_target[square] + (_SIDESTEP if to_target[square] < _CLOSE else 0)
        nearer = [step for step in self._steps(square) if to_target.get(step[0], FAR) < limit]
        self[square] = sorted(nearer, key=lambda step: to_target[step[0]] + step[1])
        return self[square]


_downhill_steps = lru_cache(512)(_DownhillSteps)


class RolloutEnemies:
    def __init__(self, view: RaidView, maps: DistanceMaps, foes: Sequence[Model]) -> None:
        self._view, self._maps, self._foes = view, maps, foes
        self._wander = _wandering(view.setup.layout, view.rules)
        self.squares = [foe.square for foe in foes]
        self.shut = set(view.closed)

    def phase(
        self, target: Square, level: int, rolls: Sequence[Roll], rival_distances: Sequence[float]
    ) -> Iterator[tuple[int, float]]:
        """Move every model, and yield each attack as its maker and its range, which is 0 for melee.

        `rival_distances` is how far each model is from another raider that it hears.
        """
        earshot, wander, before = self._view.earshot(level), self._wander, self.squares
        awake = self._view.in_earshot(target, level, before)
        self.squares = squares = [
            at
            if at in (foe.post, NOWHERE)
            else _homeward(self._maps, at, foe.post, foe.profile.move)
            if foe.post
            else wander(at)[roll.drift]
            for at, foe, roll in zip(before, self._foes, rolls, strict=False)
        ]
        if not awake:
            return
        for i in awake:
            squares[i] = before[i]
        downhill, taken = _downhill_steps(self._maps, target), {target, *squares}
        to_target, beside = downhill.to_target, downhill.beside
        target_engaged = not beside.isdisjoint(taken)
        hunters = sorted([(to_target[before[i]], i) for i in awake if before[i] in to_target])
        for walk, i in hunters[:_MOST_HUNTERS]:
            at, move = squares[i], self._foes[i].profile.move
            if rival_distances and rival_distances[i] < walk:
                continue
            if at not in beside:
                taken.discard(at)
                at = self._approach(at, move, downhill, taken, False)
                gap = dist(at, target)
                if gap <= earshot and self._view.board.sight.clear(at, target, self.shut):
                    if not target_engaged:
                        yield i, gap
                    end = self._approach(at, rolls[i].two_d6, downhill, taken, True)
                    at = end if end in beside else at
                else:
                    at = self._approach(at, rolls[i].d6, downhill, taken, False)
                squares[i] = at
                taken.add(at)
            if at in beside:
                target_engaged = True
                yield i, 0

    def _approach(
        self, at: Square, inches: float, downhill: _DownhillSteps, taken: set[Square], charging: bool
    ) -> Square:
        """Walk towards the target for as long as a free square leads nearer."""
        shut, beside, to_target, last = self.shut, downhill.beside, downhill.to_target, at
        while at not in beside:
            for to, cost, corners in downhill[at]:
                if to not in taken and to != last and not (corners and taken.issuperset(corners)):
                    inches -= cost
                    break
            else:
                break
            if to in shut and inches >= 0:
                inches -= self._view.rules.door
                shut.remove(to)
            if inches < 0 or (not charging and (to in beside or to_target[to] > to_target[at])):
                break
            last, at = at, to
        return at
