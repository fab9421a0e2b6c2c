"""This system handles consoles."""

from collections.abc import Iterator, Set

from msgspec.structs import replace

from ...board.board import Board
from ...board.geometry import Square, distance
from ...board.layout import Layout
from ...board.scenario import Console, Hit, Use, When
from ...core import triggers
from ...core.game import Refusal
from ...core.tasks import Happening
from .. import goals
from ..commands import UseConsole
from ..components import GAME, Clock, DoorState
from ..scenario_events import ConsoleUsed
from ..state import MissionState
from . import doors, effects


def console_used(console: Console) -> Happening:
    return Happening(When.CONSOLE, console.square, (console.name.lower(),))


def _console_at(state: MissionState, square: Square) -> Console | None:
    return next((console for console in state.layout.consoles if console.square == square), None)


def in_reach(board: Board, closed: Set[Square], origin: Square, console: Square) -> bool:
    return distance(origin, console) <= 1 and not board.squeezed(origin, console, closed)


def works(state: MissionState, console: Console) -> bool:
    """Return whether the console has a door to open, an objective to meet or a trigger that is not spent."""
    if console.square not in state.map_changes.used_consoles and any(
        isinstance(goal, Use) and console.square in goal.squares
        for goal in goals.active(state.layout, state.objective_log)
    ):
        return True
    for door in filter(None, map(state.door, console.opens)):
        if not door.sealed and (door.locked or door.state is DoorState.CLOSED):
            return True
    fired = triggers.log_of(state).fired
    return any(
        triggers.matches(trigger, console_used(console), trigger.turn)
        and not (trigger.once and index in fired)
        for index, trigger in enumerate(state.layout.triggers)
    )


def has_traps(layout: Layout) -> bool:
    return any(isinstance(action, Hit) for trigger in layout.triggers for action in trigger.actions)


def traps(state: MissionState) -> Iterator[tuple[Square, Hit]]:
    """Yield each console's square with each hit that using it now would deal."""
    fired, turn = triggers.log_of(state).fired, state.singleton(Clock).turn
    for index, trigger in enumerate(state.layout.triggers):
        hits = [action for action in trigger.actions if isinstance(action, Hit)]
        if not hits or (trigger.once and index in fired):
            continue
        if all(effects.ENGINE.holds(state, condition) for condition in trigger.conditions):
            for console in state.layout.consoles:
                if triggers.matches(trigger, console_used(console), turn):
                    yield from ((console.square, hit) for hit in hits)


def price_use(state: MissionState, use: UseConsole) -> int | Refusal:
    console = _console_at(state, use.square)
    if console is None:
        return Refusal("There is no console there.")
    if use.model not in state.squad:
        return Refusal("Only the squad can use a console.")
    if not in_reach(state.board, state.closed, state.positions[use.model].square, use.square):
        return Refusal("It must stand on the console or next to it.")
    return state.rules.costs.console if works(state, console) else Refusal("The console has nothing to do.")


def use_console(state: MissionState, use: UseConsole) -> None:
    console, changes = _console_at(state, use.square), state.map_changes
    assert console
    state.emit(ConsoleUsed(use.model, use.square))
    if use.square not in changes.used_consoles:
        state.world.put(GAME, replace(changes, used_consoles=(*changes.used_consoles, use.square)))
    state.notice(console_used(console))
    doors.unlock(state, console.opens, and_open=True)


def candidates(state: MissionState, model: int) -> Iterator[UseConsole]:
    return (UseConsole(model, console.square) for console in state.layout.consoles)
