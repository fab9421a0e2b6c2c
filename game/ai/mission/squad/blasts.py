"""This module holds the squad's behaviours with templates, rockets and bombs."""

from collections.abc import Iterator, Mapping
from math import fsum

from msgspec.structs import replace

from ....board.geometry import Square, nearest_first
from ....mission import combat_rules
from ....mission.commands import Detonate, Fire, PlantCharge, UseConsole
from ....mission.setup import Weapon, WeaponKind
from ....mission.view import Model, Role
from .. import kill_odds, model_values, stealer_kinds
from ..distance_maps import SIGHT, UNREACHABLE
from ..indexed_view import IndexedView
from ..plan import Option
from ..reach import Stop
from . import endings, stakes
from .attacks import SwarmChange
from .model_turn import ModelTurn
from .threats import blip_size

# Fuel that must last the way to a goal is this many times as dear as its usual price.
_RATIONED = 2.6


def target_worth(indexed: IndexedView) -> float:
    return model_values.VICTORY if len(indexed.targets) == 1 else model_values.VICTORY / 5


def spare_shots(indexed: IndexedView, shots: int | None) -> float:
    """Return how many shots a template has beyond one for each target."""
    return UNREACHABLE if shots is None else shots - len(indexed.targets)


def can_detonate(model: Model) -> bool:
    if model.profile.bomb:
        return True
    return any(weapon.self_destruct and weapon.kind is WeaponKind.TEMPLATE for weapon, _ in model.loaded)


def is_forbidden(indexed: IndexedView, squares: frozenset[Square]) -> bool:
    """Return whether flames there would burn a duct or the probe."""
    probe, section_of = indexed.probe, indexed.board.section_of
    if indexed.fixtures and section_of[next(iter(squares))] in map(section_of.get, indexed.fixtures):
        return True
    carrier = indexed.view.model(probe.carrier) if probe and probe.carrier else None
    return bool(carrier and carrier.square in squares)


def models_caught(
    indexed: IndexedView, squares: frozenset[Square], firer: Model, values: Mapping[int, float]
) -> tuple[dict[Square, float], float]:
    """Return how many stealers are on each of the squares, and what the friends there are worth."""
    enemies, friends = {}, 0.0
    for square in sorted(squares.intersection(indexed.at)):
        model = indexed.at[square]
        if model.role is not Role.TROOPER:
            enemies[square] = blip_size(indexed) if model.role is Role.BLIP else 1.0
        elif model is not firer:
            friends += values[model.id]
    return enemies, friends


def burst_gain(turn: ModelTurn, stop: Stop, stealer: Model) -> float:
    """Return what the squad gains, or below 0 loses, by the stealer's burst if one more hit kills it."""
    indexed = turn.indexed
    if not (chances := stealer_kinds.burst_chances(indexed, stealer)):
        return 0.0
    enemies, friends = models_caught(indexed, frozenset(chances), turn.model, turn.values)
    friends += turn.values[turn.model.id] * (stop.square in chances)
    kills = fsum(count * stealer_kinds.hit_worth(indexed, indexed.at[at]) for at, count in enemies.items())
    return max(chances.values()) * (turn.kill * kills - friends)


def hit_gain(turn: ModelTurn, stop: Stop, stealer: Model) -> float:
    """Return what one hit on the stealer gains, its burst included."""
    assert stealer.square
    worth = turn.relevance(stealer.square) * stealer_kinds.hit_worth(turn.indexed, stealer)
    return turn.kill * worth + burst_gain(turn, stop, stealer)


def flame_harm(indexed: IndexedView, square: Square) -> float:
    """Return the share of the enemy on that square that a template's hit takes away."""
    view, enemy = indexed.view, indexed.at[square]
    return 0.0 if stealer_kinds.expected_kind(view, enemy).fireproof else 1 / view.wounds_left(enemy)


