"""The planner lists and scores the ways to spend a raider's turn.

A score is the archeotech that the raider should bring out: the evaluation of the square where it ends,
times the probability of surviving the noise that it makes.
"""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...core.game import Command, Refusal
from ...raid.attack_profile import chance
from ...raid.commands import Charge, Declare, EndTurn, Gait, Move, Pass, Shoot
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.systems.sound import level_after
from ...raid.view import RaidView
from .answers import best_fight, best_shot, guided
from .chasers import Chasers
from .danger import Danger
from .distance_maps import FAR, NEAR, distance_maps_of
from .estimates import NO_DAMAGE, DamageEstimate, blockers, damage_from, melee, shot_from
from .evaluation import Evaluator
from .forbidden import NOTHING, Act, Forbidden

# Each sound level costs a share of the score, and more if one sneak will not shed it.
_SOUND_COST, _LASTING_SOUND_COST = 0.005, 0.04
# Each level costs this share if the raider is caught before it can sneak.
_CAUGHT_COST = 0.35
# A find is worth being caught for if it is this much more than the raider holds.
_RICH = 3
# Killing an enemy within `_IN_THE_WAY` inches adds the share `_CLEARING` to the score.
_CLEARING, _IN_THE_WAY = 0.06, 4
# This is the probability that a body beyond looting range is fetched.
_FETCHED = 0.5


class Breadth(NamedTuple):
    """The planner weighs this many squares for each kind of move, and this many to attack from."""

    squares: int
    attack_squares: int


class TurnContext(NamedTuple):
    danger: Danger
    chasers: Chasers
    evaluator: Evaluator
    forbidden: Forbidden = NOTHING


class TurnOutcome(NamedTuple):
    """This is one way in which a turn can come out. Killing `foe` would bring `body_loot`."""

    square: Square
    level: int
    foe: int = 0
    kill: float = 0
    body_loot: float = 0


class TurnEstimate(NamedTuple):
    score: float
    # Each outcome is paired with its probability.
    outcomes: tuple[tuple[float, TurnOutcome], ...]


class TurnPlan(NamedTuple):
    estimate: TurnEstimate
    command: Command


def best_of(choices: Iterator[TurnPlan]) -> Command:
    return max(choices, key=lambda choice: choice.estimate.score).command


def _either(*cases: tuple[float, TurnEstimate]) -> TurnEstimate:
    return TurnEstimate(
        sum([odds * case.score for odds, case in cases]),
        tuple([(odds * share, outcome) for odds, case in cases for share, outcome in case.outcomes]),
    )


def _score_of(estimate: TurnEstimate) -> float:
    return estimate.score


