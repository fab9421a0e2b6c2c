"""Firing any weapon: targets, ammo, guns and sustained fire. Blasts have a module of their own."""

from collections.abc import Iterator

from ...board.geometry import Square, distance, in_fire_arc
from ...core.game import Refusal
from ..commands import Fire
from ..components import Ammo, DoorState, Jammed, Stealer, Sustain
from ..events import Cause, Shot, Trigger
from ..setup import Kind, Weapon
from ..table import Table
from . import blasts, casualties, doors


def shots_left(table: Table, model: int, weapon: Weapon) -> int | None:
    return table.world.get(model, Ammo).shots[table.profile(model).weapons.index(weapon.id)]


def unready(table: Table, model: int, weapon: Weapon) -> Refusal | None:
    if weapon.kind is Kind.GUN and table.world.find(model, Jammed):
        return Refusal(f"The {weapon.name} is jammed.")
    return Refusal(f"The {weapon.name} is empty.") if shots_left(table, model, weapon) == 0 else None


def kill_score(table: Table, model: int, weapon: Weapon, target: int) -> int:
    """What the next paid shot at that stealer or door needs."""
    return max(weapon.kill - _misses(table, model, weapon, target), min(weapon.kill, weapon.max_sustain or 6))


def _misses(table: Table, model: int, weapon: Weapon, target: int) -> int:
    run = table.world.find(model, Sustain)
    return run.misses if run and (run.target, run.weapon) == (target, weapon.id) else 0


def _wrong_target(table: Table, origin: Square, weapon: Weapon, target: Square) -> Refusal | None:
    if target not in table.board.floor:
        return Refusal("That is wall.")
    on_stealer = target in table.occupant and table.is_stealer(table.occupant[target])
    if weapon.kind is Kind.GUN:
        door = table.door(target) if target in table.closed else None
        if door and door.bulkhead:
            return Refusal("Guns cannot harm a bulkhead.")
        return None if on_stealer or door else Refusal("A gun targets a stealer or a closed door.")
    if target in table.closed:
        return Refusal("A blast cannot target a closed door.")
    if weapon.kind is Kind.FRAG:
        allowed = on_stealer or target not in table.occupant
        return None if allowed else Refusal("It targets a stealer or an empty square.")
    if table.board.section_of[target] == table.board.section_of[origin]:
        return Refusal("A template cannot target the firer's own section.")
    return None


def price_fire(table: Table, fire: Fire) -> int | Refusal:
    if fire.weapon not in table.profile(fire.model).weapons:
        return Refusal("It has no such weapon.")
    weapon, (origin, facing) = table.setup.weapons[fire.weapon], table.pose(fire.model)
    if refusal := unready(table, fire.model, weapon) or _wrong_target(table, origin, weapon, fire.target):
        return refusal
    if not in_fire_arc(origin, facing, fire.target):
        return Refusal("That is outside its fire arc.")
    if weapon.range is not None and distance(origin, fire.target) > weapon.range:
        return Refusal(f"Out of range: the {weapon.name} reaches {weapon.range} squares.")
    if not table.covers(fire.model, fire.target):
        return Refusal("The line of fire is blocked.")
    return table.rules.costs.fire_heavy if weapon.heavy else table.rules.costs.fire_light


def fire_weapon(table: Table, fire: Fire, trigger: Trigger) -> tuple[int, ...]:
    """Returns a gun's dice, which overwatch checks for a jam."""
    weapon = table.setup.weapons[fire.weapon]
    if (left := shots_left(table, fire.model, weapon)) is not None:
        shots = list(table.world.get(fire.model, Ammo).shots)
        shots[table.profile(fire.model).weapons.index(weapon.id)] = left - 1
        table.world.put(fire.model, Ammo(tuple(shots)))
    if weapon.kind is Kind.GUN:
        return _shoot(table, fire.model, weapon, fire.target, trigger)
    table.world.drop(fire.model, Sustain)
    if weapon.kind is Kind.FRAG:
        blasts.frag(table, fire.model, weapon, fire.target, trigger)
    else:
        blasts.template(table, fire.model, weapon, table.positions[fire.model].square, fire.target)
    return ()


def _shoot(table: Table, model: int, weapon: Weapon, square: Square, trigger: Trigger) -> tuple[int, ...]:
    target = table.occupant.get(square) or table.doors[square]
    paid = trigger is Trigger.PAID
    need = kill_score(table, model, weapon, target) if paid else weapon.kill
    dice = table.dice.roll(weapon.dice)
    table.emit(Shot(model, weapon.id, square, dice, need, trigger))
    if paid and max(dice) < need:
        table.world.put(model, Sustain(target, weapon.id, _misses(table, model, weapon, target) + 1))
    else:
        table.world.drop(model, Sustain)
    if max(dice) >= need:
        if square in table.occupant:
            casualties.kill(table, target, model, Cause.SHOT)
        else:
            doors.change(table, model, square, DoorState.DESTROYED)
    return dice


def candidates(table: Table, model: int) -> Iterator[Fire]:
    for weapon in table.weapons(model):
        if weapon.kind is Kind.GUN:
            stealers = (table.placed(stealer) for stealer in table.world.having(Stealer))
            targets = [placed.square for placed in stealers if placed] + sorted(table.closed)
        else:
            targets = table.field_of(model)
        yield from (Fire(model, target, weapon.id) for target in targets)
