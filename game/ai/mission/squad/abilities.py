"""This module decides when a squad model uses its traits and gear. Values are in stealers stopped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import fsum

from ....board.geometry import Square, ahead, distance, in_fire_arc, lead
from ....mission import combat_rules
from ....mission.commands import Cost, UseAbility
from ....mission.setup import Ability, Effect
from ....mission.view import Model, Role
from .. import kill_odds, stealer_kinds
from ..indexed_view import IndexedView
from .blasts import flame_harm
from .orders import Orders
from .threats import Threat, blip_size

Offer = tuple[float, UseAbility]
# The computer has no plan for these.
UNUSED_EFFECTS = frozenset({Effect.SWAP, Effect.WELD, Effect.LISTEN})
# Gear works once, so it is kept until it stops more than this.
_GEAR_WORTH = 0.9
# A mine is laid once this many stealers are to come over its square, at most this many AP from the model.
_MINE_CROWD, _MINE_WARNING = 3, 10
# A stealer this near to the squad is worth a shot past a friend.
_NEAR = 6


def before_moving(
    indexed: IndexedView, model: Model, orders: Orders, swarm: list[Threat]
) -> UseAbility | None:
    """Return what the model should use before it plans its move."""
    assert model.square
    order = orders[model.id]
    offers: list[Offer] = []
    for ability in model.abilities:
        if ability.effect is Effect.GRENADE:
            offers += _grenades(indexed, model, ability)
        elif ability.effect is Effect.MINE and not order.key:
            offers += _mines(indexed, model, ability, swarm)
        elif ability.effect is Effect.FIREBOMB and not order.key:
            offers += _firebombs(indexed, model, ability, swarm)
        elif ability.effect is Effect.FIRE_PAST and not order.key:
            offers += _shots_past(indexed, model, ability)
        elif ability.effect is Effect.STIMULANT:
            dash = order.key and model.ap < order.field.get(model.square, 0) <= model.ap + ability.amount
            if dash or (len(_in_sights(indexed, model)) > 1 and not model.jammed):
                offers.append((1, UseAbility(model.id, ability.id)))
    return _best_for_ap(indexed, offers)


def with_spare_ap(
    indexed: IndexedView, model: Model, orders: Orders, swarm: list[Threat]
) -> UseAbility | None:
    """Return what the model should use once it has nothing else to do."""
    assert model.square
    offers: list[Offer] = []
    for ability in (each for each in model.abilities if each.cost <= model.ap):
        if ability.effect is Effect.GUARD and not model.guarding:
            if any(
                _ap_to(threat, model.square) < indexed.rules.gaits[threat.kind.gait].ap for threat in swarm
            ):
                offers.append((1, UseAbility(model.id, ability.id)))
        elif ability.effect is Effect.URGE:
            for at, friend in indexed.troopers.items():
                order = orders[friend.id]
                if not friend.activated and (
                    order.field.get(at, 0) > friend.ap or _in_sights(indexed, friend)
                ):
                    offers.append((0.5 if order.key else 0.2, UseAbility(model.id, ability.id, at)))
    return _best_for_ap(indexed, offers)


def interrupts(indexed: IndexedView, model: Model, stealer: Model, more: float) -> Iterator[Offer]:
    """Yield the uses that the rules allow against a stealer that has just acted, valued for each CP."""
    for ability in model.abilities:
        for value, use in _against(indexed, model, ability, stealer, more):
            paid = UseAbility(use.model, use.ability, use.target, cp=True)
            if value > 0 and indexed.view.allows(paid):
                yield value / max(1, ability.cost), paid


def _against(
    indexed: IndexedView, model: Model, ability: Ability, stealer: Model, more: float
) -> Iterator[Offer]:
    assert model.square and model.facing and stealer.square
    at = stealer.square
    striking = stealer.ap and any(near in indexed.troopers for near in indexed.board.edges(at))
    if ability.effect is Effect.GRENADE:
        yield from _grenades(indexed, model, ability)
    elif ability.effect is Effect.FIREBOMB and striking and at not in indexed.flames:
        stopped = kill_odds.hit(1, ability.kill) * flame_harm(indexed, at) + 0.4 * min(more, 3)
        yield stopped - 0.5, UseAbility(model.id, ability.id, at)
    elif ability.effect is Effect.SHOVE and striking and at == ahead(model.square, model.facing):
        # It needs 2 AP to turn round and come back.
        yield 1 if stealer.ap <= 2 else 0.15, UseAbility(model.id, ability.id, at)
    elif ability.effect is Effect.DODGE and stealer.ap and at in indexed.board.edges(model.square):
        gun = model.gun
        for to in indexed.spaces(model.square):
            if lead(model.square, model.facing, to) <= 0 and at not in indexed.board.edges(to):
                shot = (
                    kill_odds.shot(gun)
                    if gun and model.overwatch and in_fire_arc(to, model.facing, at)
                    else 0
                )
                yield 1 if stealer.ap == 1 else shot + 0.1, UseAbility(model.id, ability.id, to)


def _best_for_ap(indexed: IndexedView, offers: Iterable[Offer]) -> UseAbility | None:
    for value, use in sorted(offers, key=lambda offer: -offer[0]):
        if value > 0 and isinstance(cost := indexed.view.check(use), Cost) and not cost.cp:
            return use
    return None


def _ap_to(threat: Threat, square: Square) -> float:
    way = threat.approaches.get(square)
    return way.ap + threat.delay if way else float("inf")


def _in_sights(indexed: IndexedView, model: Model) -> list[Square]:
    """Return the stealers near the model that its gun could hit now."""
    origin, facing, gun = model.square, model.facing, model.gun
    if not (origin and facing and gun):
        return []
    near = [at for at in indexed.stealers if distance(origin, at) <= _NEAR]
    return [at for at in near if indexed.can_hit(origin, facing, at, gun, indexed.blockers(model))]


def _grenades(indexed: IndexedView, model: Model, ability: Ability) -> Iterator[Offer]:
    assert model.square and model.facing
    board, view = indexed.board, indexed.view
    near = (at for at in indexed.enemy_squares if distance(model.square, at) <= ability.range + 1)
    for centre in sorted(
        {to for at in near for to in combat_rules.explosion_squares(board, indexed.closed, at)}
    ):
        squares = combat_rules.explosion_squares(board, indexed.closed, centre)
        if in_fire_arc(model.square, model.facing, centre) and indexed.troopers.keys().isdisjoint(squares):
            caught = (indexed.at[at] for at in squares if at in indexed.at)
            harm = fsum(
                blip_size(indexed) if each.role is Role.BLIP else 1 / view.wounds_left(each)
                for each in caught
            )
            yield (
                harm * kill_odds.hit(1, ability.kill) - _GEAR_WORTH,
                UseAbility(model.id, ability.id, centre),
            )


def _crossings(swarm: list[Threat], goal: Square, ap: int) -> Counter[Square]:
    """Count the stealers that would cross each square to reach the goal within those AP."""
    crossings: Counter[Square] = Counter()
    for threat in swarm:
        if _ap_to(threat, goal) <= ap:
            crossings.update(
                dict.fromkeys({threat.square, *threat.approaches[goal].path}, round(threat.count))
            )
    return crossings


def _firebombs(indexed: IndexedView, model: Model, ability: Ability, swarm: list[Threat]) -> Iterator[Offer]:
    """Burn the first of a file of stealers, which holds up the rest."""
    assert model.square
    crossings = _crossings(swarm, model.square, indexed.rules.gaits[indexed.rules.stealer.gait].ap)
    for at in indexed.stealers:
        stopped = kill_odds.hit(1, ability.kill) * flame_harm(indexed, at) + 0.3 * (crossings[at] - 1)
        yield stopped - _GEAR_WORTH, UseAbility(model.id, ability.id, at)


def _mines(indexed: IndexedView, model: Model, ability: Ability, swarm: list[Threat]) -> Iterator[Offer]:
    origin = model.square
    assert origin
    for at, count in sorted(_crossings(swarm, origin, _MINE_WARNING).items()):
        # Of equal squares the nearest is best, as it catches those that overwatch has missed.
        if count >= _MINE_CROWD and distance(origin, at) <= ability.range:
            yield 0.5 + 0.01 * count - 0.02 * distance(origin, at), UseAbility(model.id, ability.id, at)


def _shots_past(indexed: IndexedView, model: Model, ability: Ability) -> Iterator[Offer]:
    origin, facing, gun = model.square, model.facing, model.gun
    if not (origin and facing and gun) or model.jammed or _in_sights(indexed, model):
        return
    blockers = indexed.blockers(model).difference(indexed.troopers)
    for at, stealer in indexed.stealers.items():
        near = any(distance(at, friend) <= _NEAR for friend in indexed.troopers)
        if near and indexed.can_hit(origin, facing, at, gun, blockers):
            chance = kill_odds.shot(gun) * stealer_kinds.unsaved(indexed.view, stealer, origin)
            yield chance - 0.1, UseAbility(model.id, ability.id, at)
