"""Plans this turn's part of a march: a walk by several models, or one that takes several turns."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from math import inf

from ...board.geometry import Facing, Square, ahead
from ...core.game import Command
from ...mission import commands as cmd
from ...mission.components import GAME, CommandRoll, DoorState
from ...mission.setup import Gait
from ...mission.systems import movement
from ...mission.view import MissionView, Model, Role
from .board_state import entry_square
from .march_costs import CostMap, MarchCosts
from .move_paths import MovePath, paths
from .path_forecast import overwatch_risk
from .planner import OrderPlanner, PlannedOrder, scratch_game

# A model that is more AP than this behind the one ahead makes for the goal, and falls in later.
FILE_GAP = 12
# A model would rather fall this many AP behind than end its turn facing a wall.
FACING_WALL = 1.5


@dataclass(frozen=True)
class March:
    models: tuple[int, ...]
    goal: Square
    facing: Facing | None = None
    in_file: bool = False
    # The models fill these squares in this order, and any others close up behind.
    places: tuple[Square, ...] = ()


@dataclass(frozen=True)
class Walk:
    model: Model
    path: MovePath
    # This is the chance that overwatch kills it on the way.
    risk: float
    reveals_blip: bool

    @property
    def squares(self) -> list[Square]:
        return [command.to for command in self.path.commands if isinstance(command, cmd.Step)]


@dataclass
class MarchPlan:
    marches: tuple[March, ...]
    walks: list[Walk] = field(default_factory=list)
    # Each of these leads from where a march's first model stops to the goal.
    remainders: list[list[Square]] = field(default_factory=list)

    @property
    def commands(self) -> tuple[Command, ...]:
        return tuple(command for walk in self.walks for command in walk.path.commands)


def can_march(view: MissionView, model: Model) -> bool:
    return bool(model.ap) and not (view.done(model) or model.held or model.overwatch)


def new_march(
    view: MissionView, models: Sequence[Model], goal: Square, facing: Facing | None, in_file: bool
) -> March:
    """A group that is sent into a room gathers round the goal, and fills the far side first."""
    board, ids, places = view.board, tuple(model.id for model in models), [goal]
    if not in_file and len(models) > 1 and (room := board.section_of[goal]) in board.rooms:
        taken = {at for at, model in view.at.items() if model.id not in ids}
        taken |= {duct.square for duct in view.ducts} | view.doors.keys()
        near = [at for at in board.walk([goal]) if board.section_of[at] == room and at not in taken]
        near.sort(key=lambda at: (at[0] - goal[0]) ** 2 + (at[1] - goal[1]) ** 2)
        depth = board.walk(filter(None, (model.square or entry_square(view, model) for model in models)))
        places = sorted(near[: len(models)], key=lambda at: -depth.get(at, 0))
    return March(ids, goal, facing, in_file, tuple(places))


class MarchPlanner:
    """This plans marches from one position, in AP alone. Armed models leave `keep` of them unspent."""

    def __init__(self, view: MissionView, keep: int) -> None:
        self.view, self.keep = view, keep
        self._game = scratch_game(view)
        self._game.world.put(GAME, CommandRoll(view.cp_spent))
        self._start = self._game.snapshot()
        # The cost maps read a game of their own, in which nobody has moved.
        self._unmoved = scratch_game(view).state
        self._costs: dict[tuple[Gait, frozenset[int]], MarchCosts] = {}

    def plan(self, marches: Iterable[March]) -> MarchPlan:
        self._game.restore(self._start)
        plan = MarchPlan(tuple(marches))
        marching = frozenset(model for march in plan.marches for model in march.models)
        waiting = list(plan.marches)
        # One march may stand in the way of another, which then gets a second try.
        for march in (*waiting, *waiting[:-1]):
            self._advance(march, marching, plan)
        return plan

    def _advance(self, march: March, marching: frozenset[int], plan: MarchPlan) -> None:
        view, moved = self.view, {walk.model.id for walk in plan.walks}
        models = [view.models[each] for each in march.models if each in view.models and each not in moved]
        costs = {model.id: self._costs_for(model, marching) for model in models}
        maps = {each: each.towards(march.goal, march.facing) for each in set(costs.values())}
        to_goal = {model: maps[each] for model, each in costs.items()}

        def front_first(model: Model) -> tuple[int, float]:
            square = model.square or entry_square(view, model)
            gap = to_goal[model.id].least(square) if square else inf
            return _rank(march, model.square), gap + (model.square is None)

        queue = sorted(models, key=front_first)
        # The active model loses its AP as soon as another acts, so it is tried first.
        active = [model for model in queue if model.id == view.active]
        tail: Square | None = None
        # Outside a file, a model that was boxed in gets a second try.
        for index, model in enumerate((*active, *queue, *(() if march.in_file else queue))):
            in_line = march.in_file and index >= len(active)
            walk = next((walk for walk in plan.walks if walk.model.id == model.id), None)
            if walk is None and can_march(view, model) and not (plan.walks and model.id == view.active):
                to_tail = costs[model.id].towards(tail, limit=FILE_GAP) if in_line and tail else None
                if walk := self._walk(model, march, to_goal[model.id], to_tail):
                    if not any(each.model.id in march.models for each in plan.walks):
                        plan.remainders.append(self._remainder(walk.path.square, march, to_goal[model.id]))
                    plan.walks.append(walk)
            if in_line:
                trail = [model.square, *(walk.squares if walk else ())]
                tail = trail[-2:][0] or tail

    def _costs_for(self, model: Model, marching: frozenset[int]) -> MarchCosts:
        key = self._unmoved.gait(model.id), marching
        if key not in self._costs:
            self._costs[key] = MarchCosts(self._unmoved, model.id, marching)
        return self._costs[key]

    def _walk(self, model: Model, march: March, to_goal: CostMap, to_tail: CostMap | None) -> Walk | None:
        """Make the model's best move on the scratch game, unless it does best to stay."""
        floor = self.view.board.floor

        def shortfall(path: MovePath) -> tuple[float, ...]:
            rank, pose = _rank(march, path.square), (path.square, path.facing)
            blind = FACING_WALL * bool(path.facing and ahead(path.square, path.facing) not in floor)
            if to_tail:
                return to_tail.of(*pose) + blind, to_goal.of(*pose) + blind, path.cost
            if rank < len(march.places):
                return rank, march.facing not in (None, path.facing) and bool(path.facing), path.cost
            return rank, to_goal.of(*pose) + blind, path.cost

        planner = OrderPlanner(self.view, self._game, model, False, self.keep)
        budget = max(0, model.ap - planner.keep)
        options = [
            path
            for path in paths(self._game, model, False, budget)
            if path.cost <= budget and to_goal.of(path.square, path.facing) < inf
        ]
        best = min(options, key=shortfall, default=None)
        if best is None or not best.commands:
            return None
        order = PlannedOrder("Move", best.commands, route=best)
        risk = overwatch_risk(planner, order) if model.role is Role.STEALER else 0
        return Walk(model, best, risk, self._move(model, best))

    def _move(self, model: Model, path: MovePath) -> bool:
        """Follow the path with nobody reacting, and return whether the squad sees a blip on the way."""
        state, seen = self._game.state, False
        blips = [blip.square for blip in self.view.blips if blip.square and model.trooper]
        for command in path.commands:
            if isinstance(command, cmd.Step):
                movement.take_step(state, command)
            elif isinstance(command, cmd.Turn):
                movement.take_turn(state, command)
            else:
                state.set_door(command.square, DoorState.OPEN)
            seen = seen or any(state.sees(trooper, at) for at in blips for trooper in state.troopers())
        state.take_events()
        return seen

    def _remainder(self, start: Square, march: March, to_goal: CostMap) -> list[Square]:
        route = [start]
        while route[-1] not in march.places:
            onward = min(self.view.board.neighbours(route[-1]), key=to_goal.least)
            if to_goal.least(onward) >= to_goal.least(route[-1]):
                break
            route.append(onward)
        return route


def has_arrived(march: March, squares: Collection[Square | None]) -> bool:
    """Return whether a march whose models stand on those squares has got to its goal."""
    return any(place in squares for place in march.places)


def _rank(march: March, square: Square | None) -> int:
    return march.places.index(square) if square in march.places else len(march.places)
