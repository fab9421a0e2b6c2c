"""These rules cover searching crates and bodies, and a prisoner's new gear."""

from enum import StrEnum

from ...board.geometry import Square
from ...board.scenario import When
from ..attack_profile import chance
from ..commands import Gait
from ..components import ActiveTurn, Body, Crate, Haul, LastMove, Raider
from ..events import Find, GearTaken, Searched
from ..model import Model
from ..paths import joined
from ..position import Position
from ..state import RaidState
from ..tasks import AskGear, AskSearch


class SearchBar(StrEnum):
    """A bar is a reason why a raider cannot search."""

    ENGAGED = "engaged"
    FELL_BACK = "fell_back"
    ADVANCED = "advanced"
    JUMPED = "jumped"


def move_made(position: Position, turn: ActiveTurn) -> LastMove:
    """Return the turn's move. An advance or a sneak counts once declared, and any other once begun."""
    if turn.spent or turn.gait in (Gait.ADVANCE, Gait.SNEAK):
        return LastMove(position.round, turn.gait, turn.jump and turn.spent > 0)
    return LastMove(position.round, Gait.STAY)


def move_this_round(position: Position, me: Model) -> LastMove:
    if me.last_move and me.last_move.round == position.round:
        return me.last_move
    return move_made(position, position.turn_of(me.id))


def search_bar(position: Position, me: Model, square: Square, gait: Gait, jump: bool) -> SearchBar | None:
    """Return why the raider could not search from that square after that move, or None if it could."""
    bars = position.rules.search_bars
    if bars.falling_back and gait is Gait.FALL_BACK:
        return SearchBar.FELL_BACK
    if bars.advancing and gait is Gait.ADVANCE:
        return SearchBar.ADVANCED
    if bars.jump_pack and jump:
        return SearchBar.JUMPED
    return SearchBar.ENGAGED if bars.engaged and position.engaged(me.id, square) else None


def opens_vaults(position: Position, gait: Gait, sound: int) -> bool:
    return gait is Gait.SNEAK and sound <= position.rules.vault_sound


def is_vault(position: Position, entity: int) -> bool:
    return entity in position.crates and position.crates[entity].vault > 0


def unsearched(position: Position) -> dict[int, Square]:
    things: dict[int, Crate | Body] = {**position.crates, **position.bodies}
    return {entity: thing.square for entity, thing in sorted(things.items()) if not thing.searched}


def in_reach(position: Position, square: Square) -> list[int]:
    """List the unsearched things within a search's walk, whoever is in the way."""
    inches = position.rules.loot_range
    return [entity for entity, at in unsearched(position).items() if position.within_walk(square, at, inches)]


def lootable(position: Position, me: Model, square: Square, vaults: bool) -> list[int]:
    """List what the raider's search from that square would cover, with enemies barring the walk."""
    things = [entity for entity in in_reach(position, square) if vaults or not is_vault(position, entity)]
    if not things or not position.rules.search_bars.enemies_in_the_way:
        return things
    inches = position.rules.loot_range
    enemies = [foe.square for foe in position.enemies(me) if position.within_walk(square, foe.square, inches)]
    if not enemies:
        return things
    squares, solid = unsearched(position), position.closed.union(enemies)
    return [entity for entity in things if joined(position.steps, square, squares[entity], inches, solid)]


def searchable(position: Position, me: Model) -> list[int]:
    """List what the raider's search would cover as things stand, which is nothing if it is not eligible."""
    move = move_this_round(position, me)
    if search_bar(position, me, me.square, move.gait, move.jump):
        return []
    return lootable(position, me, me.square, opens_vaults(position, move.gait, me.sound))


def worth(position: Position, entity: int) -> float:
    """Return the archeotech that the crate or body yields on average."""
    if entity in position.crates:
        return position.crates[entity].vault or position.rules.crate_loot
    dead = position.everyone[entity]
    if dead.raider:
        return position.rules.raider_loot + dead.archeotech
    return position.rules.body_loot * chance(dead.profile.loot_on)


def can_search(position: Position, question: AskSearch) -> bool:
    me = position.models.get(question.model)
    return me is not None and bool(searchable(position, me))


def _search_one(state: RaidState, entity: int) -> Find:
    if entity in state.crates:
        state.change(entity, Crate, searched=True)
        return Find(
            entity, state.crates[entity].square, int(worth(state, entity)), vault=is_vault(state, entity)
        )
    dead = state.everyone[entity]
    state.change(entity, Body, searched=True)
    if dead.raider:
        state.change(entity, Haul, archeotech=0)
        return Find(entity, dead.square, state.rules.raider_loot + dead.archeotech)
    die, needed = state.dice.d6(), dead.profile.loot_on
    return Find(entity, dead.square, state.rules.body_loot * (die >= needed), die, needed)


def search(state: RaidState, question: AskSearch) -> None:
    me = state.models[question.model]
    things = searchable(state, me)
    expected = sum(worth(state, entity) for entity in things)
    finds = tuple([_search_one(state, entity) for entity in things])
    found = sum(find.archeotech for find in finds)
    state.change(me.id, Haul, archeotech=me.archeotech + found)
    state.emit(Searched(me.id, finds, found, round(expected, 4)))
    for find in finds:
        state.report(When.SEARCH, me.id, find.square)
    if found and me.raider and not me.raider.geared:
        state.schedule(AskGear(me.id, found))


def take_gear(state: RaidState, question: AskGear) -> None:
    state.change(question.model, Haul, archeotech=state.models[question.model].archeotech - question.found)
    state.change(question.model, Raider, geared=True)
    state.emit(GearTaken(question.model, question.found))
