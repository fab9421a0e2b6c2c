"""These rules plan, price and roll charges."""

from itertools import product
from math import ceil
from typing import NamedTuple

from ...board.geometry import Square
from ...core.game import Refusal
from ..commands import Charge, Cost, Gait
from ..components import TurnStep
from ..events import ChargeRolled, Pace
from ..model import Model
from ..paths import shortest_paths
from ..position import Position
from ..state import RaidState
from ..tasks import AskReroll
from . import movement, reactions
from .sound import make_noise
from .targeting import fell_back, refuse_stage, refuse_target

_LONGEST = 12
_ODDS = [
    sum(a + b >= needed for a, b in product(range(1, 7), repeat=2)) / 36 for needed in range(_LONGEST + 1)
]


class ChargePlan(NamedTuple):
    """`chance` allows for a re-roll."""

    path: tuple[Square, ...]
    inches: float
    needed: int
    chance: float


def charge_chance(me: Model, inches: float) -> float:
    """Return the probability that the model's roll, or its re-roll if it has one, covers that walk."""
    once = _ODDS[ceil(inches)] if inches <= _LONGEST else 0
    return once + (1 - once) * once * me.profile.traits.reroll_charge


def _route(position: Position, me: Model, foe: Model) -> ChargePlan | Refusal:
    goals = {
        square for square in position.contact(foe.square) if square == me.square or square not in position.at
    }
    solid = position.terrain if me.profile.traits.fly else movement.obstacles(position, me)
    found = shortest_paths(
        position.steps,
        [me.square],
        _LONGEST,
        solid=solid,
        doors=position.openable,
        goals=goals,
        towards=foe.square,
    )
    end, inches = next(reversed(found.costs.items()))
    if end not in goals:
        return Refusal("No roll would cover the walk to it.")
    return ChargePlan(found.path(end), inches, ceil(inches), charge_chance(me, inches))


def route(position: Position, model: int, target: int) -> ChargePlan | Refusal:
    me, foe = position.models[model], position.models[target]
    return position.cached(("charge", model, target), lambda: _route(position, me, foe))


def plan_charge(position: Position, charge: Charge) -> ChargePlan | Refusal:
    me, turn = position.models[charge.model], position.turn_of(charge.model)
    if turn.gait is Gait.ADVANCE and not me.profile.traits.charge_after_advance:
        return Refusal("It cannot charge after an advance.")
    if fell_back(turn) and not me.profile.traits.charge_after_fall_back:
        return Refusal("It cannot charge after falling back.")
    if position.engaged(me.id):
        return Refusal("It is already engaged.")
    return (
        refuse_stage(turn, TurnStep.CHARGE)
        or refuse_target(position, me, charge.target, position.rules.charge_range)
        or route(position, me.id, charge.target)
    )


def price_charge(position: Position, charge: Charge) -> Cost | Refusal:
    plan = plan_charge(position, charge)
    return plan if isinstance(plan, Refusal) else Cost(plan.inches, position.rules.noise.other_movement)


def take_charge(state: RaidState, charge: Charge, _: Cost) -> None:
    state.change_turn(stage=TurnStep.FIGHT)
    rolled = roll_charge(state, charge.model, charge.target)
    if not rolled.made and state.models[charge.model].profile.traits.reroll_charge:
        state.schedule(AskReroll(charge.model, rolled.dice, charge.target, rolled.needed))


def roll_charge(state: RaidState, model: int, target: int) -> ChargeRolled:
    plan = route(state, model, target)
    assert isinstance(plan, ChargePlan)
    rolled = ChargeRolled(model, target, state.dice.roll(2), plan.needed, _ODDS[plan.needed])
    state.emit(rolled)
    if rolled.made:
        state.change_turn(charged=True)
        movement.travel(state, model, plan.path, Pace.CHARGE)
        make_noise(state, model, state.rules.noise.other_movement)
        state.schedule(*reactions.provoked(state, (model,)))
    return rolled
