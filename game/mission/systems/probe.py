"""This system handles the probe of an escort: carried, handed on, dropped, wandering and harmed."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...board.geometry import Square, front_squares
from ...board.scenario import Carry
from ...core.game import Refusal
from .. import goals
from ..commands import AnyAction, GiveProbe, TakeProbe
from ..components import Clock, Phase, Probe
from ..events import ProbeHarmed, ProbeMoved, ProbeTaken
from ..state import MissionState


def find(state: MissionState) -> Probe | None:
    probes = state.world.having(Probe)
    return state.world.get(probes[0], Probe) if probes else None


def _update(state: MissionState, **changes: object) -> None:
    [entity] = state.world.having(Probe)
    state.set_fixture(entity, replace(state.world.get(entity, Probe), **changes))


def carries(state: MissionState, model: int) -> bool:
    probe = find(state)
    return probe is not None and probe.carrier == model


def is_out(state: MissionState) -> bool:
    return _nowhere(state) and state.singleton(Clock).phase is not Phase.SETUP


def awaits_carrier(state: MissionState) -> bool:
    return _nowhere(state) and state.singleton(Clock).phase is Phase.SETUP


def _nowhere(state: MissionState) -> bool:
    probe = find(state)
    return probe is not None and probe.square is None and probe.carrier is None


def is_required(state: MissionState) -> bool:
    known = goals.known(state.layout, state.objective_log)
    return any(isinstance(goal, Carry) and goal.leave and not goal.optional for goal, _ in known)


def may_leave_by(state: MissionState, square: Square) -> bool:
    """Return whether taking the probe out there meets every required objective that still needs it."""
    return all(
        goal.leave and square in goal.squares and goal_state is goals.GoalState.ACTIVE
        for goal, goal_state in goals.known(state.layout, state.objective_log)
        if isinstance(goal, Carry) and not goal.optional and goal_state is not goals.GoalState.MET
    )


def hand_to(state: MissionState, model: int) -> None:
    _update(state, square=None, carrier=model)
    state.emit(ProbeTaken(model))


def drop(state: MissionState, model: int, square: Square) -> None:
    """Leave the probe on `square` if that model carried it."""
    if carries(state, model):
        _update(state, square=square, carrier=None)
        state.emit(ProbeMoved(None, square))
        burn(state)


def carry_out(state: MissionState, model: int, square: Square) -> None:
    if carries(state, model):
        _update(state, carrier=None, exit=square)


def harm(state: MissionState, outright: bool = False) -> None:
    probe = find(state)
    assert probe and probe.square
    destroyed = outright or probe.damaged
    _update(state, damaged=True, destroyed=destroyed)
    state.emit(ProbeHarmed(probe.square, destroyed))


def burn(state: MissionState) -> None:
    """Destroy the probe if it lies loose in flames."""
    if (probe := find(state)) and probe.square in state.flames and not probe.destroyed:
        harm(state, outright=True)


def wander(state: MissionState) -> None:
    probe = find(state)
    if probe is None or probe.square is None or probe.damaged:
        return
    square = probe.square
    for _ in range(state.dice.d3()):
        if steps := [to for to in state.board.neighbours(square, state.solid) if to not in state.fixtures]:
            origin, square = square, state.dice.pick(steps)
            _update(state, square=square)
            state.emit(ProbeMoved(origin, square))


def price_take(state: MissionState, take: TakeProbe) -> int | Refusal:
    probe = find(state)
    if (
        take.model not in state.squad
        or not probe
        or probe.square not in front_squares(*state.pose(take.model))
    ):
        return Refusal("The probe must lie in a squad model's front square.")
    return state.rules.costs.probe


def take_probe(state: MissionState, take: TakeProbe) -> None:
    hand_to(state, take.model)


def price_give(state: MissionState, give: GiveProbe) -> int | Refusal:
    if not carries(state, give.model):
        return Refusal("It does not carry the probe.")
    taker = state.placed(give.to)
    if give.to not in state.squad or not taker or taker.square not in front_squares(*state.pose(give.model)):
        return Refusal("The probe goes to a squad model in a front square.")
    return state.rules.costs.probe


def give_probe(state: MissionState, give: GiveProbe) -> None:
    hand_to(state, give.to)


def candidates(state: MissionState, model: int) -> Iterator[AnyAction]:
    if find(state):
        yield TakeProbe(model)
        yield from (GiveProbe(model, other) for other in state.troopers())
