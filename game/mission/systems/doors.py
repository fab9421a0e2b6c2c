"""Opening, closing and busting doors and bulkheads."""

from collections.abc import Iterator

from ...board.geometry import Square, distance, front_squares
from ...core.game import Refusal
from ..commands import AnyAction, Bust, UseDoor
from ..components import Door, DoorState
from ..events import DoorChanged
from ..setup import Special
from ..table import Table


def change(table: Table, model: int, square: Square, state: DoorState) -> None:
    table.set_door(square, state)
    table.emit(DoorChanged(model, square, state))


def _in_reach(table: Table, model: int, square: Square) -> Door | Refusal:
    door, placed = table.door(square), table.positions[model]
    if door is None or door.state is DoorState.DESTROYED:
        return Refusal("There is no door there.")
    if placed.facing is None:
        return door if distance(placed.square, square) == 1 else Refusal("The door must be next to the blip.")
    in_front = square in front_squares(placed.square, placed.facing)
    return door if in_front else Refusal("The door must be in a front square.")


def price_use(table: Table, use: UseDoor) -> int | Refusal:
    door = _in_reach(table, use.model, use.square)
    if isinstance(door, Refusal):
        return door
    if door.bulkhead and door.state is DoorState.CLOSED:
        return Refusal("Nobody can open a bulkhead.")
    if door.bulkhead and use.model not in table.squad:
        return Refusal("Only the squad can close a bulkhead.")
    if door.state is DoorState.OPEN and not table.is_free(use.square):
        return Refusal("Something stands in the doorway.")
    return table.rules.costs.door


def use_door(table: Table, use: UseDoor) -> None:
    change(table, use.model, use.square, DoorState.OPEN if use.square in table.closed else DoorState.CLOSED)


def price_bust(table: Table, bust: Bust) -> int | Refusal:
    if Special.DOORBUSTER not in table.profile(bust.model).specials:
        return Refusal("It is no Doorbuster.")
    door = _in_reach(table, bust.model, bust.square)
    if isinstance(door, Refusal):
        return door
    if door.state is not DoorState.CLOSED:
        return Refusal("Only a closed door can be busted.")
    return table.rules.costs.bust_bulkhead if door.bulkhead else table.rules.costs.bust_door


def bust_door(table: Table, bust: Bust) -> None:
    change(table, bust.model, bust.square, DoorState.DESTROYED)


def candidates(table: Table, model: int) -> Iterator[AnyAction]:
    x, y = table.positions[model].square
    for square in ((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)):
        if square in table.doors:
            yield UseDoor(model, square)
            yield Bust(model, square)
