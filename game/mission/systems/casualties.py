"""Deaths, and what follows from them."""

from msgspec.structs import replace

from ...board.layout import Objective
from ..components import GAME, Brood, Progress
from ..events import Cause, Killed
from ..table import Table
from . import probe, reinforcement


def kill(table: Table, model: int, by: int, cause: Cause) -> None:
    placed, brood = table.placed(model), table.world.find(model, Brood)
    table.emit(Killed(model, placed.square if placed else None, by, cause))
    if model not in table.squad:
        # Only where it scores may the tally give away what a dead blip was.
        worth = brood.value if brood and table.layout.objective is Objective.EXTERMINATE else 1
        progress = table.whole(Progress)
        table.world.put(GAME, replace(progress, kills=progress.kills + worth))
    if brood:
        reinforcement.discard(table, brood.value)
    table.remove(model)
    if placed:
        probe.drop(table, model, placed.square)
