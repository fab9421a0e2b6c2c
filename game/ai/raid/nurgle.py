"""This AI plays the Nurgle side. Each model acts only on the raiders that it hears itself."""

from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...core.game import Command, Refusal
from ...raid.commands import Charge, Declare, EndPhase, EndTurn, Gait, Move, UseDoor, Wander
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.paths import Reach
from ...raid.systems.charges import charge_chance
from ...raid.systems.sound import audible
from ...raid.tasks import AskNurgle, AskTurn
from ...raid.view import RaidView
from .answers import attack_value, best_fight, best_shot
from .distance_maps import FAR, DistanceMap, distance_maps_of
from .estimates import DamageEstimate, blockers, gunfire, melee, shot_from
from .guard_positions import GuardPositions
from .pursuit import ADVANCE, Pursuit


class NurgleTactics(NamedTuple):
    # A model weighs attacks from this many squares. With none, it walks towards the nearest noise.
    squares: int
    # Coordinated models act in a useful order, guard good squares when idle, and prefer rich targets.
    coordinated: bool = False
    # Standing between a raider and the nearest exit is worth this many kills.
    blocking: float = 0
    # Engaging a raider before it can search is worth this many kills for each archeotech.
    denial: float = 0
    # Engaging any raider is worth this many, since it can then neither advance nor sneak.
    holding: float = 0
    # The attack that a square allows in the next round has this weight.
    foresight: float = 0
    # Keeping to its post is worth this many kills to a guard, for each archeotech that lies there.
    guarding: float = 0


NURGLE_TACTICS = {
    "easy": NurgleTactics(0),
    "normal": NurgleTactics(8),
    "hard": NurgleTactics(60, coordinated=True, blocking=0.02),
    "expert": NurgleTactics(
        60, coordinated=True, blocking=0.02, denial=0.02, holding=0.02, foresight=0.5, guarding=0.008
    ),
}
# An attack worth less than this, in kills, is not worth giving up an advance for.
_LEAST_ATTACK_VALUE = 0.004
_APPROACH_WEIGHT = 0.0005
# A square with no more neighbours than this is in a passage that one model seals.
_NARROW = 5


