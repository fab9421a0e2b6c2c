"""This system brings on the blips and named models that triggers call for."""

from itertools import cycle

from msgspec.structs import replace

from ...board.geometry import FACINGS, Facing, Square, lead
from ...board.scenario import AddBlips, NamedModel, Spawn
from ..components import GAME, Lurking, Named, Reserve, Stealer
from ..events import Deployed
from ..profiles import allies_of
from ..scenario_events import BlipSpawned
from ..state import MissionState
from ..tasks import DrawBlips
from . import deployment, reinforcement, spawning


def _free_square(state: MissionState, at: tuple[Square, ...]) -> Square | None:
    """Return the free square nearest to `at`, never beyond a closed door."""
    near = state.board.walk([square for square in at if square in state.board.floor], state.closed)
    return next((square for square in near if state.is_free(square) and square not in state.flames), None)


def _facing(state: MissionState, square: Square, ally: bool) -> Facing:
    """Return the way that leads towards the other side, or failing that towards an entry."""
    others = [at for at, model in state.occupant.items() if (model in state.squad) != ally]
    steps = state.board.walk(others or state.layout.entries)
    onward = min(state.board.edges(square), key=lambda at: steps.get(at, len(steps)), default=square)
    return max(FACINGS, key=lambda facing: lead(square, facing, onward))


def add_blips(state: MissionState, action: AddBlips) -> None:
    if not action.at:
        state.schedule(DrawBlips(action.count))
        return
    entries = [square for square in action.at if square in state.layout.entries]
    floor = tuple(square for square in action.at if square not in entries)
    for blip in reinforcement.draw_blips(state, action.count):
        if roomy := reinforcement.with_room(state, entries):
            reinforcement.lurk(state, blip, min(roomy, key=reinforcement.waiting_blips(state).count))
        elif square := _free_square(state, floor):
            state.place(blip, square, None)
            state.emit(BlipSpawned(blip, square))
        else:
            reinforcement.lose(state, blip)


def _add_ally(state: MissionState, ally: NamedModel, at: tuple[Square, ...]) -> None:
    changes, latecomers = state.map_changes, enumerate(allies_of(state.layout))
    # Each ally comes once, however often its trigger fires.
    number = next((n for n, each in latecomers if each == ally and n not in changes.allies), None)
    if number is None:
        return
    state.world.put(GAME, replace(changes, allies=(*changes.allies, number)))
    model = deployment.join(state, 0, number)
    if square := _free_square(state, at):
        state.world.drop(model, Reserve)
        state.place(model, square, facing := _facing(state, square, ally=True))
        state.emit(Deployed(model, square, facing))


def _add_enemy(state: MissionState, enemy: NamedModel, at: tuple[Square, ...], entry: Square | None) -> None:
    world = state.world
    # An objective may need a named enemy, so the first of its name comes in spite of the limit.
    unique = enemy.name and all(world.get(each, Named).name != enemy.name for each in world.having(Named))
    if len(world.having(Stealer)) >= state.rules.stealer_limit and not unique:
        return
    square = _free_square(state, tuple(each for each in at if each not in state.layout.entries))
    kind = enemy.profile if enemy.profile in state.setup.kinds else ""
    if square:
        spawning.spawn_stealer(state, kind, square, _facing(state, square, ally=False), enemy.name)
    elif entry:
        model = spawning.spawn_stealer(state, kind, entry, None, enemy.name)
        world.put(model, Lurking(entry, reinforcement.guarded(state, entry)))


def spawn(state: MissionState, action: Spawn) -> None:
    named = [square for square in action.at if square in state.layout.entries]
    closed = state.closed_entries
    usable = [entry for entry in state.layout.entries if entry not in closed]
    entries = cycle(named or usable or state.layout.entries)
    for model in action.models:
        if model.ally:
            _add_ally(state, model, action.at)
        else:
            _add_enemy(state, model, action.at, next(entries, None))
