"""This system handles targets, charges, ducts and exits."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.objectives import targets_of
from ...board.scenario import Destroy
from ...core.game import Refusal
from .. import combat_rules, goals
from ..commands import Leave, PlantCharge
from ..components import GAME, Ammo, Charges, Duct, Progress, Trooper
from ..events import ChargePlanted, DuctDestroyed, Left, TargetDestroyed
from ..state import MissionState
from . import probe


def burns_left(state: MissionState, model: int) -> float:
    """Return how many more targets the squad model could destroy."""
    charges = state.world.find(model, Charges)
    shots = state.world.get(model, Ammo).shots
    return state.setup.burns(state.squad[model], shots, charges.count if charges else 0)


def can_burn(state: MissionState, model: int) -> bool:
    return burns_left(state, model) > 0


def cannot_burn_enough(state: MissionState) -> bool:
    """Return whether the squad must destroy more target rooms than it can, though the game is not over."""
    burnt, section_of = state.singleton(Progress).burnt, state.board.section_of
    means = sum(burns_left(state, model) for model in state.world.having(Trooper))
    for goal, _ in goals.known(state.layout, state.objective_log):
        if isinstance(goal, Destroy) and not goal.optional:
            spare = len(goal.targets) - goals.needed(state.setup, goal)
            if means < len({section_of[at] for at in goal.targets if at not in burnt}) - spare:
                return True
    return False


def standing_targets(state: MissionState, section: int) -> list[Square]:
    burnt = state.singleton(Progress).burnt
    targets = targets_of(state.layout)
    return [at for at in targets if at not in burnt and state.board.section_of[at] == section]


def _destroy_targets(state: MissionState, section: int) -> None:
    for target in standing_targets(state, section):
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
    if plant.target:
        return _refuse_throw(state, plant.model, plant.target) or state.rules.costs.charge
    if not standing_targets(state, state.board.section_of[state.positions[plant.model].square]):
        return Refusal("It is not inside a target.")
    return state.rules.costs.charge


def _refuse_throw(state: MissionState, model: int, square: Square) -> Refusal | None:
    if not state.rules.charge_range:
        return Refusal("A charge is used from inside a target.")
    board = state.board
    if square not in board.floor or not standing_targets(state, board.section_of[square]):
        return Refusal("A charge is thrown into a target.")
    if square in state.closed:
        return Refusal("The door is closed.")
    if not combat_rules.in_throw_range(state.rules, state.positions[model].square, square):
        return Refusal(f"Out of range: a charge is thrown up to {state.rules.charge_range} squares.")
    return None if state.covers(model, square) else Refusal("It has no line of fire into the target.")


def plant_charge(state: MissionState, plant: PlantCharge) -> None:
    square = plant.target or state.positions[plant.model].square
    left = state.world.get(plant.model, Charges).count - 1
    if left:
        state.world.put(plant.model, Charges(left))
    else:
        state.world.drop(plant.model, Charges)
    state.emit(ChargePlanted(plant.model, square))
    _destroy_targets(state, state.board.section_of[square])


def candidates(state: MissionState, model: int) -> Iterator[PlantCharge | Leave]:
    if state.world.find(model, Charges):
        yield PlantCharge(model)
        yield from (PlantCharge(model, target=square) for square in state.field_of(model))
    yield Leave(model)


def price_leave(state: MissionState, leave: Leave) -> int | Refusal:
    exits = goals.exits(state.layout, state.objective_log)
    if leave.model not in state.squad or not exits:
        return Refusal("Only a squad model leaves, and only when an objective calls for it.")
    square = state.positions[leave.model].square
    if square not in exits:
        return Refusal("It must stand on an exit.")
    if probe.carries(state, leave.model) and not probe.may_leave_by(state, square):
        return Refusal("The probe is still needed aboard.")
    return state.gait(leave.model).forward


def leave_board(state: MissionState, leave: Leave) -> None:
    square = state.positions[leave.model].square
    state.emit(Left(leave.model, square))
    state.remove(leave.model)
    probe.carry_out(state, leave.model, square)
    progress = state.singleton(Progress)
    state.world.put(GAME, replace(progress, escaped=progress.escaped + 1, exits=(*progress.exits, square)))