class NurglePlayer:
    def __init__(self, tactics: NurgleTactics) -> None:
        self._tactics = tactics

    def choose(self, view: RaidView) -> Command:
        question = view.question
        if isinstance(question, AskTurn):
            return self._act(view, view.models[question.model])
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
        return self._act(view, view.models[min(hunts)[-1]]) if hunts else EndPhase()

    def _wanderers(self, view: RaidView) -> tuple[int, ...]:
        if not self._tactics.coordinated:
            return view.idle
        if not view.idle or not all(one.awake or one.idle or one.post for one in view.commanded):
            # The choice is made once, as the phase begins.
            return ()
        positions = GuardPositions(view, distance_maps_of(view))
        return tuple(model for model in view.idle if not positions.holds(view.models[model]))

    def _rank(self, view: RaidView, me: Model, target: Model) -> tuple[bool, ...]:
        """Order the models so that guns fire before melee masks them, and the way out is blocked first."""
        if not self._tactics.coordinated:
            return ()
        distances = _exit_map(view, target)
        behind = distances.get(me.square, FAR) >= distances.get(target.square, 0)
        return not gunfire(me, target, dist(me.square, target.square)).wounds, behind

    def _act(self, view: RaidView, me: Model) -> Command:
        turn, heard = view.turn_of(me.id), audible(view, me)
        if heard and turn.stage is TurnStep.MOVE and not turn.spent and not view.engaged(me.id):
            move = self._move(view, me, heard)
            if move is not None:
                return move
        return self._attack(view, me, heard) or _door_to_open(view, me, heard) or EndTurn(me.id)

    def _move(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        reach = view.reach(me.id)
        target = min(heard, key=lambda raider: _chase_map(view, raider).get(me.square, FAR))
        to_target = _chase_map(view, target)
        nearest = sorted([me.square, *reach.costs], key=lambda square: to_target.get(square, FAR))
        blocking_squares = _blocking_squares(view, target, nearest) if self._tactics.blocking else {}
        if self._tactics.foresight:
            return self._move_ahead(view, me, heard, nearest, blocking_squares)
        to = max(blocking_squares, key=blocking_squares.__getitem__, default=nearest[0])
        if self._tactics.squares and view.turn_of(me.id).gait is not Gait.ADVANCE:
            worth = self._attack_values(view, me, heard, reach, nearest)
            for square, share in blocking_squares.items():
                worth[square] = worth.get(square, 0) + self._tactics.blocking * share
            best = max(
                worth, key=lambda square: worth[square] - _APPROACH_WEIGHT * to_target.get(square, FAR)
            )
            if worth[best] > _LEAST_ATTACK_VALUE:
                to = best
            elif reach.costs.get(to, 0) >= view.move_left(me.id) - 1:
                return Declare(me.id, Gait.ADVANCE)
        return None if to == me.square else Move(me.id, to)

    def _move_ahead(
        self,
        view: RaidView,
        me: Model,
        heard: list[Model],
        nearest: list[Square],
        blocking: dict[Square, float],
    ) -> Command | None:
        """Choose the move by this turn's attack and the next, and advance if that is worth more."""
        tactics, pursuit = self._tactics, Pursuit(view, me, heard, self._engaging_worth)
        advanced = view.turn_of(me.id).gait is Gait.ADVANCE
        attacks = {} if advanced else self._attack_values(view, me, heard, view.reach(me.id), nearest)

        def value(square: Square) -> float:
            ahead = tactics.foresight * pursuit.value(square) + tactics.guarding * pursuit.guarded(square)
            return attacks.get(square, 0) + ahead + tactics.blocking * blocking.get(square, 0)

        to = max(nearest, key=value)
        if not advanced:
            costs, fair = view.reach(me.id, Gait.ADVANCE).costs, view.move_left(me.id) + ADVANCE
            farther = [square for square, cost in costs.items() if view.move_left(me.id) < cost <= fair]
            for target in heard:
                blocking = _blocking_squares(view, target, farther) | blocking
            if max(map(value, farther), default=0) > value(to):
                return Declare(me.id, Gait.ADVANCE)
        return None if to == me.square else Move(me.id, to)

    def _attack_values(
        self, view: RaidView, me: Model, heard: list[Model], reach: Reach, nearest: list[Square]
    ) -> dict[Square, float]:
        """Return the value of the model's attacks from its own square and from the best placed others."""
        opaque, worth = blockers(view, me), {}
        for square in (me.square, *nearest[: self._tactics.squares]):
            clear = opaque - set(reach.path(square)) if view.closed else opaque
            seen = [target for target in heard if view.board.sight.clear(square, target.square, clear)]
            worth[square] = max(
                [self._attack_value_from(view, me, square, target) for target in seen], default=0.0
            )
        return worth

    def _attack_value_from(self, view: RaidView, me: Model, square: Square, target: Model) -> float:
        if not view.heard(target, square):
            return 0
        target_engaged = sum(not other.raider for other in view.engaged(target.id))
        room = any(view.free(near) for near in view.contact(target.square))
        walk = _chase_map(view, target).get(square, FAR) - view.rules.step
        charge = charge_chance(me, max(1, walk)) * room
        damage = melee(me, target).times(charge)
        if target_engaged:
            return self._worth(target, damage)
        return self._worth(target, damage + shot_from(view, me, square, target)) + charge * self._held(
            view, target
        )

    def _engaging_worth(self, target: Model, damage: DamageEstimate, engaged: float) -> float:
        return self._worth(target, damage) + engaged * self._tactics.holding

    def _worth(self, target: Model, damage: DamageEstimate) -> float:
        return (damage.kill + damage.wounds / target.wounds) / 2 * self._target_weight(target)

    def _target_weight(self, target: Model) -> float:
        return 1 + 0.2 * target.archeotech * self._tactics.coordinated

    def _attack(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        shots = [(shot, target) for target in heard if (shot := best_shot(view, me.id, target.id))]
        if shots:
            return max(shots, key=lambda pair: attack_value(view, pair[0]) * self._target_weight(pair[1]))[0]
        charges = {
            target.id: (self._worth(target, melee(me, target)) + self._held(view, target)) * plan.chance
            for target in heard
            if not isinstance(plan := view.charge_odds(me.id, target.id), Refusal)
        }
        worthwhile = [
            target for target in charges if not self._keeps_off(view, view.models[target], charges[target])
        ]
        if worthwhile:
            return Charge(me.id, max(worthwhile, key=charges.__getitem__))
        return best_fight(view, me.id)

    def _held(self, view: RaidView, target: Model) -> float:
        """Return what engaging the raider is worth in itself."""
        if not self._tactics.holding:
            return 0
        found = sum(map(view.loot_value, view.searchable(target.id)))
        return self._tactics.holding + self._tactics.denial * found

    def _keeps_off(self, view: RaidView, target: Model, worth: float) -> bool:
        """Tell whether blocking beats a charge, which would let the raider fall back past the model."""
        if worth >= self._tactics.blocking or view.engaged(target.id):
            return False
        return bool(_blocking_squares(view, target, [model.square for model in view.nurgle]))


def _chase_map(view: RaidView, target: Model) -> DistanceMap:
    return distance_maps_of(view).far(target.square)


def _door_to_open(view: RaidView, me: Model, heard: list[Model]) -> UseDoor | None:
    """Open a door that has a raider right behind it, since a move cannot enter such a door."""
    for square in view.contact(me.square):
        hides = square in view.openable and any(target.square in view.contact(square) for target in heard)
        if hides and view.allows(UseDoor(me.id, square)):
            return UseDoor(me.id, square)
    return None


def _exit_map(view: RaidView, target: Model) -> DistanceMap:
    return distance_maps_of(view).nearest_exit(view.exits, target.square)


def _blocking_squares(view: RaidView, target: Model, squares: list[Square]) -> dict[Square, float]:
    """Score each square that is on the target's way out and in hearing of it by how well it blocks."""
    distances, to_target = _exit_map(view, target), _chase_map(view, target)
    longest = distances.get(target.square, 0) + view.rules.diagonal
    return {
        square: min(1, _NARROW / len(view.board.steps(square)))
        for square in squares
        if to_target.get(square, FAR) + distances.get(square, FAR) <= longest and view.heard(target, square)
    }
