"""These rules set out the ship and its garrisons, and bring raiders and prisoners aboard."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from ...board.geometry import Square
from ...board.layout import Layout
from ...core.game import Refusal
from ...core.world import Component
from .. import components as parts
from ..commands import Cost, Dismiss, Post, Shift, Transfer
from ..events import Arrived, Dismissed, Retired
from ..locks import with_way_out
from ..paths import shortest_paths, step_graph
from ..position import Position
from ..setup import MOST_NURGLE, Rules, gm_seat
from ..state import RaidState
from ..tasks import AskGarrison, AskReturn, PlaceRaiders
from .consoles import working

OTHER_GMS = Refusal("That model is another GM's.")


def lay_out(state: RaidState) -> None:
    """Spawn every entity but the models."""
    layout = state.setup.layout
    state.spawn(parts.Clock(0, parts.Phase.SETUP), parts.Agenda(), parts.TurnOrder())
    for door in layout.doors:
        state.spawn(parts.Door(door.square, door.open, door.bulkhead, door.locked))
    for index, exit_spot in enumerate(layout.exits):
        state.spawn(parts.ExitState(index, exit_spot.squares, exit_spot.colour))
    for crate in layout.crates:
        state.spawn(parts.Crate(crate.square, crate.colour, vault=crate.vault))


def spawn_nurgle(state: RaidState, profile: str, square: Square, garrison: int | None = None) -> int:
    posting: list[Component] = [] if garrison is None else [parts.Posted(garrison)]
    if garrison is not None and state.setup.layout.garrisons[garrison].guard:
        posting.append(parts.Guard(square))
    health = parts.Health(state.setup.profiles[profile].wounds)
    return state.spawn(parts.ProfileId(profile), parts.Placed(square), health, *posting)


def spawn_raider(state: RaidState, slot: int, square: Square, prisoner: bool = False) -> int:
    profile = state.setup.entrants[slot].profile
    model = state.spawn(
        parts.ProfileId(profile),
        parts.Raider(slot, prisoner, geared=not prisoner),
        parts.Placed(square),
        parts.Health(state.setup.profiles[profile].wounds),
        parts.Sound(state.rules.quietest),
        parts.Haul(),
    )
    state.emit(Arrived(model, square))
    return model


def post_garrisons(state: RaidState) -> None:
    for index, garrison in enumerate(state.setup.layout.garrisons):
        squares = state.dice.shuffled([square for square in garrison.squares if state.free(square)])
        for profile, square in zip(garrison.models, squares, strict=False):
            spawn_nurgle(state, profile, square, index)


def share_garrisons(state: RaidState) -> None:
    """Give each garrison whole, the largest first, to the GM who has the fewest models so far."""
    held = [0] * state.setup.gm_count
    for garrison, size in Counter(model.garrison for model in state.nurgle).most_common():
        gm = held.index(min(held))
        held[gm] += size
        for model in state.nurgle if gm else ():
            if model.garrison == garrison:
                state.put(model.id, parts.Owner(gm))


def interior_rooms(position: Position) -> list[int]:
    board = position.board
    outer = {board.section_of[square] for exit_state in position.exits for square in exit_state.squares}
    return [room for room in board.rooms if room not in outer]


def free_squares(position: Position, section: int) -> list[Square]:
    terrain, models, doors = position.terrain, position.at, position.doors
    squares = position.board.sections[section]
    return [at for at in squares if at not in terrain and at not in models and at not in doors]


def _pick_spot(state: RaidState, choices: Iterable[Sequence[Square]]) -> Square | None:
    """Pick a random square of a random choice, and not next to a model unless all are."""
    crowded = {near for square in state.at for near in state.contact(square)}
    listed = [spots for spots in choices if spots]
    apart = [clear for spots in listed if (clear := [at for at in spots if at not in crowded])]
    return state.dice.pick(state.dice.pick(apart or listed)) if listed else None


def free_near(position: Position, squares: Iterable[Square]) -> Square | None:
    """Return the nearest free square that is no doorway, and that is next to no raider if there is one."""
    near = position.board.walk(squares, position.closed)
    free = [at for at in near if position.free(at) and at not in position.doors]
    crowded = {at for raider in position.raiders for at in position.contact(raider.square)}
    return next((at for at in free if at not in crowded), free[0] if free else None)


def _not_locked_in(position: Position, spots: list[list[Square]]) -> list[list[Square]]:
    """Leave out the squares that locks cut off from the exits, unless that would leave none."""
    if not any(door.locked for door in position.doors.values()):
        return spots
    exits = set(position.open_exit_squares)
    clear = with_way_out(position.board, exits, position.terrain - position.openable, working(position))
    kept = [[at for at in squares if at in clear] for squares in spots]
    return kept if any(kept) else spots


def place_raiders(state: RaidState, _: PlaceRaiders) -> None:
    rooms, section_of, starts = interior_rooms(state), state.board.section_of, state.setup.layout.starts
    for slot in range(len(state.setup.entrants)):
        if slot < len(starts):
            start = starts[slot].square
            if fixed := start if state.free(start) else free_near(state, [start]):
                spawn_raider(state, slot, fixed)
                continue
        choices = _not_locked_in(state, [free_squares(state, room) for room in rooms])
        spots = {room: free for room, free in zip(rooms, choices, strict=True) if free}
        rivals = [section_of[raider.square] for raider in state.raiders]
        occupied = {section_of[square] for square in state.at}
        # The room with the fewest rivals is preferred, and then one with no garrison.
        company = {room: (rivals.count(room), room in occupied) for room in spots}
        least = min(company.values())
        square = _pick_spot(state, [spots[room] for room in spots if company[room] == least])
        assert square
        spawn_raider(state, slot, square)


@lru_cache(4)
def _linked(
    layout: Layout, rules: Rules, starts: tuple[Square, ...], solid: frozenset[Square]
) -> frozenset[Square]:
    return frozenset(shortest_paths(step_graph(layout, rules), starts, solid=solid).costs)


def _arrival_preferences(state: RaidState) -> list[Callable[[Square], bool]]:
    """List what a prisoner's square should be, the most important first."""
    rules, rotten, section_of = state.rules, state.contaminated, state.board.section_of
    if not rules.prisoner_walk:
        return []

    def walks(starts: Iterable[Square], limit: float) -> Mapping[Square, float]:
        return shortest_paths(state.steps, starts, limit, solid=state.terrain, doors=state.openable).costs

    to_exit, enemies = walks(state.open_exit_squares, rules.prisoner_walk), list(state.at)
    # Nobody can shoot at or charge the prisoner from beyond earshot, so that and a move is an enemy's reach.
    earshot = state.earshot(rules.quietest)
    reached = {at for one in state.models.values() for at in walks([one.square], one.profile.move + earshot)}
    return [
        lambda at: section_of[at] not in rotten,
        lambda at: at not in to_exit or to_exit[at] > rules.exit_range,
        lambda at: not state.in_earshot(at, rules.quietest, enemies),
        lambda at: at not in reached,
        lambda at: at in to_exit,
    ]


