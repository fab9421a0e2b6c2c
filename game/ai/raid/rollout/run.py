"""The rest of a raid, played out in sketch: one raider runs an errand while Nurgle hunts it and exits rot.

It shows what a score for one turn cannot, such as a room that will be sealed by the time it is searched.
"""

from collections.abc import Sequence
from math import ceil, dist

from ....board.geometry import Square
from ....raid.systems.sound import level_after
from ..distance_maps import FAR, Way
from ..estimates import DamageEstimate
from ..evaluation import Goal
from ..loot_routes import WORTH_A_WALK
from ..planner import TurnOutcome
from .context import RolloutContext
from .dice import Roll
from .enemies import NOWHERE, RolloutEnemies
from .movement import RolloutMovement

# What each round leaves of its prospects, for the accidents that the sketch lacks, such as a rival's attack.
_ROUND_SURVIVAL = 0.97
# With less chance than this of being alive, the take is given up.
_DOOMED = 0.1
# The most rounds in hand that it wants before going on to a site: one for each archeotech that it holds.
_MARGIN = 2
# That rivals take what lies a move away from them.
_RIVALRY = 0.5
# The inches that advancing adds to a move: on the average turn of a long walk, and on a fair roll.
_HURRY, _FAIR_ROLL = 2, 4
# It does not advance to within this walk of an enemy, except to get out.
_BERTH = 12
# A shot is quieter than a charge, so it need only be this share as deadly.
_QUIETER = 0.7
# The inches that a jump must gain to be worth its noise.
_LEAP = 3


def _drawn(endings: Sequence[tuple[float, TurnOutcome]], share: float) -> tuple[TurnOutcome, float]:
    """The ending that a number from 0 to 1 picks, and a fresh such number from what is left of it."""
    for odds, ending in endings:
        if share < odds:
            return ending, share / odds
        share -= odds
    return endings[-1][1], 1


