"""Each primitive objective has a judge, which reads only public facts and changes nothing."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...board.geometry import Square
from ...board.scenario import (
    AnyGoal,
    Burn,
    Carry,
    Destroy,
    End,
    GiveAmmo,
    Hold,
    Kill,
    Reach,
    Spawn,
    Survive,
    Use,
)
from ...core import triggers
from .. import goals
from ..components import Clock, Duct, Ending, Progress, Stealer
from ..goals import GoalState, ObjectiveStatus
from ..state import MissionState
from . import casualties, objectives, probe, reinforcement


class Verdict(NamedTuple):
    """`met` or `failed` is how the mission ends if this decides it."""

    done: int
    met: Ending | None = None
    failed: Ending | None = None
    squares: tuple[Square, ...] = ()
    key_models: tuple[int, ...] = ()


def _actions_to_come(state: MissionState) -> list[object]:
    fired = triggers.log_of(state).fired
    live = (each for i, each in enumerate(state.layout.triggers) if not (each.once and i in fired))
    return [action for trigger in live for action in trigger.actions]


def _allies_to_come(state: MissionState) -> int:
    spawns = (action for action in _actions_to_come(state) if isinstance(action, Spawn))
    return sum(model.ally for spawn in spawns for model in spawn.models)


def _too_few(state: MissionState, wanted: int) -> bool:
    return len(state.squad) < wanted and len(state.squad) + _allies_to_come(state) < wanted


def _turns_held(state: MissionState, goal: AnyGoal, at_end: bool) -> int:
    return goals.turns_held(state.objective_log, goal, state.singleton(Clock).turn, at_end)


def _reach(state: MissionState, goal: Reach, _: bool) -> Verdict:
    needed = goals.needed(state.setup, goal)
    if goal.leave:
        progress = state.singleton(Progress)
        done = progress.escaped - sum(square not in goal.squares for square in progress.exits)
        met, wanted, failed = Ending.ESCAPED, needed - done, Ending.TOO_FEW
    else:
        done = sum(state.positions[model].square in goal.squares for model in state.troopers())
        met, wanted, failed = Ending.COMPLETED, needed, Ending.FAILED
    if done >= needed:
        return Verdict(done, met)
    return Verdict(done, None, failed if _too_few(state, wanted) else None, goal.squares)


def _destroy(state: MissionState, goal: Destroy, _: bool) -> Verdict:
    burnt = state.singleton(Progress).burnt
    standing = tuple([target for target in goal.targets if target not in burnt])
    done = len(goal.targets) - len(standing)
    if done >= goals.needed(state.setup, goal):
        return Verdict(done, Ending.COMPLETED if standing else Ending.BURNT)
    burners = tuple([model for model in state.squad if objectives.can_burn(state, model)])
    hopeless = state.squad and not burners and not _fire_may_come(state, standing)
    return Verdict(done, None, Ending.NO_MEANS if hopeless else None, standing, burners)


def _fire_may_come(state: MissionState, targets: tuple[Square, ...]) -> bool:
    """Return whether a trigger may yet burn one of the targets, or bring the means to do it."""
    section_of = state.board.section_of
    rooms = {section_of[at] for at in targets}
    armed = any(state.setup.burns(it, [1] * len(it.weapons), 0) for it in state.squad.values())
    return bool(_allies_to_come(state)) or any(
        (isinstance(action, GiveAmmo) and action.shots > 0 and armed)
        or (isinstance(action, Burn) and any(section_of[at] in rooms for at in action.squares))
        for action in _actions_to_come(state)
    )


def holds_ground(state: MissionState, goal: Hold) -> bool:
    there = [model in state.squad for model in state.models_in(goal.squares)]
    return not goal.squares or (bool(there) and all(there))


def _hold(state: MissionState, goal: Hold, at_end: bool) -> Verdict:
    ducts = (state.world.get(entity, Duct) for entity in state.world.having(Duct))
    counts = at_end and holds_ground(state, goal)
    done = _turns_held(state, goal, counts)
    if any(duct.square in goal.ducts and not duct.whole for duct in ducts):
        return Verdict(done, None, Ending.DUCT_LOST)
    if counts and done >= goal.turns:
        return Verdict(done, Ending.HELD if goal.ducts else Ending.COMPLETED)
    left = state.setup.last_turn - state.singleton(Clock).turn
    if at_end and goal.squares and done + left < goal.turns and End(win=True) not in _actions_to_come(state):
        return Verdict(done, None, Ending.TURN_LIMIT)
    return Verdict(done, squares=goal.squares + goal.ducts)


def _kill(state: MissionState, goal: Kill, at_end: bool) -> Verdict:
    progress, entries = state.singleton(Progress), state.layout.entries
    done = progress.slain.count(goal.subject) if goal.subject else progress.kills
    if done >= goal.count:
        return Verdict(done, Ending.COMPLETED if goal.subject else Ending.KILLS)
    if goal.blockade and at_end and all(reinforcement.guarded(state, entry) for entry in entries):
        return Verdict(done, Ending.BLOCKADE)
    if not goal.subject:
        return Verdict(done, squares=entries if goal.blockade else ())
    prey = [each for each in state.world.having(Stealer) if goal.subject in casualties.names(state, each)]
    squares = (placed.square for model in prey if (placed := state.placed(model)))
    return Verdict(done, squares=tuple(squares), key_models=tuple(prey))


def _carry(state: MissionState, goal: Carry, _: bool) -> Verdict:
    carried = probe.find(state)
    assert carried
    if carried.destroyed:
        return Verdict(0, None, Ending.PROBE_DESTROYED)
    if probe.is_out(state):
        by_its_exit = goal.leave and carried.exit in (None, *goal.squares)
        return Verdict(1, Ending.PROBE_OUT) if by_its_exit else Verdict(0, None, Ending.FAILED)
    if carried.carrier is None:
        return Verdict(0, squares=goal.squares)
    placed = state.placed(carried.carrier)
    if not goal.leave and placed and placed.square in goal.squares:
        return Verdict(1, Ending.COMPLETED)
    return Verdict(0, squares=goal.squares, key_models=(carried.carrier,))


def _survive(state: MissionState, goal: Survive, at_end: bool) -> Verdict:
    # Those who have got out are alive too.
    done, wanted = _turns_held(state, goal, at_end), goal.count - state.singleton(Progress).escaped
    if _too_few(state, wanted):
        return Verdict(done, None, Ending.FAILED if state.squad else Ending.WIPED_OUT)
    lasted = at_end and done >= goal.turns and len(state.squad) >= wanted
    return Verdict(done, Ending.COMPLETED if lasted else None)


def _use(state: MissionState, goal: Use, _: bool) -> Verdict:
    unused = tuple([at for at in goal.squares if at not in state.map_changes.used_consoles])
    done = len(goal.squares) - len(unused)
    if done >= goals.needed(state.setup, goal):
        return Verdict(done, Ending.COMPLETED)
    return Verdict(done, squares=unused)


_JUDGES: dict[type, Callable[[MissionState, Any, bool], Verdict]] = {
    Reach: _reach,
    Destroy: _destroy,
    Hold: _hold,
    Kill: _kill,
    Carry: _carry,
    Survive: _survive,
    Use: _use,
}


def verdict(state: MissionState, goal: AnyGoal, at_end: bool = False) -> Verdict:
    return _JUDGES[type(goal)](state, goal, at_end)


def statuses(state: MissionState) -> list[ObjectiveStatus]:
    found = []
    for goal, goal_state in goals.known(state.layout, state.objective_log):
        needed, now = goals.needed(state.setup, goal), verdict(state, goal)
        if goal_state is GoalState.MET:
            # A blockade meets its objective short of the count.
            now = Verdict(now.done if isinstance(goal, Kill) else needed)
        elif goal_state is GoalState.FAILED:
            now = Verdict(0 if isinstance(goal, Hold | Survive) else now.done)
        elif goal_state is GoalState.WAITING and isinstance(goal, Hold | Survive):
            now = now._replace(done=0)
        done = min(now.done, needed)
        found.append(ObjectiveStatus(goal, goal_state, done, needed, now.squares, now.key_models))
    return found