def _prisoner_spot(state: RaidState, died_in: int) -> Square | None:
    exit_squares = [square for exit_state in state.exits for square in exit_state.squares]
    # A map may have floor that is only scenery, from which there is no way out.
    solid = state.terrain - {at for at, door in state.doors.items() if not (door.bulkhead or door.sealed)}
    solid -= {at for console in working(state) for at in console.opens}
    linked = _linked(state.setup.layout, state.rules, tuple(exit_squares), solid)
    spots = [[at for at in free_squares(state, i) if at in linked] for i in range(len(state.board.sections))]
    spots = _not_locked_in(state, spots)
    elsewhere = spots[:died_in] + spots[died_in + 1 :]
    choices = elsewhere if any(elsewhere) else [spots[died_in]]
    for suits in _arrival_preferences(state):
        if any(better := [list(filter(suits, section)) for section in choices]):
            choices = better
    return _pick_spot(state, choices)


def return_as_prisoner(state: RaidState, question: AskReturn) -> None:
    dead = state.everyone[question.model]
    square = _prisoner_spot(state, state.board.section_of[dead.square])
    if square is None or dead.raider is None:
        retire(state, question)
        return
    state.change(dead.id, parts.Gone, waiting=False)
    spawn_raider(state, dead.raider.slot, square, prisoner=True)


