"""This system moves the objectives through their stages, and decides who has won."""

from msgspec.structs import replace

from ...board.layout import Layout
from ...board.objectives import objectives_of
from ...board.scenario import AddObjective, AnyGoal, End, Hold, When
from ...core import triggers
from ...core.tasks import Happening
from .. import events, goals
from ..components import GAME, Clock, Ending, ObjectiveLog, Outcome, Phase
from ..goals import GoalState
from ..scenario_events import ObjectiveBegun, ObjectiveDecided
from ..setup import ENEMY, SQUAD
from ..state import MissionState
from ..tasks import JudgeTurn
from . import judges, probe

# Whatever these do to an objective comes with another event, such as a death.
_IDLE = frozenset(
    [
        events.Turned,
        events.CommandPaid,
        events.OverwatchSet,
        events.Shot,
        events.WeaponJammed,
        events.JamCleared,
        events.DoorChanged,
        events.BlipPlaced,
        events.BlipRevealed,
        events.StealerPlaced,
    ]
)


def is_affected(state: MissionState) -> bool:
    """Return whether the events so far could bear on an objective. Most are mere moves, which cannot."""
    for event in state.events:
        if type(event) is events.Stepped:
            if event.model in state.squad and goals.has_place_to_stand(state.layout):
                return True
        elif type(event) not in _IDLE:
            return True
    return bool(state.layout.triggers)


def _in_play(state: MissionState) -> bool:
    return state.singleton(Clock).phase is not Phase.SETUP and not state.world.find(GAME, Outcome)


def _restart(state: MissionState, goal: AnyGoal) -> None:
    """Count the objective's turns from the next end of a turn."""
    log = state.objective_log
    turn = state.singleton(Clock).turn + any(isinstance(task, JudgeTurn) for task in state.agenda)
    state.world.put(GAME, replace(log, since=tuple(sorted((dict(log.since) | {goal.name: turn}).items()))))


def _record(state: MissionState, log: ObjectiveLog) -> None:
    before = goals.active(state.layout, state.objective_log)
    state.world.put(GAME, log)
    for goal in goals.active(state.layout, log):
        if goal not in before:
            _restart(state, goal)
            state.emit(ObjectiveBegun(goal.name))


def _decide(state: MissionState, goal: AnyGoal, met: bool, ending: Ending) -> None:
    log = state.objective_log
    if not goal.optional and not _lost(state):
        log = replace(log, ending=ending)
    # Where it is the only objective, the end of the mission says it all.
    if goal.optional or len(objectives_of(state.layout)) > 1:
        state.emit(ObjectiveDecided(goal.name, met))
    if met:
        state.notice(Happening(When.OBJECTIVE, subjects=(goal.name,)))
        _record(state, replace(log, met=(*log.met, goal.name)))
    else:
        _record(state, replace(log, failed=(*log.failed, goal.name)))


def review(state: MissionState, at_end: bool = False) -> bool:
    """Decide the objectives that can be, and return whether any was. One may fail before its stage comes."""
    if not _in_play(state):
        return False
    decided = False
    for goal, goal_state in goals.known(state.layout, state.objective_log):
        if goal_state in (GoalState.MET, GoalState.FAILED):
            continue
        in_force = goal_state is GoalState.ACTIVE
        verdict = judges.verdict(state, goal, at_end)
        if ending := verdict.failed or (verdict.met if in_force else None):
            _decide(state, goal, not verdict.failed, ending)
            decided = True
        elif at_end and in_force and isinstance(goal, Hold) and not judges.holds_ground(state, goal):
            _restart(state, goal)
    return decided


def add_objective(state: MissionState, action: AddObjective) -> None:
    log = state.objective_log
    if action.name not in log.added:
        _record(state, replace(log, added=(*log.added, action.name)))


def _required(state: MissionState) -> list[GoalState]:
    return [each for goal, each in goals.known(state.layout, state.objective_log) if not goal.optional]


def _lost(state: MissionState) -> bool:
    return GoalState.FAILED in _required(state)


def _by_objectives(state: MissionState) -> Outcome | None:
    ending = state.objective_log.ending
    if ending is None:
        return None
    if _lost(state):
        return Outcome(ENEMY, ending)
    if any(each is not GoalState.MET for each in _required(state)):
        return None
    carried = probe.find(state)
    if carried and carried.damaged and probe.is_out(state) and probe.is_required(state):
        return Outcome(None, Ending.PROBE_DAMAGED)
    return Outcome(SQUAD, ending)


def _finish(state: MissionState, outcome: Outcome) -> None:
    state.world.put(GAME, outcome)
    state.agenda.clear()
    state.happenings.clear()
    state.emit(events.MissionEnded(outcome))


def judge(state: MissionState, at_end: bool = False) -> None:
    """End the game if it is decided. The objectives come first: a last model may die achieving them."""
    layout = state.layout
    # A waiting trigger may yet add an objective, or bring help.
    if not _in_play(state) or (layout.triggers and triggers.pending(state)):
        return
    if not (objectives_of(layout) or layout.triggers or layout.turn_limit):
        return
    outcome = _by_objectives(state)
    if outcome is None and not state.squad:
        outcome = Outcome(ENEMY, Ending.WIPED_OUT)
    if outcome is None and at_end and state.singleton(Clock).turn >= state.setup.last_turn:
        outcome = Outcome(ENEMY, Ending.TURN_LIMIT)
    if outcome:
        _finish(state, outcome)


def judge_turn(state: MissionState, task: JudgeTurn) -> None:
    """Judge the end of a turn, once all that follows from it has been decided."""
    state.schedule(task)
    if not review(state):
        state.agenda.pop()
        judge(state, at_end=True)


def end_mission(state: MissionState, action: End) -> None:
    _finish(state, Outcome(SQUAD, Ending.COMPLETED) if action.win else Outcome(ENEMY, Ending.FAILED))


def has_stalled(layout: Layout, outcome: Outcome) -> bool:
    """A map's own limit is a way to lose, where the rules' limit only stops a game that has stalled."""
    return outcome.ending is Ending.TURN_LIMIT and not layout.turn_limit
