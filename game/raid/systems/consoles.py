"""These rules cover consoles, and what they and triggers do to doors."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.scenario import Console, When
from ...core.game import Refusal
from ..commands import Cost, UseConsole
from ..components import GAME, Progress
from ..locks import opened_by
from ..position import Position
from ..scenario_events import ConsoleUsed, DoorChanged
from ..state import RaidState
from . import movement


def console_at(position: Position, square: Square) -> Console | None:
    return next((one for one in position.setup.layout.consoles if one.square == square), None)


def within_reach(position: Position, square: Square) -> list[Console]:
    """List the consoles on that square or next to it."""
    consoles = position.setup.layout.consoles
    return [one for one in consoles if one.square == square or one.square in position.contact(square)]


def working(position: Position) -> list[Console]:
    """List the consoles that would open a barred door, each with only such doors in `opens`."""
    found = []
    for one in position.setup.layout.consoles:
        # A console that has been tried in vain is not counted on for its triggers.
        doors = (
            one.opens if one.square in position.progress.consoles else opened_by(position.setup.layout, one)
        )
        if barred := tuple(at for at in doors if at in position.barred and not position.doors[at].sealed):
            found.append(replace(one, opens=barred))
    return found


def price_console(position: Position, order: UseConsole) -> Cost | Refusal:
    me = position.models[order.model]
    if not me.raider:
        return Refusal("Only a raider can use a console.")
    if all(one.square != order.square for one in within_reach(position, me.square)):
        return Refusal("It must stand on the console or next to it.")
    return movement.price_handling(position, me)


def use_console(state: RaidState, order: UseConsole, cost: Cost) -> None:
    console, used = console_at(state, order.square), state.progress.consoles
    assert console
    movement.spend(state, movement.planned(state, order.model), cost)
    if console.square not in used:
        state.change(GAME, Progress, consoles=(*used, console.square))
    state.emit(ConsoleUsed(order.model, console.square))
    state.report(When.CONSOLE, order.model, console.square)
    change_doors(state, console.opens, locked=False, opened=True, by=order.model)


def change_doors(
    state: RaidState,
    squares: Iterable[Square],
    *,
    locked: bool,
    opened: bool | None = None,
    sealed: bool = False,
    by: int | None = None,
) -> None:
    """A sealed door never changes, and none closes on a model. With `opened` None, it stays as it is."""
    for square in squares:
        before = state.doors.get(square)
        if before is None or before.sealed:
            continue
        is_open = before.open if opened is None else opened or square in state.at
        if (door := replace(before, open=is_open, locked=locked, sealed=sealed)) != before:
            state.put_door(door)
            state.emit(DoorChanged(door))
            if door.open and not before.open:
                state.report(When.DOOR, by, square)
