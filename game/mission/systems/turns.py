"""This system handles the sequence of a turn."""

from ...board.scenario import When
from ...core.tasks import Happening
from ..components import (
    GAME,
    Actions,
    Clock,
    CommandRoll,
    CommandSpent,
    Guard,
    Initiative,
    Lurking,
    Overwatch,
    Phase,
    Sustain,
)
from ..entries import blip_rate
from ..events import CommandRolled, PhaseStarted
from ..state import MissionState
from ..tasks import DrawBlips, FinishTurn, JudgeTurn, SpotBlips, StartStealerPhase, StartTurn
from . import probe, victory


def _enter(state: MissionState, turn: int, phase: Phase) -> None:
    state.world.put(GAME, Clock(turn, phase))
    state.emit(PhaseStarted(turn, phase))


def start_turn(state: MissionState, _: StartTurn) -> None:
    world = state.world
    for model in world.having(Actions):
        if world.get(model, Actions) != (fresh := Actions(state.gait(model).ap)):
            world.put(model, fresh)
    for model in world.having(Lurking):
        if (lurking := world.get(model, Lurking)).held:
            world.put(model, Lurking(lurking.entry))
    _enter(state, state.singleton(Clock).turn + 1, Phase.SQUAD)
    roll = state.dice.d6()
    world.put(GAME, CommandRoll(roll))
    world.put(GAME, CommandSpent(0))
    state.emit(CommandRolled(roll))
    state.notice(Happening(When.TURN))


def start_stealer_phase(state: MissionState, _: StartStealerPhase) -> None:
    _enter(state, state.singleton(Clock).turn, Phase.STEALER)


def end_phase(state: MissionState) -> None:
    world, clock = state.world, state.singleton(Clock)
    world.put(GAME, Initiative())
    for model in world.having(Sustain):
        world.drop(model, Sustain)
    if clock.phase is Phase.SQUAD:
        _enter(state, clock.turn, Phase.REINFORCEMENT)
        state.schedule(DrawBlips(blip_rate(state.layout, state.map_changes)), StartStealerPhase())
    else:
        state.schedule(FinishTurn())


def finish_turn(state: MissionState, _: FinishTurn) -> None:
    if state.flames:
        state.set_flames(())
    for stance in (Overwatch, Guard):
        for model in state.world.having(stance):
            state.world.drop(model, stance)
    probe.wander(state)
    # The flames may have hidden blips.
    state.schedule(JudgeTurn(), SpotBlips(), StartTurn())
    victory.review(state, at_end=True)
