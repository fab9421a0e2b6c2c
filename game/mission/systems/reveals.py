"""Blips turning into stealers, by being seen or by choice."""

from ...board.geometry import Facing, Square, lead, reading_order
from ...core.game import Refusal, Seat
from ..agenda import AskFacing, AskPlace, Emerge, RevealBlip, SpotBlips
from ..commands import Face, Place, Reveal
from ..components import GAME, Actions, Blip, Brood, Initiative, Lurking, Stealer
from ..events import BlipRevealed, StealerPlaced, StealersLost
from ..setup import ENEMY, SQUAD
from ..table import Table
from . import movement, reinforcement


def spot(table: Table, _: SpotBlips) -> None:
    positions, clear = table.positions, table.board.sight.clear
    unseen = [positions[blip].square for blip in table.world.having(Blip) if blip in positions]
    if not unseen:
        return
    seen: set[Square] = set()
    # This runs after every action, so it spells out `Table.sees` to look each viewer up only once.
    for trooper in table.troopers():
        (origin, facing), blockers = table.pose(trooper), table.blockers(trooper)
        for square in unseen:
            if clear(origin, square, blockers) and lead(origin, facing, square) >= 0:
                seen.add(square)
    if seen:
        # A blip lost to the stealer limit may have hidden another.
        table.schedule(*map(RevealBlip, table.models_in(seen)), SpotBlips())


def reveal_seen(table: Table, task: RevealBlip) -> None:
    _reveal(table, task.blip, SQUAD)


def refuse_reveal(table: Table, reveal: Reveal) -> Refusal | None:
    if table.world.find(reveal.blip, Blip) is None:
        return Refusal("That is no blip.")
    if table.world.get(reveal.blip, Actions).activated:
        return Refusal("A blip that has acted this turn cannot be revealed by choice.")
    return None


def reveal_by_choice(table: Table, reveal: Reveal) -> None:
    table.schedule(SpotBlips())
    _reveal(table, reveal.blip, ENEMY)


def _reveal(table: Table, blip: int, placer: Seat) -> None:
    world, placed = table.world, table.placed(blip)
    value = world.get(blip, Brood).value
    reinforcement.discard(table, value)
    table.emit(BlipRevealed(blip, placed.square if placed else None, value))
    count = min(value, max(0, table.rules.stealer_limit - len(world.having(Stealer))))
    if count < value:
        table.emit(StealersLost(blip, value - count))
    if count == 0:
        table.remove(blip)
        return
    world.drop(blip, Blip)
    world.drop(blip, Brood)
    world.put(blip, Stealer())
    spent = world.get(blip, Actions).activated
    world.put(blip, Actions(0 if spent else table.gait(blip).ap, spent))
    if (initiative := table.whole(Initiative)).active == blip:
        world.put(GAME, Initiative(None, initiative.free_shot))
    if placed:
        # Any facing will do until the stealer side gives one.
        table.place(blip, placed.square, Facing.NORTH)
        table.schedule(Emerge((blip,), count - 1, placer))
    else:
        for _ in range(count - 1):
            stealer = table.spawn(Stealer(), world.get(blip, Actions), world.get(blip, Lurking))
            table.emit(StealerPlaced(stealer, blip, None))


def spaces(table: Table, emerging: Emerge) -> list[Square]:
    """Where the next stealer may stand, in reading order."""
    origin = table.positions[emerging.brood[0]].square
    free = [to for to, _ in table.board.steps(origin) if not movement.obstacle(table, origin, to)]
    if emerging.seat == ENEMY:
        free = [to for to in free if not any(table.sees(trooper, to) for trooper in table.troopers())]
    return sorted(free, key=reading_order)


def emerge(table: Table, task: Emerge) -> None:
    if task.left and spaces(table, task):
        table.schedule(AskPlace(task.seat, task.brood[0], task))
        return
    if task.left:
        table.emit(StealersLost(task.brood[0], task.left))
    table.schedule(*(AskFacing(ENEMY, stealer) for stealer in task.brood))


def refuse_place(table: Table, question: AskPlace, place: Place) -> Refusal | None:
    if place.square in spaces(table, question.emerging):
        return None
    unseen = ", out of the squad's sight" if question.seat == ENEMY else ""
    return Refusal(f"It goes on a free square that the first could step to{unseen}.")


def place_stealer(table: Table, question: AskPlace, place: Place) -> None:
    brood, left = question.emerging.brood, question.emerging.left
    stealer = table.spawn(Stealer(), table.world.get(brood[0], Actions))
    table.place(stealer, place.square, Facing.NORTH)
    table.emit(StealerPlaced(stealer, brood[0], place.square))
    table.schedule(Emerge((*brood, stealer), left - 1, question.seat))


def face_stealer(table: Table, question: AskFacing, face: Face) -> None:
    assert question.subject
    movement.face(table, question.subject, face.facing)
