"""A raider with the reaction trait shoots an enemy as it ends a move, and then dodges."""

from collections.abc import Iterator

from ...core.game import Refusal
from ..commands import Cost, Move, Shoot, UseDoor
from ..components import Spent
from ..events import DodgeRolled, Pace, Reacted
from ..position import Position, within
from ..state import RaidState
from ..tasks import AskDodge, AskReact, RollDodge
from . import movement, shooting
from .sound import make_noise


def provoked(position: Position, movers: tuple[int, ...]) -> list[AskReact]:
    """List the reactions that the end of those models' moves allows."""
    able = [raider for raider in position.raiders if raider.profile.traits.reaction_shot_range]
    questions = [AskReact(raider.id, _in_range(position, raider.id, movers)) for raider in able]
    return [question for question in questions if can_react(position, question)]


def _in_range(position: Position, model: int, movers: tuple[int, ...]) -> tuple[int, ...]:
    me = position.models[model]
    inches = me.profile.traits.reaction_shot_range
    return tuple(
        foe for foe in movers if foe != model and within(me.square, position.models[foe].square, inches)
    )


def reaction_shots(position: Position, question: AskReact) -> Iterator[Shoot]:
    targets = [position.models[foe] for foe in question.movers if foe in position.models]
    return shooting.shot_options(position, position.models[question.model], targets)


def can_react(position: Position, question: AskReact) -> bool:
    me = position.models.get(question.model)
    if me is None or me.spent.reacted == position.round or position.engaged(me.id):
        return False
    return any(reaction_shots(position, question))


def price_reaction(position: Position, question: AskReact, shoot: Shoot) -> Cost | Refusal:
    if any(aim.target not in question.movers for aim in shoot.aims):
        return Refusal("It may shoot only the enemy that has just moved.")
    if shoot.boost:
        return Refusal("It spends its bonus only in its own turn.")
    return shooting.price_volley(position, shoot)


def react(state: RaidState, question: AskReact, shoot: Shoot) -> None:
    cost = price_reaction(state, question, shoot)
    assert isinstance(cost, Cost)
    state.change(shoot.model, Spent, reacted=state.round)
    state.emit(Reacted(shoot.model))
    state.schedule(RollDodge(shoot.model))
    shooting.fire(state, shoot, cost)


def roll_dodge(state: RaidState, task: RollDodge) -> None:
    me = state.models.get(task.model)
    if me and me.profile.traits.reaction_move:
        inches = me.profile.traits.reaction_move.roll(state.dice)
        state.emit(DodgeRolled(me.id, inches))
        state.schedule(AskDodge(me.id, inches))


def price_dodge(position: Position, question: AskDodge, order: Move | UseDoor) -> Cost | Refusal:
    noise = 0 if question.moved else position.rules.noise.other_movement
    if isinstance(order, UseDoor):
        return movement.refuse_door(position, order, question.inches) or Cost(position.rules.door, noise)
    inches = movement.reach(position, order.model, question.inches).costs.get(order.to)
    return movement.refuse_square(position, order.model, order.to) if inches is None else Cost(inches, noise)


def dodge(state: RaidState, question: AskDodge, order: Move | UseDoor) -> None:
    cost = price_dodge(state, question, order)
    assert isinstance(cost, Cost)
    make_noise(state, order.model, cost.noise)
    if isinstance(order, UseDoor):
        movement.toggle_door(state, order.model, order.square)
    else:
        path = movement.reach(state, order.model, question.inches).path(order.to)
        movement.travel(state, order.model, path, Pace.WALK)
    left = question.inches - cost.inches
    by_door = any(near in state.doors for near in state.contact(state.models[order.model].square))
    # After a step, what is left is worth asking about only if it can work a door.
    if by_door and left >= min(state.rules.step, state.rules.door):
        state.schedule(AskDodge(order.model, left, moved=True))
