"""This system handles soldiers' traits. Each has a function that may refuse it, and one that does it."""

from msgspec.structs import replace

from ...board.geometry import Square, ahead, distance, in_fire_arc, lead
from ...core.game import Refusal
from .. import combat_rules, move_rules
from ..ability_events import BlipHeard
from ..commands import Fire
from ..components import Actions, Blip, Brood, Clock, DoorState, Guard, Heard, Lurking, Phase
from ..events import ShotKind
from ..setup import Ability, Weapon, WeaponKind
from ..state import MissionState
from . import doors, movement, shooting


def refuse_swap(state: MissionState, model: int, _: Ability, target: Square) -> Refusal | None:
    origin = state.positions[model].square
    if state.occupant.get(target) not in state.squad or distance(origin, target) != 1:
        return Refusal("It needs a friend on the next square.")
    obstacles = replace(state.obstacles, solid=state.solid - {origin, target})
    refusal = move_rules.step_refusal(obstacles, origin, target)
    return refusal or move_rules.step_refusal(obstacles, target, origin)


def swap(state: MissionState, model: int, _: Ability, target: Square) -> None:
    movement.swap(state, model, state.occupant[target])


def refuse_dodge(state: MissionState, model: int, _: Ability, target: Square) -> Refusal | None:
    origin, facing = state.pose(model)
    if distance(origin, target) != 1 or lead(origin, facing, target) > 0:
        return Refusal("It needs a free square beside it or behind it.")
    return move_rules.step_refusal(state.obstacles, origin, target)


def dodge(state: MissionState, model: int, _: Ability, target: Square) -> None:
    movement.move(state, model, target, state.positions[model].facing)


def first_gun(state: MissionState, model: int) -> Weapon | None:
    return next((weapon for weapon in state.weapons(model) if weapon.kind is WeaponKind.GUN), None)


def refuse_fire_past(state: MissionState, model: int, _: Ability, target: Square) -> Refusal | None:
    gun, (origin, facing) = first_gun(state, model), state.pose(model)
    if gun is None:
        return Refusal("It has no gun.")
    if refusal := shooting.unready(state, model, gun):
        return refusal
    friends = {state.positions[each].square for each in state.troopers()} - state.flames
    if (
        target in state.occupant
        and state.is_stealer(state.occupant[target])
        and in_fire_arc(origin, facing, target)
        and combat_rules.in_range(gun, origin, target)
        and state.board.sight.clear(origin, target, state.blockers(model) - friends)
    ):
        return None
    return Refusal("It needs a stealer in its arc and range, with only friends in the way.")


def fire_past(state: MissionState, model: int, _: Ability, target: Square) -> None:
    gun = first_gun(state, model)
    assert gun
    shooting.fire_weapon(state, Fire(model, target, gun.id), ShotKind.PAID)


def refuse_shove(state: MissionState, model: int, _: Ability, target: Square) -> Refusal | None:
    origin, facing = state.pose(model)
    stealer = state.occupant.get(target)
    if target != ahead(origin, facing) or stealer is None or not state.is_stealer(stealer):
        return Refusal("It needs a stealer straight ahead.")
    if (kind := state.profile(stealer)).wounds > 1:
        return Refusal("That one is too heavy to shove.")
    if move_rules.step_refusal(
        move_rules.obstacles_for(state.obstacles, kind), target, ahead(target, facing)
    ):
        return Refusal("The square behind the stealer is not free.")
    return None


def shove(state: MissionState, model: int, _: Ability, target: Square) -> None:
    facing = state.pose(model)[1]
    movement.move(state, state.occupant[target], ahead(target, facing), facing)


def refuse_guard(state: MissionState, model: int, _: Ability, __: Square) -> Refusal | None:
    return Refusal("It is already on guard.") if state.world.find(model, Guard) else None


def guard(state: MissionState, model: int, ability: Ability, _: Square) -> None:
    state.world.put(model, Guard(ability.amount))


def refuse_weld(state: MissionState, model: int, _: Ability, target: Square) -> Refusal | None:
    door = doors.in_reach(state, model, target)
    if isinstance(door, Refusal):
        return Refusal("It needs a closed door in a front square.")
    if door.armoured:
        return Refusal("That is as strong as a bulkhead already.")
    return None if door.state is DoorState.CLOSED else Refusal("Close the door first.")


def weld(state: MissionState, _: int, __: Ability, target: Square) -> None:
    doors.weld(state, target)


def refuse_more_ap(state: MissionState, model: int) -> Refusal | None:
    if state.singleton(Clock).phase is not Phase.SQUAD:
        return Refusal("AP are of use only in the squad's phase.")
    if state.world.get(model, Actions).ap > state.gait(model).ap:
        return Refusal("That model has extra AP already.")
    return None


def give_ap(state: MissionState, _: int, ability: Ability, target: Square) -> None:
    actions = state.world.get(model := state.occupant[target], Actions)
    state.world.put(model, replace(actions, ap=actions.ap + ability.amount))


def refuse_urge(state: MissionState, model: int, ability: Ability, target: Square) -> Refusal | None:
    friend = state.occupant.get(target, model)
    if (
        friend == model
        or friend not in state.squad
        or state.world.get(friend, Actions).activated
        or distance(state.positions[model].square, target) > ability.range
    ):
        return Refusal(f"It needs a friend within {ability.range} squares who has yet to act.")
    return refuse_more_ap(state, friend)


def unheard_blips(state: MissionState, ability: Ability, origin: Square) -> dict[int, Square]:
    """Return each blip that listening there would tell about, with its square or its entry."""
    found = {}
    for blip in state.world.having(Blip):
        placed, lurking = state.placed(blip), state.world.find(blip, Lurking)
        square = placed.square if placed else lurking.entry if lurking else None
        if square and distance(origin, square) <= ability.range and not state.world.find(blip, Heard):
            found[blip] = square
    return found


def refuse_listen(state: MissionState, _: int, ability: Ability, origin: Square) -> Refusal | None:
    if unheard_blips(state, ability, origin):
        return None
    return Refusal(f"No unknown blip is within {ability.range} squares.")


def listen(state: MissionState, _: int, ability: Ability, origin: Square) -> None:
    for blip in unheard_blips(state, ability, origin):
        brood = state.world.get(blip, Brood)
        state.world.put(blip, Heard(brood.value, brood.kind))
        state.emit(BlipHeard(blip, brood.value, brood.kind))
