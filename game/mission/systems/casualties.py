"""This system handles wounds and deaths, and what follows from them."""

from msgspec.structs import replace

from ...board.layout import Objective
from ..components import GAME, Brood, Progress, Stealer
from ..events import Cause, Killed, Wounded
from ..profiles import kind_of
from ..setup import Profile
from ..state import MissionState
from ..tasks import Burst, RevealBlip
from . import probe, reinforcement


def hit(state: MissionState, model: int, by: int, cause: Cause) -> None:
    """Take one wound from a model. A blip that hides a kind which would survive is revealed instead."""
    stealer, brood = state.world.find(model, Stealer), state.world.find(model, Brood)
    if stealer and (left := state.profile(model).wounds - stealer.hits - 1):
        placed = state.placed(model)
        state.world.put(model, replace(stealer, hits=stealer.hits + 1))
        state.emit(Wounded(model, placed.square if placed else None, left))
    elif brood and _survives(kind_of(state.setup, brood.kind), cause):
        state.schedule(RevealBlip(model))
    else:
        kill(state, model, by, cause)


def _survives(kind: Profile, cause: Cause) -> bool:
    return kind.wounds > 1 or (kind.fireproof and cause is Cause.FLAMES)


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
    if placed and (need := state.profile(model).burst):
        state.schedule(Burst(model, placed.square, need))
    state.remove(model)
    if placed:
        probe.drop(state, model, placed.square)
