"""This module weighs the consoles that hit whatever stands in a place."""

from collections.abc import Iterator

from ....board.geometry import Square
from ....board.scenario import Hit
from ....mission.commands import UseConsole
from ....mission.view import Model
from .. import stealer_kinds
from ..indexed_view import IndexedView
from ..plan import Option
from ..reach import Stop
from .danger import SwarmChange
from .model_turn import ModelTurn


def harm(indexed: IndexedView, trap: Hit, user: Model, square: Square) -> dict[Square, int]:
    """Return the wounds that each stealer would lose, or nothing if the trap is better left alone.

    A trap never goes off on the squad, and is kept for the quarry while there is one.
    """
    if any(at == square or indexed.troopers.get(at, user) is not user for at in trap.squares):
        return {}
    caught = {at: indexed.stealers[at] for at in trap.squares if at in indexed.stealers}
    quarry = indexed.aims.quarry
    if quarry and quarry.isdisjoint(model.id for model in caught.values()):
        return {}
    return {at: min(trap.count, indexed.view.wounds_left(model)) for at, model in caught.items()}


def spring(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    indexed, view, spent = turn.indexed, turn.indexed.view, stop.spent + turn.costs.console
    for console, trap in view.traps if spent <= turn.budget else ():
        if view.reaches_console(stop.square, console) and (
            lost := harm(indexed, trap, turn.model, stop.square)
        ):
            left = {at: 1 - wounds / view.wounds_left(indexed.at[at]) for at, wounds in lost.items()}
            gain = sum(
                wounds * stealer_kinds.hit_worth(indexed, indexed.at[at]) for at, wounds in lost.items()
            )
            value = (
                turn.kill * gain + turn.end_value(stop, spent, SwarmChange(left))[0] + turn.leftover(spent)
            )
            yield Option(value, stop, ((UseConsole(turn.model.id, console), turn.costs.console),), more=True)
