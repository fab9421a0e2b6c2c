"""What a squad model might do at the end of a move, each with a score. The best of them all is its plan."""

from collections.abc import Callable, Iterator

from ....board.geometry import FACINGS, OPPOSITE, ahead, front_squares
from ....board.layout import Objective
from ....mission import odds
from ....mission.commands import Assault, Bust, Fire, Jump, Leave, PlantCharge, TakeProbe, UseDoor
from ....mission.components import DoorState
from ....mission.setup import Kind, Special
from .. import chances, stakes
from ..chart import NO_WAY
from ..plan import Deeds, Option
from ..reach import Stop
from . import blasts
from .danger import Change
from .turn import Turn

# A behaviour's values leave out the ground gained, which is the same for all at one stop.
Behaviour = Callable[[Turn, Stop], Iterator[Option]]


def best_option(turn: Turn) -> Option | None:
    """None for a reserve that cannot come on."""
    behaviours = list(_repertoire(turn))
    best, most = None, -NO_WAY * NO_WAY
    for stop in turn.stops():
        assert stop.facing
        ground = turn.ground(stop.square, stop.facing)
        value, deeds = turn.settle(stop, stop.spent)
        if ground + value > most:
            best, most = Option(value, stop, deeds), ground + value
        for behaviour in behaviours:
            for option in behaviour(turn, stop):
                if ground + option.value > most:
                    best, most = option, ground + option.value
    return best


def _repertoire(turn: Turn) -> Iterator[Behaviour]:
    situation, model, profile = turn.situation, turn.model, turn.profile
    objective, wary = situation.layout.objective, turn.tactics.wary
    fighting = bool(situation.stealers)
    uses = (
        (shoot, fighting and turn.gun),
        (assault, fighting and (wary or not turn.gun)),
        (blasts.flame, situation.loaded(model, Kind.TEMPLATE)),
        (blasts.frag, fighting and situation.loaded(model, Kind.FRAG)),
        (blasts.detonate, blasts.can_detonate(situation, model)),
        (plant_charge, model.charges),
        (leave, objective in (Objective.ESCAPE, Objective.ESCORT)),
        (take_probe, situation.probe and situation.probe.square),
        (open_door, situation.closed),
        (close_door, not turn.danger.calm),
        (warp_jump, Special.WARP_JUMP in profile.specials and turn.budget >= turn.costs.warp_jump),
    )
    return (behaviour for behaviour, applies in uses if applies)


def shoot(turn: Turn, stop: Stop) -> Iterator[Option]:
    """Fire until the stealer dies, or until what is left is better spent on overwatch."""
    gun, model = turn.gun, turn.model
    assert gun
    for mark in turn.marks(stop, gun)[:2]:
        fire, dead = Fire(model.id, mark, gun.id), Change({mark: 0.0})
        run = model.sustain if stop.before is None else None
        misses = run.misses if run and run.target == turn.situation.stealers[mark].id else 0
        # Each shot: what has been spent once it is fired, its price, and its chance.
        shots = []
        if turn.has_free_shot(stop, gun):
            shots.append((stop.spent, 0, chances.shot(gun)))
            misses = 0
        price = turn.situation.fire_cost(gun)
        for number, spent in enumerate(range(stop.spent + price, turn.budget + 1, price)):
            shots.append((spent, price, chances.shot(gun, misses + number)))
        if gun.ammo is not None:
            del shots[1:]
        best: tuple[float, Deeds] | None = None
        for spent, price, chance in reversed(shots):
            missed = turn.settle(stop, spent, acted=True)
            missed = best if best and best[0] > missed[0] else missed
            # Points that a kill leaves over will find a use.
            killed = (
                turn.settle(stop, spent, dead, acted=True)[0] + turn.kill + 0.02 * max(0, turn.ap - spent)
            )
            best = chance * killed + (1 - chance) * missed[0], ((fire, price), *missed[1])
        if best:
            yield Option(best[0], stop, best[1], more=gun.ammo is not None)


def assault(turn: Turn, stop: Stop) -> Iterator[Option]:
    assert stop.facing
    situation, spent = turn.situation, stop.spent + turn.costs.assault
    square = ahead(stop.square, stop.facing)
    if spent > turn.budget or (stealer := situation.stealers.get(square)) is None:
        return
    kills, dies = odds.assault_odds(
        turn.profile, situation.rules.stealer, stealer.facing is OPPOSITE[stop.facing]
    )
    won = turn.settle(stop, spent, Change({square: 0.0}))[0] + turn.kill + 0.02 * max(0, turn.ap - spent)
    lost = -turn.worths[turn.model.id] - turn.danger.loss_without() - turn.bill(spent)
    value = kills * won + dies * lost + (1 - kills - dies) * turn.settle(stop, spent)[0]
    yield Option(value, stop, ((Assault(turn.model.id), turn.costs.assault),), more=True)


def plant_charge(turn: Turn, stop: Stop) -> Iterator[Option]:
    situation, spent = turn.situation, stop.spent + turn.costs.charge
    if spent <= turn.budget and situation.board.section_of[stop.square] in situation.targets:
        value = blasts.target_worth(situation) + turn.settle(stop, spent)[0]
        yield Option(value, stop, ((PlantCharge(turn.model.id), turn.costs.charge),), more=True)


