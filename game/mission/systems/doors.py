"""This system handles opening, closing, locking and busting doors and bulkheads."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ...board.geometry import Square, distance, front_squares
from ...board.scenario import When
from ...core.game import Refusal
from ...core.tasks import Happening
from ..commands import AnyAction, Bust, UseDoor
from ..components import Door, DoorState
from ..events import DoorChanged
from ..scenario_events import DoorSwitched
from ..setup import Special
from ..state import MissionState


def _set(state: MissionState, square: Square, door_state: DoorState) -> None:
    if square in state.closed and door_state is not DoorState.CLOSED:
        state.notice(Happening(When.DOOR, square))
    state.set_door(square, door_state)


def change(state: MissionState, model: int, square: Square, door_state: DoorState) -> None:
    if door_state is DoorState.DESTROYED and (door := state.door(square)) and door.locked:
        state.world.put(state.doors[square], replace(door, locked=False, sealed=False, welded=False))
    _set(state, square, door_state)
    state.emit(DoorChanged(model, square, door_state))


def _switchable(state: MissionState, squares: Iterable[Square]) -> list[Door]:
    doors = filter(None, map(state.door, squares))
    return [door for door in doors if not door.sealed and door.state is not DoorState.DESTROYED]


def _switch(state: MissionState, door: Door) -> None:
    if door != state.door(door.square):
        state.world.put(state.doors[door.square], door)
        _set(state, door.square, door.state)
        state.emit(DoorSwitched(door.square, door.state, door.locked, door.sealed, door.welded))


def lock(state: MissionState, squares: Iterable[Square], seal: bool = False) -> None:
    """Close and lock the doors. One that something stands in stays open, and holds once it is closed."""
    for door in _switchable(state, squares):
        door_state = DoorState.CLOSED if state.is_free(door.square) else door.state
        _switch(state, replace(door, state=door_state, locked=True, sealed=seal, welded=False))


def unlock(state: MissionState, squares: Iterable[Square], and_open: bool = False) -> None:
    for door in _switchable(state, squares):
        _switch(
            state, replace(door, state=DoorState.OPEN if and_open else door.state, locked=False, welded=False)
        )


def weld(state: MissionState, square: Square) -> None:
    _switch(state, Door(square, DoorState.CLOSED, locked=True, welded=True))


def in_reach(state: MissionState, model: int, square: Square) -> Door | Refusal:
    door, placed = state.door(square), state.positions[model]
    if door is None or door.state is DoorState.DESTROYED:
        return Refusal("There is no door there.")
    if placed.facing is None:
        return door if distance(placed.square, square) == 1 else Refusal("The door must be next to the blip.")
    in_front = square in front_squares(placed.square, placed.facing)
    return door if in_front else Refusal("The door must be in a front square.")


def price_use(state: MissionState, use: UseDoor) -> int | Refusal:
    door = in_reach(state, use.model, use.square)
    if isinstance(door, Refusal):
        return door
    if door.welded:
        return state.rules.costs.door if use.model in state.squad else Refusal("The door is welded shut.")
    if door.locked and door.state is DoorState.CLOSED:
        return Refusal("The door is sealed." if door.sealed else "The door is locked.")
    if door.bulkhead and door.state is DoorState.CLOSED:
        return Refusal("Nobody can open a bulkhead.")
    if door.bulkhead and use.model not in state.squad:
        return Refusal("Only the squad can close a bulkhead.")
    if door.state is DoorState.OPEN and not state.is_free(use.square):
        return Refusal("Something stands in the doorway.")
    return state.rules.costs.door


def use_door(state: MissionState, use: UseDoor) -> None:
    if (door := state.door(use.square)) and door.welded:
        unlock(state, [use.square])
    change(state, use.model, use.square, DoorState.OPEN if use.square in state.closed else DoorState.CLOSED)


def price_bust(state: MissionState, bust: Bust) -> int | Refusal:
    if Special.DOORBUSTER not in state.profile(bust.model).specials:
        return Refusal("It is no Doorbuster.")
    door = in_reach(state, bust.model, bust.square)
    if isinstance(door, Refusal):
        return door
    if door.state is not DoorState.CLOSED:
        return Refusal("Only a closed door can be busted.")
    return state.rules.costs.bust_bulkhead if door.armoured else state.rules.costs.bust_door


def bust_door(state: MissionState, bust: Bust) -> None:
    change(state, bust.model, bust.square, DoorState.DESTROYED)


def candidates(state: MissionState, model: int) -> Iterator[AnyAction]:
    x, y = state.positions[model].square
    for square in ((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)):
        if square in state.doors:
            yield UseDoor(model, square)
            yield Bust(model, square)
