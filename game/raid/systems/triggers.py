"""These rules carry out a raid's triggers, and follow its objectives."""

from collections.abc import Callable
from typing import Any

from ...board import scenario
from ...board.scenario import When
from ...core.tasks import Happening
from ...core.triggers import TriggerEngine
from .. import objectives, tasks
from ..components import GAME, Ending, Fate, Named, Progress
from ..events import Arrived
from ..scenario_events import Contaminated, ObjectiveChanged
from ..setup import MOST_NURGLE
from ..state import RaidState
from . import arrivals, rounds
from .consoles import change_doors

_COUNTS: dict[str, Callable[[RaidState], int]] = {
    "turn": lambda state: state.round,
    "kills": objectives.kills,
    "losses": lambda state: objectives.fates(state, Fate.DEAD),
    "alive": lambda state: len(state.raiders),
    "escaped": lambda state: objectives.fates(state, Fate.EXTRACTED),
    "archeotech": lambda state: max((one.archeotech for one in state.raiders), default=0),
    "sound": lambda state: max((one.sound for one in state.raiders), default=0),
}


def _count(state: RaidState, name: str) -> int | None:
    if name in _COUNTS:
        return _COUNTS[name](state)
    return 1 if name in state.progress.met else None


def _spawn(state: RaidState, action: scenario.Spawn) -> None:
    for one in action.models:
        profile = state.setup.profiles.get(one.profile)
        room = len(state.nurgle) < MOST_NURGLE
        if room and profile and profile.nurgle and (square := arrivals.free_near(state, action.at)):
            model = arrivals.spawn_nurgle(state, profile.id, square)
            if one.name:
                state.put(model, Named(one.name))
            state.emit(Arrived(model, square))


def _contaminate(state: RaidState, action: scenario.Burn) -> None:
    if sections := tuple(sorted({state.board.section_of[at] for at in action.squares} - state.contaminated)):
        state.change(GAME, Progress, contaminated=state.progress.contaminated + sections)
        state.emit(Contaminated(sections))


def _add_objective(state: RaidState, action: scenario.AddObjective) -> None:
    if action.name not in state.progress.added:
        state.change(GAME, Progress, added=(*state.progress.added, action.name))
        state.emit(ObjectiveChanged(action.name, met=False))


def _end(state: RaidState, action: scenario.End) -> None:
    for raider in state.raiders if action.win else ():
        rounds.extract(state, tasks.AskExtract(raider.id))
    rounds.end_raid(state, Ending.WON if action.win else Ending.FAILED, state.round)


EFFECTS: dict[type, Callable[[RaidState, Any], None]] = {
    scenario.Lock: lambda state, act: change_doors(state, act.doors, locked=True, opened=False),
    scenario.Unlock: lambda state, act: change_doors(state, act.doors, locked=False),
    scenario.Open: lambda state, act: change_doors(state, act.doors, locked=False, opened=True),
    scenario.Seal: lambda state, act: change_doors(state, act.doors, locked=True, opened=False, sealed=True),
    scenario.Spawn: _spawn,
    scenario.Burn: _contaminate,
    scenario.AddObjective: _add_objective,
    scenario.End: _end,
}
# A trigger acts between a model's actions, and so waits for an attack and the reactions to it.
_BETWEEN_ACTIONS = (
    *(
        tasks.BeginRound,
        tasks.DealCards,
        tasks.BeginTurn,
        tasks.FinishTurn,
        tasks.WakeNurgle,
        tasks.BeginLoot,
        tasks.EndRound,
    ),
    *(tasks.AskTurn, tasks.AskNurgle, tasks.AskSearch, tasks.AskExtract, tasks.AskReturn),
)
ENGINE = TriggerEngine(lambda state: state.setup.layout.triggers, _count, EFFECTS, _BETWEEN_ACTIONS)


def _judge(state: RaidState) -> None:
    for goal in sorted(objectives.known(state), key=lambda goal: goal.stage):
        if goal.name in state.progress.met or not objectives.in_force(state, goal):
            continue
        if goal.name not in dict(state.progress.began):
            state.change(GAME, Progress, began=(*state.progress.began, (goal.name, state.round)))
        done, needed = objectives.tally(state, goal)
        if done >= needed:
            state.change(GAME, Progress, met=(*state.progress.met, goal.name))
            state.emit(ObjectiveChanged(goal.name, met=True))
            state.notice(Happening(When.OBJECTIVE, subjects=(goal.name,)))


def before_task(state: RaidState) -> None:
    if state.setup.layout.objectives and state.round and not state.outcome:
        _judge(state)
    if state.happenings or state.setup.layout.triggers:
        if state.outcome:
            state.happenings.clear()
        ENGINE.match(state)
