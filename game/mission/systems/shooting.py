"""This system handles targets, ammo, guns and sustained fire. Blasts have a module of their own."""

from collections.abc import Iterator

from ...board.geometry import Square, in_fire_arc
from ...core.game import Refusal
from .. import combat_rules
from ..commands import Fire
from ..components import Ammo, DoorState, Jammed, Stealer, Sustain
from ..events import Cause, SaveRolled, Shot, ShotKind
from ..setup import Weapon, WeaponKind
from ..state import MissionState
from . import blasts, casualties, doors


def shots_left(state: MissionState, model: int, weapon: Weapon) -> int | None:
    return state.world.get(model, Ammo).shots[state.profile(model).weapons.index(weapon.id)]


def unready(state: MissionState, model: int, weapon: Weapon) -> Refusal | None:
    if weapon.kind is WeaponKind.GUN and state.world.find(model, Jammed):
        return Refusal(f"The {weapon.name} is jammed.")
    return Refusal(f"The {weapon.name} is empty.") if shots_left(state, model, weapon) == 0 else None


def sustained_misses(state: MissionState, model: int, weapon: Weapon, target: int) -> int:
    """Return how many paid shots in a row the weapon has missed that stealer or door with."""
    run = state.world.find(model, Sustain)
    return run.misses if run and (run.target, run.weapon) == (target, weapon.id) else 0


def _wrong_target(state: MissionState, origin: Square, weapon: Weapon, target: Square) -> Refusal | None:
    if target not in state.board.floor:
        return Refusal("That is wall.")
    on_stealer = target in state.occupant and state.is_stealer(state.occupant[target])
    if weapon.kind is WeaponKind.GUN:
        door = state.door(target) if target in state.closed else None
        if door and door.armoured:
            return Refusal(f"Guns cannot harm a {'bulkhead' if door.bulkhead else 'locked door'}.")
        return None if on_stealer or door else Refusal("A gun targets a stealer or a closed door.")
    if target in state.closed:
        return Refusal("A blast cannot target a closed door.")
    if weapon.kind is WeaponKind.FRAG:
        allowed = on_stealer or target not in state.occupant
        return None if allowed else Refusal("It targets a stealer or an empty square.")
    if state.board.section_of[target] == state.board.section_of[origin]:
        return Refusal("A template cannot target the firer's own section.")
    return None


def price_fire(state: MissionState, fire: Fire) -> int | Refusal:
    if fire.weapon not in state.profile(fire.model).weapons:
        return Refusal("It has no such weapon.")
    weapon, (origin, facing) = state.setup.weapons[fire.weapon], state.pose(fire.model)
    if refusal := unready(state, fire.model, weapon) or _wrong_target(state, origin, weapon, fire.target):
        return refusal
    if not in_fire_arc(origin, facing, fire.target):
        return Refusal("That is outside its fire arc.")
    if not combat_rules.in_range(weapon, origin, fire.target):
        return Refusal(f"Out of range: the {weapon.name} reaches {weapon.range} squares.")
    if not state.covers(fire.model, fire.target):
        return Refusal("The line of fire is blocked.")
    return combat_rules.fire_cost(state.rules.costs, weapon)


def fire_weapon(state: MissionState, fire: Fire, trigger: ShotKind) -> tuple[int, ...]:
    """Return a gun's dice, which overwatch checks for a jam."""
    weapon = state.setup.weapons[fire.weapon]
    if (left := shots_left(state, fire.model, weapon)) is not None:
        shots = list(state.world.get(fire.model, Ammo).shots)
        shots[state.profile(fire.model).weapons.index(weapon.id)] = left - 1
        state.world.put(fire.model, Ammo(tuple(shots)))
    if weapon.kind is WeaponKind.GUN:
        return _shoot(state, fire.model, weapon, fire.target, trigger)
    state.world.drop(fire.model, Sustain)
    if weapon.kind is WeaponKind.FRAG:
        blasts.frag(state, fire.model, weapon, fire.target, trigger)
    else:
        blasts.template(state, fire.model, weapon, state.positions[fire.model].square, fire.target)
    return ()


def _shoot(
    state: MissionState, model: int, weapon: Weapon, square: Square, trigger: ShotKind
) -> tuple[int, ...]:
    target = state.occupant.get(square) or state.doors[square]
    paid = trigger is ShotKind.PAID
    need = (
        combat_rules.kill_score(weapon, sustained_misses(state, model, weapon, target))
        if paid
        else weapon.kill
    )
    dice = state.dice.roll(weapon.dice)
    state.emit(Shot(model, weapon.id, square, dice, need, trigger))
    if paid and max(dice) < need:
        state.world.put(model, Sustain(target, weapon.id, sustained_misses(state, model, weapon, target) + 1))
    else:
        state.world.drop(model, Sustain)
    if max(dice) >= need:
        if square not in state.occupant:
            doors.change(state, model, square, DoorState.DESTROYED)
        elif not _saved(state, target, state.positions[model].square):
            casualties.hit(state, target, model, Cause.SHOT)
    return dice


def _saved(state: MissionState, stealer: int, firer: Square) -> bool:
    square, facing = state.pose(stealer)
    need = combat_rules.front_save(state.profile(stealer), square, facing, firer)
    if need is None:
        return False
    die = state.dice.d6()
    state.emit(SaveRolled(stealer, square, die, need))
    return die >= need


def candidates(state: MissionState, model: int) -> Iterator[Fire]:
    for weapon in state.weapons(model):
        if weapon.kind is WeaponKind.GUN:
            stealers = (state.placed(stealer) for stealer in state.world.having(Stealer))
            targets = [placed.square for placed in stealers if placed] + sorted(state.closed)
        else:
            targets = state.field_of(model)
        yield from (Fire(model, target, weapon.id) for target in targets)