def _burning(
    turn: ModelTurn, squares: frozenset[Square], kill: float, ally: float
) -> tuple[float, SwarmChange]:
    """Return what flames there gain at once, and what they do to the swarm's next phase."""
    if (squares, kill) in turn.blasts:
        return turn.blasts[squares, kill]
    indexed, field = turn.indexed, turn.order.field
    enemies, friends = models_caught(indexed, squares, turn.model, turn.values)
    harm = {at: flame_harm(indexed, at) for at in enemies}
    burnt = fsum(count * harm[at] * turn.relevance(at) for at, count in enemies.items())
    gain = turn.kill * kill * burnt - ally * friends
    for at in enemies:
        for to, chance in stealer_kinds.burst_chances(indexed, indexed.at[at]).items():
            if (friend := indexed.troopers.get(to)) and to not in squares:
                gain -= kill * chance * turn.values[friend.id]
    if indexed.board.section_of[next(iter(squares))] in indexed.targets:
        gain += target_worth(indexed)
    # Friends that have yet to move cannot pass the flames.
    nearest = min(field.get(at, UNREACHABLE) for at in squares)
    for at, friend in indexed.troopers.items():
        if (
            not friend.activated
            and friend is not turn.model
            and 0 < field.get(at, UNREACHABLE) - nearest <= 5
        ):
            gain -= turn.pace / 2
    change = SwarmChange({at: 1 - kill * share for at, share in harm.items()}, squares)
    if not enemies and not squares.isdisjoint(turn.way_ahead):
        change = replace(change, passable=turn.tactics.postponed)
    return turn.blasts.setdefault((squares, kill), (gain, change))


def _aims(turn: ModelTurn, stop: Stop, weapon: Weapon) -> dict[int, Square]:
    """Return the nearest square that the weapon can hit in each section but the firer's own."""
    assert stop.facing
    indexed, section_of = turn.indexed, turn.indexed.board.section_of
    reach = weapon.range or SIGHT
    # Most arcs point away from all that is worth burning, and need no lines of sight.
    ahead = indexed.distances.sections_in_arcs(stop.square, reach)[stop.facing]
    if not (ahead and (ahead & turn.worth_burning or turn.danger.crosses(ahead))):
        return {}
    lane = indexed.distances.lane(stop.square, stop.facing, reach, turn.blockers)
    own = indexed.board.sections[section_of[stop.square]]
    found: dict[int, Square] = {}
    for at in nearest_first(stop.square, lane.difference(own, indexed.closed)):
        if section_of[at] not in found and indexed.can_hit(
            stop.square, stop.facing, at, weapon, turn.blockers
        ):
            found[section_of[at]] = at
    return found


