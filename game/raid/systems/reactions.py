"""The trait that shoots an enemy as it ends a move, and then slips away."""

from collections.abc import Iterator

from ...core.game import Refusal
from ..agenda import AskDodge, AskReact, RollDodge
from ..commands import Cost, Move, Shoot, UseDoor
from ..components import Spent
from ..events import DodgeRolled, Pace, Reacted
from ..position import Position, within
from ..table import Table
from . import movement, shooting
from .sound import make_noise


def provoked(position: Position, movers: tuple[int, ...]) -> list[AskReact]:
    """The reactions that the end of those models' moves allows."""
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
    return shooting.volleys(position, position.models[question.model], targets)


def can_react(position: Position, question: AskReact) -> bool:
    me = position.models.get(question.model)
    if me is None or me.spent.reacted == position.round or position.engaged(me.id):
        return False
    return any(reaction_shots(position, question))


def price_reaction(position: Position, question: AskReact, shoot: Shoot) -> Cost | Refusal:
    if any(aim.target not in question.movers for aim in shoot.aims):
        return Refusal("It may shoot only the enemy that has just moved.")
    return shooting.price_volley(position, shoot)


def react(table: Table, _: AskReact, shoot: Shoot, cost: Cost) -> None:
    table.change(shoot.model, Spent, reacted=table.round)
    table.tell(Reacted(shoot.model))
    table.schedule(RollDodge(shoot.model))
    shooting.fire(table, shoot, cost)


def roll_dodge(table: Table, task: RollDodge) -> None:
    me = table.models.get(task.model)
    if me and me.profile.traits.reaction_move:
        inches = me.profile.traits.reaction_move.roll(table.dice)
        table.tell(DodgeRolled(me.id, inches))
        table.schedule(AskDodge(me.id, inches))


def price_dodge(position: Position, question: AskDodge, order: Move | UseDoor) -> Cost | Refusal:
    noise = 0 if question.moved else position.rules.noise.other_movement
    if isinstance(order, UseDoor):
        return movement.refuse_door(position, order, question.inches) or Cost(position.rules.door, noise)
    inches = movement.reach(position, order.model, question.inches).costs.get(order.to)
    return movement.refuse_square(position, order.model, order.to) if inches is None else Cost(inches, noise)


def dodge(table: Table, question: AskDodge, order: Move | UseDoor, cost: Cost) -> None:
    make_noise(table, order.model, cost.noise)
    if isinstance(order, UseDoor):
        movement.swing(table, order.model, order.square)
    else:
        path = movement.reach(table, order.model, question.inches).path(order.to)
        movement.travel(table, order.model, path, Pace.WALK)
    left = question.inches - cost.inches
    by_door = any(near in table.doors for near in table.contact(table.models[order.model].square))
    # After a step, what is left is worth asking about only if it can work a door.
    if by_door and left >= min(table.rules.step, table.rules.door):
        table.schedule(AskDodge(order.model, left, moved=True))
