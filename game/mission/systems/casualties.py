"""This system handles deaths, and what follows from them."""

from msgspec.structs import replace

from ...board.layout import Objective
from ..components import GAME, Brood, Progress
from ..events import Cause, Killed
from ..state import MissionState
from . import probe, reinforcement


def kill(state: MissionState, model: int, by: int, cause: Cause) -> None:
    placed, brood = state.placed(model), state.world.find(model, Brood)
    state.emit(Killed(model, placed.square if placed else None, by, cause))
    if model not in state.squad:
        # The kill count gives away a dead blip's value only where it decides the mission.
        worth = brood.value if brood and state.layout.objective is Objective.EXTERMINATE else 1
        progress = state.singleton(Progress)
        state.world.put(GAME, replace(progress, kills=progress.kills + worth))
    if brood:
        reinforcement.discard(state, brood.value)
    state.remove(model)
    if placed:
        probe.drop(state, model, placed.square)
