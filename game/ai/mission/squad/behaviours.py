"""Each behaviour scores what a squad model might do after a move. The best of them all is its plan."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from ....board.geometry import FACINGS, OPPOSITE, Square, ahead, front_squares
from ....board.scenario import Spawn, When
from ....mission import odds
from ....mission.commands import Assault, Fire, Jump, Leave, TakeProbe, UseConsole
from ....mission.setup import Special, WeaponKind
from .. import kill_odds, model_values, stealer_kinds
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from ..plan import Option, PricedActions
from ..reach import Stop
from . import blasts, doors, stakes, traps, volleys
from .errands import console_squares
from .flame_watch import flame_watch
from .model_turn import IDLE_OVERWATCH, ModelTurn

# A behaviour's values leave out the ground gained, which is the same for all at one stop.
Behaviour = Callable[[ModelTurn, Stop], Iterator[Option]]
# This is what it is worth to use the console that the squad came for.
_CONSOLE = 3.0
# With foresight, a blast is weighed wherever this many kills would make it the best option.
_BEST_BLAST = 6
# A model keeps this many AP for whatever a console may let out.
_AP_IN_HAND = 2
# A bound is eased by this much, so that rounding never rules out the best option.
_ROUNDING = 1e-9


class _Candidate(Struct, frozen=True, gc=False):
    """A behaviour is tried only on `squares`, and can gain at most `upper_bound` there."""

    behaviour: Behaviour
    squares: frozenset[Square] | None = None
    upper_bound: float = UNREACHABLE
    # It needs this many points to be left at the stop.
    points: int = 0


def best_option(turn: ModelTurn) -> Option | None:
    """Return the best option, or None for a reserve that cannot come on."""
    cp_costs, stops = turn.cp_costs, turn.stops()
    candidates: dict[Square, tuple[_Candidate, ...]] = {stop.square: () for stop in stops}
    most_gain = IDLE_OVERWATCH
    for each in _candidates(turn):
        for square in candidates if each.squares is None else each.squares.intersection(candidates):
            candidates[square] += (each,)
            if each.upper_bound > most_gain:
                most_gain = each.upper_bound
    values = turn.ground.values(stops)
    net_values = [value - cp_costs[stop.spent] for value, stop in zip(values, stops, strict=True)]
    best, most, unavoidable = None, -UNREACHABLE * UNREACHABLE, turn.danger.least_loss()
    # The most promising stops come first, so that the danger of most others is never worked out.
    for index in sorted(range(len(stops)), key=net_values.__getitem__, reverse=True):
        stop, position_value, base_value = stops[index], values[index], net_values[index] - unavoidable
        if base_value + most_gain <= most:
            break
        if base_value + IDLE_OVERWATCH > most:
            standing, actions = turn.end_value(stop, stop.spent, needed=most - position_value - _ROUNDING)
            if position_value + standing > most:
                best, most = Option(standing, stop, actions), position_value + standing
        for each in candidates[stop.square]:
            if base_value + each.upper_bound > most and stop.spent + each.points <= turn.budget:
                for option in each.behaviour(turn, stop):
                    if position_value + option.value > most:
                        best, most = option, position_value + option.value
    return best


def _candidates(turn: ModelTurn) -> Iterator[_Candidate]:
    indexed, model, profile = turn.indexed, turn.model, turn.profile
    calm, beside = turn.danger.calm, indexed.distances.beside
    # A hit on a quarry or on a stealer that bursts may be worth more than one kill.
    best_hit = turn.kill * (3 if indexed.view.setup.kinds else 1)
    if turn.gun:
        yield from _gun_candidates(turn, best_hit)
    if indexed.stealers and (turn.tactics.wary or not turn.gun):
        yield _Candidate(assault, beside(indexed.stealer_squares), best_hit, turn.costs.assault)
    if turn.templates:
        yield from _flame_candidates(turn)
    if indexed.stealers and indexed.loaded(model, WeaponKind.FRAG):
        yield _Candidate(blasts.frag, indexed.facing_stealers, 2 * turn.kill)
    if model.burns and blasts.can_detonate(model):
        yield _Candidate(blasts.detonate, indexed.facing_targets if calm else _occupied_sections(turn))
    if model.charges:
        yield _Candidate(blasts.charge, indexed.facing_targets)
    if indexed.layout.consoles:
        yield from _trap_candidates(indexed)
    yield from _order_candidates(turn)
    if indexed.probe and indexed.probe.square:
        yield _Candidate(take_probe, beside(frozenset([indexed.probe.square])))
    yield _Candidate(doors.open_door, beside(indexed.closed), UNREACHABLE if turn.burn_prices else turn.pace)
    if indexed.open_doors and not calm:
        yield _Candidate(
            doors.close_door,
            beside(frozenset(indexed.open_doors)),
            doors.SEALED + turn.leftover(0),
            turn.costs.door,
        )
    if Special.WARP_JUMP in profile.specials:
        yield _Candidate(warp_jump, frozenset([indexed.square_of(model)]))


def _gun_candidates(turn: ModelTurn, best_hit: float) -> Iterator[_Candidate]:
    indexed = turn.indexed
    if turn.tactics.foresight:
        most = stakes.AHEAD * best_hit * min(volleys.MOST_TARGETS, len(indexed.enemy_squares))
        yield _Candidate(volleys.volley, indexed.facing_enemies, most + turn.pace * turn.ap)
        if not indexed.closed.isdisjoint(turn.order.lane):
            yield _Candidate(doors.clear_lane, frozenset([indexed.square_of(turn.model)]))
    elif indexed.stealers:
        yield _Candidate(shoot, indexed.facing_stealers, best_hit)


def _flame_candidates(turn: ModelTurn) -> Iterator[_Candidate]:
    indexed, calm, foresight = turn.indexed, turn.danger.calm, turn.tactics.foresight
    # A light weapon may have a free shot.
    points = min([indexed.fire_cost(weapon) if weapon.heavy else 0 for weapon, _ in turn.templates])
    yield _Candidate(blasts.flame, indexed.facing_targets, points=points)
    most = _BEST_BLAST * turn.kill + turn.pace * turn.ap if foresight else 3 * turn.kill
    yield _Candidate(blasts.flame, indexed.facing_stealers if calm else None, most, points)
    if foresight and not calm:
        yield _Candidate(flame_watch, None, turn.danger.least_loss())


def _occupied_sections(turn: ModelTurn) -> frozenset[Square]:
    """Return the squares of the sections that hold an enemy or a target."""
    indexed = turn.indexed
    sections = map(indexed.board.section_of.__getitem__, indexed.enemy_squares)
    return indexed.distances.squares_of(frozenset([*sections, *indexed.targets]))


def _trap_candidates(indexed: IndexedView) -> Iterator[_Candidate]:
    for console, squares in traps.ready_fires(indexed).items():
        if indexed.has_enemy(squares) and squares.isdisjoint(indexed.troopers):
            yield _Candidate(
                partial(blasts.spring_trap, console, squares), frozenset(console_squares(indexed, console))
            )
    if indexed.view.traps:
        yield _Candidate(traps.spring)


def _order_candidates(turn: ModelTurn) -> Iterator[_Candidate]:
    """A model leaves the board, or uses a console, only when that is what it was sent to do."""
    indexed, order = turn.indexed, turn.order
    if order.aim.leave:
        yield _Candidate(leave, frozenset(order.aim.squares) & indexed.view.exits)
    if order.console:
        yield _Candidate(use_console, frozenset(console_squares(indexed, order.console)))


def shoot(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Fire until the stealer dies, or until what is left is better spent on overwatch."""
    gun, model = turn.gun, turn.model
    assert gun
    for target in turn.targets_in_arc(stop, gun)[:2]:
        view, stealer = turn.indexed.view, turn.indexed.stealers[target]
        left, unsaved = (
            stealer_kinds.left_after_hit(view, stealer),
            stealer_kinds.unsaved(view, stealer, stop.square),
        )
        fire, dead = Fire(model.id, target, gun.id), turn.change_after((target, left))
        gain = blasts.hit_gain(turn, stop, stealer)
        run = model.sustain if stop.before is None else None
        misses = run.misses if run and run.target == stealer.id else 0
        # Each shot has what has been spent once it is fired, its price, and its chance.
        shots = []
        if turn.has_free_shot(stop, gun):
            shots.append((stop.spent, 0, unsaved * kill_odds.shot(gun)))
            misses = 0
        price = turn.indexed.fire_cost(gun)
        for number, spent in enumerate(range(stop.spent + price, turn.budget + 1, price)):
            shots.append((spent, price, unsaved * kill_odds.shot(gun, misses + number)))
        if gun.ammo is not None:
            del shots[1:]
        best: tuple[float, PricedActions] | None = None
        for spent, price, chance in reversed(shots):
            missed = turn.end_value(stop, spent, acted=True)
            missed = best if best and best[0] > missed[0] else missed
            killed = turn.end_value(stop, spent, dead, acted=True)[0] + gain + turn.leftover(spent)
            best = chance * killed + (1 - chance) * missed[0], ((fire, price), *missed[1])
        if best:
            yield Option(best[0], stop, best[1], more=gun.ammo is not None)


