"""This module searches one model's moves for every square and facing that it can afford."""

from array import array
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
from .move_graph import MoveGraph, move_graphs


class Stop(Struct, frozen=True, gc=False):
    """A stop is a pose on a route.

    `risk` sums the hazard so far, and `opens` means that a door is opened first.
    """

    square: Square
    facing: Facing | None
    spent: int
    risk: float = 0.0
    before: "Stop | None" = None
    # This is its number in the graph that was searched.
    pose: int = 0
    opens: bool = False
    turned_free: bool = False
    # The model has just changed its facing, and its gait gains nothing by doing so twice.
    just_turned: bool = False

    def trail(self) -> list["Stop"]:
        """Return the stops from the first to this one."""
        stops, stop = [self], self
        while stop.before is not None:
            stops.append(stop := stop.before)
        stops.reverse()
        return stops


# These are the stops that wait to be searched from, by the points spent.
_Waves = list[list[Stop]]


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
        self._obstacles, self._barred = indexed.obstacles(model), barred
        # The rules are asked again only about the steps that pass one of these squares.
        self._is_clear = indexed.flames.union(self._obstacles.solid, indexed.fixtures, barred).isdisjoint

    def stops(self, gait: Gait, budget: int, forward_only: bool = False) -> list[Stop]:
        """Return the stops, cheapest first. A pose comes again only at a lower risk."""
        graph = move_graphs(self._indexed.distances)(gait, forward_only)
        first = self._first(graph, gait)
        if first is None or first.spent > budget:
            return []
        waves: _Waves = [[] for _ in range(budget + 1)]
        waves[first.spent].append(first)
        if self._hazard:
            return self._safest_stops(graph, waves, first)
        return self._cheapest_stops(graph, waves, first)

    def _cheapest_stops(self, graph: MoveGraph, waves: _Waves, first: Stop) -> list[Stop]:
        """With no hazard, each pose is reached once."""
        slope, is_clear, too_dear, once = self._slope, self._is_clear, len(waves), graph.one_turn
        closed, solid, door_cost = self._indexed.closed, self._obstacles.solid, self._indexed.rules.costs.door
        cheapest, found = array("I", [too_dear]) * len(graph.steps), []
        cheapest[first.pose] = first.spent
        for so_far, wave in enumerate(waves):
            may_step = so_far + 1 < too_dear
            may_turn = may_step or graph.turns_free
            for stop in wave:
                if cheapest[pose := stop.pose] < so_far:
                    continue
                found.append(stop)
                if may_turn and not stop.just_turned:
                    for to in graph.turns[pose] or graph.find_turns(pose, stop.square, stop.facing):
                        spent = so_far + (to.price or stop.turned_free)
                        if spent < cheapest[to.pose]:
                            cheapest[to.pose], free = spent, spent == so_far
                            new = Stop(to.square, to.facing, spent, 0.0, stop, to.pose, False, free, once)
                            waves[spent].append(new)
                steps = may_step and (graph.steps[pose] or graph.find_steps(pose, stop.square, stop.facing))
                for to in steps or ():
                    spent = so_far + to.price
                    if spent >= cheapest[to.pose] or (
                        slope and slope.get(to.square, UNREACHABLE) >= slope.get(stop.square, UNREACHABLE)
                    ):
                        continue
                    opens = False
                    if not is_clear(to.passed):
                        opens = to.square in closed
                        spent += door_cost * opens
                        if (
                            (to.square in solid and not opens)
                            or spent >= cheapest[to.pose]
                            or not self._may_step(stop, to.square, opens)
                        ):
                            continue
                    cheapest[to.pose] = spent
                    waves[spent].append(Stop(to.square, to.facing, spent, 0.0, stop, to.pose, opens))
        return found

    def _safest_stops(self, graph: MoveGraph, waves: _Waves, first: Stop) -> list[Stop]:
        """Under fire, a pose is reached again by each dearer way that is safer."""
        hazard, slope, is_clear, once = self._hazard, self._slope, self._is_clear, graph.one_turn
        closed, solid, door_cost = self._indexed.closed, self._obstacles.solid, self._indexed.rules.costs.door
        # A stop is not worth queuing unless it is cheaper or safer than the last one queued for its pose.
        queued, safest, found, budget = {first.pose: first}, {first.pose: inf}, [], len(waves) - 1
        for so_far, wave in enumerate(waves):
            may_step = so_far < budget
            for stop in wave:
                if stop.risk >= safest.get(pose := stop.pose, UNREACHABLE):
                    continue
                safest[pose] = stop.risk
                found.append(stop)
                if not stop.just_turned and (may_step or graph.turns_free):
                    risk = stop.risk + hazard.get(stop.square, 0.0)
                    for to in graph.turns[pose] or graph.find_turns(pose, stop.square, stop.facing):
                        spent, rival = so_far + (to.price or stop.turned_free), queued.get(to.pose)
                        if spent <= budget and (rival is None or spent < rival.spent or risk < rival.risk):
                            free = spent == so_far
                            new = Stop(to.square, to.facing, spent, risk, stop, to.pose, False, free, once)
                            queued[to.pose] = new
                            waves[spent].append(new)
                steps = may_step and (graph.steps[pose] or graph.find_steps(pose, stop.square, stop.facing))
                height = slope.get(stop.square, UNREACHABLE) if slope else 0
                for to in steps or ():
                    spent, rival, opens = so_far + to.price, queued.get(to.pose), False
                    if (
                        (rival is not None and rival.spent <= spent and rival.risk <= stop.risk)
                        or spent > budget
                        or (slope and slope.get(to.square, UNREACHABLE) >= height)
                    ):
                        continue
                    if not is_clear(to.passed):
                        opens = to.square in closed
                        spent += door_cost * opens
                        if (
                            (to.square in solid and not opens)
                            or spent > budget
                            or not self._may_step(stop, to.square, opens)
                        ):
                            continue
                    risk = stop.risk + hazard[to.square] * (1 + opens) if to.square in hazard else stop.risk
                    queued[to.pose] = new = Stop(to.square, to.facing, spent, risk, stop, to.pose, opens)
                    waves[spent].append(new)
        return found

    def _first(self, graph: MoveGraph, gait: Gait) -> Stop | None:
        model, indexed = self._model, self._indexed
        if model.square:
            pose = graph.pose(model.square, model.facing)
            return Stop(model.square, model.facing, 0, pose=pose, turned_free=model.turned_free)
        start = indexed.arrival(model)
        if (
            model.held
            or (
                model.trooper
                and indexed.view.turn < indexed.layout.deployments[model.trooper.squad].reserve_from_turn
            )
            or start.square in self._barred
            or move_rules.step_refusal(self._obstacles, None, start.square)
        ):
            return None
        pose = graph.pose(start.square, start.facing)
        return Stop(start.square, start.facing, gait.forward, self._hazard.get(start.square, 0.0), pose=pose)

    def _may_step(self, stop: Stop, to: Square, opens: bool) -> bool:
        """Return whether the model may take the step, if a door in the way is opened first."""
        obstacles = self._obstacles
        if to in self._barred or to in self._indexed.armoured:
            return False
        if opens and stop.facing and lead(stop.square, stop.facing, to) <= 0:
            return False
        if opens:
            obstacles = replace(obstacles, solid=obstacles.solid - {to})
        return not move_rules.step_refusal(obstacles, stop.square, to)
