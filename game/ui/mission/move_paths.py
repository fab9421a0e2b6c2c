"""Finds every move that one model can afford, opening at most one door."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ...board.geometry import Facing, Square, distance
from ...mission import commands as cmd
from ...mission import move_rules
from ...mission.components import DoorState
from ...mission.game import MissionGame
from ...mission.routes import Pose, routes
from ...mission.systems import doors, movement
from ...mission.view import Model

Leg = cmd.Step | cmd.Turn | cmd.UseDoor


@dataclass(frozen=True)
class MovePath:
    square: Square
    facing: Facing | None
    commands: tuple[Leg, ...] = ()
    prices: tuple[int, ...] = ()

    @property
    def cost(self) -> int:
        return sum(self.prices)

    @property
    def opens(self) -> Square | None:
        return next((leg.square for leg in self.commands if isinstance(leg, cmd.UseDoor)), None)

    @property
    def brings_free_shot(self) -> bool:
        return bool(self.commands and self.prices[-1]) and not isinstance(self.commands[-1], cmd.UseDoor)


@contextmanager
def standing(game: MissionGame, model: int, path: MovePath | None) -> Iterator[None]:
    """Put the model at the end of the path, and restore the game afterwards."""
    before = game.snapshot()
    if path:
        game.state.place(model, path.square, path.facing)
        if path.opens:
            game.state.set_door(path.opens, DoorState.OPEN)
    try:
        yield
    finally:
        game.restore(before)


def paths(game: MissionGame, model: Model, wholly_cp: bool, budget: int) -> list[MovePath]:
    """Return a path to each pose, for each door opened or none. Cheapest come first, then doorless."""

    def priced(pose: Pose, legs: Sequence[Leg]) -> MovePath:
        return MovePath(*pose, tuple(legs), tuple(_prices(game, model, legs, wholly_cp)))

    plain = [priced(pose, route.commands) for pose, route in routes(game, model.id, wholly_cp).items()]
    through = []
    for path in plain:
        for door in (square for square in sorted(game.state.closed) if distance(square, path.square) == 1):
            opening = cmd.UseDoor(model.id, door, cp=wholly_cp)
            with standing(game, model.id, path):
                price = doors.price_use(game.state, opening)
                if not isinstance(price, int) or path.cost + price > budget:
                    continue
                game.state.set_door(door, DoorState.OPEN)
                onward = routes(game, model.id, wholly_cp, keep=path.cost + price)
            through += [priced(pose, (*path.commands, opening, *on.commands)) for pose, on in onward.items()]
    found: dict[object, MovePath] = {}
    for path in sorted(
        [*plain, *sorted(through, key=lambda path: len(path.commands))], key=lambda path: path.cost
    ):
        found.setdefault((path.square, path.facing, path.opens), path)
    return list(found.values())


def cheapest(found: Sequence[MovePath], square: Square, facing: Facing | None = None) -> MovePath | None:
    return next((path for path in found if path.square == square and facing in (None, path.facing)), None)


def _prices(game: MissionGame, model: Model, legs: Sequence[Leg], wholly_cp: bool) -> Iterator[int]:
    state, gait = game.state, game.state.gait(model.id)
    square, facing, turned_free = model.square, model.facing, model.turned_free
    if square is None and (way_in := movement.arrival(state, model.id)):
        facing = way_in.facing
    for leg in legs:
        if isinstance(leg, cmd.Step):
            price = move_rules.step_cost(gait, square, facing, leg.to)
            square = leg.to
        elif isinstance(leg, cmd.Turn):
            assert facing
            price = move_rules.turn_cost(gait, facing, leg.facing, not wholly_cp and not turned_free)
            facing = leg.facing
        else:
            price = state.rules.costs.door
        turned_free = price == 0
        yield price or 0
