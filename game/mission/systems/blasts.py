"""This system handles templates, frag bursts, bombs, mines, self-destruction and stealers that burst."""

from collections.abc import Iterable

from ...board.geometry import Square, reading_order
from ...core.game import Refusal
from .. import combat_rules
from ..ability_events import Exploded
from ..commands import Detonate
from ..components import GAME, Ammo, DoorState, Mine
from ..events import Blast, BlastRolled, Cause, Shot, ShotKind, StealerBurst
from ..scenario_events import Ignited
from ..setup import Ability, Weapon
from ..state import MissionState
from ..tasks import Burst, SpotBlips
from . import casualties, doors, objectives, probe


def _burn(state: MissionState, squares: Iterable[Square]) -> None:
    state.set_flames(state.flames.union(squares))
    objectives.burn(state)
    probe.burn(state)


def _hit(state: MissionState, victim: int, square: Square, count: int, need: int) -> bool:
    dice = state.dice.roll(count)
    state.emit(BlastRolled(victim, square, dice, need))
    return max(dice) >= need


def template(state: MissionState, model: int, weapon: Weapon, origin: Square, target: Square) -> None:
    squares = combat_rules.blast_squares(state.board, state.closed, target)
    state.emit(Blast(model, weapon.id, origin, target, squares, burns=True))
    for victim in state.models_in(squares):
        if state.profile(victim).fireproof:
            continue
        need = combat_rules.ally_kill_score(weapon) if victim in state.squad else weapon.kill
        if _hit(state, victim, state.positions[victim].square, weapon.dice, need):
            casualties.hit(state, victim, model, Cause.FLAMES)
    _burn(state, squares)


def ignite(state: MissionState, places: Iterable[Square]) -> None:
    """Set the whole sections of those squares burning, with nobody as the firer."""
    board = state.board
    sections = {board.section_of[square] for square in places if square in board.floor}
    squares = sorted(
        {at for section in sections for at in board.sections[section]} - state.closed, key=reading_order
    )
    set_alight(state, GAME, tuple(squares), state.rules.fire_kill)


def set_alight(state: MissionState, by: int, squares: tuple[Square, ...], need: int) -> None:
    state.emit(Ignited(squares))
    for victim in state.models_in(squares):
        if state.profile(victim).fireproof:
            continue
        if _hit(state, victim, state.positions[victim].square, 1, need):
            casualties.hit(state, victim, by, Cause.FLAMES)
    _burn(state, squares)


def _direct_hit(state: MissionState, model: int, weapon: Weapon, target: Square, trigger: ShotKind) -> bool:
    for _ in range(combat_rules.direct_hit_rolls(state.profile(model))):
        dice = state.dice.roll(weapon.dice)
        state.emit(Shot(model, weapon.id, target, dice, weapon.kill, trigger))
        if max(dice) >= weapon.kill:
            return True
    return False


def doors_touched(state: MissionState, squares: tuple[Square, ...]) -> list[Square]:
    """Return the closed ordinary doors of a blast's section that it meets edge to edge, in reading order."""
    board = state.board
    touched = state.closed.intersection(near for square in squares for near in board.edges(square))
    return [
        square
        for square in sorted(touched, key=reading_order)
        if board.section_of[square] == board.section_of[squares[0]]
        and (door := state.door(square))
        and not door.armoured
    ]


def frag(state: MissionState, model: int, weapon: Weapon, target: Square, trigger: ShotKind) -> None:
    struck = target in state.occupant and _direct_hit(state, model, weapon, target, trigger)
    squares, need = combat_rules.blast_squares(state.board, state.closed, target), state.rules.frag_kill
    state.emit(Blast(model, weapon.id, state.positions[model].square, target, squares, burns=False))
    dead = []
    for victim in state.models_in(squares):
        square = state.positions[victim].square
        if _hit(state, victim, square, 1, need) or (struck and square == target):
            dead.append(victim)
    for square in doors_touched(state, squares):
        if _hit(state, state.doors[square], square, 1, need):
            doors.change(state, model, square, DoorState.DESTROYED)
    for victim in dead:
        casualties.hit(state, victim, model, Cause.FRAG)


def burst(state: MissionState, task: Burst) -> None:
    squares = combat_rules.burst_squares(state.board, state.closed, task.square)
    state.emit(StealerBurst(task.stealer, task.square, squares))
    state.schedule(SpotBlips())
    for victim in state.models_in(squares):
        if _hit(state, victim, state.positions[victim].square, 1, task.need):
            casualties.hit(state, victim, task.stealer, Cause.BURST)


def explode(state: MissionState, owner: int, ability: Ability, centre: Square, spares_squad: bool) -> None:
    squares = combat_rules.explosion_squares(state.board, state.closed, centre)
    state.emit(Exploded(owner, ability.id, centre, squares))
    for victim in state.models_in(squares):
        if spares_squad and victim in state.squad:
            continue
        if _hit(state, victim, state.positions[victim].square, 1, ability.kill):
            casualties.hit(state, victim, owner, Cause.FRAG)


def set_off_mine(state: MissionState, entity: int) -> None:
    mine = state.world.get(entity, Mine)
    state.world.remove(entity)
    explode(state, mine.owner, state.setup.abilities[mine.ability], mine.square, spares_squad=True)


def detonation_squares(state: MissionState, model: int) -> tuple[Square, ...]:
    square = state.positions[model].square
    if state.profile(model).bomb:
        return combat_rules.blast_squares(state.board, state.closed, square)
    return state.board.sections[state.board.section_of[square]]


def price_detonate(state: MissionState, detonate: Detonate) -> int | Refusal:
    if not state.profile(detonate.model).bomb:
        tanks = [i for i, weapon in enumerate(state.weapons(detonate.model)) if weapon.self_destruct]
        if not tanks:
            return Refusal("It has nothing to set off.")
        if all(state.world.get(detonate.model, Ammo).shots[tank] == 0 for tank in tanks):
            return Refusal("There is no fuel left to set off.")
    return state.rules.costs.detonate


def set_off(state: MissionState, detonate: Detonate) -> None:
    model = detonate.model
    origin, bomb = state.positions[model].square, state.profile(model).bomb
    if bomb:
        casualties.kill(state, model, model, Cause.DETONATION)
        template(state, model, state.setup.weapons[bomb], origin, origin)
        return
    squares = detonation_squares(state, model)
    state.emit(Blast(model, None, origin, origin, squares, burns=True))
    for victim in state.models_in(squares):
        harm = casualties.hit if state.profile(victim).fireproof else casualties.kill
        harm(state, victim, model, Cause.DETONATION)
    for square in squares:
        if (door := state.door(square)) and not door.armoured and door.state is not DoorState.DESTROYED:
            doors.change(state, model, square, DoorState.DESTROYED)
    _burn(state, squares)
