"""The marks drawn over a mission's board: sight, cover, reach and the preview of an order."""

from collections.abc import Container, Iterable, Iterator
from functools import cached_property, partial
from math import prod

from ...board.geometry import Facing, Square, ahead, distance
from ...board.search import dijkstra
from ...mission import commands as cmd
from ...mission import move_rules
from ...mission.kinds import possible_kinds
from ...mission.odds import shot_chance
from ...mission.setup import ENEMY, Gait
from ...mission.state import MissionState
from ...mission.systems import overwatch
from ...mission.view import MissionView, Model, Role
from ..board.board_state import BLIP
from ..board.marks import Area, Brackets, Ghost, Icon, Label, Mark, Path
from ..text.phrases import percent
from ..widgets import theme
from . import board_state, objectives
from .forecast import Forecast
from .planner import OrderPlanner, PlannedOrder, scratch_game


def cover(state: MissionState, model: int) -> frozenset[Square]:
    """Return the squares that the model would fire at on overwatch."""
    return frozenset(at for at in state.field_of(model) if overwatch.watches(state, model, at)) - state.closed


class Overlays:
    """This holds the overlays of one position, and works each out when it is first shown."""

    def __init__(self, view: MissionView) -> None:
        self.view = view

    def marks(self, shown: Iterable[str]) -> list[Mark]:
        marks: list[Mark] = []
        for name in sorted(shown):
            as_lanes = name == "show_cover" and self.view.seat == ENEMY
            marks += self.lanes if as_lanes else [getattr(self, name)]
        return marks

    @cached_property
    def _state(self) -> MissionState:
        return scratch_game(self.view).state

    @cached_property
    def show_sight(self) -> Area:
        state = self._state
        return Area(frozenset().union(*map(state.field_of, state.troopers())), theme.MUTED, ".")

    @cached_property
    def show_cover(self) -> Area:
        watchers = (model.id for model in self.view.troopers if model.overwatch)
        return Area(frozenset().union(*(cover(self._state, model) for model in watchers)), theme.AMBER, "/")

    @cached_property
    def lanes(self) -> list[Mark]:
        """Mark each stretch that the same guns cover, with the chance that one action there is fatal."""
        state = self._state
        guns = {
            m.id: gun for m in self.view.troopers if m.overwatch and (gun := overwatch.gun_of(state, m.id))
        }
        covered = {model: cover(state, model) for model in guns}
        stretches: dict[tuple[int, ...], list[Square]] = {}
        for square in sorted(frozenset().union(*covered.values())):
            stretches.setdefault(tuple(m for m in guns if square in covered[m]), []).append(square)
        marks: list[Mark] = [Brackets(state.positions[model].square, theme.RED) for model in guns]
        # On a small board a label is wider than its square, and would hide a model or label beside it.
        taken = set(self.view.at)
        for watchers, squares in stretches.items():
            marks.append(Area(frozenset(squares), theme.RED, "x" if len(watchers) > 1 else "/"))
            risk = 1 - prod(1 - shot_chance(state.rules, state.profile(m), guns[m]) for m in watchers)
            origin = state.positions[watchers[0]].square
            if free := [(x, y) for x, y in squares if taken.isdisjoint((x + dx, y) for dx in (-1, 0, 1))]:
                place = max(free, key=partial(distance, origin))
                taken.add(place)
                marks.append(Label(place, percent(risk), theme.RED))
        return marks

    @cached_property
    def show_threat(self) -> Area:
        """Mark where a stealer could move or attack in one turn, if other stealers made way."""
        swarm: dict[Gait, list[Model]] = {}
        for model in (*self.view.stealers, *self.view.blips):
            for kind in possible_kinds(self.view, model):
                swarm.setdefault(self.view.setup.rules.gaits[kind.gait], []).append(model)
        return Area(
            frozenset().union(*(reach_of(self.view, *group) for group in swarm.items())), theme.RED, "\\"
        )


