"""This AI plays the Nurgle side. Below `hard`, each model acts only on the raiders that it hears."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from math import dist

from ...board.geometry import Square
from ...core.game import Command, Refusal
from ...raid.commands import Charge, Declare, EndPhase, EndTurn, Gait, Move, UseDoor, Wander
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.systems.sound import audible
from ...raid.tasks import AskNurgle, AskTurn
from ...raid.view import RaidView
from .answers import attack_value, best_fight, best_shot
from .distance_maps import FAR, DistanceMap, distance_maps_of
from .estimates import DamageEstimate, blockers, gunfire, melee, shot_from
from .foresight import foresight_of
from .getaway_weights import NurgleWeights
from .guard_positions import GuardPositions
from .hunter import Hunter

# `normal` weighs attacks from this many squares.
_SQUARES = 8
# An attack worth less than this, in kills, is not worth giving up an advance for.
_LEAST_ATTACK_VALUE = 0.004
_APPROACH_WEIGHT = 0.0005
# In the long run, a square that raiders pass is worth this many of them to an idle model.
_GOOD_SQUARE = 0.002

# An approach is given the raiders that a model hears and the walks to the nearest, and returns its move.
Approach = Callable[[RaidView, Model, list[Model], DistanceMap], Command | None]


class NurglePlayer(ABC):
    """Every level lets idle models wander, and gives each of the others its turn."""

    def choose(self, view: RaidView) -> Command:
        question = view.question
        if isinstance(question, AskTurn):
            return self._turn(view, view.models[question.model])
        if not isinstance(question, AskNurgle):
            return EndPhase()
        if wanderers := self._wanderers(view):
            return Wander(wanderers)
        chase_maps = [(raider, _chase_map(view, raider)) for raider in view.raiders if view.awake]
        hunts = [
            (self._rank(view, model, target), to_target.get(model.square, FAR), model.id)
            for model in view.commanded
            if model.awake
            for target, to_target in chase_maps
            if view.heard(target, model.square)
        ]
        # The nearest go first, so that they clear the way for the rest.
        return self._turn(view, view.models[min(hunts)[-1]]) if hunts else EndPhase()

    def _wanderers(self, view: RaidView) -> tuple[int, ...]:
        return view.idle

    def _rank(self, view: RaidView, me: Model, target: Model) -> tuple[bool, ...]:
        return ()

    def _turn(self, view: RaidView, me: Model) -> Command:
        heard = audible(view, me)
        command = self._act(view, me, heard) if heard else None
        return command or _door_to_open(view, me, heard) or EndTurn(me.id)

    @abstractmethod
    def _act(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        """Return the model's next move or attack, or None if it makes no more."""


