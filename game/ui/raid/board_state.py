"""Builds the pieces, doors and props that are drawn for a raid."""

from ...raid import components as parts
from ...raid.model import Model
from ...raid.systems.loot import worth
from ...raid.systems.sound import audible
from ...raid.view import RaidView
from ..board.board_state import (
    ENEMY_HUE,
    EXIT_COLOURS,
    SEAT_HUES,
    Badge,
    BoardState,
    Door,
    Piece,
    Prop,
    PropKind,
    crate_prop,
    exit_colour,
)
from ..widgets import theme
from ..widgets.theme import Colour
from .move_paths import rot_squares


def hue(model: Model) -> Colour:
    return SEAT_HUES[model.raider.slot] if model.raider else ENEMY_HUE


def _badges(view: RaidView, model: Model) -> tuple[Badge, ...]:
    listening = not model.raider and not model.idle and (model.awake or audible(view, model))
    facts = (
        (model.raider, Badge("sound-waves", theme.AMBER, str(model.sound))),
        (model.archeotech, Badge("cut-diamond", theme.AMBER, str(model.archeotech), gem=True)),
        (model.post, Badge("padlock", theme.TEXT)),
        (listening, Badge("sound-waves", theme.RED, "!")),
        (view.active_turn and view.active_turn.guided == model.id, Badge("all-seeing-eye", theme.CYAN)),
        (model.shielded, Badge("shield", theme.CYAN)),
        (model.slowed, Badge("biohazard", theme.GREEN)),
    )
    return tuple(badge for true, badge in facts if true)


def _owner_label(view: RaidView, model: Model) -> str:
    seats = view.setup.gm_seats
    return str(seats.index(model.seat) + 1) if len(seats) > 1 else ""


def piece(view: RaidView, model: Model) -> Piece:
    hurt = model.raider or model.wounds < model.profile.wounds
    return Piece(
        model.square,
        model.profile.figure,
        hue=hue(model),
        hostile=not model.raider,
        label="".join(word[0] for word in model.name.split()[:2]).upper()
        if model.raider
        else _owner_label(view, model),
        badges=_badges(view, model),
        wounds=(model.wounds, model.profile.wounds) if hurt else None,
        selected=view.active_turn is not None and view.active_turn.model == model.id,
    )


def loot_prop(view: RaidView, entity: int) -> Prop:
    if crate := view.crates.get(entity):
        return crate_prop(crate.square, crate.colour, crate.vault, crate.searched)
    body, dead = view.bodies[entity], view.everyone[entity]
    kind = PropKind.BODY_SEARCHED if body.searched else PropKind.BODY
    value = round(worth(view, entity)) if dead.raider and not body.searched else 0
    return Prop(kind, body.square, figure=dead.profile.figure, value=value)


def exit_hue(view: RaidView, index: int) -> theme.Colour:
    return EXIT_COLOURS[exit_colour(view.setup.layout, index)]


def door_state(door: parts.Door) -> Door:
    return Door(door.open, door.bulkhead, locked=door.locked, sealed=door.sealed)


def build(view: RaidView) -> BoardState:
    still_open = PropKind.EXIT_ROTTING if view.last_round else PropKind.EXIT
    exits = [
        Prop(
            still_open if exit_.open else PropKind.EXIT_CLOSED,
            square,
            exit_colour(view.setup.layout, exit_.index),
        )
        for exit_ in view.exits
        for square in exit_.squares
    ]
    consoles = [
        Prop(PropKind.CONSOLE_USED if one.square in view.progress.consoles else PropKind.CONSOLE, one.square)
        for one in view.setup.layout.consoles
    ]
    # Where bodies share a square, one that is yet to be searched lies on top.
    bodies = sorted(view.bodies, key=lambda entity: (not view.bodies[entity].searched, entity))
    return BoardState(
        pieces={model.id: piece(view, model) for model in view.models.values()},
        doors={square: door_state(door) for square, door in view.doors.items()},
        props=[*exits, *consoles, *(loot_prop(view, entity) for entity in (*view.crates, *bodies))],
        rot=set(rot_squares(view)),
    )
