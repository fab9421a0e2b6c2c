"""This system handles what one-use gear does."""

from ...board.geometry import Square, distance
from ...core.game import Refusal
from ..components import Duct, Mine
from ..setup import Ability
from ..state import MissionState
from . import blasts, objectives, payment, traits


def refuse_throw(state: MissionState, model: int, ability: Ability, target: Square) -> Refusal | None:
    origin = state.positions[model].square
    if target not in state.board.floor or target in state.closed or target == origin:
        return Refusal("It needs an open square in front.")
    if distance(origin, target) > ability.range:
        return Refusal(f"Out of range: the {ability.name} reaches {ability.range} squares.")
    return None if state.covers(model, target) else Refusal("It needs a square in its line of fire.")


def throw_grenade(state: MissionState, model: int, ability: Ability, target: Square) -> None:
    blasts.explode(state, model, ability, target, spares_squad=False)


def refuse_mine(state: MissionState, model: int, ability: Ability, target: Square) -> Refusal | None:
    if refusal := refuse_throw(state, model, ability, target):
        return refusal
    mined = any(state.world.get(mine, Mine).square == target for mine in state.world.having(Mine))
    return Refusal("That square is taken.") if mined or not state.is_free(target) else None


def lay_mine(state: MissionState, model: int, ability: Ability, target: Square) -> None:
    state.spawn(Mine(target, model, ability.id))


def refuse_firebomb(state: MissionState, model: int, ability: Ability, target: Square) -> Refusal | None:
    if refusal := refuse_throw(state, model, ability, target):
        return refusal
    # Any flame there would destroy them, and gear must not stand in for a mission's fuel or charges.
    section_of = state.board.section_of
    ducts = (at for at, entity in state.fixtures.items() if state.world.find(entity, Duct))
    if objectives.standing_targets(state, section_of[target]) or section_of[target] in map(
        section_of.get, ducts
    ):
        return Refusal("It cannot be used in a section with a target or a duct.")
    return None


def throw_firebomb(state: MissionState, model: int, ability: Ability, target: Square) -> None:
    blasts.set_alight(state, model, (target,), ability.kill)


def refuse_stimulant(state: MissionState, model: int, _: Ability, __: Square) -> Refusal | None:
    done = Refusal("It is done for this turn.") if payment.is_done(state, model) else None
    return traits.refuse_more_ap(state, model) or done
