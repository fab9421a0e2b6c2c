"""The ways to spend a raider's turn. Each is scored as the archeotech that it should bring out: the prospects
from where it ends, times the chance of living through the noise that it makes."""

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
from .estimates import NO_BLOW, DamageEstimate, blockers, blow_from, melee, shot_from
from .evaluation import Evaluator

# What a level of sound costs later, as a share of its prospects: if one sneak will shed it, and if not.
_ECHO, _DIN = 0.005, 0.04
# What each level costs if it is caught before it can sneak.
_STUCK = 0.35
# A find is worth being caught for if it is this much more than the raider holds.
_RICH = 3
# The share that it gains by killing an enemy near enough to be in its way.
_CLEARING, _IN_THE_WAY = 0.06, 4
# Beyond looting range, a body may or may not be fetched.
_FETCHED = 0.5


class Breadth(NamedTuple):
    """How many squares it weighs for each kind of move, and how many to attack from."""

    squares: int
    stances: int
    sneaks: bool = True


class TurnContext(NamedTuple):
    danger: Danger
    pursuit: Chasers
    prospects: Evaluator


class TurnOutcome(NamedTuple):
    """One way in which a turn can come out. `spoils` are what killing `foe` would bring."""

    square: Square
    level: int
    foe: int = 0
    kill: float = 0
    spoils: float = 0


class TurnEstimate(NamedTuple):
    score: float
    # Each with its chance.
    endings: tuple[tuple[float, TurnOutcome], ...]


class TurnPlan(NamedTuple):
    forecast: TurnEstimate
    command: Command


def best_of(choices: Iterator[TurnPlan]) -> Command:
    return max(choices, key=lambda choice: choice.forecast.score).command


def _either(*cases: tuple[float, TurnEstimate]) -> TurnEstimate:
    return TurnEstimate(
        sum([odds * case.score for odds, case in cases]),
        tuple([(odds * share, ending) for odds, case in cases for share, ending in case.endings]),
    )


def _score_of(forecast: TurnEstimate) -> float:
    return forecast.score


