"""Finding triggers that fire each other without end."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from ...board.board import Board
from ...board.geometry import Square
from ...board.layout import Layout, Mode
from ...board.scenario import ENEMY_SIDE, SQUAD_SIDE, Burn, Hit, Lock, Open, Spawn, Trigger, When

# Only these can be brought about by an action, with no command from a player between.
_CAUSED = (When.DOOR, When.DEATH, When.WOUND)


def _reopened(trigger: Trigger, relocked: set[Square]) -> set[Square]:
    """An open door cannot open again, so something in the loop must close it."""
    return {at for it in trigger.actions if isinstance(it, Open) for at in it.doors} & relocked


def _deaths(
    trigger: Trigger, spawns: Sequence[Spawn], board: Board
) -> Iterator[tuple[set[Square], set[str]]]:
    """Yield where the trigger burns or hits models that keep coming, and what those are called."""
    burnt = {board.section_of[at] for it in trigger.actions if isinstance(it, Burn) for at in it.squares}
    struck = {at for it in trigger.actions if isinstance(it, Hit) for at in it.squares}
    for spawn in spawns if burnt or struck else ():
        if squares := {at for at in spawn.at if board.section_of[at] in burnt or at in struck}:
            sides = {SQUAD_SIDE if model.ally else ENEMY_SIDE for model in spawn.models}
            yield squares, sides.union(*((model.profile, model.name.lower()) for model in spawn.models))


def find_loop(layout: Layout, board: Board, conditional: bool) -> list[int]:
    """Return the places of triggers that form a loop. With `conditional`, those with an `if` count too."""
    live = {
        index: trigger
        for index, trigger in enumerate(layout.triggers)
        if not trigger.once and trigger.when in _CAUSED and (conditional or not trigger.conditions)
    }
    actions = [action for trigger in live.values() for action in trigger.actions]
    relocked = {at for it in actions if isinstance(it, Lock) for at in it.doors}
    # In a raid, a burnt section kills nobody at once.
    spawns = [it for it in actions if isinstance(it, Spawn) and layout.mode is Mode.MISSION]
    graph: dict[int, list[int]] = {}
    for index, trigger in live.items():
        doors, squares, names = _reopened(trigger, relocked), set[Square](), set[str]()
        for where, who in _deaths(trigger, spawns, board):
            squares |= where
            names |= who
        caused = {When.DOOR: doors, When.DEATH: squares, When.WOUND: squares}
        graph[index] = [
            other
            for other, it in live.items()
            if caused[it.when]
            and not (it.squares and caused[it.when].isdisjoint(it.squares))
            and not (it.subjects and names.isdisjoint(it.subjects))
        ]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return sorted(set(error.args[1]))
    return []
