"""Searching crates and bodies, and a prisoner's new gear."""

from ...board.geometry import Square
from ..agenda import AskGear, AskSearch
from ..components import Body, Crate, Haul, Raider
from ..events import Find, GearTaken, Searched
from ..position import Position
from ..table import Table
from ..terms import chance


def unsearched(position: Position) -> dict[int, Square]:
    things: dict[int, Crate | Body] = {**position.crates, **position.bodies}
    return {entity: thing.square for entity, thing in sorted(things.items()) if not thing.searched}


def in_reach(position: Position, square: Square) -> list[int]:
    near = position.walked((square,), position.rules.loot_range)
    return [entity for entity, at in unsearched(position).items() if at in near]


def worth(position: Position, entity: int) -> float:
    """The archeotech that it yields on average."""
    if entity in position.crates:
        return position.rules.crate_loot
    dead = position.everyone[entity]
    if dead.raider:
        return position.rules.raider_loot + dead.archeotech
    return position.rules.body_loot * chance(dead.profile.loot_on)


def can_search(position: Position, question: AskSearch) -> bool:
    me = position.models.get(question.model)
    return me is not None and bool(in_reach(position, me.square))


def _rifle(table: Table, entity: int) -> Find:
    if entity in table.crates:
        table.change(entity, Crate, searched=True)
        return Find(entity, table.crates[entity].square, table.rules.crate_loot)
    dead = table.everyone[entity]
    table.change(entity, Body, searched=True)
    if dead.raider:
        table.change(entity, Haul, archeotech=0)
        return Find(entity, dead.square, table.rules.raider_loot + dead.archeotech)
    die, needed = table.dice.d6(), dead.profile.loot_on
    return Find(entity, dead.square, table.rules.body_loot * (die >= needed), die, needed)


def search(table: Table, question: AskSearch) -> None:
    me = table.models[question.model]
    things = in_reach(table, me.square)
    expected = sum(worth(table, entity) for entity in things)
    finds = tuple([_rifle(table, entity) for entity in things])
    found = sum(find.archeotech for find in finds)
    table.change(me.id, Haul, archeotech=me.archeotech + found)
    table.tell(Searched(me.id, finds, found, round(expected, 4)))
    if found and me.raider and not me.raider.geared:
        table.schedule(AskGear(me.id, found))


def take_gear(table: Table, question: AskGear) -> None:
    table.change(question.model, Haul, archeotech=table.models[question.model].archeotech - question.found)
    table.change(question.model, Raider, geared=True)
    table.tell(GearTaken(question.model, question.found))