class ChasingNurgle(NurglePlayer):
    """Each model moves towards the nearest noise in the way that it is given, and attacks if it can."""

    def __init__(self, approach: Approach) -> None:
        self._approach = approach

    def _act(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        turn = view.turn_of(me.id)
        if turn.stage is TurnStep.MOVE and not turn.spent and not view.engaged(me.id):
            target = min(heard, key=lambda raider: _chase_map(view, raider).get(me.square, FAR))
            if move := self._approach(view, me, heard, _chase_map(view, target)):
                return move
        return _attack(view, me, heard)


class HuntingNurgle(NurglePlayer):
    """Its models are hunters, and at `expert` far-sighted ones that forecast the raiders' next turns."""

    def __init__(self, weights: NurgleWeights, far_sighted: bool) -> None:
        self._far_sighted, self._foresight = far_sighted, foresight_of(weights, far_sighted)

    def _wanderers(self, view: RaidView) -> tuple[int, ...]:
        if not view.idle or not self._time_to_wander(view):
            return ()
        positions = GuardPositions(view, distance_maps_of(view))
        return tuple(model for model in view.idle if self._wanders(view, view.models[model], positions))

    def _time_to_wander(self, view: RaidView) -> bool:
        """`hard` chooses as the phase begins, and `expert` when it has seen how the attacks came out."""
        if self._far_sighted:
            return not any(one.awake and audible(view, one) for one in view.commanded)
        return all(one.awake or one.idle or one.post for one in view.commanded)

    def _wanders(self, view: RaidView, me: Model, positions: GuardPositions) -> bool:
        gain = Hunter(view, me, self._foresight).gain_from_wandering() if self._far_sighted else 0
        return gain > (_GOOD_SQUARE if positions.holds(me) else -_GOOD_SQUARE)

    def _rank(self, view: RaidView, me: Model, target: Model) -> tuple[bool, ...]:
        """Order the models so that guns fire before melee masks them, and the way out is blocked first."""
        distances = distance_maps_of(view).nearest_exit(view.exits, target.square)
        behind = distances.get(me.square, FAR) >= distances.get(target.square, 0)
        return not gunfire(me, target, dist(me.square, target.square)).wounds, behind

    def _act(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        return Hunter(view, me, self._foresight).command()


def walk_nearest(view: RaidView, me: Model, heard: list[Model], walks: DistanceMap) -> Command | None:
    """`easy` walks as near as it can."""
    to = min([me.square, *view.reach(me.id).costs], key=lambda square: walks.get(square, FAR))
    return None if to == me.square else Move(me.id, to)


def move_to_attack(view: RaidView, me: Model, heard: list[Model], walks: DistanceMap) -> Command | None:
    """`normal` picks the square with the best shot and charge, and advances when it has neither."""
    reach = view.reach(me.id)
    nearest = sorted([me.square, *reach.costs], key=lambda square: walks.get(square, FAR))
    to = nearest[0]
    if view.turn_of(me.id).gait is not Gait.ADVANCE:
        worth = {at: _attack_value(view, me, heard, at) for at in (me.square, *nearest[:_SQUARES])}
        best = max(worth, key=lambda square: worth[square] - _APPROACH_WEIGHT * walks.get(square, FAR))
        if worth[best] > _LEAST_ATTACK_VALUE:
            to = best
        elif reach.costs.get(to, 0) >= view.move_left(me.id) - 1:
            return Declare(me.id, Gait.ADVANCE)
    return None if to == me.square else Move(me.id, to)


def _chase_map(view: RaidView, target: Model) -> DistanceMap:
    return distance_maps_of(view).far(target.square)


def _worth(target: Model, damage: DamageEstimate) -> float:
    return (damage.kill + damage.wounds / target.wounds) / 2


def _attack_value(view: RaidView, me: Model, heard: list[Model], square: Square) -> float:
    """Return the value of the model's best shot and charge from that square."""
    opaque, best = blockers(view, me), 0.0
    opaque = opaque - set(view.reach(me.id).path(square)) if view.closed else opaque
    for target in heard:
        if view.heard(target, square) and view.board.sight.clear(square, target.square, opaque):
            room = any(view.free(near) for near in view.contact(target.square))
            walk = _chase_map(view, target).get(square, FAR) - view.rules.step
            damage = melee(me, target).times(charge_chance(me, max(1, walk)) * room)
            if all(other.raider for other in view.engaged(target.id)):
                damage += shot_from(view, me, square, target)
            best = max(best, _worth(target, damage))
    return best


def _attack(view: RaidView, me: Model, heard: list[Model]) -> Command | None:
    if shots := [shot for target in heard if (shot := best_shot(view, me.id, target.id))]:
        return max(shots, key=lambda shot: attack_value(view, shot))
    charges = {
        target.id: _worth(target, melee(me, target)) * plan.chance
        for target in heard
        if not isinstance(plan := view.charge_odds(me.id, target.id), Refusal)
    }
    return Charge(me.id, max(charges, key=charges.__getitem__)) if charges else best_fight(view, me.id)


def _door_to_open(view: RaidView, me: Model, heard: list[Model]) -> UseDoor | None:
    """Open a door that has a raider right behind it, since a move cannot enter such a door."""
    for square in view.contact(me.square):
        hides = square in view.openable and any(target.square in view.contact(square) for target in heard)
        if hides and view.allows(UseDoor(me.id, square)):
            return UseDoor(me.id, square)
    return None
