"""In a rollout, one raider pursues a goal to the end of the raid while Nurgle hunts it and exits rot.

It shows what a score for one turn cannot, such as a room that will be sealed by the time it is searched.
"""

from collections.abc import Sequence
from math import ceil, dist

from ....board.geometry import Square
from ....raid.commands import Gait
from ....raid.setup import Amount
from ....raid.systems.sound import level_after
from ..distance_maps import FAR, DistanceMap
from ..estimates import DamageEstimate
from ..evaluation import Goal
from ..loot_routes import WORTH_A_WALK, Site
from ..prey import CHARGE, body_worth
from ..scoring import TurnOutcome
from .context import RolloutContext
from .dice import Roll
from .enemies import NOWHERE, RolloutEnemies
from .movement import RolloutMovement

# This share survives each round's accidents that a rollout leaves out, such as a rival's attack.
_ROUND_SURVIVAL = 0.97
# A rollout is cut off once the raider is less likely than this to be alive.
_LEAST_SURVIVAL = 0.1
# The raider keeps a round in hand for each archeotech that it holds, up to this many.
_MARGIN = 2
# This is the probability that rivals take the loot within a move of them.
_RIVAL_LOOT_CHANCE = 0.5
# An advance adds these inches on the average turn of a long walk, and on a fair roll.
_ADVANCE_GAIN, _FAIR_ROLL = 2, 4
# It does not advance to within this walk of an enemy, except to get out.
_ADVANCE_CLEARANCE = 12
# A shot is quieter than a charge, so it need only be this share as deadly.
_QUIETER = 0.7
# The inches that a jump must gain to be worth its noise.
_LEAST_JUMP_GAIN = 3
# It fights its way out of an engagement if a turn is this likely to kill.
_CUTS_FREE = 0.25
_NO_WAY = DistanceMap()


def _pick_outcome(outcomes: Sequence[tuple[float, TurnOutcome]], share: float) -> tuple[TurnOutcome, float]:
    """Pick an outcome by a number from 0 to 1, and return it with a fresh such number from the remainder."""
    for odds, outcome in outcomes:
        if share < odds:
            return outcome, share / odds
        share -= odds
    return outcomes[-1][1], 1


