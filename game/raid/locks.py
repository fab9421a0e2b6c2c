"""These functions say where a raider can get to, past locked doors and by way of consoles."""

from collections.abc import Iterable, Set

from ..board.board import Board
from ..board.geometry import Square
from ..board.layout import Layout
from ..board.scenario import Console, Open, Unlock, When


def opened_by(layout: Layout, console: Console) -> tuple[Square, ...]:
    """List the doors that the console opens, by itself or by the triggers that it may set off."""
    return console.opens + tuple(
        door
        for trigger in layout.triggers
        if trigger.when is When.CONSOLE and (not trigger.squares or console.square in trigger.squares)
        for action in trigger.actions
        if isinstance(action, Open | Unlock)
        for door in action.doors
    )


def console_squares(board: Board, console: Console, solid: Set[Square]) -> list[Square]:
    """List the squares from which the console can be used."""
    return [at for at in (console.square, *board.neighbours(console.square, solid)) if at not in solid]


def reach_by_consoles(
    board: Board, starts: Iterable[Square], solid: Set[Square], consoles: Iterable[Console]
) -> set[Square]:
    """Return all that a raider can reach if it uses every console that it comes to."""
    reached, unused = set(board.walk(starts, solid)), list(consoles)
    while usable := [one for one in unused if not reached.isdisjoint(console_squares(board, one, solid))]:
        unused = [one for one in unused if one not in usable]
        solid = solid - {door for one in usable for door in one.opens}
        reached = set(board.walk(reached, solid))
    return reached


def with_way_out(
    board: Board, exits: Set[Square], solid: Set[Square], consoles: Iterable[Console]
) -> set[Square]:
    """Return the squares from which a raider can reach an exit, by consoles if need be."""
    listed = list(consoles)
    found = set(board.walk(sorted(exits), solid))
    seen = set(found)
    for square in (at for one in listed for at in console_squares(board, one, solid)):
        if square not in seen:
            area = board.walk([square], solid)
            seen.update(area)
            if not exits.isdisjoint(reach_by_consoles(board, area, solid, listed)):
                found.update(area)
    return found
