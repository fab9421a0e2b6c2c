"""These rules cover searching crates and bodies, and a prisoner's new gear."""

from ...board.geometry import Square
from ..attack_profile import chance
from ..components import Body, Crate, Haul, Raider
from ..events import Find, GearTaken, Searched
from ..position import Position
from ..state import RaidState
from ..tasks import AskGear, AskSearch


def unsearched(position: Position) -> dict[int, Square]:
    things: dict[int, Crate | Body] = {**position.crates, **position.bodies}
    return {entity: thing.square for entity, thing in sorted(things.items()) if not thing.searched}


def in_reach(position: Position, square: Square) -> list[int]:
    near = position.walked((square,), position.rules.loot_range)
    return [entity for entity, at in unsearched(position).items() if at in near]


def worth(position: Position, entity: int) -> float:
    """Return the archeotech that the crate or body yields on average."""
    if entity in position.crates:
        return position.rules.crate_loot
    dead = position.everyone[entity]
    if dead.raider:
        return position.rules.raider_loot + dead.archeotech
    return position.rules.body_loot * chance(dead.profile.loot_on)


def can_search(position: Position, question: AskSearch) -> bool:
    me = position.models.get(question.model)
    return me is not None and bool(in_reach(position, me.square))


def _search_one(state: RaidState, entity: int) -> Find:
    if entity in state.crates:
        state.change(entity, Crate, searched=True)
        return Find(entity, state.crates[entity].square, state.rules.crate_loot)
    dead = state.everyone[entity]
    state.change(entity, Body, searched=True)
    if dead.raider:
        state.change(entity, Haul, archeotech=0)
        return Find(entity, dead.square, state.rules.raider_loot + dead.archeotech)
    die, needed = state.dice.d6(), dead.profile.loot_on
    return Find(entity, dead.square, state.rules.body_loot * (die >= needed), die, needed)


def search(state: RaidState, question: AskSearch) -> None:
    me = state.models[question.model]
    things = in_reach(state, me.square)
    expected = sum(worth(state, entity) for entity in things)
    finds = tuple([_search_one(state, entity) for entity in things])
    found = sum(find.archeotech for find in finds)
    state.change(me.id, Haul, archeotech=me.archeotech + found)
    state.emit(Searched(me.id, finds, found, round(expected, 4)))
    if found and me.raider and not me.raider.geared:
        state.schedule(AskGear(me.id, found))


def take_gear(state: RaidState, question: AskGear) -> None:
    state.change(question.model, Haul, archeotech=state.models[question.model].archeotech - question.found)
    state.change(question.model, Raider, geared=True)
    state.emit(GearTaken(question.model, question.found))
