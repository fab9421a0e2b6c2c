"""Targets, charges, ducts and exits, and who has won."""

from collections.abc import Callable

from msgspec.structs import replace

from ...board.geometry import Square
from ...board.layout import Objective
from ...core.game import Refusal
from ..commands import Leave, PlantCharge
from ..components import GAME, Ammo, Charges, Clock, Duct, Ending, Outcome, Phase, Progress, Trooper
from ..events import ChargePlanted, DuctDestroyed, Left, MissionEnded, TargetDestroyed
from ..setup import ENEMY, SQUAD, Setup
from ..table import Table
from . import probe, reinforcement


def escape_quota(setup: Setup) -> int:
    return (sum(len(force.recruits) for force in setup.forces) + 1) // 2


def burns_left(table: Table, model: int) -> float:
    """How many more targets the squad model could destroy."""
    charges = table.world.find(model, Charges)
    shots = table.world.get(model, Ammo).shots
    return table.setup.burns(table.squad[model], shots, charges.count if charges else 0)


def can_burn(table: Table, model: int) -> bool:
    return burns_left(table, model) > 0


def short_of_means(table: Table) -> bool:
    """Whether more target rooms stand than the squad can destroy, though the game is not yet over."""
    burnt = table.whole(Progress).burnt
    rooms = {table.board.section_of[at] for at in table.layout.targets if at not in burnt}
    means = sum(burns_left(table, model) for model in table.world.having(Trooper))
    return table.layout.objective is Objective.BURN and means < len(rooms)


def _standing_targets(table: Table, section: int) -> list[Square]:
    burnt = table.whole(Progress).burnt
    return [at for at in table.layout.targets if at not in burnt and table.board.section_of[at] == section]


def _destroy_targets(table: Table, section: int) -> None:
    for target in _standing_targets(table, section):
        progress = table.whole(Progress)
        table.world.put(GAME, replace(progress, burnt=(*progress.burnt, target)))
        table.emit(TargetDestroyed(target))


def break_duct(table: Table, entity: int) -> None:
    square = table.world.get(entity, Duct).square
    table.set_fixture(entity, Duct(square, whole=False))
    table.emit(DuctDestroyed(square))


def scorch(table: Table) -> None:
    """Destroy the targets and ducts that have flames in their section."""
    burning = {table.board.section_of[square] for square in table.flames}
    for section in sorted(burning):
        _destroy_targets(table, section)
    for entity in table.world.having(Duct):
        duct = table.world.get(entity, Duct)
        if duct.whole and table.board.section_of[duct.square] in burning:
            break_duct(table, entity)


def price_charge(table: Table, plant: PlantCharge) -> int | Refusal:
    if table.world.find(plant.model, Charges) is None:
        return Refusal("It carries no charge.")
    if not _standing_targets(table, table.board.section_of[table.positions[plant.model].square]):
        return Refusal("A charge is used from inside a target.")
    return table.rules.costs.charge


def plant_charge(table: Table, plant: PlantCharge) -> None:
    square, left = table.positions[plant.model].square, table.world.get(plant.model, Charges).count - 1
    if left:
        table.world.put(plant.model, Charges(left))
    else:
        table.world.drop(plant.model, Charges)
    table.emit(ChargePlanted(plant.model, square))
    _destroy_targets(table, table.board.section_of[square])


def price_leave(table: Table, leave: Leave) -> int | Refusal:
    if leave.model not in table.squad or table.layout.objective not in (Objective.ESCAPE, Objective.ESCORT):
        return Refusal("Only a squad model leaves, in an escape or an escort.")
    square = table.positions[leave.model].square
    if not any(square in way_out.squares for way_out in table.layout.exits):
        return Refusal("It must stand on an exit.")
    return table.gait(leave.model).forward


def leave_board(table: Table, leave: Leave) -> None:
    table.emit(Left(leave.model, table.positions[leave.model].square))
    table.remove(leave.model)
    probe.carry_out(table, leave.model)
    progress = table.whole(Progress)
    table.world.put(GAME, replace(progress, escaped=progress.escaped + 1))


def _judge_burn(table: Table, _: bool) -> Outcome | None:
    if len(table.whole(Progress).burnt) == len(table.layout.targets):
        return Outcome(SQUAD, Ending.BURNT)
    living = table.world.having(Trooper)
    if living and not any(can_burn(table, model) for model in living):
        return Outcome(ENEMY, Ending.NO_MEANS)
    return None


def _judge_exterminate(table: Table, at_end: bool) -> Outcome | None:
    if table.whole(Progress).kills >= table.layout.kills:
        return Outcome(SQUAD, Ending.KILLS)
    if at_end and all(reinforcement.guarded(table, entry) for entry in table.layout.entries):
        return Outcome(SQUAD, Ending.BLOCKADE)
    return None


def _judge_escort(table: Table, _: bool) -> Outcome | None:
    prize = probe.find(table)
    assert prize
    if prize.destroyed:
        return Outcome(ENEMY, Ending.PROBE_DESTROYED)
    if prize.square is None and prize.carrier is None:
        return Outcome(None, Ending.PROBE_DAMAGED) if prize.damaged else Outcome(SQUAD, Ending.PROBE_OUT)
    return None


def _judge_escape(table: Table, _: bool) -> Outcome | None:
    wanted = escape_quota(table.setup) - table.whole(Progress).escaped
    if wanted <= 0:
        return Outcome(SQUAD, Ending.ESCAPED)
    return Outcome(ENEMY, Ending.TOO_FEW) if len(table.world.having(Trooper)) < wanted else None


def _judge_defend(table: Table, at_end: bool) -> Outcome | None:
    if not all(table.world.get(duct, Duct).whole for duct in table.world.having(Duct)):
        return Outcome(ENEMY, Ending.DUCT_LOST)
    return Outcome(SQUAD, Ending.HELD) if at_end and table.whole(Clock).turn >= table.layout.turns else None


_JUDGES: dict[Objective, Callable[[Table, bool], Outcome | None]] = {
    Objective.BURN: _judge_burn,
    Objective.EXTERMINATE: _judge_exterminate,
    Objective.ESCORT: _judge_escort,
    Objective.ESCAPE: _judge_escape,
    Objective.DEFEND: _judge_defend,
}


def judge(table: Table, at_end: bool = False) -> None:
    """End the game if it is decided. The objective comes first: a last model may die achieving it."""
    clock, objective = table.whole(Clock), table.layout.objective
    if objective is None or clock.phase is Phase.SETUP or table.world.find(GAME, Outcome):
        return
    outcome = _JUDGES[objective](table, at_end)
    if outcome is None and not table.world.having(Trooper):
        outcome = Outcome(ENEMY, Ending.WIPED_OUT)
    if outcome is None and at_end and clock.turn >= table.rules.turn_limit:
        outcome = Outcome(ENEMY, Ending.TURN_LIMIT)
    if outcome:
        table.world.put(GAME, outcome)
        table.agenda.clear()
        table.emit(MissionEnded(outcome))
