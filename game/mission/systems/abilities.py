"""This system prices a trait or a piece of gear, hands it to the rule for its effect, and uses gear up."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ...board.geometry import Square, ahead, distance, front_squares, reading_order
from ...core.game import Refusal
from .. import combat_rules
from ..abilities import abilities_of
from ..ability_events import AbilityUsed
from ..commands import UseAbility
from ..components import Trooper, UsedGear
from ..profiles import recruit_of
from ..setup import Ability, Effect
from ..state import MissionState
from . import gear, traits


class _Rule(NamedTuple):
    refuse: Callable[[MissionState, int, Ability, Square], Refusal | None]
    do: Callable[[MissionState, int, Ability, Square], None]
    # This gives the squares that might be targets. An effect with none works on the model's own square.
    targets: Callable[[MissionState, int], Iterable[Square]] | None = None


def _beside(state: MissionState, model: int) -> Iterable[Square]:
    return (to for to, _ in state.board.steps(state.positions[model].square))


def _models(state: MissionState, _: int) -> Iterable[Square]:
    return state.occupant


def _doors(state: MissionState, model: int) -> Iterable[Square]:
    return (square for square in front_squares(*state.pose(model)) if square in state.doors)


_RULES = {
    Effect.SWAP: _Rule(traits.refuse_swap, traits.swap, _beside),
    Effect.DODGE: _Rule(traits.refuse_dodge, traits.dodge, _beside),
    Effect.FIRE_PAST: _Rule(traits.refuse_fire_past, traits.fire_past, _models),
    Effect.SHOVE: _Rule(traits.refuse_shove, traits.shove, lambda state, model: [ahead(*state.pose(model))]),
    Effect.GUARD: _Rule(traits.refuse_guard, traits.guard),
    Effect.WELD: _Rule(traits.refuse_weld, traits.weld, _doors),
    Effect.URGE: _Rule(traits.refuse_urge, traits.give_ap, _models),
    Effect.LISTEN: _Rule(traits.refuse_listen, traits.listen),
    Effect.GRENADE: _Rule(gear.refuse_throw, gear.throw_grenade, MissionState.field_of),
    Effect.MINE: _Rule(gear.refuse_mine, gear.lay_mine, MissionState.field_of),
    Effect.FIREBOMB: _Rule(gear.refuse_firebomb, gear.throw_firebomb, MissionState.field_of),
    Effect.STIMULANT: _Rule(gear.refuse_stimulant, traits.give_ap),
}


def _held(state: MissionState, model: int) -> dict[str, Ability]:
    if (trooper := state.world.find(model, Trooper)) is None:
        return {}
    held = abilities_of(state.setup, recruit_of(state.setup, trooper), state.world.find(model, UsedGear))
    return {ability.id: ability for ability in held}


def takes_target(ability: Ability) -> bool:
    return _RULES[ability.effect].targets is not None


def targets(state: MissionState, model: int, ability: Ability) -> list[Square | None]:
    """Return what the model might use the ability on, the nearest first. The rule will refuse some."""
    find, placed = _RULES[ability.effect].targets, state.placed(model)
    if find is None or placed is None:
        return [None]
    others = (square for square in find(state, model) if square != placed.square)
    return [*sorted(others, key=lambda at: (distance(placed.square, at), reading_order(at)))]


def price_use(state: MissionState, order: UseAbility) -> int | Refusal:
    ability = _held(state, order.model).get(order.ability)
    if ability is None:
        return Refusal("It has no such trait or gear.")
    if order.target and not takes_target(ability):
        return Refusal("It takes no target.")
    # Every rule that wants a target refuses the model's own square, and says what it needs.
    target = order.target or state.positions[order.model].square
    if refusal := _RULES[ability.effect].refuse(state, order.model, ability, target):
        return refusal
    if ability.effect is Effect.FIRE_PAST and (gun := traits.first_gun(state, order.model)):
        return max(ability.cost, combat_rules.fire_cost(state.rules.costs, gun))
    return ability.cost


def use(state: MissionState, order: UseAbility) -> None:
    world, model, ability = state.world, order.model, state.setup.abilities[order.ability]
    if ability.id in recruit_of(state.setup, world.get(model, Trooper)).gear:
        world.put(model, UsedGear((*(world.find(model, UsedGear) or UsedGear()).gear, ability.id)))
    origin = state.positions[model].square
    state.emit(AbilityUsed(model, ability.id, origin, order.target))
    _RULES[ability.effect].do(state, model, ability, order.target or origin)


def candidates(state: MissionState, model: int) -> Iterator[UseAbility]:
    for ability in _held(state, model).values():
        yield from (UseAbility(model, ability.id, target) for target in targets(state, model, ability))
