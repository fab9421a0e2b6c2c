"""What stands on a raid's board."""

from ...raid.model import Model
from ...raid.systems.sound import audible
from ...raid.view import RaidView
from ..board.stage import ENEMY_HUE, SEAT_HUES, Badge, Door, Kind, Piece, Prop, Stage
from ..kit import theme
from ..kit.theme import Colour
from .ways import rotten


def hue(model: Model) -> Colour:
    return SEAT_HUES[model.raider.slot] if model.raider else ENEMY_HUE


def _badges(view: RaidView, model: Model) -> tuple[Badge, ...]:
    listening = not model.raider and not model.idle and (model.awake or audible(view, model))
    facts = (
        (model.raider, Badge("sound-waves", theme.AMBER, str(model.sound))),
        (listening, Badge("sound-waves", theme.RED, "!")),
        (view.turn and view.turn.guided == model.id, Badge("all-seeing-eye", theme.CYAN)),
        (model.shielded, Badge("shield", theme.CYAN)),
        (model.slowed, Badge("biohazard", theme.GREEN)),
    )
    return tuple(badge for true, badge in facts if true)


def piece(view: RaidView, model: Model) -> Piece:
    hurt = model.raider or model.wounds < model.profile.wounds
    return Piece(
        model.square,
        model.profile.figure,
        hue=hue(model),
        hostile=not model.raider,
        label="".join(word[0] for word in model.name.split()[:2]).upper() if model.raider else "",
        badges=_badges(view, model),
        wounds=(model.wounds, model.profile.wounds) if hurt else None,
        selected=view.turn is not None and view.turn.model == model.id,
    )


def loot_prop(view: RaidView, entity: int) -> Prop:
    if crate := view.crates.get(entity):
        return Prop(Kind.CRATE_OPEN if crate.searched else Kind.CRATE, crate.square, crate.colour)
    body = view.bodies[entity]
    kind = Kind.BODY_SEARCHED if body.searched else Kind.BODY
    return Prop(kind, body.square, figure=view.everyone[entity].profile.figure)


def stage(view: RaidView) -> Stage:
    still_open = Kind.EXIT_ROTTING if view.last_round else Kind.EXIT
    exits = [
        Prop(still_open if hatch.open else Kind.EXIT_CLOSED, square, hatch.colour)
        for hatch in view.exits
        for square in hatch.squares
    ]
    # Where bodies share a square, one that is yet to be searched lies on top.
    bodies = sorted(view.bodies, key=lambda entity: (not view.bodies[entity].searched, entity))
    return Stage(
        pieces={model.id: piece(view, model) for model in view.models.values()},
        doors={square: Door(door.open, door.bulkhead) for square, door in view.doors.items()},
        props=[*exits, *(loot_prop(view, entity) for entity in (*view.crates, *bodies))],
        rot=set(rotten(view)),
    )
