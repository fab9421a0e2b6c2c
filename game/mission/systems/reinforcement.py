"""This system handles the bag of blips, and the entry areas."""

from collections import Counter
from collections.abc import Iterable

from ...board.geometry import Square
from ...core.game import Refusal
from ..commands import PlaceBlip
from ..components import GAME, Actions, Bag, Blip, Brood, Clock, Discards, Heard, Lurking, Phase
from ..entries import guard_zone
from ..events import BlipLost, BlipPlaced
from ..setup import ENEMY, Rules
from ..state import MissionState
from ..tasks import AskEntry, AssignEntry, DrawBlips


def full_bag(rules: Rules) -> Bag:
    return Bag(tuple(value for value, count in enumerate(rules.bag, 1) for _ in range(count)))


def discard(state: MissionState, value: int, revealed: bool = False) -> None:
    bag = state.singleton(Bag)
    state.world.put(GAME, Bag(bag.left, (*bag.used, value)))
    known = state.world.find(GAME, Discards) or Discards()
    values = (*known.revealed, value) if revealed else known.revealed
    state.world.put(GAME, Discards(values, known.unseen + (not revealed)))


def invent_secrets(state: MissionState) -> None:
    """Deal the values that have not been revealed among the blips, the unseen discards and the bag."""
    world, full = state.world, full_bag(state.rules).left
    known = world.find(GAME, Discards) or Discards()
    heard = {blip: world.get(blip, Heard) for blip in world.having(Heard)}
    shown = Counter(known.revealed + tuple(each.value for each in heard.values()))
    left = list((Counter(full) - shown).elements())

    def deal() -> int:
        # A position that was set up by hand may hold more blips than the bag does.
        return left.pop(state.dice.below(len(left))) if left else state.dice.pick(full)

    for blip in world.having(Blip):
        told = heard.get(blip)
        world.put(blip, Brood(told.value, told.kind) if told else Brood(deal(), draw_kind(state)))
    unseen = [deal() for _ in range(known.unseen)]
    world.put(GAME, Bag(tuple(left), (*known.revealed, *unseen)))


def draw_kind(state: MissionState) -> str:
    """Return the kind that a new blip hides. A map that names none uses no dice."""
    kinds = state.layout.blip_kinds
    return state.dice.pick(kinds) if kinds else ""


def draw_blips(state: MissionState, count: int) -> list[int]:
    bag = state.singleton(Bag)
    left, used, drawn = list(bag.left), list(bag.used), []
    for _ in range(count):
        if not left:
            left, used = used, []
            state.world.put(GAME, Discards())
        if left:
            value = left.pop(state.dice.below(len(left)))
            ap = state.rules.gaits[state.rules.blip.gait].ap
            drawn.append(state.spawn(Blip(), Brood(value, draw_kind(state)), Actions(ap)))
    state.world.put(GAME, Bag(tuple(left), tuple(used)))
    return drawn


def draw(state: MissionState, task: DrawBlips) -> None:
    """Draw all the blips first, so that the stealer side knows each before it places any."""
    state.schedule(*map(AssignEntry, draw_blips(state, task.count)))


def waiting_blips(state: MissionState) -> list[Square]:
    """Return the entry of each blip that waits behind one."""
    world = state.world
    return [lurking.entry for blip in world.having(Blip) if (lurking := world.find(blip, Lurking))]


def with_room(state: MissionState, entries: Iterable[Square]) -> list[Square]:
    taken = waiting_blips(state)
    return [entry for entry in entries if taken.count(entry) < state.rules.entry_capacity]


def open_entries(state: MissionState) -> list[Square]:
    closed = state.closed_entries
    return with_room(state, [entry for entry in state.layout.entries if entry not in closed])


def guarded(state: MissionState, entry: Square) -> bool:
    zone = guard_zone(state.board, entry, state.rules.guard_range)
    return not state.squad.keys().isdisjoint(map(state.occupant.get, zone))


def assign_entry(state: MissionState, task: AssignEntry) -> None:
    if open_entries(state):
        state.schedule(AskEntry(ENEMY, task.blip))
    else:
        lose(state, task.blip)


def lose(state: MissionState, blip: int) -> None:
    discard(state, state.world.get(blip, Brood).value)
    state.remove(blip)
    state.emit(BlipLost(blip))


def refuse_entry(state: MissionState, _: AskEntry, place: PlaceBlip) -> Refusal | None:
    if place.entry not in state.layout.entries:
        return Refusal("That is no entry.")
    if place.entry in state.closed_entries:
        return Refusal("That entry is closed.")
    return None if with_room(state, [place.entry]) else Refusal("That entry area is full.")


def place_blip(state: MissionState, question: AskEntry, place: PlaceBlip) -> None:
    assert question.subject
    lurk(state, question.subject, place.entry)


def lurk(state: MissionState, blip: int, entry: Square) -> None:
    # Starting blips have waited a whole squad phase by the time that they can move.
    held = state.singleton(Clock).phase is not Phase.SETUP and guarded(state, entry)
    state.world.put(blip, Lurking(entry, held))
    state.emit(BlipPlaced(blip, entry, held))