class Rollout:
    """One take. Call `after` or `staying`, once."""

    def __init__(self, scene: RolloutContext, errand: Goal, take: int) -> None:
        me, view = scene.me, scene.view
        self._scene, self._rules, self._luck = scene, view.rules, scene.luck(take)
        self._horde = RolloutEnemies(view, scene.distances, scene.foes)
        self._stops, self._exit = list(errand.stops), errand.exit
        self._closing = view.setup.layout.exits_closed_per_round
        self._open, self._rotten = self._luck.rot, scene.rotten
        self._square, self._level, self._wounds = me.square, me.sound, float(me.wounds)
        self._held, self._taken, self._alive = float(me.archeotech), scene.claimed, 1.0
        # The share of each foe's wounds that it has taken off.
        self._dealt: dict[int, float] = {}

    def after(self, endings: Sequence[tuple[float, TurnOutcome]]) -> float:
        """What it brings out, if this turn ends in one of those ways."""
        scene, rolls = self._scene, self._luck.rounds[0]
        ending, share = _drawn(endings, rolls[-1].share)
        self._square, self._level = ending.square, ending.level
        self._horde.shut.discard(ending.square)
        if share < ending.kill:
            self._held += ending.spoils
            if ending.foe in scene.places:
                self._horde.squares[scene.places[ending.foe]] = NOWHERE
        self._finish_round(rolls, scene.drawn)
        if not self._stops and ending.square in scene.view.extraction_squares:
            return self._payoff()
        return self.staying()

    def staying(self) -> float:
        """What it brings out, if it is still aboard when this round ends."""
        scene, exit_range = self._scene, self._rules.exit_range
        if self._luck.rounds[-1][-1].share < _RIVALRY:
            self._taken |= scene.coveted
        for rolls in self._luck.rounds[1:]:
            self._rotten = self._rotten.union(*[scene.sections[one] for one in self._open[: self._closing]])
            self._open = self._open[self._closing :]
            farthest = self._rounds() * (scene.me.profile.move + _FAIR_ROLL) + exit_range
            if not self._open or self._alive < _DOOMED or self._out_from(self._square) > farthest:
                break
            self._alive *= _ROUND_SURVIVAL
            self._turn(rolls[-1])
            self._finish_round(rolls, ())
            if not self._stops and self._out_from(self._square) <= exit_range:
                return self._payoff()
        return 0

    def _rounds(self) -> int:
        """That are left, this one included."""
        return ceil(len(self._open) / self._closing)

    def _payoff(self) -> float:
        return self._alive * self._scene.prospects.getting_out(self._held)

    def _ways_out(self) -> list[Way]:
        return [way for hatch, way in self._scene.ways_out.items() if hatch in self._open]

    def _out_from(self, square: Square) -> float:
        return min([way.get(square, FAR) for way in self._ways_out()], default=FAR)

    def _finish_round(self, rolls: Sequence[Roll], drawn: Sequence[float]) -> None:
        scene, square, hoard = self._scene, self._square, self._scene.prospects.hoard
        for foe, inches in self._horde.phase(square, self._level, rolls, drawn):
            wounds = max(1, int(self._wounds + rolls[foe].share))
            self._suffer(scene.blow(foe, ceil(inches), wounds), wounds)
        if found := hoard.covered.get(square, 0) & ~self._taken:
            self._held += hoard.worth(found)
            self._taken |= found
        if scene.view.board.section_of[square] in self._rotten:
            wounds = max(1, round(self._wounds))
            self._suffer(scene.rot(wounds), wounds)
        self._drop_stops()

    def _suffer(self, blow: DamageEstimate, wounds: int) -> None:
        """Death is weighed and not rolled, which steadies the mean."""
        self._alive *= 1 - blow.kill
        if blow.kill < 1:
            self._wounds -= max(0, blow.wounds - blow.kill * wounds) / (1 - blow.kill)

    def _drop_stops(self) -> None:
        """Those that are done, or that it has no time for."""
        scene, pace = self._scene, self._scene.move + _HURRY
        while self._stops:
            square, things, _ = self._stops[0]
            if square != self._square and scene.prospects.hoard.worth(things & ~self._taken) >= WORTH_A_WALK:
                there = ceil(scene.way_to(square).get(self._square, FAR) / pace)
                back = ceil((self._out_from(square) - self._rules.exit_range) / pace)
                if there + back + min(_MARGIN, self._held) < self._rounds():
                    return
            del self._stops[0]

    def _goal(self) -> tuple[Way, float]:
        """The way to where it is going, and how near it must get."""
        if self._stops:
            return self._scene.way_to(self._stops[0].square), 0
        known = self._scene.ways_out
        ways = [known[self._exit]] if self._exit in known and self._exit in self._open else self._ways_out()
        return min(ways, key=lambda way: way.get(self._square, FAR), default=Way()), self._rules.exit_range

    def _turn(self, roll: Roll) -> None:
        scene, start, noise = self._scene, self._square, self._rules.noise
        way, enough = self._goal()
        movement, left = RolloutMovement(scene, self._horde, start, way, enough), way.get(start, FAR) - enough
        end, bar = movement.walk(scene.move)
        if bar is not None and scene.me.profile.jump_pack:
            flight = RolloutMovement(scene, self._horde, start, way, enough, flying=True)
            landing, _ = flight.walk(scene.me.profile.move)
            if way.get(landing, FAR) < way.get(end, FAR) - _LEAP:
                self._go(flight, landing, noise.jump_pack)
                return
        if movement.engaged and end == start and left > 0:
            foe = (
                bar
                if bar is not None and dist(self._horde.squares[bar], start) < 2
                else movement.watched[start]
            )
            self._strike(foe, scene.strikes(foe)[0], noise.fighting, roll)
        elif movement.engaged:
            self._go(movement, end, noise.falling_back)
        elif bar is not None:
            self._go(movement, end, 0)
            blow, shot = scene.strikes(bar)
            if shot.kill > _QUIETER * blow.kill:
                self._strike(bar, shot, noise.shooting, roll)
            else:
                self._strike(bar, blow, noise.other_movement + noise.fighting, roll)
        elif (farther := movement.walk(scene.move + _FAIR_ROLL)[0]) != end and self._runs(farther, left):
            self._go(movement, movement.walk(scene.move + roll.d6)[0], noise.advancing)
        else:
            self._go(movement, end, noise.sneaking)

    def _runs(self, to: Square, left: float) -> bool:
        """Whether to advance there, with that many inches to go."""
        move = self._scene.move
        if not self._stops and not move + _FAIR_ROLL < left <= move * (self._rounds() - 1):
            return True
        if self._level > self._rules.quietest:
            return False
        near = self._scene.distances.near(to)
        return not any(near[at] <= _BERTH for at in self._horde.squares if at in near)

    def _go(self, movement: RolloutMovement, to: Square, noise: int) -> None:
        self._horde.shut.difference_update(movement.squares_to(to))
        self._square = to
        self._sound(noise)

    def _sound(self, noise: int) -> None:
        self._level = level_after(self._scene.view, self._level, noise)

    def _strike(self, foe: int, blow: DamageEstimate, noise: int, roll: Roll) -> None:
        self._sound(noise)
        target, dealt = self._scene.foes[foe], self._dealt.get(foe, 0)
        if roll.share < blow.kill + dealt:
            self._horde.squares[foe] = NOWHERE
        elif not target.profile.traits.full_heal_each_phase:
            self._dealt[foe] = dealt + blow.wounds / target.wounds - blow.kill
