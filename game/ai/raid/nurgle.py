"""The Nurgle side. Each model acts only on the raiders that it hears itself."""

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
from .answers import best_fight, best_shot, merit
from .distance_maps import FAR, Way, distance_maps_of
from .estimates import DamageEstimate, blockers, gunfire, melee, shot_from
from .guard_positions import GuardPositions


class NurgleTactics(NamedTuple):
    # How many squares a model weighs attacks from. With none, it just walks towards the nearest noise.
    squares: int
    # They act in a useful order, idle ones keep good posts, and the richest prey is worth most.
    coordinated: bool = False
    # What it is worth, in kills, to stand between a raider and the nearest exit.
    blocking: float = 0


TACTICS = {
    "easy": NurgleTactics(0),
    "normal": NurgleTactics(8),
    "hard": NurgleTactics(60, coordinated=True, blocking=0.08),
}
# An attack worth less than this, in kills, is not worth giving up an advance for.
_FEEBLE = 0.004
_CLOSING = 0.0005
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
        trails = [(raider, _trail(view, raider)) for raider in view.raiders if view.awake]
        hunts = [
            (self._rank(view, model, prey), trail.get(model.square, FAR), model.id)
            for model in view.nurgle
            if model.awake
            for prey, trail in trails
            if view.heard(prey, model.square)
        ]
        # The nearest go first, so that they clear the way for the rest.
        return self._act(view, view.models[min(hunts)[-1]]) if hunts else EndPhase()

    def _wanderers(self, view: RaidView) -> tuple[int, ...]:
        if not self._tactics.coordinated:
            return view.idle
        if not view.idle or len(view.awake) + len(view.idle) < len(view.nurgle):
            # The choice is made once, as the phase begins.
            return ()
        posts = GuardPositions(view, distance_maps_of(view.setup.layout, view.rules))
        return tuple(model for model in view.idle if not posts.holds(view.models[model]))

    def _rank(self, view: RaidView, me: Model, prey: Model) -> tuple[bool, ...]:
        """Guns fire before blades close in and mask them, and the way out is barred before any charge."""
        if not self._tactics.coordinated:
            return ()
        way = _way_out(view, prey)
        behind = way.get(me.square, FAR) >= way.get(prey.square, 0)
        return not gunfire(me, prey, dist(me.square, prey.square)).wounds, behind

    def _act(self, view: RaidView, me: Model) -> Command:
        turn, heard = view.turn_of(me.id), audible(view, me)
        if heard and turn.stage is TurnStep.MOVE and not turn.spent and not view.engaged(me.id):
            move = self._move(view, me, heard)
            if move is not None:
                return move
        return self._attack(view, me, heard) or _door_to_open(view, me, heard) or EndTurn(me.id)

    def _move(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        reach = view.reach(me.id)
        prey = min(heard, key=lambda raider: _trail(view, raider).get(me.square, FAR))
        trail = _trail(view, prey)
        ahead = sorted([me.square, *reach.costs], key=lambda square: trail.get(square, FAR))
        bars = _bars(view, prey, ahead) if self._tactics.blocking else {}
        to = max(bars, key=bars.__getitem__, default=ahead[0])
        if self._tactics.squares and view.turn_of(me.id).gait is not Gait.ADVANCE:
            worth = self._openings(view, me, heard, reach, ahead)
            for square, share in bars.items():
                worth[square] = worth.get(square, 0) + self._tactics.blocking * share
            best = max(worth, key=lambda square: worth[square] - _CLOSING * trail.get(square, FAR))
            if worth[best] > _FEEBLE:
                to = best
            elif reach.costs.get(to, 0) >= view.move_left(me.id) - 1:
                return Declare(me.id, Gait.ADVANCE)
        return None if to == me.square else Move(me.id, to)

    def _openings(
        self, view: RaidView, me: Model, heard: list[Model], reach: Reach, ahead: list[Square]
    ) -> dict[Square, float]:
        """What its attacks would be worth from its own square and the best placed others."""
        opaque, worth = blockers(view, me), {}
        for square in (me.square, *ahead[: self._tactics.squares]):
            clear = opaque - set(reach.path(square)) if view.closed else opaque
            seen = [prey for prey in heard if view.board.sight.clear(square, prey.square, clear)]
            worth[square] = max([self._opening(view, me, square, prey) for prey in seen], default=0.0)
        return worth

    def _opening(self, view: RaidView, me: Model, square: Square, prey: Model) -> float:
        if not view.heard(prey, square):
            return 0
        beset = sum(not other.raider for other in view.engaged(prey.id))
        room = any(view.free(near) for near in view.contact(prey.square))
        walk = _trail(view, prey).get(square, FAR) - view.rules.step
        blow = melee(me, prey).times(charge_chance(me, max(1, walk)) * room)
        return self._worth(prey, blow if beset else blow + shot_from(view, me, square, prey))

    def _worth(self, prey: Model, blow: DamageEstimate) -> float:
        return (blow.kill + blow.wounds / prey.wounds) / 2 * self._prize(prey)

    def _prize(self, prey: Model) -> float:
        return 1 + 0.2 * prey.archeotech * self._tactics.coordinated

    def _attack(self, view: RaidView, me: Model, heard: list[Model]) -> Command | None:
        shots = [(shot, prey) for prey in heard if (shot := best_shot(view, me.id, prey.id))]
        if shots:
            return max(shots, key=lambda pair: merit(view, pair[0]) * self._prize(pair[1]))[0]
        charges = {
            prey.id: self._worth(prey, melee(me, prey)) * plan.chance
            for prey in heard
            if not isinstance(plan := view.charge_odds(me.id, prey.id), Refusal)
        }
        worthwhile = [prey for prey in charges if not self._keeps_off(view, view.models[prey], charges[prey])]
        if worthwhile:
            return Charge(me.id, max(worthwhile, key=charges.__getitem__))
        return best_fight(view, me.id)

    def _keeps_off(self, view: RaidView, prey: Model, worth: float) -> bool:
        """An engaged raider may fall back past a model that an unengaged one would have to kill."""
        if worth >= self._tactics.blocking or view.engaged(prey.id):
            return False
        return bool(_bars(view, prey, [model.square for model in view.nurgle]))


def _trail(view: RaidView, prey: Model) -> Way:
    return distance_maps_of(view.setup.layout, view.rules).far(prey.square)


def _door_to_open(view: RaidView, me: Model, heard: list[Model]) -> UseDoor | None:
    """A move opens the doors that it passes, but cannot enter one that has a raider right behind it."""
    for square in view.contact(me.square):
        hides = square in view.openable and any(prey.square in view.contact(square) for prey in heard)
        if hides and view.allows(UseDoor(me.id, square)):
            return UseDoor(me.id, square)
    return None


def _way_out(view: RaidView, prey: Model) -> Way:
    return distance_maps_of(view.setup.layout, view.rules).nearest_exit(view.exits, prey.square)


def _bars(view: RaidView, prey: Model, squares: list[Square]) -> dict[Square, float]:
    """The squares that lie on the prey's way out and in hearing of it, with how well each bars it."""
    way, trail = _way_out(view, prey), _trail(view, prey)
    longest = way.get(prey.square, 0) + view.rules.diagonal
    return {
        square: min(1, _NARROW / len(view.board.steps(square)))
        for square in squares
        if trail.get(square, FAR) + way.get(square, FAR) <= longest and view.heard(prey, square)
    }
