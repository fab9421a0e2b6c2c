"""This module scores a whole run of shots: at one stealer, at those behind it, and then the way back.

It works backwards over the targets, the points spent and the misses in a row (dynamic programming).
"""

from collections.abc import Iterator

from msgspec import Struct

from ....board.geometry import Square, in_fire_arc
from ....mission import combat_rules
from ....mission.commands import Fire
from ....mission.setup import Weapon
from .. import kill_odds, stealer_kinds
from ..plan import Option
from ..reach import Stop
from . import blasts, endings
from .model_turn import ModelTurn
from .threats import blip_size

MOST_TARGETS = 3


class _Target(Struct, frozen=True, gc=False):
    """A hit gains `gain`, and leaves the share `left` of what is on the square."""

    square: Square
    gain: float
    left: float
    unsaved: float


def volley(turn: ModelTurn, stop: Stop) -> Iterator[Option]:
    gun = turn.gun
    assert gun and stop.facing
    indexed, origin = turn.indexed, stop.square
    ahead = [
        at
        for at in turn.enemies_in_view(origin)
        if in_fire_arc(origin, stop.facing, at) and combat_rules.in_range(gun, origin, at)
    ]
    clear = indexed.board.sight.clear
    for first in [at for at in ahead if clear(origin, at, turn.blockers)][:2]:
        # A blip is a target only for a model that moves, and so reveals it.
        if first in indexed.stealers or stop.before:
            yield from _score(turn, stop, gun, _in_order(turn, stop, first, ahead))


def _in_order(turn: ModelTurn, stop: Stop, first: Square, ahead: list[Square]) -> list[_Target]:
    """Return the targets from the first on. Each death may uncover the next."""
    indexed, clear = turn.indexed, turn.indexed.board.sight.clear
    found: list[_Target] = []
    blockers, square = turn.blockers, first
    for _ in range(min(MOST_TARGETS, turn.budget - stop.spent + 1)):
        if stealer := indexed.stealers.get(square):
            gain = blasts.hit_gain(turn, stop, stealer)
            left = stealer_kinds.left_after_hit(indexed.view, stealer)
            found.append(
                _Target(square, gain, left, stealer_kinds.unsaved(indexed.view, stealer, stop.square))
            )
        else:
            found.append(_Target(square, turn.kill * turn.relevance(square), 1 - 1 / blip_size(indexed), 1))
        blockers = blockers - {square}
        rest = (at for at in ahead if at in blockers and clear(stop.square, at, blockers))
        if found[-1].left or (following := next(rest, None)) is None:
            break
        square = following
    return found


def _score(turn: ModelTurn, stop: Stop, gun: Weapon, targets: list[_Target]) -> Iterator[Option]:
    price, first = turn.indexed.fire_cost(gun), targets[0]
    free_shots = _free_shots(turn, stop, gun, first.square)
    if not free_shots and stop.spent + price > turn.budget:
        return
    best_run = gun.kill - combat_rules.kill_score(gun, misses=6)
    odds = [kill_odds.shot(gun, misses) for misses in range(best_run + 1)]
    # Each list gives a value for every number of points spent after reaching the stop.
    after_hit = _endings(turn, stop, targets)
    for number in reversed(range(len(targets))):
        target, beyond = targets[number], after_hit
        resting = _endings(turn, stop, targets[:number])
        firing = [resting.copy() for _ in odds]
        for used in reversed(range(len(resting) - price)):
            hit = target.gain + beyond[used + price]
            for misses, chance in enumerate(odds):
                missed = firing[min(misses + 1, best_run)][used + price]
                value = missed + chance * target.unsaved * (hit - missed)
                if value > resting[used]:
                    firing[misses][used] = value
        after_hit = firing[0]
    stealer = turn.indexed.stealers.get(first.square)
    run = turn.model.sustain if stop.before is None and not free_shots else None
    misses = min(run.misses, best_run) if run and stealer and run.target == stealer.id else 0
    value, hit = firing[misses][0], first.gain + beyond[0]
    for _ in range(free_shots):
        value += odds[0] * first.unsaved * (hit - value)
    shots = [0] * turn.has_free_shot(stop, gun)
    for used in range(0, len(resting), price):
        if firing[misses][used] <= resting[used]:
            break
        shots.append(price)
        misses = min(misses + 1, best_run)
    if shots:
        fire = Fire(turn.model.id, first.square, gun.id)
        actions = tuple((fire, cost) for cost in shots[: 1 if gun.ammo is not None else None] if stealer)
        yield Option(value, stop, actions, more=True)


def _endings(turn: ModelTurn, stop: Stop, hit: list[_Target]) -> list[float]:
    change = turn.change_after(*[(target.square, target.left) for target in hit])
    return endings.best_by_points(turn, stop, change, stop.spent)


def _free_shots(turn: ModelTurn, stop: Stop, gun: Weapon, target: Square) -> int:
    """Count the free shots at the target on the way to the stop, and at the stop itself."""
    count, step = int(turn.has_free_shot(stop, gun)), stop.before
    while count and gun.ammo is None and step and step.before and step.facing:
        if not turn.indexed.can_hit(step.square, step.facing, target, gun, turn.blockers):
            break
        count, step = count + (step.spent > step.before.spent), step.before
    return count
