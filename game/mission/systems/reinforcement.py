"""The bag of blips, and the entry areas."""

from ...board.geometry import Square
from ...core.game import Refusal
from ..agenda import AskEntry, DrawBlips, HouseBlip
from ..commands import PlaceBlip
from ..components import GAME, Actions, Bag, Blip, Brood, Clock, Lurking, Phase
from ..entries import guard_zone
from ..events import BlipLost, BlipPlaced
from ..setup import ENEMY, Rules
from ..table import Table


def full_bag(rules: Rules) -> Bag:
    return Bag(tuple(value for value, count in enumerate(rules.bag, 1) for _ in range(count)))


def discard(table: Table, value: int) -> None:
    bag = table.whole(Bag)
    table.world.put(GAME, Bag(bag.left, (*bag.used, value)))


def draw(table: Table, task: DrawBlips) -> None:
    """Draw all the blips first, so that the stealer side knows each before it places any."""
    bag = table.whole(Bag)
    left, used, drawn = list(bag.left), list(bag.used), []
    for _ in range(task.count):
        if not left:
            left, used = used, []
        if left:
            value = left.pop(table.dice.below(len(left)))
            ap = table.rules.gaits[table.rules.blip.gait].ap
            drawn.append(table.spawn(Blip(), Brood(value), Actions(ap)))
    table.world.put(GAME, Bag(tuple(left), tuple(used)))
    table.schedule(*map(HouseBlip, drawn))


def open_entries(table: Table) -> list[Square]:
    world = table.world
    taken = [lurking.entry for blip in world.having(Blip) if (lurking := world.find(blip, Lurking))]
    return [entry for entry in table.layout.entries if taken.count(entry) < table.rules.entry_capacity]


def guarded(table: Table, entry: Square) -> bool:
    zone = guard_zone(table.board, entry, table.rules.guard_range)
    return any(table.positions[trooper].square in zone for trooper in table.troopers())


def house(table: Table, task: HouseBlip) -> None:
    if open_entries(table):
        table.schedule(AskEntry(ENEMY, task.blip))
    else:
        discard(table, table.world.get(task.blip, Brood).value)
        table.remove(task.blip)
        table.emit(BlipLost(task.blip))


def refuse_entry(table: Table, _: AskEntry, place: PlaceBlip) -> Refusal | None:
    if place.entry not in table.layout.entries:
        return Refusal("That is no entry.")
    return None if place.entry in open_entries(table) else Refusal("That entry area is full.")


def place_blip(table: Table, question: AskEntry, place: PlaceBlip) -> None:
    assert question.subject
    # Starting blips have waited a whole squad phase by the time that they can move.
    held = table.whole(Clock).phase is not Phase.SETUP and guarded(table, place.entry)
    table.world.put(question.subject, Lurking(place.entry, held))
    table.emit(BlipPlaced(question.subject, place.entry, held))
