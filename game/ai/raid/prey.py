"""This module finds the garrisons and rivals that a raider might hunt, and estimates each fight."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.attack_profile import chance
from ...raid.model import Model
from ...raid.view import RaidView
from .distance_maps import FAR, DistanceMaps
from .estimates import DamageEstimate, gunfire, melee, onslaught
from .forbidden import Forbidden
from .objectives import kill_worth

# A raider can count on a charge of this many inches.
CHARGE = 5.0
# A hunt that takes more rounds, or is survived less often, is not considered.
_LONGEST, _LEAST_SAFETY = 3.5, 0.3
# Plans go wrong, so a fight that is still to come is worth this share of one at hand.
_PLANNED = 0.93
# A rival is stalked if it carries this much, and is found where it was expected with this probability.
_WORTH_STALKING, _MET = 2, 0.6
# Each archeotech that a rival does not bring out is worth this much, since raiders are ranked by haul.
_DENIAL = 0.1


class Prey(NamedTuple):
    """Killing all the `foes` near `square` brings `worth`, takes `rounds` after the first attack, and is
    survived with probability `safety`."""

    foes: tuple[int, ...]
    square: Square
    worth: float
    safety: float
    rounds: float


def body_worth(view: RaidView, foe: Model) -> float:
    if foe.raider:
        return view.rules.raider_loot + foe.archeotech * (1 + _DENIAL)
    return view.rules.body_loot * chance(foe.profile.loot_on) + kill_worth(view, foe)


def garrison_of(view: RaidView, foe: Model) -> tuple[list[Model], int]:
    """Return the living models of the foe's garrison, and the bonus for killing the last."""
    if foe.garrison is None:
        return [foe], 0
    models = [other for other in view.nurgle if other.garrison == foe.garrison]
    return models, view.setup.layout.garrisons[foe.garrison].bonus


def progress(damage: DamageEstimate, foe: Model) -> float:
    """Return the share of the killing that one turn does."""
    if foe.profile.traits.full_heal_each_phase:
        return damage.kill
    share = (damage.kill + 2 * min(1, damage.wounds / foe.wounds)) / 3
    return share * (0.6 if foe.profile.traits.revive_once_on and not foe.spent.revival else 1)


def duel(me: Model, foes: Sequence[Model]) -> tuple[float, float]:
    """Return the chance of outliving those foes if the raider strikes first, and the rounds after that."""
    rounds, harm = -1.0, 0.0
    for foe in sorted(foes, key=lambda one: -melee(one, me).wounds):
        rounds += 1 / max(0.01, progress(onslaught(me, foe), foe))
        harm += rounds * max(melee(foe, me).wounds, gunfire(foe, me, CHARGE).wounds)
    return 1 / (1 + 1.5 * (harm / me.wounds) ** 1.5), rounds


def _garrisons(view: RaidView, me: Model, maps: DistanceMaps) -> Iterator[Prey]:
    groups: dict[int, list[Model]] = defaultdict(list)
    for foe in view.nurgle:
        if foe.garrison is not None:
            groups[foe.garrison].append(foe)
        elif kill_worth(view, foe):
            groups[-foe.id].append(foe)
    walks = maps.far(me.square)
    for foes in groups.values():
        nearest = min(foes, key=lambda foe: walks.get(foe.square, FAR))
        bonus = garrison_of(view, nearest)[1]
        if not (bonus or nearest.post or any(kill_worth(view, foe) for foe in foes)):
            continue
        safety, rounds = duel(me, foes)
        if rounds <= _LONGEST and safety >= _LEAST_SAFETY:
            square = min(view.contact(nearest.square), key=lambda at: walks.get(at, FAR), default=me.square)
            worth = bonus + sum([body_worth(view, foe) for foe in foes])
            yield Prey(tuple([foe.id for foe in foes]), square, worth, safety * _PLANNED, rounds)


def _ambush_square(view: RaidView, me: Model, rival: Model, maps: DistanceMaps) -> Square | None:
    """Return the first square on the rival's way out where the raider could attack it in time."""
    way_out, walks = maps.nearest_exit(view.exits, rival.square), maps.far(me.square)
    for square in maps.descend(way_out, rival.square):
        if way_out[square] <= view.rules.exit_range:
            break
        turns = 1 + (way_out[rival.square] - way_out[square]) // rival.profile.move
        if turns > 1 and walks.get(square, FAR) <= turns * me.profile.move + CHARGE:
            return square
    return None


def _rivals(view: RaidView, me: Model, maps: DistanceMaps) -> Iterator[Prey]:
    for rival in view.raiders:
        if rival.id == me.id or rival.archeotech < _WORTH_STALKING:
            continue
        if square := _ambush_square(view, me, rival, maps):
            kill = onslaught(me, rival).kill
            safety = 1 - _MET * (1 - kill) * onslaught(rival, me).kill
            yield Prey((rival.id,), square, _MET * kill * body_worth(view, rival), safety * _PLANNED, 0)


def prey_of(view: RaidView, me: Model, maps: DistanceMaps, forbidden: Forbidden, inches: float) -> list[Prey]:
    """List the prey within that distance."""
    return [
        prey
        for prey in (*_garrisons(view, me, maps), *_rivals(view, me, maps))
        if dist(prey.square, me.square) < inches and not forbidden.spares(view.models[prey.foes[0]])
    ]