def flame(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Burn a target, a pack of stealers, or the way that they would come."""
    indexed = turn.indexed
    for weapon, shots in turn.templates:
        price = 0 if turn.has_free_shot(stop, weapon) else indexed.fire_cost(weapon)
        if (spent := stop.spent + price) > turn.budget:
            continue
        spare = spare_shots(indexed, shots)
        if (spare <= 0 or not indexed.swarm) and stop.square not in indexed.facing_targets:
            continue
        for section, aim in _aims(turn, stop, weapon).items():
            wanted = section in indexed.targets
            if not wanted and (spare <= 0 or aim in indexed.flames or not indexed.swarm):
                continue
            squares = indexed.blast(aim)
            if not (wanted or turn.matters(squares)) or is_forbidden(indexed, squares):
                continue
            # However the sums come out, it burns a friend for nothing less than a target.
            if not wanted and not squares.isdisjoint(turn.friend_squares):
                continue
            gain, change = _burning(turn, squares, kill_odds.shot(weapon), kill_odds.ally_hit(weapon))
            gain -= 0 if wanted else _fuel_price(turn, spare)
            if turn.tactics.foresight:
                # Flames that stop nobody are no reason to go this way.
                if not (wanted or indexed.has_enemy(squares) or _shelters(turn, stop, change)):
                    continue
                gain += endings.best_by_points(turn, stop, change, spent)[0]
            else:
                gain += turn.end_value(stop, spent, change, True)[0]
            yield Option(gain, stop, ((Fire(turn.model.id, aim, weapon.id), price),), more=True)


def _shelters(turn: ModelTurn, stop: Stop, change: SwarmChange) -> bool:
    """Return whether the change makes the squad safer, with the model at the stop."""
    assert stop.facing
    loss = turn.danger.loss
    return loss(stop.square, stop.facing, False, change) < loss(stop.square, stop.facing, False)


def _fuel_price(turn: ModelTurn, spare: float) -> float:
    """Each shot is dearer than the one before. With foresight, it is cheaper as the end nears."""
    tactics, aims = turn.tactics, turn.indexed.aims
    if tactics.foresight and (share := stakes.fuel_share(turn.indexed, turn.model, spare)) is not None:
        return tactics.fuel * _RATIONED * share
    price = tactics.fuel * 2 / (1 + spare) + tactics.tank
    if tactics.foresight and aims.clock_runs and len(aims.unmet) == 1:
        return price * min(1, (aims.main.turns_left - 1) / (spare + 1))
    return price


def spring_trap(console: Square, squares: frozenset[Square], turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Use a console that sets those squares burning."""
    indexed, price = turn.indexed, turn.costs.console
    if (spent := stop.spent + price) <= turn.budget and stop.square not in squares:
        kill = kill_odds.hit(1, indexed.rules.fire_kill)
        gain, change = _burning(turn, squares, kill, kill)
        value = gain + turn.end_value(stop, spent, change, True)[0] + turn.leftover(spent)
        yield Option(value, stop, ((UseConsole(turn.model.id, console), price),), more=True)


def charge(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Set off a charge inside a target, or throw one into it."""
    assert stop.facing
    indexed, section_of, spent = turn.indexed, turn.indexed.board.section_of, stop.spent + turn.costs.charge
    if spent > turn.budget:
        return
    plant = PlantCharge(turn.model.id)
    if section_of[stop.square] not in indexed.targets:
        lane = indexed.distances.lane(stop.square, stop.facing, indexed.rules.charge_range, turn.blockers)
        inside = [at for at in lane - indexed.closed if section_of[at] in indexed.targets]
        clear = [at for at in inside if indexed.board.sight.clear(stop.square, at, turn.blockers)]
        if not clear:
            return
        plant = replace(plant, target=min(clear))
    value = target_worth(indexed) + turn.end_value(stop, spent)[0]
    yield Option(value, stop, ((plant, turn.costs.charge),), more=True)


def frag(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    indexed, model = turn.indexed, turn.model
    splash = kill_odds.hit(1, indexed.rules.frag_kill)
    for weapon, _ in indexed.loaded(model, WeaponKind.FRAG):
        price = 0 if turn.has_free_shot(stop, weapon) else indexed.fire_cost(weapon)
        for target in turn.targets_in_arc(stop, weapon)[:2] if stop.spent + price <= turn.budget else ():
            squares = indexed.blast(target)
            enemies, friends = models_caught(indexed, squares, model, turn.values)
            friends += turn.values[model.id] * (stop.square in squares)
            tries = combat_rules.direct_hit_rolls(turn.profile)
            left = dict.fromkeys(enemies, 1 - splash)
            stealer, direct = indexed.at[target], kill_odds.hit(weapon.dice * tries, weapon.kill)
            left[target] *= 1 - direct / indexed.view.wounds_left(stealer)
            gain = (
                turn.kill * fsum(count * (1 - left[at]) for at, count in enemies.items()) - splash * friends
            )
            beyond = stealer_kinds.hit_worth(indexed, stealer) - 1 / indexed.view.wounds_left(stealer)
            gain += direct * (turn.kill * beyond + burst_gain(turn, stop, stealer))
            spent = stop.spent + price
            value = gain + turn.end_value(stop, spent, SwarmChange(left), True)[0] + turn.leftover(spent)
            yield Option(value, stop, ((Fire(model.id, target, weapon.id), price),), more=True)


def detonate(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Set off a bomb or a flamer's tank, for a target or for more than the model is worth."""
    indexed, model, spent = turn.indexed, turn.model, stop.spent + turn.costs.detonate
    section = indexed.board.section_of[stop.square]
    wanted = section in indexed.targets
    if spent > turn.budget or (turn.danger.calm and not wanted):
        return
    bomb = indexed.view.setup.weapons[turn.profile.bomb] if turn.profile.bomb else None
    squares = indexed.blast(stop.square) if bomb else frozenset(indexed.board.sections[section])
    last_burner = len(indexed.targets) > wanted and len(indexed.view.key_models) == 1
    if last_burner or is_forbidden(indexed, squares) or not (wanted or indexed.has_enemy(squares)):
        return
    gain, change = _burning(
        turn, squares, *((kill_odds.shot(bomb), kill_odds.ally_hit(bomb)) if bomb else (1, 1))
    )
    value = gain - turn.values[model.id] - turn.danger.loss_without(change) - turn.cp_costs[spent]
    yield Option(value, stop, ((Detonate(model.id), turn.costs.detonate),))
