"""Builds the pieces, doors and props that are drawn for a mission."""

from functools import lru_cache
from itertools import count

from ...board.board import Board
from ...board.geometry import AHEAD, FACINGS, OPPOSITE, Square
from ...mission.components import DoorState, Phase
from ...mission.entries import outward
from ...mission.setup import Effect
from ...mission.view import MissionView, Model, Role
from ..board.board_state import (
    BLIP,
    ENEMY_HUE,
    Badge,
    BoardState,
    Door,
    Piece,
    Prop,
    PropKind,
    fixtures,
    hue_of,
    opening,
)
from ..text.abilities import ICONS
from ..widgets import theme

KEY_BADGE = Badge("flying-flag", theme.GREEN)


def entry_square(view: MissionView, model: Model) -> Square | None:
    """Return the square where a lurking model or a reserve would enter the board."""
    if model.reserve and model.trooper:
        return view.setup.layout.deployments[model.trooper.squad].reserve
    return model.entry


@lru_cache(256)
def _outside(board: Board, door: Square) -> Square:
    """Return the nearest square in line with the entry that is not floor. An entry may be mid-room."""
    paths = [AHEAD[facing] for facing in (outward(board, door), *FACINGS)]
    beyond = ((door[0] + dx * steps, door[1] + dy * steps) for steps in count(1) for dx, dy in paths)
    return next(square for square in beyond if square not in board.floor)


def drawn_square(view: MissionView, model: Model) -> Square | None:
    """Return the square where the model is drawn. One that waits to enter is drawn off the floor."""
    door = entry_square(view, model)
    return model.square or (door and _outside(view.board, door))


def _badges(view: MissionView, model: Model) -> tuple[Badge, ...]:
    facts = (
        (model in view.key_models, KEY_BADGE),
        (model.overwatch, Badge("eye-target", theme.AMBER)),
        (model.guarding, Badge(ICONS[Effect.GUARD], theme.CYAN)),
        (model.jammed, Badge("spanner", theme.RED)),
        (model.held, Badge("hourglass", theme.MUTED)),
        (model.charges, Badge("grenade", theme.GREEN)),
        (view.probe and view.probe.carrier == model.id, Badge("robot-golem", theme.GREEN)),
    )
    return tuple(badge for true, badge in facts if true)


def piece(view: MissionView, model: Model, square: Square, selected: bool = False) -> Piece:
    door, blip = entry_square(view, model), model.role is Role.BLIP
    inward = OPPOSITE[outward(view.board, door)] if door and not blip else None
    own_phase = view.phase is (Phase.SQUAD if model.trooper else Phase.STEALER)
    return Piece(
        square,
        BLIP if blip else view.profile(model).look,
        model.facing or inward,
        hue_of(view.setup.forces[model.trooper.squad]) if model.trooper else ENEMY_HUE,
        hostile=model.trooper is None,
        label=str(model.id if model.trooper else model.value or ""),
        badges=_badges(view, model),
        wounds=(view.wounds_left(model), most) if (most := view.profile(model).wounds) > 1 else None,
        selected=selected,
        spent=own_phase and view.done(model),
        lurking=door is not None,
    )


def door(view: MissionView, square: Square, state: DoorState) -> Door:
    now = view.doors[square]
    return Door(
        state is not DoorState.CLOSED, now.bulkhead, state is DoorState.DESTROYED, now.locked, now.sealed
    )


def mine(square: Square) -> Prop:
    return Prop(PropKind.CHARGE, square)


def _props(view: MissionView) -> list[Prop]:
    changed = {(PropKind.TARGET, square): PropKind.TARGET_DONE for square in view.progress.burnt}
    changed |= {(PropKind.DUCT, duct.square): PropKind.DUCT_BROKEN for duct in view.ducts if not duct.whole}
    layout = view.setup.layout
    idle = set(view.used_consoles).difference(console.square for console in view.working_consoles)
    changed |= {(PropKind.CONSOLE, square): PropKind.CONSOLE_USED for square in idle}
    changed |= {(PropKind.ENTRY, square): PropKind.ENTRY_CLOSED for square in view.closed_entries}
    changed |= {
        (PropKind.ENTRY_CLOSED, at): PropKind.ENTRY for at in layout.entries if at not in view.closed_entries
    }
    props = [
        Prop(changed[key], prop.square) if (key := (prop.kind, prop.square)) in changed else prop
        for prop in (opening(layout).props if view.phase is Phase.SETUP else fixtures(layout))
        if prop.kind is not PropKind.PROBE
    ]
    if view.probe and view.probe.square and not view.probe.destroyed:
        props.append(Prop(PropKind.PROBE, view.probe.square))
    return [*props, *map(mine, view.scenery.mines)]


def build(view: MissionView, selected: int | None = None) -> BoardState:
    pieces = {
        model.id: piece(view, model, square, model.id == selected)
        for model in view.models.values()
        if (square := drawn_square(view, model))
    }
    doors = {square: door(view, square, each.state) for square, each in view.doors.items()}
    return BoardState(pieces, doors, _props(view), set(view.flames))
