"""Overwatch and jams."""

from ...board.geometry import distance
from ...core.game import Refusal
from ..agenda import FireOverwatch, SpotBlips
from ..commands import Fire, SetOverwatch, Unjam
from ..components import Jammed, Overwatch
from ..events import JamCleared, OverwatchSet, Trigger, WeaponJammed
from ..setup import Kind, Weapon
from ..table import Table
from . import shooting


def jams(weapon: Weapon, dice: tuple[int, ...]) -> bool:
    doubled = weapon.jams_on_double and len(set(dice)) < len(dice)
    return doubled or 0 < weapon.jams_on_ones <= dice.count(1)


def gun_of(table: Table, model: int) -> Weapon | None:
    return next((weapon for weapon in table.weapons(model) if weapon.kind is Kind.GUN), None)


def price_overwatch(table: Table, order: SetOverwatch) -> int | Refusal:
    gun = gun_of(table, order.model)
    if gun is None:
        return Refusal("Overwatch needs a gun.")
    if table.world.find(order.model, Overwatch):
        return Refusal("It is already on overwatch.")
    return shooting.unready(table, order.model, gun) or table.rules.costs.overwatch


def set_overwatch(table: Table, order: SetOverwatch) -> None:
    table.world.put(order.model, Overwatch())
    table.emit(OverwatchSet(order.model))


def price_unjam(table: Table, unjam: Unjam) -> int | Refusal:
    return table.rules.costs.unjam if table.world.find(unjam.model, Jammed) else Refusal("It is not jammed.")


def clear_jam(table: Table, unjam: Unjam) -> None:
    table.world.drop(unjam.model, Jammed)
    table.emit(JamCleared(unjam.model))


def fire(table: Table, task: FireOverwatch) -> None:
    target = table.positions[task.stealer].square
    for model in table.world.having(Overwatch):
        in_range = distance(table.positions[model].square, target) <= table.rules.overwatch_range
        if not in_range or not table.covers(model, target):
            continue
        gun = gun_of(table, model)
        if gun is None or shooting.unready(table, model, gun):
            continue
        if jams(gun, shooting.fire_weapon(table, Fire(model, target, gun.id), Trigger.OVERWATCH)):
            table.world.put(model, Jammed())
            table.world.drop(model, Overwatch)
            table.emit(WeaponJammed(model))
        if task.stealer not in table.world:
            table.schedule(SpotBlips())
            return
