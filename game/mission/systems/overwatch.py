"""This system handles overwatch and jams."""

from ...board.geometry import Square
from ...core.game import Refusal
from .. import combat_rules
from ..commands import Fire, SetOverwatch, Unjam
from ..components import Jammed, Overwatch
from ..events import JamCleared, OverwatchSet, ShotKind, WeaponJammed
from ..setup import Weapon, WeaponKind
from ..state import MissionState
from ..tasks import FireOverwatch, SpotBlips
from . import shooting


def jams(weapon: Weapon, dice: tuple[int, ...]) -> bool:
    doubled = weapon.jams_on_double and len(set(dice)) < len(dice)
    return doubled or 0 < weapon.jams_on_ones <= dice.count(1)


def gun_of(state: MissionState, model: int) -> Weapon | None:
    """Return the model's first weapon for overwatch that is loaded, or else its first."""
    profile = state.profile(model)
    guns = [weapon for weapon in state.weapons(model) if combat_rules.allows_overwatch(profile, weapon)]
    for gun in guns:
        if shooting.shots_left(state, model, gun) != 0:
            return gun
    return guns[0] if guns else None


def price_overwatch(state: MissionState, order: SetOverwatch) -> int | Refusal:
    gun = gun_of(state, order.model)
    if gun is None:
        return Refusal("Overwatch needs a gun.")
    if state.world.find(order.model, Overwatch):
        return Refusal("It is already on overwatch.")
    return shooting.unready(state, order.model, gun) or state.rules.costs.overwatch


def set_overwatch(state: MissionState, order: SetOverwatch) -> None:
    state.world.put(order.model, Overwatch())
    state.emit(OverwatchSet(order.model))


def price_unjam(state: MissionState, unjam: Unjam) -> int | Refusal:
    return state.rules.costs.unjam if state.world.find(unjam.model, Jammed) else Refusal("It is not jammed.")


def clear_jam(state: MissionState, unjam: Unjam) -> None:
    state.world.drop(unjam.model, Jammed)
    state.emit(JamCleared(unjam.model))


def watches(state: MissionState, model: int, square: Square) -> bool:
    """Return whether the model, on overwatch, would fire at a stealer that acts on that square."""
    origin = state.positions[model].square
    if not (combat_rules.in_overwatch_range(state.rules, origin, square) and state.covers(model, square)):
        return False
    gun, squad = gun_of(state, model), {state.positions[each].square for each in state.troopers()}
    return gun is not None and not combat_rules.holds_fire(state.board, state.closed, gun, square, squad)


def fire(state: MissionState, task: FireOverwatch) -> None:
    if state.profile(task.stealer).evasive:
        return
    target = state.positions[task.stealer].square
    for model in state.world.having(Overwatch):
        if not watches(state, model, target):
            continue
        gun = gun_of(state, model)
        if gun is None or shooting.unready(state, model, gun):
            continue
        if jams(gun, shooting.fire_weapon(state, Fire(model, target, gun.id), ShotKind.OVERWATCH)):
            state.world.put(model, Jammed())
            state.world.drop(model, Overwatch)
            state.emit(WeaponJammed(model))
        # A burst may open a line of sight even if its target lives.
        if task.stealer not in state.world or gun.kind is WeaponKind.FRAG:
            state.schedule(SpotBlips())
        if task.stealer not in state.world:
            return
