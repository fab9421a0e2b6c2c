"""The sequence of a turn."""

from ..agenda import DrawBlips, FinishTurn, SpotBlips, StartStealerPhase, StartTurn
from ..components import (
    GAME,
    Actions,
    Clock,
    CommandRoll,
    CommandSpent,
    Initiative,
    Lurking,
    Overwatch,
    Phase,
    Sustain,
)
from ..events import CommandRolled, PhaseStarted
from ..table import Table
from . import objectives, probe


def _enter(table: Table, turn: int, phase: Phase) -> None:
    table.world.put(GAME, Clock(turn, phase))
    table.emit(PhaseStarted(turn, phase))


def start_turn(table: Table, _: StartTurn) -> None:
    world = table.world
    for model in world.having(Actions):
        if world.get(model, Actions) != (fresh := Actions(table.gait(model).ap)):
            world.put(model, fresh)
    for model in world.having(Lurking):
        if (lurking := world.get(model, Lurking)).held:
            world.put(model, Lurking(lurking.entry))
    _enter(table, table.whole(Clock).turn + 1, Phase.SQUAD)
    roll = table.dice.d6()
    world.put(GAME, CommandRoll(roll))
    world.put(GAME, CommandSpent(0))
    table.emit(CommandRolled(roll))


def start_stealer_phase(table: Table, _: StartStealerPhase) -> None:
    _enter(table, table.whole(Clock).turn, Phase.STEALER)


def end_phase(table: Table) -> None:
    world, clock = table.world, table.whole(Clock)
    world.put(GAME, Initiative())
    for model in world.having(Sustain):
        world.drop(model, Sustain)
    if clock.phase is Phase.SQUAD:
        _enter(table, clock.turn, Phase.REINFORCEMENT)
        table.schedule(DrawBlips(table.layout.blips_per_turn), StartStealerPhase())
    else:
        table.schedule(FinishTurn())


def finish_turn(table: Table, _: FinishTurn) -> None:
    if table.flames:
        table.set_flames(())
    for model in table.world.having(Overwatch):
        table.world.drop(model, Overwatch)
    probe.wander(table)
    # The flames may have hidden blips.
    table.schedule(SpotBlips(), StartTurn())
    objectives.judge(table, at_end=True)
