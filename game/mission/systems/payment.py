"""This system handles AP, CP, one activation at a time, and the free shot."""

from ...core.game import Refusal
from ..commands import AnyAction, Cost, Fire, Jump, Step, Turn, UseAbility
from ..components import GAME, Actions, CommandRoll, CommandSpent, Initiative, Overwatch, Sustain
from ..events import CommandPaid
from ..setup import Effect
from ..state import MissionState

FREE_SHOT = Cost(free_shot=True)


def cp_left(state: MissionState) -> int:
    return state.singleton(CommandRoll).value - state.singleton(CommandSpent).value


def is_done(state: MissionState, model: int) -> bool:
    return state.world.get(model, Actions).activated and state.singleton(Initiative).active != model


def has_free_shot(state: MissionState, model: int, weapon: str) -> bool:
    return state.singleton(Initiative).free_shot == model and not state.setup.weapons[weapon].heavy


def bill(state: MissionState, action: AnyAction, price: int) -> Cost | Refusal:
    """Return how an otherwise legal action of that price would be paid."""
    model = action.model
    in_squad = model in state.squad
    if type(action) is Fire and has_free_shot(state, model, action.weapon):
        return FREE_SHOT
    if action.cp:
        if not in_squad:
            return Refusal("Only the squad has command points.")
        return Cost(cp=price) if price <= cp_left(state) else Refusal(f"Needs {price} CP.")
    actions, active = state.world.get(model, Actions), state.world.get(GAME, Initiative).active
    if actions.activated and active != model:
        return Refusal("Done for this turn: it can act only with CP." if in_squad else "Done for this turn.")
    short = price - actions.ap if price > actions.ap else 0
    if short and (not in_squad or short > cp_left(state)):
        return Refusal(f"Needs {price} AP or CP." if in_squad else f"Needs {price} AP.")
    previous = None if active is None or active == model else state.world.find(active, Actions)
    return Cost(price - short, short, active if previous and previous.ap else None)


def pay(state: MissionState, action: AnyAction, cost: Cost) -> None:
    """Take the cost, and end all that an action by this model ends."""
    world, model = state.world, action.model
    initiative, actions = world.get(GAME, Initiative), world.get(model, Actions)
    activates = not action.cp and not cost.free_shot
    paid = cost.ap + cost.cp > 0
    if cost.forfeits is not None:
        world.put(cost.forfeits, Actions(0, True, world.get(cost.forfeits, Actions).turned_free))
    turned_free = not paid and isinstance(action, Turn)
    world.put(model, Actions(actions.ap - cost.ap, actions.activated or activates, turned_free))

    free_shot = None
    if model in state.squad:
        if cost.cp:
            world.put(GAME, CommandSpent(state.singleton(CommandSpent).value + cost.cp))
            state.emit(CommandPaid(model, cost.cp))
        ability = state.setup.abilities[action.ability] if type(action) is UseAbility else None
        if not (ability and ability.keeps_overwatch):
            world.drop(model, Overwatch)
        shoots = type(action) is Fire or (ability and ability.effect is Effect.FIRE_PAST)
        if cost.free_shot or not shoots:
            world.drop(model, Sustain)
        if paid and type(action) in (Step, Turn, Jump):
            free_shot = model
    active = model if activates else initiative.active
    if active != initiative.active or free_shot != initiative.free_shot:
        world.put(GAME, Initiative(active, free_shot))
