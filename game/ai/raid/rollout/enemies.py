"""The Nurgle side of a rehearsal: a sketch of its phase, far cheaper than the rules."""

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

# Where the dead stand, out of all hearing.
NOWHERE = (-999, -999)
# Hunters behind the nearest few only queue.
_PACK = 12
# Within this walk of its prey a hunter may lose that many inches, to get round those who came first.
_CLOSE, _ASIDE = 4, 0.75


@lru_cache(2)
def _wandering(layout: Layout, rules: Rules) -> Callable[[Square], list[Square]]:
    """Return a cached function that gives where each of the `DRIFTS` leads, on the map as it began."""
    graph = step_graph(layout, rules)
    solid = {crate.square for crate in layout.crates} | {
        door.square for door in layout.doors if not door.open
    }
    return lru_cache(4096)(lambda square: [drift_end(graph, square, *one, solid) for one in DRIFTS])


class _Slopes(dict[Square, list[Step]]):
    """From each square, the steps that lead nearer to the prey, the best first."""

    def __init__(self, distances: DistanceMaps, prey: Square) -> None:
        self._steps, self.trail = distances.steps, distances.trail(prey)
        self.beside = {at for at, _, _ in distances.steps(prey)}

    def __missing__(self, square: Square) -> list[Step]:
        trail = self.trail
        limit = trail[square] + (_ASIDE if trail[square] < _CLOSE else 0)
        nearer = [step for step in self._steps(square) if trail.get(step[0], FAR) < limit]
        self[square] = sorted(nearer, key=lambda step: trail[step[0]] + step[1])
        return self[square]


_slopes = lru_cache(512)(_Slopes)


class RolloutEnemies:
    def __init__(self, view: RaidView, distances: DistanceMaps, foes: Sequence[Model]) -> None:
        self._view, self._atlas, self._foes = view, distances, foes
        self._wander = _wandering(view.setup.layout, view.rules)
        self.squares = [foe.square for foe in foes]
        self.shut = set(view.closed)

    def phase(
        self, prey: Square, level: int, rolls: Sequence[Roll], drawn: Sequence[float]
    ) -> Iterator[tuple[int, float]]:
        """Moves every model, and gives each attack: its maker and its range, which is 0 for melee.

        `drawn` is how far each model is from another raider that it hears.
        """
        earshot, wander, before = self._view.earshot(level), self._wander, self.squares
        awake = self._view.in_earshot(prey, level, before)
        self.squares = squares = [wander(at)[roll.drift] for at, roll in zip(before, rolls, strict=False)]
        if not awake:
            return
        for i in awake:
            squares[i] = before[i]
        slopes, taken = _slopes(self._atlas, prey), {prey, *squares}
        trail, beside = slopes.trail, slopes.beside
        beset = not beside.isdisjoint(taken)
        for walk, i in sorted([(trail[before[i]], i) for i in awake if before[i] in trail])[:_PACK]:
            at, move = squares[i], self._foes[i].profile.move
            if drawn and drawn[i] < walk:
                continue
            if at not in beside:
                taken.discard(at)
                at = self._close(at, move, slopes, taken, False)
                gap = dist(at, prey)
                if gap <= earshot and self._view.board.sight.clear(at, prey, self.shut):
                    if not beset:
                        yield i, gap
                    end = self._close(at, rolls[i].two_d6, slopes, taken, True)
                    at = end if end in beside else at
                else:
                    at = self._close(at, rolls[i].d6, slopes, taken, False)
                squares[i] = at
                taken.add(at)
            if at in beside:
                beset = True
                yield i, 0

    def _close(
        self, at: Square, inches: float, slopes: _Slopes, taken: set[Square], charging: bool
    ) -> Square:
        """Towards the prey, for as long as a free square leads nearer."""
        shut, beside, last = self.shut, slopes.beside, at
        while at not in beside:
            for to, cost, corners in slopes[at]:
                if to not in taken and to != last and not (corners and taken.issuperset(corners)):
                    inches -= cost
                    break
            else:
                break
            if to in shut and inches >= 0:
                inches -= self._view.rules.door
                shut.remove(to)
            if inches < 0 or (not charging and (to in beside or slopes.trail[to] > slopes.trail[at])):
                break
            last, at = at, to
        return at