class TurnPlanner:
    def __init__(self, view: RaidView, me: Model, breadth: Breadth, survey: TurnContext) -> None:
        self._view, self._me, self._breadth = view, me, breadth
        self._noise = view.rules.noise
        self._atlas = distance_maps_of(view.setup.layout, view.rules)
        self._danger, self._pursuit, self._prospects = survey
        self._quiet: dict[tuple[Square, int], TurnEstimate] = {}

    def should_leave(self) -> bool:
        return self._prospects.should_leave(self._pursuit.chasers(self._me.square, self._me.sound))

    def choices(self) -> Iterator[TurnPlan]:
        yield from self._from_here()
        turn = self._view.turn_of(self._me.id)
        if turn.stage is TurnStep.MOVE and not turn.spent:
            yield from self._moves()

    def reactions(self, shot: Shoot) -> Iterator[TurnPlan]:
        foe, here = self._view.models[shot.aims[0].target], self._me.square
        yield TurnPlan(self._ending(here, self._noise.shooting, foe, blow_from(self._view, shot)), shot)
        yield TurnPlan(self._ending(here, 0), Pass())

    def dodges(self) -> Iterator[TurnPlan]:
        yield TurnPlan(self._ending(self._me.square, 0), Pass())
        if squares := self._view.reach(self._me.id).costs:
            yield self._walk(self._best_square(squares, self._noise.other_movement))

    def _walk(self, forecast: TurnEstimate) -> TurnPlan:
        return TurnPlan(forecast, Move(self._me.id, forecast.endings[0][1].square))

    def _ending(
        self, square: Square, noise: int, foe: Model | None = None, blow: DamageEstimate = NO_BLOW
    ) -> TurnEstimate:
        level = level_after(self._view, self._me.sound, noise)
        target, spoils = (foe.id, self._spoils(foe, square)) if foe else (0, 0)
        survival = self._danger.survival(square, level, target, blow.kill)
        cleared = _CLEARING * blow.kill if foe and dist(square, foe.square) <= _IN_THE_WAY else 0
        chasers = self._pursuit.chasers(square, level, target, blow.kill)
        value = self._prospects.value(square, chasers, blow.kill * spoils)
        value *= self._shedding(square, level, target, blow.kill)
        ending = TurnOutcome(square, level, target, blow.kill, spoils)
        return TurnEstimate(value * survival * (self._hush(level) + cleared), ((1, ending),))

    def _hush(self, level: int) -> float:
        return 1 - _ECHO * level - _DIN * max(0, level + self._noise.sneaking - self._view.rules.quietest)

    def _shedding(self, square: Square, level: int, target: int, kill: float) -> float:
        """Noise is cheap only if it will be free to sneak next turn."""
        loudness = level - self._view.rules.quietest
        if not (self._breadth.sneaks and loudness) or square in self._view.extraction_squares:
            return 1
        loss = (1 - (1 - _STUCK) ** loudness) * self._danger.caught(square, level, target, kill)
        return 1 - loss * max(0, 1 - self._prospects.found_at(square) / (_RICH + self._me.archeotech))

    def _spoils(self, foe: Model, square: Square) -> float:
        view, rules = self._view, self._view.rules
        body = rules.raider_loot + foe.archeotech if foe.raider else chance(foe.profile.loot_on)
        if self._atlas.near(foe.square).get(square, FAR) > rules.loot_range:
            body *= _FETCHED
        if foe.garrison is not None:
            body += (
                view.setup.layout.garrisons[foe.garrison].bonus
                / sum(other.garrison == foe.garrison for other in view.nurgle) ** 2
            )
        return body * (0.2 if foe.profile.traits.revive_once_on and not foe.spent.revival else 1)

    def _best_square(self, squares: dict[Square, float], noise: int) -> TurnEstimate:
        """Danger only lowers a score, so the search stops once prospects alone fall short."""
        level = level_after(self._view, self._me.sound, noise)
        best, ceiling = TurnEstimate(-1, ((1, TurnOutcome(self._me.square, level)),)), self._hush(level)
        for square in sorted(squares, key=self._prospects.ceiling, reverse=True)[: self._breadth.squares]:
            if self._prospects.ceiling(square) * ceiling <= best.score:
                break
            if (square, level) not in self._quiet:
                self._quiet[square, level] = self._ending(square, noise)
            best = max(best, self._quiet[square, level], key=_score_of)
        return best

    def _targets(self) -> list[Model]:
        reach = NEAR + self._me.profile.move
        return [foe for foe in self._view.enemies(self._me) if dist(foe.square, self._me.square) <= reach]

    def _from_here(self) -> Iterator[TurnPlan]:
        """The ways to finish the turn without moving any further."""
        view, me, noise = self._view, self._me, self._noise
        if fight := best_fight(view, me.id):
            foe = view.models[fight.aims[0].target]
            struck = self._ending(me.square, noise.fighting, foe, self._lasting(foe, blow_from(view, fight)))
            yield TurnPlan(struck, guided(view, fight, foe.id))
        if self._breadth.sneaks and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            yield TurnPlan(self._ending(me.square, noise.sneaking), sneak)
        # Standing idle in a fight gets nowhere, however quiet it is.
        if not fight:
            yield TurnPlan(self._ending(me.square, 0), EndTurn(me.id))
        for foe in self._targets():
            if not view.sees(me.square, foe.square) and foe not in view.engaged(me.id):
                continue
            if shot := best_shot(view, me.id, foe.id):
                yield TurnPlan(self._shooting(foe, blow_from(view, shot)), guided(view, shot, foe.id))
            if view.allows(charge := Charge(me.id, foe.id)):
                plan = view.charge_odds(me.id, foe.id)
                assert not isinstance(plan, Refusal)
                yield TurnPlan(
                    self._charging(me.square, plan.path[-1], plan.chance, foe), guided(view, charge, foe.id)
                )

    def _lasting(self, foe: Model, blow: DamageEstimate) -> DamageEstimate:
        """Wounds that do not kill count as part of a kill to come."""
        if foe.profile.traits.full_heal_each_phase:
            return blow
        return DamageEstimate(blow.wounds, blow.kill + 0.2 * (blow.wounds / foe.wounds - blow.kill))

    def _shooting(self, foe: Model, blow: DamageEstimate) -> TurnEstimate:
        me, noise = self._me, self._noise
        alone = self._ending(me.square, noise.shooting, foe, self._lasting(foe, blow))
        if foe not in self._view.engaged(me.id):
            return alone
        both = self._ending(me.square, noise.shooting + noise.fighting, foe, blow + melee(me, foe))
        return max(alone, both, key=_score_of)

    def _charging(self, start: Square, end: Square, odds: float, foe: Model, noise: int = 0) -> TurnEstimate:
        loud = noise + self._noise.other_movement + self._noise.fighting
        made = self._ending(end, loud, foe, self._lasting(foe, melee(self._me, foe)))
        return _either((odds, made), (1 - odds, self._ending(start, noise)))

    def _moves(self) -> Iterator[TurnPlan]:
        view, me, noise = self._view, self._me, self._noise
        turn = view.turn_of(me.id)
        squares, setting_off = view.reach(me.id).costs, noise.jump_pack * turn.jump
        if (
            self._breadth.sneaks
            and turn.gait is Gait.STAY
            and view.allows(sneak := Declare(me.id, Gait.SNEAK))
        ):
            yield TurnPlan(self._best_square(squares, noise.sneaking), sneak)
        if squares:
            yield self._walk(self._best_square(squares, setting_off))
        if turn.gait in (Gait.STAY, Gait.NORMAL) and not view.engaged(me.id):
            yield from self._stances(squares, setting_off)
        if turn.gait is not Gait.STAY:
            return
        for jump in (False, True):
            if view.allows(advance := Declare(me.id, Gait.ADVANCE, jump)):
                yield TurnPlan(self._advancing(jump), advance)
        for gait in (Gait.NORMAL, Gait.FALL_BACK):
            if view.allows(leap := Declare(me.id, gait, jump=True)):
                yield TurnPlan(self._best_square(view.reach(me.id, gait, True).costs, noise.jump_pack), leap)

    def _advancing(self, jump: bool) -> TurnEstimate:
        """The mean, over the die, of the best that it could do with each."""
        view, me = self._view, self._me
        costs, base = view.reach(me.id, Gait.ADVANCE, jump).costs, view.move_left(me.id, Gait.ADVANCE, jump)
        noise = self._noise.advancing + self._noise.jump_pack * jump
        rolls = ({at: cost for at, cost in costs.items() if cost <= base + die} for die in range(1, 7))
        return _either(*[(1 / 6, self._best_square(squares, noise)) for squares in rolls])

    def _stances(self, squares: dict[Square, float], noise: int) -> Iterator[TurnPlan]:
        """Moves that are worth making for the shot or the charge that follows."""
        view, me = self._view, self._me
        targets, opaque, reach = self._targets(), blockers(view, me), view.reach(me.id)
        stances = sorted(squares, key=self._prospects.ceiling, reverse=True)[: self._breadth.stances]
        for rival in targets:
            if rival.raider and rival.archeotech and squares:
                way = self._atlas.near(rival.square)
                stances += sorted(squares, key=lambda at: way.get(at, FAR))[:2]
        for square in dict.fromkeys(stances):
            clear = opaque - set(reach.path(square))
            for foe in targets:
                if view.board.sight.clear(square, foe.square, clear) and (
                    not foe.raider or view.heard(foe, square)
                ):
                    yield TurnPlan(self._assault(square, foe, noise), Move(me.id, square))

    def _assault(self, square: Square, foe: Model, noise: int) -> TurnEstimate:
        shot = self._lasting(foe, shot_from(self._view, self._me, square, foe))
        fired = self._ending(square, noise + self._noise.shooting, foe, shot)
        way = self._atlas.near(foe.square)
        ends = [at for at in self._view.contact(foe.square) if self._view.free(at)]
        if ends and (odds := charge_chance(self._me, max(1, way.get(square, FAR) - 1))) > 0.5:
            end = min(ends, key=lambda at: dist(at, square))
            return max(fired, self._charging(square, end, odds, foe, noise), key=_score_of)
        return fired
