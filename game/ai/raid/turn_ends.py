"""A raider that has moved and cannot attack ends its turn without planning."""

from math import dist

from ...core.game import Command
from ...raid.commands import Charge, EndTurn, Gait, UseDoor
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR, NEAR, distance_maps_of
from .forbidden import Forbidden


def plain_end(view: RaidView, me: Model, forbidden: Forbidden) -> Command | None:
    """Return the next command if no choice is left but whether to shut a door."""
    turn = view.turn_of(me.id)
    if turn.spent and (turn.gait is Gait.SNEAK or not _can_attack(view, me, forbidden)):
        return _door_to_shut(view, me) or EndTurn(me.id)
    return None


def _can_attack(view: RaidView, me: Model, forbidden: Forbidden) -> bool:
    return any(not forbidden.spares(foe) for foe in view.engaged(me.id)) or any(
        view.allows(Charge(me.id, foe.id)) or view.shots(me.id, foe.id)
        for foe in view.enemies(me)
        if not forbidden.spares(foe)
        and dist(foe.square, me.square) <= NEAR + me.profile.move
        and (me.profile.fires_unseen or view.sees(me.square, foe.square))
    )


def _door_to_shut(view: RaidView, me: Model) -> UseDoor | None:
    """Shut a door that a hunter would come through, unless that could cut off loot or an exit."""
    maps = distance_maps_of(view)
    hunters = [maps.near(view.models[foe].square) for foe in view.hearers(me.square, me.sound)]
    if me.square in view.extraction_squares or view.loot_in_reach(me.square):
        return None
    for square in view.contact(me.square):
        behind = any(distances.get(square, FAR) < distances.get(me.square, 0) for distances in hunters)
        if (
            behind
            and square in view.doors
            and view.doors[square].open
            and not view.doors[square].locked
            and view.allows(UseDoor(me.id, square))
        ):
            return UseDoor(me.id, square)
    return None
