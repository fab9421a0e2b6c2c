"""This system handles blips turning into stealers, by being seen or by choice."""

from ...board.geometry import Facing, Square, reading_order
from ...board.scenario import When
from ...core.game import Refusal, Seat
from ...core.tasks import Happening
from .. import move_rules
from ..commands import Face, Place, Reveal
from ..components import GAME, Actions, Blip, Brood, Heard, Initiative, Lurking, Stealer
from ..events import BlipRevealed, StealerPlaced, StealersLost
from ..setup import ENEMY, SQUAD
from ..state import MissionState
from ..tasks import AskFacing, AskPlace, Emerge, RevealBlip, SpotBlips
from . import casualties, movement, reinforcement


def spot(state: MissionState, _: SpotBlips) -> None:
    seen = []
    for blip in state.world.having(Blip):
        if (placed := state.positions.get(blip)) and state.witnesses(placed.square):
            seen.append(placed.square)
    if seen:
        # A blip lost to the stealer limit may have hidden another.
        state.schedule(*map(RevealBlip, state.models_in(seen)), SpotBlips())


def reveal_seen(state: MissionState, task: RevealBlip) -> None:
    # A burst may have killed or revealed it since the task was scheduled.
    if state.world.find(task.blip, Blip):
        _reveal(state, task.blip, SQUAD)


def refuse_reveal(state: MissionState, reveal: Reveal) -> Refusal | None:
    if state.world.find(reveal.blip, Blip) is None:
        return Refusal("That is no blip.")
    if state.world.get(reveal.blip, Actions).activated:
        return Refusal("A blip that has acted this turn cannot be revealed by choice.")
    return None


def reveal_by_choice(state: MissionState, reveal: Reveal) -> None:
    state.schedule(SpotBlips())
    _reveal(state, reveal.blip, ENEMY)


def _reveal(state: MissionState, blip: int, placer: Seat) -> None:
    world, placed = state.world, state.placed(blip)
    brood = world.get(blip, Brood)
    value, nature = brood.value, Stealer(brood.kind)
    reinforcement.discard(state, value, revealed=True)
    state.emit(BlipRevealed(blip, placed.square if placed else None, value, brood.kind))
    count = min(value, max(0, state.rules.stealer_limit - len(world.having(Stealer))))
    if count < value:
        state.emit(StealersLost(blip, value - count))
    if count == 0:
        state.remove(blip)
        return
    world.drop(blip, Blip)
    world.drop(blip, Brood)
    world.drop(blip, Heard)
    world.put(blip, nature)
    state.notice(Happening(When.REVEAL, placed.square if placed else None, casualties.names(state, blip)))
    spent = world.get(blip, Actions).activated
    world.put(blip, Actions(0 if spent else state.gait(blip).ap, spent))
    if (initiative := state.singleton(Initiative)).active == blip:
        world.put(GAME, Initiative(None, initiative.free_shot))
    if placed:
        # Any facing will do until the stealer side gives one.
        state.place(blip, placed.square, Facing.NORTH)
        state.schedule(Emerge((blip,), count - 1, placer))
    else:
        for _ in range(count - 1):
            stealer = state.spawn(nature, world.get(blip, Actions), world.get(blip, Lurking))
            state.emit(StealerPlaced(stealer, blip, None))


def spaces(state: MissionState, emerging: Emerge) -> list[Square]:
    """Return where the next stealer may stand, in reading order."""
    origin = state.positions[emerging.brood[0]].square
    free = move_rules.free_steps(state.obstacles, origin)
    if emerging.seat == ENEMY:
        free = [to for to in free if not state.witnesses(to)]
    return sorted(free, key=reading_order)


def emerge(state: MissionState, task: Emerge) -> None:
    if task.left and spaces(state, task):
        state.schedule(AskPlace(task.seat, task.brood[0], task))
        return
    if task.left:
        state.emit(StealersLost(task.brood[0], task.left))
    state.schedule(*(AskFacing(ENEMY, stealer) for stealer in task.brood))


def refuse_place(state: MissionState, question: AskPlace, place: Place) -> Refusal | None:
    if place.square in spaces(state, question.emerging):
        return None
    unseen = ", out of the squad's sight" if question.seat == ENEMY else ""
    return Refusal(f"It goes on a free square that the first could step to{unseen}.")


def place_stealer(state: MissionState, question: AskPlace, place: Place) -> None:
    brood, left = question.emerging.brood, question.emerging.left
    stealer = state.spawn(state.world.get(brood[0], Stealer), state.world.get(brood[0], Actions))
    state.place(stealer, place.square, Facing.NORTH)
    state.emit(StealerPlaced(stealer, brood[0], place.square))
    state.schedule(Emerge((*brood, stealer), left - 1, question.seat))


def face_stealer(state: MissionState, question: AskFacing, face: Face) -> None:
    assert question.subject
    movement.face(state, question.subject, face.facing)
