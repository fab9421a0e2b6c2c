"""Templates, frag bursts, bombs and self-destruction."""

from collections.abc import Iterable

from ...board.geometry import Square, reading_order
from ...core.game import Refusal
from ..commands import Detonate
from ..components import Ammo, DoorState
from ..events import Blast, BlastRolled, Cause, Shot, Trigger
from ..setup import Special, Weapon
from ..table import Table
from . import casualties, doors, objectives, probe


def spread(table: Table, square: Square) -> tuple[Square, ...]:
    """The squares that a blast there covers, in reading order."""
    board = table.board
    section, covered, edge = board.section_of[square], {square}, [square]
    while edge:
        for near in board.edges(edge.pop()):
            if near not in covered and near not in table.closed and board.section_of[near] == section:
                covered.add(near)
                edge.append(near)
    return tuple(sorted(covered, key=reading_order))


def _burn(table: Table, squares: Iterable[Square]) -> None:
    table.set_flames(table.flames.union(squares))
    objectives.scorch(table)
    probe.scorch(table)


def _hit(table: Table, victim: int, square: Square, count: int, need: int) -> bool:
    dice = table.dice.roll(count)
    table.emit(BlastRolled(victim, square, dice, need))
    return max(dice) >= need


def template(table: Table, model: int, weapon: Weapon, origin: Square, target: Square) -> None:
    squares = spread(table, target)
    table.emit(Blast(model, weapon.id, origin, target, squares, burns=True))
    for victim in table.models_in(squares):
        need = weapon.kill_allies if victim in table.squad and weapon.kill_allies else weapon.kill
        if _hit(table, victim, table.positions[victim].square, weapon.dice, need):
            casualties.kill(table, victim, model, Cause.FLAMES)
    _burn(table, squares)


def _direct_hit(table: Table, model: int, weapon: Weapon, target: Square, trigger: Trigger) -> bool:
    for _ in range(2 if Special.RANGEFINDER in table.profile(model).specials else 1):
        dice = table.dice.roll(weapon.dice)
        table.emit(Shot(model, weapon.id, target, dice, weapon.kill, trigger))
        if max(dice) >= weapon.kill:
            return True
    return False


def doors_touched(table: Table, squares: tuple[Square, ...]) -> list[Square]:
    """The closed ordinary doors of a blast's section that it meets edge to edge, in reading order."""
    board = table.board
    touched = table.closed.intersection(near for square in squares for near in board.edges(square))
    return [
        square
        for square in sorted(touched, key=reading_order)
        if board.section_of[square] == board.section_of[squares[0]]
        and (door := table.door(square))
        and not door.bulkhead
    ]


def frag(table: Table, model: int, weapon: Weapon, target: Square, trigger: Trigger) -> None:
    struck = target in table.occupant and _direct_hit(table, model, weapon, target, trigger)
    squares, need = spread(table, target), table.rules.frag_kill
    table.emit(Blast(model, weapon.id, table.positions[model].square, target, squares, burns=False))
    dead = []
    for victim in table.models_in(squares):
        square = table.positions[victim].square
        if _hit(table, victim, square, 1, need) or (struck and square == target):
            dead.append(victim)
    for square in doors_touched(table, squares):
        if _hit(table, table.doors[square], square, 1, need):
            doors.change(table, model, square, DoorState.DESTROYED)
    for victim in dead:
        casualties.kill(table, victim, model, Cause.FRAG)


def detonation_squares(table: Table, model: int) -> tuple[Square, ...]:
    square = table.positions[model].square
    if table.profile(model).bomb:
        return spread(table, square)
    return table.board.sections[table.board.section_of[square]]


def price_detonate(table: Table, detonate: Detonate) -> int | Refusal:
    if not table.profile(detonate.model).bomb:
        tanks = [i for i, weapon in enumerate(table.weapons(detonate.model)) if weapon.self_destruct]
        if not tanks:
            return Refusal("It has nothing to set off.")
        if all(table.world.get(detonate.model, Ammo).shots[tank] == 0 for tank in tanks):
            return Refusal("There is no fuel left to set off.")
    return table.rules.costs.detonate


def set_off(table: Table, detonate: Detonate) -> None:
    model = detonate.model
    origin, bomb = table.positions[model].square, table.profile(model).bomb
    if bomb:
        casualties.kill(table, model, model, Cause.DETONATION)
        template(table, model, table.setup.weapons[bomb], origin, origin)
        return
    squares = detonation_squares(table, model)
    table.emit(Blast(model, None, origin, origin, squares, burns=True))
    for victim in table.models_in(squares):
        casualties.kill(table, victim, model, Cause.DETONATION)
    for square in squares:
        if (door := table.door(square)) and not door.bulkhead and door.state is not DoorState.DESTROYED:
            doors.change(table, model, square, DoorState.DESTROYED)
    _burn(table, squares)
