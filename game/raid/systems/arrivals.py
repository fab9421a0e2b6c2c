"""Setting the ship out, the GM's garrison, and where raiders and prisoners come aboard."""

from collections.abc import Iterable, Sequence

from ...board.geometry import Square
from ...core.game import Refusal
from .. import components as parts
from ..agenda import AskGarrison, AskReturn, PlaceRaiders
from ..commands import Cost, Dismiss, Post, Shift
from ..events import Arrived, Dismissed, Retired
from ..paths import spread
from ..position import Position
from ..setup import MOST_NURGLE
from ..table import Table


def lay_out(table: Table) -> None:
    """Everything but the models."""
    layout = table.setup.layout
    table.spawn(parts.Clock(0, parts.Phase.SETUP), parts.Agenda(), parts.Order())
    for door in layout.doors:
        table.spawn(parts.Door(door.square, door.open, door.bulkhead))
    for index, way_out in enumerate(layout.exits):
        table.spawn(parts.Hatch(index, way_out.squares, way_out.colour))
    for crate in layout.crates:
        table.spawn(parts.Crate(crate.square, crate.colour))


def spawn_nurgle(table: Table, profile: str, square: Square, garrison: int | None = None) -> int:
    posting = () if garrison is None else (parts.Posted(garrison),)
    health = parts.Health(table.setup.profiles[profile].wounds)
    return table.spawn(parts.Kind(profile), parts.Placed(square), health, *posting)


def spawn_raider(table: Table, slot: int, square: Square, prisoner: bool = False) -> int:
    profile = table.setup.entrants[slot].profile
    model = table.spawn(
        parts.Kind(profile),
        parts.Raider(slot, prisoner, geared=not prisoner),
        parts.Placed(square),
        parts.Health(table.setup.profiles[profile].wounds),
        parts.Sound(table.rules.quietest),
        parts.Haul(),
    )
    table.tell(Arrived(model, square))
    return model


def post_garrisons(table: Table) -> None:
    for index, garrison in enumerate(table.setup.layout.garrisons):
        squares = table.dice.shuffled([square for square in garrison.squares if table.free(square)])
        for profile, square in zip(garrison.models, squares, strict=False):
            spawn_nurgle(table, profile, square, index)


def interior_rooms(position: Position) -> list[int]:
    board = position.board
    outer = {board.section_of[square] for hatch in position.exits for square in hatch.squares}
    return [room for room in board.rooms if room not in outer]


def _spots(position: Position, section: int) -> list[Square]:
    return [at for at in position.board.sections[section] if position.free(at) and at not in position.doors]


def _pick_spot(table: Table, choices: Iterable[Sequence[Square]]) -> Square | None:
    """A random square of a random choice, and not next to a model unless all are."""
    crowded = {near for square in table.at for near in table.contact(square)}
    listed = [spots for spots in choices if spots]
    apart = [clear for spots in listed if (clear := [at for at in spots if at not in crowded])]
    return table.dice.pick(table.dice.pick(apart or listed)) if listed else None


def place_raiders(table: Table, _: PlaceRaiders) -> None:
    rooms, section_of = interior_rooms(table), table.board.section_of
    for slot in range(len(table.setup.entrants)):
        spots = {room: free for room in rooms if (free := _spots(table, room))}
        rivals = [section_of[raider.square] for raider in table.raiders]
        occupied = {section_of[square] for square in table.at}
        # As alone as can be: the fewest rivals first, then no garrison.
        company = {room: (rivals.count(room), room in occupied) for room in spots}
        least = min(company.values())
        square = _pick_spot(table, [spots[room] for room in spots if company[room] == least])
        assert square
        spawn_raider(table, slot, square)


def _prisoner_spot(table: Table, died_in: int) -> Square | None:
    mouths = [square for hatch in table.exits for square in hatch.squares]
    # A map may have floor that is only scenery, from which there is no way out.
    linked = spread(table.board, table.rules, mouths, solid=table.terrain, doors=table.openable).costs
    spots = [[at for at in _spots(table, i) if at in linked] for i in range(len(table.board.sections))]
    return _pick_spot(table, spots[:died_in] + spots[died_in + 1 :]) or _pick_spot(table, [spots[died_in]])


def return_as_prisoner(table: Table, question: AskReturn) -> None:
    dead = table.everyone[question.model]
    square = _prisoner_spot(table, table.board.section_of[dead.square])
    if square is None or dead.raider is None:
        retire(table, question)
        return
    table.change(dead.id, parts.Gone, waiting=False)
    spawn_raider(table, dead.raider.slot, square, prisoner=True)


def retire(table: Table, question: AskReturn) -> None:
    table.change(question.model, parts.Gone, waiting=False)
    table.tell(Retired(question.model))


def _refuse_stand(position: Position, square: Square, leaving: Square | None = None) -> Refusal | None:
    if not position.free(square):
        return Refusal("That square is not free.")
    starts = position.remembered(
        "starts", lambda: {at for room in interior_rooms(position) for at in _spots(position, room)}
    )
    gained = leaving is not None and position.board.section_of[leaving] in interior_rooms(position)
    if square in starts and len(starts) + (gained and leaving not in position.doors) <= len(
        position.setup.entrants
    ):
        return Refusal("The raiders need somewhere to start.")
    return None


def price_arrangement(position: Position, _: AskGarrison, order: Post | Shift | Dismiss) -> Cost | Refusal:
    if isinstance(order, Post):
        profile = position.setup.profiles.get(order.profile)
        if profile is None or not profile.nurgle:
            return Refusal("There is no such Nurgle model.")
        if len(position.models) >= MOST_NURGLE:
            return Refusal(f"The ship holds at most {MOST_NURGLE} Nurgle models.")
        return _refuse_stand(position, order.square) or Cost()
    model = position.models.get(order.model)
    if model is None:
        return Refusal("There is no such model.")
    return (isinstance(order, Shift) and _refuse_stand(position, order.to, model.square)) or Cost()


def arrange(table: Table, question: AskGarrison, order: Post | Shift | Dismiss, _: Cost) -> None:
    table.schedule(question)
    if isinstance(order, Post):
        table.tell(Arrived(spawn_nurgle(table, order.profile, order.square), order.square))
    elif isinstance(order, Shift):
        table.put(order.model, parts.Placed(order.to))
        table.tell(Arrived(order.model, order.to))
    else:
        table.remove(order.model)
        table.tell(Dismissed(order.model))
