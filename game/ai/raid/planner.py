"""The planner lists the ways to spend a raider's turn, each with its score."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...core.game import Command, Refusal
from ...raid.commands import Charge, Declare, EndTurn, Gait, Move, Pass, Shoot
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.systems.loot import move_this_round
from ...raid.view import RaidView
from .answers import best_fight, best_shot, best_single_fight, guided
from .chasers import Chasers
from .danger import Danger
from .distance_maps import FAR, NEAR, distance_maps_of
from .estimates import NO_DAMAGE, DamageEstimate, blockers, both, damage_from, melee, shot_from
from .evaluation import Evaluator
from .forbidden import NOTHING, Act, Forbidden
from .scoring import Manner, TurnEstimate, TurnScorer, either

# A wound that does not kill counts for this share of its part in a kill.
_WOUND_CREDIT = 0.3
# Waiting for a better chance than this to kill a guard is not worth a round.
_SURE_KILL = 0.85
_ADVANCE_ROLLS = 1.5, 3.5, 5.5


class Breadth(NamedTuple):
    """The planner weighs this many squares for each kind of move, and this many to attack from."""

    squares: int
    attack_squares: int


class TurnContext(NamedTuple):
    danger: Danger
    chasers: Chasers
    evaluator: Evaluator
    forbidden: Forbidden = NOTHING


class TurnPlan(NamedTuple):
    estimate: TurnEstimate
    command: Command


def best_of(choices: Iterator[TurnPlan]) -> Command:
    return max(choices, key=lambda choice: choice.estimate.score).command


def _score_of(estimate: TurnEstimate) -> float:
    return estimate.score


class TurnPlanner:
    def __init__(self, view: RaidView, me: Model, breadth: Breadth, turn_context: TurnContext) -> None:
        self._view, self._me, self._breadth = view, me, breadth
        self._noise = view.rules.noise
        self._maps = distance_maps_of(view)
        danger, self._chasers, self._evaluator, self._forbidden = turn_context
        self._scorer = TurnScorer(view, me, danger, self._chasers, self._evaluator, self._forbidden)
        self._estimate = self._scorer.estimate
        made = move_this_round(view, me)
        self._so_far = Manner(0, made.gait, made.jump)

    def should_leave(self) -> bool:
        return self._evaluator.should_leave(self._chasers.following(self._me.square, self._me.sound))

    def choices(self) -> Iterator[TurnPlan]:
        yield from self._from_here()
        turn = self._view.turn_of(self._me.id)
        if turn.stage is TurnStep.MOVE and not turn.spent:
            yield from self._moves()

    def overdue_attack(self) -> Command | None:
        """Return the attack that the best route begins with, if a turn's wait could change nothing.

        A route prices its fight more kindly than a turn does, so next turn would always seem the better time.
        """
        me = self._me
        near = [foe for foe in self._view.enemies(me) if dist(foe.square, me.square) <= NEAR]
        if me.sound > self._view.rules.quietest or any(foe.square != foe.post for foe in near):
            return None
        prey, loot_here = self._evaluator.first_prey(), self._evaluator.loot.unbarred(me.square)

        def kill_chance(plan: TurnPlan) -> float:
            """A kill counts only if it leaves the raider able to search all that it could from here."""
            ends = plan.estimate.outcomes
            return sum(
                [odds * end.kill for odds, end in ends if end.foe in prey and not loot_here & ~end.things]
            )

        attacks = [plan for plan in self.choices() if kill_chance(plan) >= _SURE_KILL] if prey else []
        return best_of(iter(attacks)) if attacks else None

    def reactions(self, shot: Shoot) -> Iterator[TurnPlan]:
        foe, here = self._view.models[shot.aims[0].target], self._me.square
        loud = self._so_far.louder(self._noise.shooting)
        yield TurnPlan(self._estimate(here, loud, foe, damage_from(self._view, shot)), shot)
        yield TurnPlan(self._estimate(here, self._so_far), Pass())

    def dodges(self) -> Iterator[TurnPlan]:
        yield TurnPlan(self._estimate(self._me.square, self._so_far), Pass())
        if squares := self._view.reach(self._me.id).costs:
            yield self._walk(self._best_square(squares, self._so_far.louder(self._noise.other_movement)))

    def _walk(self, estimate: TurnEstimate) -> TurnPlan:
        return TurnPlan(estimate, Move(self._me.id, estimate.outcomes[0][1].square))

    def _best_square(self, squares: Iterable[Square], manner: Manner) -> TurnEstimate:
        return self._scorer.best_square(squares, manner, self._breadth.squares)

    def _sneak(self, squares: Iterable[Square]) -> Iterator[TurnPlan]:
        """Yield the best sneak, unless it would neither shed sound nor open a vault."""
        view, me, loot = self._view, self._me, self._evaluator.loot
        if me.sound == view.rules.quietest:
            squares = [at for at in squares if loot.covered.get(at, 0) & loot.vaults]
        if squares and Act.SNEAK not in self._forbidden and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            yield TurnPlan(self._best_square(squares, Manner(self._noise.sneaking, Gait.SNEAK)), sneak)

    def _targets(self) -> list[Model]:
        reach = NEAR + self._me.profile.move
        near = [foe for foe in self._view.enemies(self._me) if dist(foe.square, self._me.square) <= reach]
        return [foe for foe in near if not self._forbidden.spares(foe)]

    def _from_here(self) -> Iterator[TurnPlan]:
        """Yield the ways to finish the turn without moving any further."""
        view, me, noise = self._view, self._me, self._noise
        if fight := best_single_fight(view, me.id, self._forbidden):
            foe = view.models[fight.aims[0].target]
            damage = self._credit_wounds(foe, damage_from(view, fight))
            struck = self._estimate(me.square, self._so_far.louder(noise.fighting), foe, damage)
            # Shared attacks are made only when they are worth more, so one target sets the least value.
            shared = best_fight(view, me.id, self._forbidden) or fight
            yield TurnPlan(struck, guided(view, shared, foe.id))
        yield from self._sneak([me.square])
        # Standing idle in a fight gets nowhere, however quiet it is.
        turn = view.turn_of(me.id)
        # An advance has made its noise already, so the raider may as well move.
        if not fight and not (turn.gait is Gait.ADVANCE and not turn.spent and view.reach(me.id).costs):
            yield TurnPlan(self._estimate(me.square, self._so_far), EndTurn(me.id))
        for foe in self._targets():
            if not (me.profile.fires_unseen or view.sees(me.square, foe.square)) and foe not in view.engaged(
                me.id
            ):
                continue
            if shot := best_shot(view, me.id, foe.id):
                yield TurnPlan(self._shooting(foe, damage_from(view, shot)), guided(view, shot, foe.id))
            if view.allows(charge := Charge(me.id, foe.id)):
                plan = view.charge_odds(me.id, foe.id)
                assert not isinstance(plan, Refusal)
                yield TurnPlan(
                    self._charging(me.square, plan.path[-1], plan.chance, foe, self._so_far),
                    guided(view, charge, foe.id),
                )

    def _credit_wounds(self, foe: Model, damage: DamageEstimate) -> DamageEstimate:
        """Count wounds that do not kill as part of a kill to come."""
        if foe.profile.traits.full_heal_each_phase:
            return damage
        return DamageEstimate(
            damage.wounds, damage.kill + _WOUND_CREDIT * (damage.wounds / foe.wounds - damage.kill)
        )

    def _shooting(self, foe: Model, damage: DamageEstimate) -> TurnEstimate:
        me, loud = self._me, self._so_far.louder(self._noise.shooting)
        alone = self._estimate(me.square, loud, foe, self._credit_wounds(foe, damage))
        if foe in self._view.engaged(me.id):
            struck = self._credit_wounds(foe, both(damage, melee(me, foe), foe))
            return max(
                alone,
                self._estimate(me.square, loud.louder(self._noise.fighting), foe, struck),
                key=_score_of,
            )
        plan = self._view.charge_odds(me.id, foe.id)
        if isinstance(plan, Refusal) or not self._view.allows(Charge(me.id, foe.id)):
            return alone
        return max(
            alone, self._charging(me.square, plan.path[-1], plan.chance, foe, loud, damage), key=_score_of
        )

    def _charging(
        self,
        start: Square,
        end: Square,
        odds: float,
        foe: Model,
        manner: Manner,
        shot: DamageEstimate = NO_DAMAGE,
    ) -> TurnEstimate:
        """Estimate a charge, which is made only if the shot before it leaves the foe alive."""
        loud = manner.louder(self._noise.other_movement + self._noise.fighting)
        wounds, kill = self._credit_wounds(foe, both(shot, melee(self._me, foe), foe))
        struck = DamageEstimate(wounds, max(0, kill - shot.kill) / max(0.01, 1 - shot.kill))
        cases = [
            ((1 - shot.kill) * odds, self._estimate(end, loud, foe, struck)),
            ((1 - shot.kill) * (1 - odds), self._estimate(start, manner)),
        ]
        if shot.kill:
            cases.append((shot.kill, self._estimate(start, manner, foe, DamageEstimate(foe.wounds, 1))))
        return either(*cases)

    def _moves(self) -> Iterator[TurnPlan]:
        view, me, noise = self._view, self._me, self._noise
        turn, engaged = view.turn_of(me.id), bool(view.engaged(me.id))
        squares, traits = view.reach(me.id).costs, me.profile.traits
        manner = Manner(noise.jump_pack * turn.jump, Gait.FALL_BACK if engaged else turn.gait, turn.jump)
        if turn.gait is Gait.STAY:
            yield from self._sneak(squares)
        if squares:
            yield self._walk(self._best_square(squares, manner))
        runs_in = turn.gait is Gait.ADVANCE and (traits.shoot_after_advance or traits.charge_after_advance)
        if (turn.gait in (Gait.STAY, Gait.NORMAL) or runs_in) and not engaged:
            yield from self._moves_to_attack(squares, manner)
        if turn.gait is not Gait.STAY:
            return
        for jump in (False, True):
            if view.allows(advance := Declare(me.id, Gait.ADVANCE, jump)):
                yield TurnPlan(self._advancing(jump), advance)
        for gait in (Gait.NORMAL, Gait.FALL_BACK):
            if view.allows(jump_move := Declare(me.id, gait, jump=True)):
                yield TurnPlan(
                    self._best_square(
                        view.reach(me.id, gait, True).costs, Manner(noise.jump_pack, gait, True)
                    ),
                    jump_move,
                )

    def _advancing(self, jump: bool) -> TurnEstimate:
        """Average the best move over the rolls of the advance die."""
        view, me = self._view, self._me
        costs, base = view.reach(me.id, Gait.ADVANCE, jump).costs, view.move_left(me.id, Gait.ADVANCE, jump)
        manner = Manner(self._noise.advancing + self._noise.jump_pack * jump, Gait.ADVANCE, jump)
        # A low, a middling and a high roll stand for the six.
        rolls = ([at for at, cost in costs.items() if cost <= base + die] for die in _ADVANCE_ROLLS)
        return either(*[(1 / len(_ADVANCE_ROLLS), self._best_square(squares, manner)) for squares in rolls])

    def _moves_to_attack(self, squares: dict[Square, float], manner: Manner) -> Iterator[TurnPlan]:
        """Yield the moves that are worth making for the shot or the charge that follows."""
        view, me = self._view, self._me
        targets, opaque, reach = self._targets(), blockers(view, me), view.reach(me.id)
        ranked = self._scorer.ranked(squares, manner)[: self._breadth.attack_squares]
        for foe in targets:
            # It weighs the squares that are good in themselves, and those from which a charge is shortest.
            distances = self._maps.near(foe.square)
            closest = sorted([at for at in squares if at in distances], key=distances.__getitem__)[:2]
            for square in dict.fromkeys(ranked + closest):
                clear = opaque - set(reach.path(square))
                if view.board.sight.clear(square, foe.square, clear) and (
                    not foe.raider or view.heard(foe, square)
                ):
                    yield TurnPlan(self._best_attack(square, foe, manner), Move(me.id, square))

    def _best_attack(self, square: Square, foe: Model, manner: Manner) -> TurnEstimate:
        shot, loud = shot_from(self._view, self._me, square, foe), manner.louder(self._noise.shooting)
        traits, advanced = self._me.profile.traits, manner.gait is Gait.ADVANCE
        if advanced and not traits.shoot_after_advance:
            shot, loud = NO_DAMAGE, manner
        fired = self._estimate(square, loud, foe, self._credit_wounds(foe, shot))
        if advanced and not traits.charge_after_advance:
            return fired
        distances = self._maps.near(foe.square)
        ends = [at for at in self._view.contact(foe.square) if self._view.free(at)]
        if ends and (odds := charge_chance(self._me, max(1, distances.get(square, FAR) - 1))) > 0.5:
            end = min(ends, key=lambda at: dist(at, square))
            charges = (
                self._charging(square, end, odds, foe, manner),
                self._charging(square, end, odds, foe, loud, shot),
            )
            return max(fired, *charges, key=_score_of)
        return fired