def retire(state: RaidState, question: AskReturn) -> None:
    state.change(question.model, parts.Gone, waiting=False)
    state.emit(Retired(question.model))


def refuse_stand(position: Position, square: Square, leaving: Square | None = None) -> Refusal | None:
    if not position.free(square):
        return Refusal("That square is not free.")
    starts = position.cached(
        "starts", lambda: {at for room in interior_rooms(position) for at in free_squares(position, room)}
    )
    gained = leaving is not None and position.board.section_of[leaving] in interior_rooms(position)
    if square in starts and len(starts) + (gained and leaving not in position.doors) <= len(
        position.setup.entrants
    ):
        return Refusal("The raiders need somewhere to start.")
    return None


def left_to_post(position: Position, profile: str) -> int | None:
    """Count an army's models of that kind that are not aboard. The ship's own kinds have no limit."""
    brought = sum(army.count(profile) for army in position.setup.armies)
    return brought - sum(model.profile.id == profile for model in position.nurgle) if brought else None


def price_arrangement(
    position: Position, question: AskGarrison, order: Post | Shift | Dismiss
) -> Cost | Refusal:
    if isinstance(order, Post):
        profile = position.setup.profiles.get(order.profile)
        if profile is None or not profile.nurgle:
            return Refusal("There is no such Nurgle model.")
        if profile not in position.setup.postable(question.gm):
            return Refusal("That model is not in your army.")
        if left_to_post(position, profile.id) == 0:
            return Refusal(f"Every {profile.name} of your army is already aboard.")
        if len(position.models) >= MOST_NURGLE:
            return Refusal(f"The ship holds at most {MOST_NURGLE} Nurgle models.")
        return refuse_stand(position, order.square) or Cost()
    model = position.models.get(order.model)
    if model is None:
        return Refusal("There is no such model.")
    if model.seat != gm_seat(question.gm):
        return OTHER_GMS
    return (isinstance(order, Shift) and refuse_stand(position, order.to, model.square)) or Cost()


def price_transfer(position: Position, question: AskGarrison, order: Transfer) -> Cost | Refusal:
    if order.gm == question.gm or not 0 <= order.gm < position.setup.gm_count:
        return Refusal("There is no such other GM.")
    own = {model.id for model in position.commanded}
    if not order.models or len(own.intersection(order.models)) < len(order.models):
        return Refusal("Only your own models can be given away.")
    return Cost()


def transfer(state: RaidState, question: AskGarrison, order: Transfer) -> None:
    state.schedule(question)
    for model in order.models:
        state.put(model, parts.Owner(order.gm))
        state.emit(Arrived(model, state.models[model].square))


def arrange(state: RaidState, question: AskGarrison, order: Post | Shift | Dismiss) -> None:
    state.schedule(question)
    if isinstance(order, Post):
        model = spawn_nurgle(state, order.profile, order.square)
        state.put(model, parts.Owner(question.gm))
        state.emit(Arrived(model, order.square))
    elif isinstance(order, Shift):
        state.put(order.model, parts.Placed(order.to))
        if state.models[order.model].post:
            state.put(order.model, parts.Guard(order.to))
        state.emit(Arrived(order.model, order.to))
    else:
        state.remove(order.model)
        state.emit(Dismissed(order.model))