class Rollout:
    """A rollout is one sample. Call either `after` or `staying`, once."""

    def __init__(self, context: RolloutContext, goal: Goal, sample: int) -> None:
        me, view = context.me, context.view
        self._context, self._rules, self._dice = context, view.rules, context.dice(sample)
        self._enemies = RolloutEnemies(view, context.maps, context.foes)
        self._stops, self._exit = list(goal.stops), goal.exit
        self._closing = view.rot_rate
        self._open, self._rotten = self._dice.rot, context.rotten
        self._square, self._level, self._wounds = me.square, me.sound, float(me.wounds)
        self._held, self._taken, self._alive = float(me.archeotech), context.claimed, 1.0
        # The raider has taken this share of each foe's wounds.
        self._dealt: dict[int, float] = {}
        self._revived: set[int] = set()
        # This round's move lets it search these things.
        self._searchable = 0

    def after(self, outcomes: Sequence[tuple[float, TurnOutcome]]) -> float:
        """Return the value that the raider brings out, if this turn has one of those outcomes."""
        context, rolls = self._context, self._dice.rounds[0]
        outcome, share = _pick_outcome(outcomes, rolls[-1].share)
        self._square, self._level = outcome.square, outcome.level
        self._enemies.shut.discard(outcome.square)
        self._searchable, foe = outcome.things, context.foe_indexes.get(outcome.foe)
        self._alive = outcome.spared_after_kill if share < outcome.kill else outcome.spared
        if share < outcome.kill and foe is not None:
            self._kill(foe)
        elif share < outcome.kill:
            self._rob(outcome.foe, outcome.body_loot)
        elif foe is not None and not context.foes[foe].profile.traits.full_heal_each_phase:
            self._dealt[foe] = outcome.kill / 2
        self._finish_round(rolls, context.rival_distances)
        if not self._stops and outcome.square in context.view.extraction_squares:
            return self._payoff()
        return self.staying()

    def staying(self) -> float:
        """Return the value that the raider brings out, if it is still aboard when this round ends."""
        context, exit_range = self._context, self._rules.exit_range
        if self._dice.rounds[-1][-1].share < _RIVAL_LOOT_CHANCE:
            self._taken |= context.contested
        for rolls in self._dice.rounds[1:]:
            self._rotten = self._rotten.union(*[context.sections[one] for one in self._open[: self._closing]])
            self._open = self._open[self._closing :]
            farthest = self._rounds_left() * (context.me.profile.move + _FAIR_ROLL) + exit_range
            too_far = self._exit_distance(self._square) > farthest
            if not self._open or self._alive < _LEAST_SURVIVAL or too_far:
                break
            self._alive *= _ROUND_SURVIVAL
            self._turn(rolls[-1])
            self._finish_round(rolls, ())
            if not self._stops and self._exit_distance(self._square) <= exit_range:
                return self._payoff()
        return 0

    def _rob(self, foe: int, loot: float) -> None:
        """Take that much from a foe, which is then no longer prey."""
        self._held += loot
        self._taken |= self._context.evaluator.loot.bounty(foe)

    def _rounds_left(self) -> int:
        """Count the rounds that are left, this one included."""
        return ceil(len(self._open) / self._closing)

    def _payoff(self) -> float:
        return self._alive * self._context.evaluator.extraction_value(self._held)

    def _nearest_exit(self, square: Square) -> tuple[float, int | None]:
        """Return the walk to the nearest open exit, and its index."""
        for walk in self._context.exit_walks(square):
            if walk[1] in self._open:
                return walk
        return FAR, None

    def _exit_distance(self, square: Square) -> float:
        return self._nearest_exit(square)[0]

    def _finish_round(self, rolls: Sequence[Roll], rival_distances: Sequence[float]) -> None:
        context, square, loot = self._context, self._square, self._context.evaluator.loot
        for foe, inches in self._enemies.phase(square, self._level, rolls, rival_distances):
            wounds = max(1, int(self._wounds + rolls[foe].share))
            self._take_damage(context.damage(foe, ceil(inches), wounds), wounds)
        found = loot.covered.get(square, 0) & self._searchable & ~self._taken
        if found and not (self._rules.search_bars.engaged and self._engaged()):
            self._held += loot.worth(found)
            self._taken |= found
        if context.view.board.section_of[square] in self._rotten:
            wounds = max(1, round(self._wounds))
            self._take_damage(context.rot(wounds), wounds)
        self._drop_stops()

    def _engaged(self) -> bool:
        squares = self._enemies.squares
        return any(at in squares for at, _, _ in self._context.maps.steps(self._square))

    def _take_damage(self, damage: DamageEstimate, wounds: int) -> None:
        """Weight the rollout by the chance of death instead of rolling it, which lowers the variance."""
        self._alive *= 1 - damage.kill
        if damage.kill < 1:
            self._wounds -= max(0, damage.wounds - damage.kill * wounds) / (1 - damage.kill)

    def _drop_stops(self) -> None:
        """Drop the stops that are done, or that there is no time for."""
        context, pace = self._context, self._context.move + _ADVANCE_GAIN
        while self._stops:
            square, left = self._stops[0].square, self._stops[0].things & ~self._taken
            if context.evaluator.loot.worth(left) >= WORTH_A_WALK:
                there = max(
                    1, ceil((context.map_to(square).get(self._square, FAR) - self._stops[0].reach) / pace)
                )
                back = ceil((self._exit_distance(square) - self._rules.exit_range) / pace)
                if there + back + min(_MARGIN, self._held / 2) < self._rounds_left():
                    return
            del self._stops[0]

    def _destination(self) -> tuple[DistanceMap, float]:
        """Return the distance map of where the raider is going, and how near it must get."""
        if self._stops:
            return self._context.map_to(self._stop_square(self._stops[0])), 0
        known = self._context.exit_maps
        index = (
            self._exit
            if self._exit in known and self._exit in self._open
            else self._nearest_exit(self._square)[1]
        )
        return _NO_WAY if index is None else known[index], self._rules.exit_range

    def _stop_square(self, stop: Site) -> Square:
        """Return the stop's square or, once its guards are dead, their post."""
        loot, left = self._context.evaluator.loot, stop.things & ~self._taken
        if stop.foes and not left & ~loot.covered.get(self._square, 0):
            return self._square
        post = self._context.view.models[stop.foes[0]].post if stop.foes else None
        return post or stop.square

    def _hunt(self, stop: Site, roll: Roll) -> bool:
        """Attack the stop's prey if it is alive and in reach, and tell whether that took the turn."""
        context, noise, squares = self._context, self._rules.noise, self._enemies.squares
        bounty = stop.things & ~self._taken & sum(context.evaluator.loot.prey)
        if not bounty:
            return False
        walks, loud = context.maps.near(self._square), noise.other_movement + noise.fighting
        if context.view.models[stop.foes[0]].raider:
            # Rivals do not move in a rollout, so the ambush has the result that was estimated for it.
            if walks.get(stop.square, FAR) > context.move + CHARGE or self._engaged():
                return False
            self._square, self._alive = stop.square, self._alive * stop.safety
            self._held += context.evaluator.loot.worth(bounty)
            self._taken |= bounty
            self._sound(loud)
            return True
        foes = [context.foe_indexes[foe] for foe in stop.foes if foe in context.foe_indexes]
        walk, foe = min([(walks.get(squares[i], FAR), i) for i in foes], default=(FAR, 0))
        if walk <= self._rules.diagonal:
            self._strike(foe, context.brawl(foe), noise.fighting, roll)
            return True
        if walk > context.move + roll.two_d6 or self._engaged():
            return False
        way = [*context.maps.descend(walks, squares[foe]), self._square]
        self._enemies.shut.difference_update(way)
        self._square = way[1]
        self._strike(foe, context.onslaught(foe), loud + noise.shooting, roll)
        return True

    def _turn(self, roll: Roll) -> None:
        self._searchable = ~self._context.evaluator.loot.vaults
        if not (self._stops and self._stops[0].foes and self._hunt(self._stops[0], roll)):
            self._travel(roll)

    def _travel(self, roll: Roll) -> None:
        context, start, noise = self._context, self._square, self._rules.noise
        distances, enough = self._destination()
        movement = RolloutMovement(context, self._enemies, start, distances, enough)
        left = distances.get(start, FAR) - enough
        end, blocker = movement.walk(context.move)
        if blocker is not None and context.me.profile.jump_pack:
            jump = RolloutMovement(context, self._enemies, start, distances, enough, flying=True)
            landing, _ = jump.walk(context.me.profile.move)
            if distances.get(landing, FAR) < distances.get(end, FAR) - _LEAST_JUMP_GAIN:
                self._go(jump, landing, noise.jump_pack, Gait.NORMAL, jump=True)
                return
        stuck = end == start and left > 0
        if movement.engaged and (stuck or self._cuts_free(movement.engagement_zone[start], left)):
            foe = (
                blocker
                if blocker is not None and dist(self._enemies.squares[blocker], start) < 2
                else movement.engagement_zone[start]
            )
            self._strike(foe, context.brawl(foe), noise.fighting, roll)
        elif movement.engaged:
            self._go(movement, end, noise.falling_back, Gait.FALL_BACK)
        elif blocker is not None and not context.forbidden.spares(context.foes[blocker]):
            self._go(movement, end, 0, Gait.NORMAL)
            damage, shot = context.strikes(blocker)
            if shot.kill > _QUIETER * damage.kill:
                self._strike(blocker, shot, noise.shooting, roll)
            else:
                self._strike(blocker, damage, noise.other_movement + noise.fighting, roll)
        elif (farther := movement.walk(context.move + _FAIR_ROLL)[0]) != end and self._runs(farther, left):
            self._go(movement, movement.walk(context.move + roll.d6)[0], noise.advancing, Gait.ADVANCE)
        else:
            self._go(movement, end, context.forbidden.sneak_noise(context.view), Gait.SNEAK)

    def _cuts_free(self, foe: int, left: float) -> bool:
        """Tell whether to fight a foe that would only follow, with that many inches to go."""
        context = self._context
        if context.forbidden.spares(context.foes[foe]) or (not self._stops and left <= context.move):
            return False
        return context.brawl(foe).kill >= _CUTS_FREE and left <= context.move * self._rounds_left()

    def _runs(self, to: Square, left: float) -> bool:
        """Tell whether to advance there, with that many inches to go."""
        move = self._context.move
        if not self._stops and not move + _FAIR_ROLL < left <= move * (self._rounds_left() - 1):
            return True
        if self._level > self._rules.quietest or (self._stops and left <= move + _FAIR_ROLL):
            return False
        near = self._context.maps.near(to)
        return not any(near[at] <= _ADVANCE_CLEARANCE for at in self._enemies.squares if at in near)

    def _go(self, movement: RolloutMovement, to: Square, noise: int, gait: Gait, jump: bool = False) -> None:
        self._enemies.shut.difference_update(movement.squares_to(to))
        self._square = to
        self._sound(noise)
        if self._context.move_bars_search(gait, jump):
            self._searchable = 0
        elif self._context.view.opens_vaults(gait, self._level):
            self._searchable |= self._context.evaluator.loot.vaults

    def _sound(self, noise: int) -> None:
        self._level = level_after(self._context.view, self._level, noise)

    def _strike(self, foe: int, damage: DamageEstimate, noise: int, roll: Roll) -> None:
        target, dealt = self._context.foes[foe], self._dealt.get(foe, 0)
        if self._context.forbidden.spares(target):
            return
        self._sound(noise)
        if roll.share < damage.kill + dealt:
            self._kill(foe)
        elif not target.profile.traits.full_heal_each_phase:
            self._dealt[foe] = dealt + damage.wounds / target.wounds - damage.kill

    def _kill(self, foe: int) -> None:
        context, squares = self._context, self._enemies.squares
        dead = context.foes[foe]
        if dead.profile.traits.revive_once_on and not dead.spent.revival and foe not in self._revived:
            self._revived.add(foe)
            self._dealt[foe] = 1 - Amount.of(dead.profile.traits.revive_wounds).mean / dead.profile.wounds
            return
        squares[foe] = NOWHERE
        self._held += body_worth(context.view, dead)
        garrison, bonus = context.garrison(foe)
        if all(i is not None and squares[i] == NOWHERE for i in garrison):
            self._held += bonus
            self._taken |= sum(
                [bit for bit, prey in context.evaluator.loot.prey.items() if dead.id in prey.foes]
            )