def assault(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    assert stop.facing
    indexed, spent = turn.indexed, stop.spent + turn.costs.assault
    square = ahead(stop.square, stop.facing)
    if spent > turn.budget or (stealer := indexed.stealers.get(square)) is None:
        return
    kills, dies = odds.assault_odds(turn.profile, stealer.profile, stealer.facing is OPPOSITE[stop.facing])
    left = stealer_kinds.left_after_hit(indexed.view, stealer)
    gain = blasts.hit_gain(turn, stop, stealer)
    won = turn.end_value(stop, spent, turn.change_after((square, left)))[0] + gain + turn.leftover(spent)
    lost = -turn.values[turn.model.id] - turn.danger.loss_without() - turn.cp_costs[spent]
    value = kills * won + dies * lost + (1 - kills - dies) * turn.end_value(stop, spent)[0]
    yield Option(value, stop, ((Assault(turn.model.id), turn.costs.assault),), more=True)


def leave(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """In an escort, a model without the probe leaves only to make way."""
    indexed = turn.indexed
    price = indexed.gait(turn.model).forward
    if stop.spent + price <= turn.budget:
        if indexed.probe is None or not turn.order.aim.carries:
            gain = 2.0
        else:
            carries = indexed.probe.carrier == turn.model.id
            gain = model_values.VICTORY if carries else turn.order.avoid.get(stop.square, -2) - 0.1
        value = gain - turn.danger.loss_without() - turn.cp_costs[stop.spent + price]
        yield Option(value, stop, ((Leave(turn.model.id), price),))


def _doors_wake_enemies(turn: ModelTurn) -> bool:
    """Return whether the map keeps enemies behind some doors. Like a briefing, this does not say which."""
    actions = (
        action for each in turn.indexed.layout.triggers if each.when is When.DOOR for action in each.actions
    )
    return any(isinstance(action, Spawn) and not action.models[0].ally for action in actions)


def use_console(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    assert turn.order.console
    in_hand = _AP_IN_HAND if turn.tactics.wary and _doors_wake_enemies(turn) else 0
    if (spent := stop.spent + turn.costs.console) <= (turn.ap - in_hand if in_hand else turn.budget):
        value = _CONSOLE + turn.end_value(stop, spent)[0] + turn.pace * (turn.budget - spent)
        yield Option(
            value, stop, ((UseConsole(turn.model.id, turn.order.console), turn.costs.console),), more=True
        )


def take_probe(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    assert stop.facing and turn.indexed.probe
    spent = stop.spent + turn.costs.probe
    if spent <= turn.budget and turn.indexed.probe.square in front_squares(stop.square, stop.facing):
        value = model_values.LOOSE_PROBE + turn.end_value(stop, spent)[0] - 0.1 * spent
        yield Option(value, stop, ((TakeProbe(turn.model.id), turn.costs.probe),), more=True)


def warp_jump(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    """Jump past doors, stealers and friends alike, counting the free shot that follows."""
    indexed, board, spent = turn.indexed, turn.indexed.board, stop.spent + turn.costs.warp_jump
    if stop.before is not None or spent > turn.budget:
        return
    assert stop.facing
    here = turn.position_value(stop.square, stop.facing)
    taken = indexed.closed.union(indexed.at, indexed.fixtures, indexed.flames)
    for section in sorted(board.adjacent_sections[board.section_of[stop.square]]):
        squares = sorted(
            set(board.sections[section]) - taken, key=lambda at: (turn.order.field.get(at, UNREACHABLE), at)
        )
        for square in squares[:9]:
            for facing in FACINGS:
                landing = Stop(square, facing, spent)
                shots = [option.value for option in blasts.flame(turn, landing)]
                value = (
                    max([turn.end_value(landing, spent)[0], *shots])
                    + turn.position_value(square, facing)
                    - here
                )
                yield Option(
                    value, stop, ((Jump(turn.model.id, square, facing), turn.costs.warp_jump),), more=True
                )
