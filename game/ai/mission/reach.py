"""This module searches one model's moves for every square and facing that it can afford."""

from collections.abc import Mapping, Set
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from ...board.geometry import Facing, Square, lead
from ...mission import move_rules
from ...mission.setup import Gait
from ...mission.view import Model
from .distance_maps import UNREACHABLE, Field
from .indexed_view import IndexedView
from .move_graph import MoveGraph, Pose, move_graphs


class Stop(Struct, frozen=True, gc=False):
    """A stop is a pose on a route.

    `risk` sums the hazard so far, and `opens` means that a door is opened first.
    """

    square: Square
    facing: Facing | None
    spent: int
    risk: float = 0.0
    before: "Stop | None" = None
    opens: bool = False
    turned_free: bool = False
    # The model has just changed its facing, and its gait gains nothing by doing so twice.
    just_turned: bool = False

    def trail(self) -> list["Stop"]:
        """Return the stops from the first to this one."""
        stops = [self]
        while before := stops[-1].before:
            stops.append(before)
        return stops[::-1]


# These are the stops that wait to be searched from, by the points spent.
_Waves = list[list[tuple[Pose, Stop]]]


class MoveSearch:
    """The search never enters `barred` squares. With a `slope`, it tries only the steps down it."""

    def __init__(
        self,
        indexed: IndexedView,
        model: Model,
        barred: Set[Square] = frozenset(),
        hazard: Mapping[Square, float] | None = None,
        slope: Field | None = None,
    ) -> None:
        self._indexed, self._model, self._hazard, self._slope = indexed, model, hazard or {}, slope
        self._obstacles = obstacles = indexed.obstacles(model)
        # No step ends on these squares, even if a door is opened first.
        self._taken = indexed.armoured.union(barred, indexed.fixtures, obstacles.solid - indexed.closed)
        # The rules are asked again only about the steps that pass one of these squares.
        self._is_clear = self._taken.union(indexed.closed, indexed.flames).isdisjoint

    def stops(self, gait: Gait, budget: int, forward_only: bool = False) -> list[Stop]:
        """Return the stops, cheapest first. A pose comes again only at a lower risk."""
        first = self._first(gait)
        if first is None or first.spent > budget:
            return []
        graph = move_graphs(self._indexed.distances)(gait, forward_only)
        waves: list[list[tuple[Pose, Stop]]] = [[] for _ in range(budget + 1)]
        start = graph.pose(first.square, first.facing)
        waves[first.spent].append((start, first))
        if self._hazard:
            return self._safest_stops(graph, waves, start, first)
        return self._cheapest_stops(graph, waves, start, first)

    def _cheapest_stops(self, graph: MoveGraph, waves: _Waves, start: Pose, first: Stop) -> list[Stop]:
        """With no hazard, each pose is reached once."""
        slope, taken, is_clear, too_dear = self._slope, self._taken, self._is_clear, len(waves)
        cheapest, found, once = {start: first.spent}, [], graph.one_turn
        for so_far, wave in enumerate(waves):
            may_step = so_far + 1 < too_dear
            for pose, stop in wave:
                if cheapest[pose] < so_far:
                    continue
                found.append(stop)
                if not stop.just_turned and (may_step or graph.turns_free):
                    for price, to in pose.turns or graph.turns(pose):
                        spent = so_far + (price or stop.turned_free)
                        if spent < cheapest.get(to, too_dear):
                            cheapest[to] = spent
                            new = Stop(to.square, to.facing, spent, 0.0, stop, False, spent == so_far, once)
                            waves[spent].append((to, new))
                for price, to, passed in (pose.steps or graph.steps(pose)) if may_step else ():
                    spent, opens = so_far + price, False
                    if spent >= cheapest.get(to, too_dear) or to.square in taken:
                        continue
                    if slope and slope.get(to.square, UNREACHABLE) >= slope.get(pose.square, UNREACHABLE):
                        continue
                    if not is_clear(passed):
                        opens = to.square in self._indexed.closed
                        spent += self._indexed.rules.costs.door * opens
                        if spent >= cheapest.get(to, too_dear) or not self._may_step(pose, to.square, opens):
                            continue
                    cheapest[to] = spent
                    waves[spent].append((to, Stop(to.square, to.facing, spent, 0.0, stop, opens)))
        return found

    def _safest_stops(self, graph: MoveGraph, waves: _Waves, start: Pose, first: Stop) -> list[Stop]:
        """Under fire, a pose is reached again by each dearer way that is safer."""
        hazard, slope, taken, is_clear = self._hazard, self._slope, self._taken, self._is_clear
        budget, once = len(waves) - 1, graph.one_turn
        # A stop is not worth queuing unless it is cheaper or safer than the last one queued for its pose.
        queued, safest, found = {start: first}, {start: inf}, []
        for so_far, wave in enumerate(waves):
            for pose, stop in wave:
                if stop.risk >= safest.get(pose, UNREACHABLE):
                    continue
                safest[pose] = stop.risk
                found.append(stop)
                if not stop.just_turned and (so_far < budget or graph.turns_free):
                    risk = stop.risk + hazard.get(pose.square, 0)
                    for price, to in pose.turns or graph.turns(pose):
                        spent, rival = so_far + (price or stop.turned_free), queued.get(to)
                        if spent <= budget and (rival is None or spent < rival.spent or risk < rival.risk):
                            new = Stop(to.square, to.facing, spent, risk, stop, False, spent == so_far, once)
                            queued[to] = new
                            waves[spent].append((to, new))
                height = slope.get(pose.square, UNREACHABLE) if slope else 0
                for price, to, passed in (pose.steps or graph.steps(pose)) if so_far < budget else ():
                    spent, rival, opens = so_far + price, queued.get(to), False
                    if (
                        (rival and rival.spent <= spent and rival.risk <= stop.risk)
                        or spent > budget
                        or to.square in taken
                        or (slope and slope.get(to.square, UNREACHABLE) >= height)
                    ):
                        continue
                    if not is_clear(passed):
                        opens = to.square in self._indexed.closed
                        spent += self._indexed.rules.costs.door * opens
                        if spent > budget or not self._may_step(pose, to.square, opens):
                            continue
                    risk = stop.risk + hazard.get(to.square, 0) * (1 + opens)
                    queued[to] = new = Stop(to.square, to.facing, spent, risk, stop, opens)
                    waves[spent].append((to, new))
        return found

    def _first(self, gait: Gait) -> Stop | None:
        model, indexed = self._model, self._indexed
        if model.square:
            return Stop(model.square, model.facing, 0, turned_free=model.turned_free)
        start = indexed.arrival(model)
        if (
            model.held
            or (
                model.trooper
                and indexed.view.turn < indexed.layout.deployments[model.trooper.squad].reserve_from_turn
            )
            or start.square in self._taken
            or move_rules.step_refusal(self._obstacles, None, start.square)
        ):
            return None
        return Stop(start.square, start.facing, gait.forward, self._hazard.get(start.square, 0))

    def _may_step(self, pose: Pose, to: Square, opens: bool) -> bool:
        """Return whether the rules allow the step, if a door in the way is opened first."""
        obstacles = self._obstacles
        if opens and pose.facing and lead(pose.square, pose.facing, to) <= 0:
            return False
        if opens:
            obstacles = replace(obstacles, solid=obstacles.solid - {to})
        return not move_rules.step_refusal(obstacles, pose.square, to)