def leave(turn: Turn, stop: Stop) -> Iterator[Option]:
    """In an escort, a model without the probe leaves only to make way."""
    situation = turn.situation
    price = situation.rules.gaits[turn.profile.gait].forward
    if stop.square in situation.exits and stop.spent + price <= turn.budget:
        if situation.probe is None:
            gain = 2.0
        else:
            carries = situation.probe.carrier == turn.model.id
            gain = stakes.VICTORY if carries else turn.order.avoid.get(stop.square, -2) - 0.1
        value = gain - turn.danger.loss_without() - turn.bill(stop.spent + price)
        yield Option(value, stop, ((Leave(turn.model.id), price),))


def take_probe(turn: Turn, stop: Stop) -> Iterator[Option]:
    assert stop.facing and turn.situation.probe
    spent = stop.spent + turn.costs.probe
    if spent <= turn.budget and turn.situation.probe.square in front_squares(stop.square, stop.facing):
        value = stakes.LOOSE_PROBE + turn.settle(stop, spent)[0] - 0.1 * spent
        yield Option(value, stop, ((TakeProbe(turn.model.id), turn.costs.probe),), more=True)


def open_door(turn: Turn, stop: Stop) -> Iterator[Option]:
    """Open a door that is in the way or hides a target, or break a bulkhead that there is no way round."""
    assert stop.facing
    situation, field, costs, model = turn.situation, turn.order.field, turn.costs, turn.model.id
    for door in front_squares(stop.square, stop.facing):
        if door not in situation.closed or stop.opens and door == stop.square:
            continue
        hides = turn.order.key and situation.board.section_of[door] in situation.targets
        if not hides and field.get(door, NO_WAY) >= field.get(stop.square, NO_WAY):
            continue
        deeds: Deeds = ((UseDoor(model, door), costs.door),)
        if door in situation.sealed and Special.DOORBUSTER in turn.profile.specials:
            deeds = ((Bust(model, door), costs.bust_bulkhead),)
        elif door in situation.sealed:
            if (
                door != ahead(stop.square, stop.facing)
                or turn.profile.assault_dice < situation.rules.bulkhead_sixes
            ):
                continue
            deeds = ((Assault(model), costs.assault),)
        if (spent := stop.spent + deeds[0][1]) <= turn.budget:
            # Whatever waits behind it comes a step sooner.
            value = turn.settle(stop, spent, Change(cut={door}, passable=1.3))[0]
            yield Option(value + turn.pace * (3 if hides else 0.7), stop, deeds, more=True)


def close_door(turn: Turn, stop: Stop) -> Iterator[Option]:
    """Shut a door on the swarm. A bulkhead stays shut, so never one that a friend has still to pass."""
    assert stop.facing
    situation, field, spent = turn.situation, turn.order.field, stop.spent + turn.costs.door
    for square in front_squares(stop.square, stop.facing) if spent <= turn.budget else ():
        door = situation.view.doors.get(square)
        if door is None or door.state is not DoorState.OPEN or square in situation.fixtures:
            continue
        if situation.at.get(square, turn.model) is not turn.model:
            continue
        beyond = field.get(square, NO_WAY)
        if beyond < field.get(stop.square, NO_WAY):
            continue
        needed = any(
            field.get(situation.whereabouts(m), NO_WAY) >= beyond
            for m in situation.view.troopers
            if m is not turn.model
        )
        if door.bulkhead and (
            needed or len(situation.targets) > 1 or situation.layout.objective is Objective.EXTERMINATE
        ):
            continue
        assert stop.facing
        shut = Change(cut={square}, passable=0.02 if door.bulkhead else 0.6)
        value = (
            -turn.danger.loss(stop.square, stop.facing, False, shut)
            - turn.bill(spent)
            - turn.pace * (1 + needed)
        )
        yield Option(value, stop, ((UseDoor(turn.model.id, square), turn.costs.door),), more=True)


def warp_jump(turn: Turn, stop: Stop) -> Iterator[Option]:
    """Past doors, stealers and friends alike, with the free shot that it brings."""
    situation, board, spent = turn.situation, turn.situation.board, stop.spent + turn.costs.warp_jump
    if stop.before is not None or spent > turn.budget:
        return
    assert stop.facing
    here = turn.ground(stop.square, stop.facing)
    taken = situation.closed.union(situation.at, situation.fixtures, situation.flames)
    for section in sorted(board.adjacent_sections[board.section_of[stop.square]]):
        squares = sorted(
            set(board.sections[section]) - taken, key=lambda at: (turn.order.field.get(at, NO_WAY), at)
        )
        for square in squares[:9]:
            for facing in FACINGS:
                landing = Stop(square, facing, spent)
                shots = [option.value for option in blasts.flame(turn, landing)]
                value = max([turn.settle(landing, spent)[0], *shots]) + turn.ground(square, facing) - here
                yield Option(
                    value, stop, ((Jump(turn.model.id, square, facing), turn.costs.warp_jump),), more=True
                )
