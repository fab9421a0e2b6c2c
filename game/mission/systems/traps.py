"""This system handles the hits that a trigger deals to everything in a place."""

from ...board.scenario import Hit
from ..components import GAME
from ..events import Cause
from ..scenario_events import PlaceHit
from ..state import MissionState
from . import casualties


def hit(state: MissionState, action: Hit) -> None:
    state.emit(PlaceHit(action.squares))
    for victim in state.models_in(action.squares):
        # A blip that would live through one hit is only revealed, however many there are.
        for _ in range(action.count if state.is_stealer(victim) else 1):
            if victim in state.world:
                casualties.hit(state, victim, GAME, Cause.FRAG)