class TurnPlanner:
    def __init__(self, view: RaidView, me: Model, breadth: Breadth, turn_context: TurnContext) -> None:
        self._view, self._me, self._breadth = view, me, breadth
        self._noise = view.rules.noise
        self._maps = distance_maps_of(view.setup.layout, view.rules)
        self._danger, self._chasers, self._evaluator, self._forbidden = turn_context
        self._sneaks = Act.SNEAK not in self._forbidden
        self._no_attack_estimates: dict[tuple[Square, int], TurnEstimate] = {}

    def should_leave(self) -> bool:
        return self._evaluator.should_leave(self._chasers.following(self._me.square, self._me.sound))

    def choices(self) -> Iterator[TurnPlan]:
        yield from self._from_here()
        turn = self._view.turn_of(self._me.id)
        if turn.stage is TurnStep.MOVE and not turn.spent:
            yield from self._moves()

    def reactions(self, shot: Shoot) -> Iterator[TurnPlan]:
        foe, here = self._view.models[shot.aims[0].target], self._me.square
        yield TurnPlan(self._estimate(here, self._noise.shooting, foe, damage_from(self._view, shot)), shot)
        yield TurnPlan(self._estimate(here, 0), Pass())

    def dodges(self) -> Iterator[TurnPlan]:
        yield TurnPlan(self._estimate(self._me.square, 0), Pass())
        if squares := self._view.reach(self._me.id).costs:
            yield self._walk(self._best_square(squares, self._noise.other_movement))

    def _walk(self, estimate: TurnEstimate) -> TurnPlan:
        return TurnPlan(estimate, Move(self._me.id, estimate.outcomes[0][1].square))

    def _estimate(
        self, square: Square, noise: int, foe: Model | None = None, damage: DamageEstimate = NO_DAMAGE
    ) -> TurnEstimate:
        level = level_after(self._view, self._me.sound, noise)
        target, body_loot = (foe.id, self._body_loot(foe, square)) if foe else (0, 0)
        survival = self._danger.survival(square, level, target, damage.kill)
        cleared = _CLEARING * damage.kill if foe and dist(square, foe.square) <= _IN_THE_WAY else 0
        chasers = self._chasers.following(square, level, target, damage.kill)
        value = self._evaluator.value(square, chasers, damage.kill * body_loot)
        value *= self._caught_factor(square, level, target, damage.kill)
        outcome = TurnOutcome(square, level, target, damage.kill, body_loot)
        return TurnEstimate(value * survival * (self._sound_factor(level) + cleared), ((1, outcome),))

    def _sound_factor(self, level: int) -> float:
        lasting = max(0, level + self._forbidden.sneak_noise(self._view) - self._view.rules.quietest)
        return 1 - _SOUND_COST * level - _LASTING_SOUND_COST * lasting

    def _caught_factor(self, square: Square, level: int, target: int, kill: float) -> float:
        """Return the discount for noise, which is cheap only if the raider is free to sneak next turn."""
        loudness = level - self._view.rules.quietest
        if not (self._sneaks and loudness) or square in self._view.extraction_squares:
            return 1
        loss = (1 - (1 - _CAUGHT_COST) ** loudness) * self._danger.caught(square, level, target, kill)
        return 1 - loss * max(0, 1 - self._evaluator.found_at(square) / (_RICH + self._me.archeotech))

    def _body_loot(self, foe: Model, square: Square) -> float:
        view, rules = self._view, self._view.rules
        body = rules.raider_loot + foe.archeotech if foe.raider else chance(foe.profile.loot_on)
        if self._maps.near(foe.square).get(square, FAR) > rules.loot_range:
            body *= _FETCHED
        if foe.garrison is not None:
            body += (
                view.setup.layout.garrisons[foe.garrison].bonus
                / sum(other.garrison == foe.garrison for other in view.nurgle) ** 2
            )
        return body * (0.2 if foe.profile.traits.revive_once_on and not foe.spent.revival else 1)

    def _best_square(self, squares: dict[Square, float], noise: int) -> TurnEstimate:
        """Find the best square by branch and bound. Danger only lowers a score, so the bound is safe."""
        level = level_after(self._view, self._me.sound, noise)
        best = TurnEstimate(-1, ((1, TurnOutcome(self._me.square, level)),))
        sound_factor = self._sound_factor(level)
        for square in sorted(squares, key=self._evaluator.upper_bound, reverse=True)[: self._breadth.squares]:
            if self._evaluator.upper_bound(square) * sound_factor <= best.score:
                break
            if (square, level) not in self._no_attack_estimates:
                self._no_attack_estimates[square, level] = self._estimate(square, noise)
            best = max(best, self._no_attack_estimates[square, level], key=_score_of)
        return best

    def _targets(self) -> list[Model]:
        reach = NEAR + self._me.profile.move
        near = [foe for foe in self._view.enemies(self._me) if dist(foe.square, self._me.square) <= reach]
        return [foe for foe in near if not self._forbidden.spares(foe)]

    def _from_here(self) -> Iterator[TurnPlan]:
        """Yield the ways to finish the turn without moving any further."""
        view, me, noise = self._view, self._me, self._noise
        if fight := best_fight(view, me.id, self._forbidden):
            foe = view.models[fight.aims[0].target]
            damage = self._credit_wounds(foe, damage_from(view, fight))
            struck = self._estimate(me.square, noise.fighting, foe, damage)
            yield TurnPlan(struck, guided(view, fight, foe.id))
        if self._sneaks and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            yield TurnPlan(self._estimate(me.square, noise.sneaking), sneak)
        # Standing idle in a fight gets nowhere, however quiet it is.
        if not fight:
            yield TurnPlan(self._estimate(me.square, 0), EndTurn(me.id))
        for foe in self._targets():
            if not view.sees(me.square, foe.square) and foe not in view.engaged(me.id):
                continue
            if shot := best_shot(view, me.id, foe.id):
                yield TurnPlan(self._shooting(foe, damage_from(view, shot)), guided(view, shot, foe.id))
            if view.allows(charge := Charge(me.id, foe.id)):
                plan = view.charge_odds(me.id, foe.id)
                assert not isinstance(plan, Refusal)
                yield TurnPlan(
                    self._charging(me.square, plan.path[-1], plan.chance, foe), guided(view, charge, foe.id)
                )

    def _credit_wounds(self, foe: Model, damage: DamageEstimate) -> DamageEstimate:
        """Count wounds that do not kill as part of a kill to come."""
        if foe.profile.traits.full_heal_each_phase:
            return damage
        return DamageEstimate(damage.wounds, damage.kill + 0.2 * (damage.wounds / foe.wounds - damage.kill))

    def _shooting(self, foe: Model, damage: DamageEstimate) -> TurnEstimate:
        me, noise = self._me, self._noise
        alone = self._estimate(me.square, noise.shooting, foe, self._credit_wounds(foe, damage))
        if foe not in self._view.engaged(me.id):
            return alone
        both = self._estimate(me.square, noise.shooting + noise.fighting, foe, damage + melee(me, foe))
        return max(alone, both, key=_score_of)

    def _charging(self, start: Square, end: Square, odds: float, foe: Model, noise: int = 0) -> TurnEstimate:
        loud = noise + self._noise.other_movement + self._noise.fighting
        made = self._estimate(end, loud, foe, self._credit_wounds(foe, melee(self._me, foe)))
        return _either((odds, made), (1 - odds, self._estimate(start, noise)))

    def _moves(self) -> Iterator[TurnPlan]:
        view, me, noise = self._view, self._me, self._noise
        turn = view.turn_of(me.id)
        squares, starting_noise = view.reach(me.id).costs, noise.jump_pack * turn.jump
        if self._sneaks and turn.gait is Gait.STAY and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            yield TurnPlan(self._best_square(squares, noise.sneaking), sneak)
        if squares:
            yield self._walk(self._best_square(squares, starting_noise))
        if turn.gait in (Gait.STAY, Gait.NORMAL) and not view.engaged(me.id):
            yield from self._moves_to_attack(squares, starting_noise)
        if turn.gait is not Gait.STAY:
            return
        for jump in (False, True):
            if view.allows(advance := Declare(me.id, Gait.ADVANCE, jump)):
                yield TurnPlan(self._advancing(jump), advance)
        for gait in (Gait.NORMAL, Gait.FALL_BACK):
            if view.allows(jump_move := Declare(me.id, gait, jump=True)):
                yield TurnPlan(
                    self._best_square(view.reach(me.id, gait, True).costs, noise.jump_pack), jump_move
                )

    def _advancing(self, jump: bool) -> TurnEstimate:
        """Average the best move for each roll of the advance die."""
        view, me = self._view, self._me
        costs, base = view.reach(me.id, Gait.ADVANCE, jump).costs, view.move_left(me.id, Gait.ADVANCE, jump)
        noise = self._noise.advancing + self._noise.jump_pack * jump
        rolls = ({at: cost for at, cost in costs.items() if cost <= base + die} for die in range(1, 7))
        return _either(*[(1 / 6, self._best_square(squares, noise)) for squares in rolls])

    def _moves_to_attack(self, squares: dict[Square, float], noise: int) -> Iterator[TurnPlan]:
        """Yield the moves that are worth making for the shot or the charge that follows."""
        view, me = self._view, self._me
        targets, opaque, reach = self._targets(), blockers(view, me), view.reach(me.id)
        ranked = sorted(squares, key=self._evaluator.upper_bound, reverse=True)
        attack_squares = ranked[: self._breadth.attack_squares]
        for rival in targets:
            if rival.raider and rival.archeotech and squares:
                distances = self._maps.near(rival.square)
                attack_squares += sorted(squares, key=lambda at: distances.get(at, FAR))[:2]
        for square in dict.fromkeys(attack_squares):
            clear = opaque - set(reach.path(square))
            for foe in targets:
                if view.board.sight.clear(square, foe.square, clear) and (
                    not foe.raider or view.heard(foe, square)
                ):
                    yield TurnPlan(self._best_attack(square, foe, noise), Move(me.id, square))

    def _best_attack(self, square: Square, foe: Model, noise: int) -> TurnEstimate:
        shot = self._credit_wounds(foe, shot_from(self._view, self._me, square, foe))
        fired = self._estimate(square, noise + self._noise.shooting, foe, shot)
        distances = self._maps.near(foe.square)
        ends = [at for at in self._view.contact(foe.square) if self._view.free(at)]
        if ends and (odds := charge_chance(self._me, max(1, distances.get(square, FAR) - 1))) > 0.5:
            end = min(ends, key=lambda at: dist(at, square))
            return max(fired, self._charging(square, end, odds, foe, noise), key=_score_of)
        return fired
