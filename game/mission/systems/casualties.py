"""This system handles wounds and deaths, and what follows from them."""

from msgspec.structs import replace

from ...board.scenario import ENEMY_SIDE, SQUAD_SIDE, Kill, When
from ...core.tasks import Happening
from .. import goals
from ..components import GAME, Brood, Named, Progress, Stealer, Trooper
from ..events import Cause, Killed, Wounded
from ..profiles import kind_of, recruit_of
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
        state.notice(Happening(When.WOUND, placed.square if placed else None, names(state, model)))
    elif brood and _survives(kind_of(state.setup, brood.kind), cause):
        state.schedule(RevealBlip(model))
    else:
        kill(state, model, by, cause)


def _survives(kind: Profile, cause: Cause) -> bool:
    return kind.wounds > 1 or (kind.fireproof and cause is Cause.FLAMES)


def names(state: MissionState, model: int) -> tuple[str, ...]:
    """Return all that a trigger or an objective may call the model: its side, its profile and its name."""
    trooper, named = state.world.find(model, Trooper), state.world.find(model, Named)
    own = recruit_of(state.setup, trooper).name if trooper else named.name if named else ""
    return SQUAD_SIDE if trooper else ENEMY_SIDE, state.profile(model).id, own.lower()


def kill(state: MissionState, model: int, by: int, cause: Cause) -> None:
    placed, brood = state.placed(model), state.world.find(model, Brood)
    state.emit(Killed(model, placed.square if placed else None, by, cause))
    called = names(state, model)
    state.notice(Happening(When.DEATH, placed.square if placed else None, called))
    if model not in state.squad:
        # The kill count gives away a dead blip's value only where it decides the mission.
        worth = brood.value if brood and goals.blips_score_their_value(state.layout) else 1
        progress = state.singleton(Progress)
        wanted = {goal.subject for goal in goals.goals_of(state.layout, Kill) if goal.subject}
        slain = (*progress.slain, *sorted(wanted.intersection(called)))
        state.world.put(GAME, replace(progress, kills=progress.kills + worth, slain=slain))
    if brood:
        reinforcement.discard(state, brood.value)
    if placed and (need := state.profile(model).burst):
        state.schedule(Burst(model, placed.square, need))
    state.remove(model)
    if placed:
        probe.drop(state, model, placed.square)