def reach_of(
    view: MissionView, gait: Gait, swarm: list[Model], flames: Container[Square] = ()
) -> Iterable[Square]:
    """Return where those models could move or attack in one turn, if other stealers made way."""
    rules = view.setup.rules
    squad = {model.square for model in view.troopers}
    closed = view.scenery.closed
    obstacles = move_rules.Obstacles(view.board, view.doors, view.scenery.armoured, flames=flames)

    def edges(square: Square) -> list[tuple[Square, float]]:
        steps = () if square in squad else move_rules.free_steps(obstacles, square)
        return [(to, gait.forward + rules.costs.door * (to in closed)) for to in steps]

    starts = {model.entry: gait.forward for model in swarm if model.entry}
    return dijkstra(starts | {model.square: 0 for model in swarm if model.square}, edges, gait.ap)


def guarded(view: MissionView) -> list[Mark]:
    """Mark the blockaded entries, where a new blip must wait."""
    return [Icon(entry, "padlock") for entry in objectives.blockaded(view)]


def reach(planner: OrderPlanner) -> list[Mark]:
    """Mark the reachable squares. Those that cost CP are dotted as well as amber."""
    free = frozenset(square for square, needs_cp in planner.reach.items() if not needs_cp)
    # While the CP roll is hidden, the extra reach is unknown.
    needs_cp = frozenset(planner.reach) - free if planner.view.cp is not None else frozenset()
    return [
        Area(free, theme.CYAN, grid=True),
        Area(needs_cp, theme.mix(theme.AMBER, theme.BACK, 0.3), ".", grid=True),
        *_entry_marks(planner),
    ]


def _entry_marks(planner: OrderPlanner) -> list[Mark]:
    """Mark where a waiting model would enter the board, and say who blocks it."""
    door, start = (
        board_state.entry_square(planner.view, planner.model),
        board_state.drawn_square(planner.view, planner.model),
    )
    if not (door and start):
        return []
    colour = theme.AMBER if planner.blocked else theme.CYAN
    marks: list[Mark] = [Path((start, door), colour, dashed=True), Brackets(door, colour)]
    return (
        [*marks, Label(door, planner.blocked.rstrip("."), colour, below=True)] if planner.blocked else marks
    )


def preview(planner: OrderPlanner, planned: PlannedOrder, forecast: Forecast) -> Iterator[Mark]:
    start = board_state.drawn_square(planner.view, planner.model)
    if planned.refusal or start is None:
        if planned.target:
            yield Icon(planned.target, "cancel", theme.FAINT)
        return
    end = planned.route.square if planned.route else start
    if planned.route:
        yield from _walk(planner, planned, start)
    if forecast.blast:
        yield Area(frozenset(forecast.blast), theme.RED, "x")
        yield from (Icon(square, "hazard-sign", theme.AMBER) for square in forecast.friends)
    if isinstance(planned.commands[-1], cmd.SetOverwatch):
        yield Area(cover(planner.state, planner.model.id), theme.AMBER, "/")
    if planned.target and planned.target != end:
        hostile = isinstance(planned.commands[-1], cmd.Fire | cmd.Assault | cmd.Bust)
        yield Brackets(planned.target, theme.RED if hostile else theme.CYAN)
        if isinstance(planned.commands[-1], cmd.Fire):
            yield Path((end, planned.target), theme.RED, dashed=True)
    yield Label(end, planned.price, theme.AMBER if planned.cost.cp else theme.CYAN, below=True)


def _walk(planner: OrderPlanner, planned: PlannedOrder, start: Square) -> Iterator[Mark]:
    route, spent, totals = planned.route, 0, {}
    assert route
    for command, price in zip(route.commands, route.prices, strict=True):
        spent += price
        if isinstance(command, cmd.Step):
            totals[command.to] = spent
    if totals:
        yield Path((start, *totals))
    for square, total in list(totals.items())[:-1]:
        # The total price is drawn on the square below the end.
        if square != ahead(route.square, Facing.SOUTH):
            yield Label(square, str(total), theme.AMBER if total > planner.ap else theme.CYAN)
    if route.opens:
        yield Brackets(route.opens, theme.CYAN)
    figure = BLIP if planner.model.role is Role.BLIP else planner.profile.look
    yield Ghost(route.square, figure, route.facing)
