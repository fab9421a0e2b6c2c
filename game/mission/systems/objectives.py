"""This system handles targets, charges, ducts and exits, and who has won."""

from collections.abc import Callable

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.layout import Objective
from ...core.game import Refusal
from ..commands import Leave, PlantCharge
from ..components import GAME, Ammo, Charges, Clock, Duct, Ending, Outcome, Phase, Progress, Trooper
from ..events import ChargePlanted, DuctDestroyed, Left, MissionEnded, TargetDestroyed
from ..setup import ENEMY, SQUAD, Setup
from ..state import MissionState
from . import probe, reinforcement


def escape_quota(setup: Setup) -> int:
    return (sum(len(force.recruits) for force in setup.forces) + 1) // 2


def burns_left(state: MissionState, model: int) -> float:
    """Return how many more targets the squad model could destroy."""
    charges = state.world.find(model, Charges)
    shots = state.world.get(model, Ammo).shots
    return state.setup.burns(state.squad[model], shots, charges.count if charges else 0)


def can_burn(state: MissionState, model: int) -> bool:
    return burns_left(state, model) > 0


def cannot_burn_enough(state: MissionState) -> bool:
    """Return whether more target rooms stand than the squad can destroy, though the game is not yet over."""
    burnt = state.singleton(Progress).burnt
    rooms = {state.board.section_of[at] for at in state.layout.targets if at not in burnt}
    means = sum(burns_left(state, model) for model in state.world.having(Trooper))
    return state.layout.objective is Objective.BURN and means < len(rooms)


def _standing_targets(state: MissionState, section: int) -> list[Square]:
    burnt = state.singleton(Progress).burnt
    return [at for at in state.layout.targets if at not in burnt and state.board.section_of[at] == section]


def _destroy_targets(state: MissionState, section: int) -> None:
    for target in _standing_targets(state, section):
        progress = state.singleton(Progress)
        state.world.put(GAME, replace(progress, burnt=(*progress.burnt, target)))
        state.emit(TargetDestroyed(target))


def break_duct(state: MissionState, entity: int) -> None:
    square = state.world.get(entity, Duct).square
    state.set_fixture(entity, Duct(square, whole=False))
    state.emit(DuctDestroyed(square))


def burn(state: MissionState) -> None:
    """Destroy the targets and ducts that have flames in their section."""
    burning = {state.board.section_of[square] for square in state.flames}
    for section in sorted(burning):
        _destroy_targets(state, section)
    for entity in state.world.having(Duct):
        duct = state.world.get(entity, Duct)
        if duct.whole and state.board.section_of[duct.square] in burning:
            break_duct(state, entity)


def price_charge(state: MissionState, plant: PlantCharge) -> int | Refusal:
    if state.world.find(plant.model, Charges) is None:
        return Refusal("It carries no charge.")
    if not _standing_targets(state, state.board.section_of[state.positions[plant.model].square]):
        return Refusal("A charge is used from inside a target.")
    return state.rules.costs.charge


def plant_charge(state: MissionState, plant: PlantCharge) -> None:
    square, left = state.positions[plant.model].square, state.world.get(plant.model, Charges).count - 1
    if left:
        state.world.put(plant.model, Charges(left))
    else:
        state.world.drop(plant.model, Charges)
    state.emit(ChargePlanted(plant.model, square))
    _destroy_targets(state, state.board.section_of[square])


def price_leave(state: MissionState, leave: Leave) -> int | Refusal:
    if leave.model not in state.squad or state.layout.objective not in (Objective.ESCAPE, Objective.ESCORT):
        return Refusal("Only a squad model leaves, in an escape or an escort.")
    square = state.positions[leave.model].square
    if not any(square in way_out.squares for way_out in state.layout.exits):
        return Refusal("It must stand on an exit.")
    return state.gait(leave.model).forward


def leave_board(state: MissionState, leave: Leave) -> None:
    state.emit(Left(leave.model, state.positions[leave.model].square))
    state.remove(leave.model)
    probe.carry_out(state, leave.model)
    progress = state.singleton(Progress)
    state.world.put(GAME, replace(progress, escaped=progress.escaped + 1))


def _judge_burn(state: MissionState, _: bool) -> Outcome | None:
    if len(state.singleton(Progress).burnt) == len(state.layout.targets):
        return Outcome(SQUAD, Ending.BURNT)
    living = state.world.having(Trooper)
    if living and not any(can_burn(state, model) for model in living):
        return Outcome(ENEMY, Ending.NO_MEANS)
    return None


def _judge_exterminate(state: MissionState, at_end: bool) -> Outcome | None:
    if state.singleton(Progress).kills >= state.layout.kills:
        return Outcome(SQUAD, Ending.KILLS)
    if at_end and all(reinforcement.guarded(state, entry) for entry in state.layout.entries):
        return Outcome(SQUAD, Ending.BLOCKADE)
    return None


def _judge_escort(state: MissionState, _: bool) -> Outcome | None:
    carried = probe.find(state)
    assert carried
    if carried.destroyed:
        return Outcome(ENEMY, Ending.PROBE_DESTROYED)
    if carried.square is None and carried.carrier is None:
        return Outcome(None, Ending.PROBE_DAMAGED) if carried.damaged else Outcome(SQUAD, Ending.PROBE_OUT)
    return None


def _judge_escape(state: MissionState, _: bool) -> Outcome | None:
    wanted = escape_quota(state.setup) - state.singleton(Progress).escaped
    if wanted <= 0:
        return Outcome(SQUAD, Ending.ESCAPED)
    return Outcome(ENEMY, Ending.TOO_FEW) if len(state.world.having(Trooper)) < wanted else None


def _judge_defend(state: MissionState, at_end: bool) -> Outcome | None:
    if not all(state.world.get(duct, Duct).whole for duct in state.world.having(Duct)):
        return Outcome(ENEMY, Ending.DUCT_LOST)
    return (
        Outcome(SQUAD, Ending.HELD) if at_end and state.singleton(Clock).turn >= state.layout.turns else None
    )


_JUDGES: dict[Objective, Callable[[MissionState, bool], Outcome | None]] = {
    Objective.BURN: _judge_burn,
    Objective.EXTERMINATE: _judge_exterminate,
    Objective.ESCORT: _judge_escort,
    Objective.ESCAPE: _judge_escape,
    Objective.DEFEND: _judge_defend,
}


def judge(state: MissionState, at_end: bool = False) -> None:
    """End the game if it is decided. The objective comes first: a last model may die achieving it."""
    clock, objective = state.singleton(Clock), state.layout.objective
    if objective is None or clock.phase is Phase.SETUP or state.world.find(GAME, Outcome):
        return
    outcome = _JUDGES[objective](state, at_end)
    if outcome is None and not state.world.having(Trooper):
        outcome = Outcome(ENEMY, Ending.WIPED_OUT)
    if outcome is None and at_end and clock.turn >= state.rules.turn_limit:
        outcome = Outcome(ENEMY, Ending.TURN_LIMIT)
    if outcome:
        state.world.put(GAME, outcome)
        state.agenda.clear()
        state.emit(MissionEnded(outcome))
