"""What is drawn over the deck: sight, cover and reach, and the preview of an order."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...board.geometry import Facing, Square, ahead
from ...board.search import dijkstra
from ...mission import commands as cmd
from ...mission import move_rules
from ...mission.components import DoorState
from ...mission.state import MissionState
from ...mission.systems import overwatch
from ...mission.view import MissionView, Role
from ..board.board_state import BLIP
from ..board.marks import Area, Brackets, Ghost, Icon, Label, Mark, Path
from ..widgets import theme
from . import board_state, status
from .forecast import Forecast
from .planner import OrderPlanner, PlannedOrder, scratch_game


def cover(state: MissionState, model: int) -> frozenset[Square]:
    """Where the model would fire on overwatch."""
    return frozenset(at for at in state.field_of(model) if overwatch.watches(state, model, at)) - state.closed


class Overlays:
    """The overlays of one position, each worked out when it is first shown."""

    def __init__(self, view: MissionView) -> None:
        self.view = view

    def marks(self, shown: Iterable[str]) -> list[Mark]:
        return [getattr(self, name) for name in sorted(shown)]

    @cached_property
    def _table(self) -> MissionState:
        return scratch_game(self.view).state

    @cached_property
    def show_sight(self) -> Area:
        state = self._table
        return Area(frozenset().union(*map(state.field_of, state.troopers())), theme.MUTED, ".")

    @cached_property
    def show_cover(self) -> Area:
        watchers = (model.id for model in self.view.troopers if model.overwatch)
        return Area(frozenset().union(*(cover(self._table, model) for model in watchers)), theme.AMBER, "/")

    @cached_property
    def show_threat(self) -> Area:
        """As far as a stealer could come or strike in a turn, opening doors, if its own kind made way."""
        view, rules = self.view, self.view.setup.rules
        gait = rules.gaits[rules.stealer.gait]
        squad = {model.square for model in view.troopers}
        closed = {square for square, door in view.doors.items() if door.state is DoorState.CLOSED}
        obstacles = move_rules.Obstacles(
            view.board, view.doors, {at for at in closed if view.doors[at].bulkhead}
        )

        def edges(square: Square) -> list[tuple[Square, float]]:
            steps = () if square in squad else move_rules.free_steps(obstacles, square)
            return [(to, gait.forward + rules.costs.door * (to in closed)) for to in steps]

        swarm = (*view.stealers, *view.blips)
        starts = {model.entry: gait.forward for model in swarm if model.entry}
        reached = dijkstra(starts | {model.square: 0 for model in swarm if model.square}, edges, gait.ap)
        return Area(frozenset(reached), theme.RED, "\\")


def guarded(view: MissionView) -> list[Mark]:
    """The entries that the squad is near enough to blockade, where a new blip must wait."""
    return [Icon(entry, "padlock") for entry in status.blockaded(view)]


def reach(planner: OrderPlanner) -> list[Mark]:
    """Squares that cost CP are dotted as well as amber."""
    free = frozenset(square for square, dear in planner.reach.items() if not dear)
    # Where the roll is hidden, nothing is known of how far CP would go.
    dear = frozenset(planner.reach) - free if planner.view.cp is not None else frozenset()
    return [
        Area(free, theme.CYAN, grid=True),
        Area(dear, theme.mix(theme.AMBER, theme.BACK, 0.3), ".", grid=True),
        *_way_in(planner),
    ]


def _way_in(planner: OrderPlanner) -> list[Mark]:
    """Where a model that waits off the deck comes on, and who stands in the way there."""
    door, start = (
        board_state.way_in(planner.view, planner.model),
        board_state.drawn_square(planner.view, planner.model),
    )
    if not (door and start):
        return []
    colour = theme.AMBER if planner.blocked else theme.CYAN
    marks: list[Mark] = [Path((start, door), colour, dashed=True), Brackets(door, colour)]
    return (
        [*marks, Label(door, planner.blocked.rstrip("."), colour, below=True)] if planner.blocked else marks
    )


def preview(planner: OrderPlanner, planned: PlannedOrder, told: Forecast) -> Iterator[Mark]:
    start = board_state.drawn_square(planner.view, planner.model)
    if planned.refusal or start is None:
        if planned.target:
            yield Icon(planned.target, "cancel", theme.FAINT)
        return
    end = planned.route.square if planned.route else start
    if planned.route:
        yield from _walk(planner, planned, start)
    if told.blast:
        yield Area(frozenset(told.blast), theme.RED, "x")
        yield from (Icon(square, "hazard-sign", theme.AMBER) for square in told.friends)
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
        # The whole price goes just below the end.
        if square != ahead(route.square, Facing.SOUTH):
            yield Label(square, str(total), theme.AMBER if total > planner.ap else theme.CYAN)
    if route.opens:
        yield Brackets(route.opens, theme.CYAN)
    figure = BLIP if planner.model.role is Role.BLIP else planner.profile.id
    yield Ghost(route.square, figure, route.facing)
