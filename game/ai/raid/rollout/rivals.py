"""In the `expert` raider's rollouts, rivals follow their forecasts, take loot, rob and are robbed."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from ....board.geometry import Square
from ....raid.model import Model
from ..distance_maps import FAR
from ..evaluation import Goal
from ..loot_routes import Site
from ..rival_threats import REACH, eagerness, loss
from ..waypoints import Waypoint
from .context import RolloutContext
from .dice import Roll
from .replanning import ReplanningRollout

# A rival takes the loot of its forecast with this probability, and in each round is lost sight of with that.
_KEEPS_TO_PLAN, _SLIPS_AWAY = 0.75, 0.12
# This share of the attacks that are in reach have a line of sight.
_LINE = 0.75
# A rival runs after a raider who holds `_WORTH_CHASING`, from at most this walk.
_WORTH_CHASING, _CHASES_FROM = 3, 22
# The raider robs in passing if it expects `_LEAST_GAIN`, plus `_CARE` for each archeotech that it holds.
_LEAST_GAIN, _CARE = 0.8, 0.3
# It attacks from at most this many inches beyond its move, and then gets this share of the body's loot.
_LONGEST_CHARGE, _SEARCHED = 7, 0.75
# Rivals die in fights of their own. Each round brings this share of the haul of one within `_AT_HAND` inches.
_WINDFALL, _AT_HAND = 0.04, 18


@dataclass(slots=True)
class _Rival:
    model: Model
    route: Sequence[Waypoint]
    # This is the index of its dice among a round's.
    dice: int
    square: Square
    haul: float
    takes_loot: bool
    chasing: bool = False
    # The raider has taken this share of its wounds.
    dealt: float = 0


class ContestedRollout(ReplanningRollout):
    def __init__(self, context: RolloutContext, goal: Goal, sample: int) -> None:
        super().__init__(context, goal, sample)
        self._round, self._rivals = 0, list[_Rival]()
        for dice, (model, route) in enumerate(context.forecasts.items(), len(context.foes)):
            rival, takes_loot = context.view.models[model], self._dice.rounds[0][dice].share < _KEEPS_TO_PLAN
            self._rivals.append(_Rival(rival, route, dice, rival.square, rival.archeotech, takes_loot))

    def _rob(self, foe: int, loot: float) -> None:
        super()._rob(foe, loot)
        self._rivals = [rival for rival in self._rivals if rival.model.id != foe]

    def _turn(self, roll: Roll) -> None:
        self._rivals_search(self._rivals)
        self._round += 1
        for rival in self._rivals.copy():
            if self._round >= len(rival.route) and not rival.chasing:
                self._rob(rival.model.id, 0)
            elif self._goes_first(rival):
                self._move(rival)
        self._searchable = ~self._context.evaluator.loot.vaults
        if not self._attack_rival(roll):
            super()._turn(roll)

    def _finish_round(self, rolls: Sequence[Roll], rival_distances: Sequence[float]) -> None:
        if not self._round:
            # The planner has allowed for what rivals do to the raider before its next turn.
            super()._finish_round(rolls, rival_distances)
            return
        self._rivals_search([rival for rival in self._rivals if self._goes_first(rival)])
        super()._finish_round(rolls, rival_distances)
        leaving = not self._stops and self._exit_distance(self._square) <= self._rules.exit_range
        for rival in self._rivals.copy():
            self._meet(rival, leaving)
            if not self._goes_first(rival):
                self._move(rival)
            if self._roll(rival).share > 1 - _SLIPS_AWAY and not rival.chasing:
                self._rob(rival.model.id, 0)

    def _roll(self, rival: _Rival) -> Roll:
        return self._dice.rounds[self._round][rival.dice]

    def _goes_first(self, rival: _Rival) -> bool:
        return self._roll(rival).d6 > 3

    def _rivals_search(self, rivals: list[_Rival]) -> None:
        for rival in rivals:
            if rival.chasing or self._round >= len(rival.route):
                continue
            stop = rival.route[self._round]
            loot, rival.square = self._context.evaluator.loot, stop.square
            things = loot.mask(stop.taken)
            if stop.taken and (rival.takes_loot or things & self._context.claimed):
                before = rival.route[self._round - 1].haul if self._round else rival.model.archeotech
                missed = loot.worth(things & self._taken & ~self._context.claimed)
                rival.haul += max(0, stop.haul - before - missed)
                self._taken |= things

    def _move(self, rival: _Rival) -> None:
        if rival.chasing:
            maps = self._context.maps
            inches = rival.model.profile.move + self._roll(rival).d6 / 2
            rival.square = maps.step_towards(maps.chase(self._square), rival.square, inches)
        elif self._round < len(rival.route):
            rival.square = rival.route[self._round].square

    def _meet(self, rival: _Rival, leaving: bool) -> None:
        """Allow for the rival's next turn, which a raider who leaves is spared if the rival has had it."""
        context = self._context
        walk = context.maps.chase(self._square).get(rival.square, FAR)
        if walk <= _AT_HAND and not leaving:
            self._held += _WINDFALL * rival.haul
        gap = walk - rival.model.profile.move
        if gap <= min(REACH, context.view.earshot(self._level)) and not (leaving and self._goes_first(rival)):
            damage = context.assault(rival.model.id, context.me.id, max(2, ceil(gap)))
            odds = eagerness(rival.haul, damage.kill, self._held) * (_LINE if gap > 2 else 1)
            self._alive *= 1 - odds * loss(damage, context.me)
        if walk <= _CHASES_FROM and self._held >= _WORTH_CHASING:
            kill = context.assault(rival.model.id, context.me.id, 2).kill
            rival.chasing |= self._dice.rounds[0][rival.dice].d6 < 4 * eagerness(rival.haul, kill, self._held)

    def _attack_rival(self, roll: Roll) -> bool:
        """Attack the rival that is best worth it, if one is, and tell whether that took the turn."""
        context, me = self._context, self._context.me
        if not self._rivals:
            return False
        walks, stalked = context.maps.chase(self._square), self._stops[0].foes if self._stops else ()
        best, best_gain, spare = None, 0.0, (self._rounds_left() - 1.5) * me.profile.move
        for rival in self._rivals:
            gap = walks.get(rival.square, FAR) - context.move
            if gap > _LONGEST_CHARGE or context.forbidden.spares(rival.model):
                continue
            damage = context.assault(me.id, rival.model.id, max(2, ceil(gap)))
            least = _LEAST_GAIN + _CARE * self._held * (rival.model.id not in stalked)
            damage = damage.times(_LINE if gap > 2 else 1)
            gain = min(1, damage.kill + rival.dealt) * (1 + rival.haul) - least
            if gain > best_gain and self._exit_distance(rival.square) <= max(spare, self._rules.exit_range):
                best, best_gain = (rival, damage), gain
        if not best or self._engaged():
            return False
        (rival, damage), noise = best, self._rules.noise
        self._square = context.maps.step_towards(context.map_to(rival.square), self._square, FAR)
        self._sound(noise.shooting + noise.other_movement + noise.fighting)
        if roll.share < damage.kill + rival.dealt:
            self._rob(rival.model.id, _SEARCHED * (self._rules.raider_loot + rival.haul))
        else:
            rival.dealt += max(0, damage.wounds / rival.model.wounds - damage.kill)
        return True

    def _hunt(self, stop: Site, roll: Roll) -> bool:
        return not self._context.view.models[stop.foes[0]].raider and super()._hunt(stop, roll)
