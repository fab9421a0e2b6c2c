"""The squad's behaviours with templates, rockets and bombs."""

from collections.abc import Iterator, Mapping
from math import fsum

from msgspec.structs import replace

from ....board.geometry import Square, distance
from ....mission.commands import Detonate, Fire
from ....mission.setup import Kind, Special, Weapon
from ....mission.view import Model, Role
from .. import chances, stakes
from ..chart import NO_WAY, SIGHT
from ..plan import Option
from ..reach import Stop
from ..situation import Situation
from .danger import Change, blip_size
from .turn import Turn


def target_worth(situation: Situation) -> float:
    return stakes.VICTORY if len(situation.targets) == 1 else stakes.VICTORY / 5


def spare_shots(situation: Situation, shots: int | None) -> float:
    """What a template has beyond one shot for each target."""
    return NO_WAY if shots is None else shots - len(situation.targets)


def can_detonate(situation: Situation, model: Model) -> bool:
    tanks = situation.loaded(model, Kind.TEMPLATE)
    return bool(situation.view.profile(model).bomb) or any(weapon.self_destruct for weapon, _ in tanks)


def is_forbidden(situation: Situation, squares: frozenset[Square]) -> bool:
    """Whether flames there would burn a duct or the probe."""
    section_of = situation.board.section_of
    section = section_of[next(iter(squares))]
    carrier = (
        situation.view.model(situation.probe.carrier) if situation.probe and situation.probe.carrier else None
    )
    return any(section_of[at] == section for at in situation.fixtures) or bool(
        carrier and carrier.square in squares
    )


def toll(
    situation: Situation, squares: frozenset[Square], firer: Model, worths: Mapping[int, float]
) -> tuple[dict[Square, float], float]:
    """How many stealers are on each of the squares, and what the friends there are worth."""
    enemies, friends = {}, 0.0
    for square in sorted(squares.intersection(situation.at)):
        model = situation.at[square]
        if model.role is not Role.TROOPER:
            enemies[square] = blip_size(situation) if model.role is Role.BLIP else 1.0
        elif model is not firer:
            friends += worths[model.id]
    return enemies, friends


def _burning(turn: Turn, squares: frozenset[Square], kill: float, ally: float) -> tuple[float, Change]:
    """What flames there gain at once, and what they do to the swarm's next phase."""
    if (squares, kill) in turn.blasts:
        return turn.blasts[squares, kill]
    situation, field = turn.situation, turn.order.field
    enemies, friends = toll(situation, squares, turn.model, turn.worths)
    gain = turn.kill * kill * fsum(enemies.values()) - ally * friends
    if situation.board.section_of[next(iter(squares))] in situation.targets:
        gain += target_worth(situation)
    # Friends that have yet to move cannot pass the flames.
    nearest = min(field.get(at, NO_WAY) for at in squares)
    for at, friend in situation.troopers.items():
        if not friend.activated and friend is not turn.model and 0 < field.get(at, NO_WAY) - nearest <= 5:
            gain -= turn.pace / 2
    change = Change(dict.fromkeys(enemies, 1 - kill), squares)
    if not enemies and not squares.isdisjoint(turn.way_ahead):
        change = replace(change, passable=turn.tactics.postponed)
    return turn.blasts.setdefault((squares, kill), (gain, change))


def _aims(turn: Turn, stop: Stop, weapon: Weapon) -> dict[int, Square]:
    """The nearest square that the weapon can hit in each section but the firer's own."""
    assert stop.facing
    situation, section_of = turn.situation, turn.situation.board.section_of
    lane = situation.chart.lane(stop.square, stop.facing, min(weapon.range or SIGHT, SIGHT), turn.blockers)
    found: dict[int, Square] = {}
    for at in sorted(lane - situation.closed, key=lambda at: (distance(stop.square, at), at)):
        if section_of[at] not in found and situation.can_hit(
            stop.square, stop.facing, at, weapon, turn.blockers
        ):
            found[section_of[at]] = at
    found.pop(section_of[stop.square], None)
    return found


def flame(turn: Turn, stop: Stop) -> Iterator[Option]:
    """Burn a target, a pack of stealers, or the way that they would come."""
    situation = turn.situation
    for weapon, shots in turn.templates:
        price = 0 if turn.has_free_shot(stop, weapon) else situation.fire_cost(weapon)
        if (spent := stop.spent + price) > turn.budget:
            continue
        spare = spare_shots(situation, shots)
        for section, aim in _aims(turn, stop, weapon).items():
            wanted = section in situation.targets
            if not wanted and (spare <= 0 or aim in situation.flames or not situation.swarm):
                continue
            squares = situation.blast(aim)
            if is_forbidden(situation, squares) or not (wanted or turn.matters(squares)):
                continue
            # However the sums come out, it burns a friend for nothing less than a target.
            if not wanted and any(situation.troopers.get(at, turn.model) is not turn.model for at in squares):
                continue
            gain, change = _burning(turn, squares, chances.shot(weapon), chances.ally_hit(weapon))
            gain -= 0 if wanted else turn.tactics.fuel * 2 / (1 + spare)
            fire = Fire(turn.model.id, aim, weapon.id)
            yield Option(gain + turn.settle(stop, spent, change, True)[0], stop, ((fire, price),), more=True)


def frag(turn: Turn, stop: Stop) -> Iterator[Option]:
    situation, model = turn.situation, turn.model
    splash = chances.hit(1, situation.rules.frag_kill)
    for weapon, _ in situation.loaded(model, Kind.FRAG):
        price = 0 if turn.has_free_shot(stop, weapon) else situation.fire_cost(weapon)
        for mark in turn.marks(stop, weapon)[:2] if stop.spent + price <= turn.budget else ():
            squares = situation.blast(mark)
            enemies, friends = toll(situation, squares, model, turn.worths)
            friends += turn.worths[model.id] * (stop.square in squares)
            tries = 2 if Special.RANGEFINDER in turn.profile.specials else 1
            left = dict.fromkeys(enemies, 1 - splash)
            left[mark] *= 1 - chances.hit(weapon.dice * tries, weapon.kill)
            gain = (
                turn.kill * fsum(count * (1 - left[at]) for at, count in enemies.items()) - splash * friends
            )
            spent = stop.spent + price
            value = gain + turn.settle(stop, spent, Change(left), True)[0] + turn.leftover(spent)
            yield Option(value, stop, ((Fire(model.id, mark, weapon.id), price),), more=True)


def detonate(turn: Turn, stop: Stop) -> Iterator[Option]:
    """A Grotbomb, or a flamer's self-destruction: for a target, or for more than the model is worth."""
    situation, model, spent = turn.situation, turn.model, stop.spent + turn.costs.detonate
    section = situation.board.section_of[stop.square]
    wanted = section in situation.targets
    if spent > turn.budget or (turn.danger.calm and not wanted):
        return
    bomb = situation.view.setup.weapons[turn.profile.bomb] if turn.profile.bomb else None
    squares = situation.blast(stop.square) if bomb else frozenset(situation.board.sections[section])
    last_means = len(situation.targets) > wanted and len(situation.view.key_models) == 1
    if last_means or is_forbidden(situation, squares) or not (wanted or situation.has_enemy(squares)):
        return
    gain, change = _burning(
        turn, squares, *((chances.shot(bomb), chances.ally_hit(bomb)) if bomb else (1, 1))
    )
    value = gain - turn.worths[model.id] - turn.danger.loss_without(change) - turn.bill(spent)
    yield Option(value, stop, ((Detonate(model.id), turn.costs.detonate),))
