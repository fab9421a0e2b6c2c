"""This module lists the ways to spend a raider's turn, and values each by the endings that it may have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import dist
from typing import NamedTuple

from ....board.geometry import Square
from ....core.game import Command, Refusal
from ....raid.commands import Charge, Declare, EndTurn, Fight, Gait, Move, Pass, Shoot
from ....raid.components import TurnStep
from ....raid.model import Model
from ....raid.systems.charges import charge_chance
from ....raid.systems.loot import move_this_round
from ....raid.systems.sound import level_after
from ....raid.view import RaidView
from ..answers import best_fight, guided
from ..distance_maps import FAR, NEAR, distance_maps_of
from ..estimates import NO_DAMAGE, DamageEstimate, blockers, both, damage_from, melee, onslaught, shot_from
from ..forbidden import Act, Forbidden
from ..scoring import move_bars_search
from .endings import Ending, Search

# It weighs at most this many squares for each kind of move, and attacks on this many foes.
_MOST_SQUARES, _MOST_TARGETS = 240, 5
# It weighs attacks from the best squares and from those nearest the foe, and looks at this many to find them.
_BEST, _NEAREST, _LOOKED_AT = 4, 3, 40
_MOST_WEAPON_CHOICES = 4
# It starts no fight in which a turn would take less than this share of the foe's wounds.
_LEAST_HARM = 0.08
# Using what can be used once a raid costs this share of the value.
_SAVING = 0.03
# A kill counts for this share if the foe may stand up again.
_STAYS_DOWN = 0.3
# Of equal choices, one that moves or attacks is taken, since waiting seldom changes anything.
_IDLE = 0.995
# These are the equally likely results of a die that is rolled again on a 1 to 3.
_REROLLED = 4, 5, 6, 4, 5, 6, 4, 5, 6, 1, 2, 3

Outcomes = Sequence[tuple[float, Ending]]
Judge = Callable[[Sequence[Ending]], list[float]]


class Plan(NamedTuple):
    """The command begins a turn that has these outcomes. The raider keeps the share `kept` of their value."""

    command: Command
    outcomes: Outcomes
    kept: float = 1


class Turns:
    def __init__(self, view: RaidView, me: Model, judge: Judge, forbidden: Forbidden) -> None:
        self._view, self._me, self._judge, self._forbidden = view, me, judge, forbidden
        self._noise, self._values = view.rules.noise, dict[Ending, float]()
        made = move_this_round(view, me)
        self._here = self._endings([me.square], 0, made.gait, made.jump)[0]

    def valued(self, plans: Iterable[Plan]) -> list[tuple[float, Plan]]:
        plans = list(plans)
        self._learn([ending for plan in plans for _, ending in plan.outcomes])
        return [
            (plan.kept * sum([odds * self._values[ending] for odds, ending in plan.outcomes]), plan)
            for plan in plans
        ]

    def plans(self) -> Iterator[Plan]:
        view, me = self._view, self._me
        turn = view.turn_of(me.id)
        if turn.stage is TurnStep.MOVE and not turn.spent:
            yield from self._moves()
        fights = list(self._fights())
        yield from fights
        # Standing idle in a fight gets nowhere, however quiet it is.
        if not fights:
            yield Plan(EndTurn(me.id), [(1, self._here)], _IDLE)
        for foe in self._targets():
            yield from self._attacks(foe)

    def reactions(self, shot: Shoot) -> Iterator[Plan]:
        foe, damage = self._view.models[shot.aims[0].target], damage_from(self._view, shot)
        yield Plan(
            shot, _struck(self._louder(self._here, self._noise.shooting), foe, damage), self._kept(shot)
        )
        yield Plan(Pass(), [(1, self._here)])

    def dodges(self) -> Iterator[Plan]:
        yield Plan(Pass(), [(1, self._here)])
        moved = self._louder(self._here, self._noise.other_movement)
        for square in self._view.reach(self._me.id).costs:
            yield Plan(Move(self._me.id, square), [(1, moved._replace(square=square))])

    def _learn(self, endings: Iterable[Ending]) -> None:
        if new := [ending for ending in dict.fromkeys(endings) if ending not in self._values]:
            self._values.update(zip(new, self._judge(new), strict=True))

    def _endings(self, squares: Iterable[Square], noise: int, gait: Gait, jump: bool = False) -> list[Ending]:
        view, listed = self._view, list(squares)
        level = level_after(view, self._me.sound, noise)
        search = Search.VAULTS if view.opens_vaults(gait, level) else Search.CRATES
        search = Search.NOTHING if move_bars_search(view, self._me, gait, jump) else search
        return [Ending(square, level, int(search)) for square in listed[:: 1 + len(listed) // _MOST_SQUARES]]

    def _louder(self, ending: Ending, noise: int) -> Ending:
        return ending._replace(level=level_after(self._view, ending.level, noise))

    def _moves(self) -> Iterator[Plan]:
        view, me, noise = self._view, self._me, self._noise
        turn, engaged, squares = view.turn_of(me.id), view.engaged(me.id), view.reach(me.id).costs
        walks = self._endings(
            squares, noise.jump_pack * turn.jump, Gait.FALL_BACK if engaged else turn.gait, turn.jump
        )
        others = dict(self._declarations()) if turn.gait is Gait.STAY else {}
        self._learn([self._here, *walks, *[ending for endings in others.values() for ending in endings]])
        for ranked in self._rankings(walks) if walks else ():
            yield Plan(Move(me.id, ranked[0].square), [(1, ranked[0])])
        for order, endings in others.items():
            for ranked in self._rankings(endings):
                if outcomes := self._rolled(order, ranked) if order.gait is Gait.ADVANCE else ranked[:1]:
                    yield Plan(order, [(1 / len(outcomes), ending) for ending in outcomes])
        if turn.gait is not Gait.SNEAK:
            yield from self._moves_to_attack(self._ranked(walks), Gait.FALL_BACK if engaged else turn.gait)

    def _ranked(self, endings: list[Ending]) -> list[Ending]:
        return sorted(endings, key=self._values.__getitem__, reverse=True)

    def _rankings(self, endings: list[Ending]) -> Iterator[list[Ending]]:
        """Yield the endings of one kind of move, the best first, once for each plan to make of them."""
        yield self._ranked(endings)

    def _declarations(self) -> Iterator[tuple[Declare, list[Ending]]]:
        view, me, noise = self._view, self._me, self._noise
        if Act.SNEAK not in self._forbidden and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            squares = [me.square, *view.reach(me.id).costs]
            if me.sound == view.rules.quietest:
                # It has no sound to shed, so only a vault is a reason.
                vaults = [one.square for one in view.crates.values() if one.vault and not one.searched]
                near = [at for at in vaults if dist(at, me.square) <= view.rules.loot_range + me.profile.move]
                squares = [
                    at for at in squares if any(dist(at, one) <= view.rules.loot_range for one in near)
                ]
            yield sneak, self._endings(squares, noise.sneaking, Gait.SNEAK)
        for jump in (False, True):
            if view.allows(advance := Declare(me.id, Gait.ADVANCE, jump)):
                move, costs = (
                    view.move_left(me.id, Gait.ADVANCE, jump),
                    view.reach(me.id, Gait.ADVANCE, jump).costs,
                )
                farther = [square for square, inches in costs.items() if inches > move]
                loud = noise.advancing + noise.jump_pack * jump
                yield advance, self._endings(farther, loud, Gait.ADVANCE, jump)
        for gait in (Gait.NORMAL, Gait.FALL_BACK):
            if view.allows(jump_move := Declare(me.id, gait, jump=True)):
                yield (
                    jump_move,
                    self._endings(view.reach(me.id, gait, True).costs, noise.jump_pack, gait, True),
                )

    def _rolled(self, advance: Declare, best_first: list[Ending]) -> list[Ending]:
        """Return the best ending for each roll of the die, or nothing if no roll gains any ground."""
        view, me = self._view, self._me
        move = view.move_left(me.id, Gait.ADVANCE, advance.jump)
        costs = view.reach(me.id, Gait.ADVANCE, advance.jump).costs
        dice = _REROLLED if me.profile.traits.reroll_advance else range(1, 7)
        short = (
            self._here._replace(level=best_first[0].level, search=best_first[0].search)
            if best_first
            else None
        )
        return [
            next((ending for ending in best_first if costs[ending.square] <= move + die), short)
            for die in dice
            if short
        ]

    def _targets(self) -> list[Model]:
        me = self._me
        foes = [foe for foe in self._view.enemies(me) if not self._forbidden.spares(foe)]
        foes = [foe for foe in foes if onslaught(me, foe).wounds >= _LEAST_HARM * foe.wounds]
        foes.sort(key=lambda foe: dist(foe.square, me.square))
        return [foe for foe in foes[:_MOST_TARGETS] if dist(foe.square, me.square) <= NEAR + me.profile.move]

    def _kept(self, attack: Shoot | Fight) -> float:
        """Return the share of its value that the raider keeps, for Hazardous weapons and what it uses up."""
        me = self._me
        weapons = [me.profile.weapons[aim.weapon] for aim in attack.aims]
        share = self._view.rules.hazard_wounds / me.wounds
        risk = sum([weapon.hazard_fails_on for weapon in weapons]) / 6 * (1 if share >= 1 else share * 0.6)
        return max(0, 1 - risk - _SAVING * (attack.boost + sum([weapon.one_shot for weapon in weapons])))

    def _fights(self) -> Iterator[Plan]:
        view, me = self._view, self._me
        foes = [foe for foe in view.engaged(me.id) if not self._forbidden.spares(foe)]
        shared = best_fight(view, me.id, self._forbidden) if len(foes) > 1 else None
        for foe in foes:
            for fight in view.fights(me.id, foe.id)[:_MOST_WEAPON_CHOICES]:
                outcomes = _struck(
                    self._louder(self._here, self._noise.fighting), foe, damage_from(view, fight)
                )
                # Attacks are shared only when that kills more, so one target sets the least value.
                if shared and shared.boost == fight.boost and not any(one.raider for one in foes):
                    fight = (
                        shared if any(aim.share and aim.target == foe.id for aim in shared.aims) else fight
                    )
                yield Plan(guided(view, fight, foe.id), outcomes, self._kept(fight))

    def _attacks(self, foe: Model) -> Iterator[Plan]:
        """Yield the shots and the charge that the raider can make from where it stands."""
        view, me, here = self._view, self._me, self._here
        engaged = foe in view.engaged(me.id)
        if not (engaged or me.profile.fires_unseen or view.sees(me.square, foe.square)):
            return
        charge = view.charge_odds(me.id, foe.id)
        way = None if isinstance(charge, Refusal) else (charge.path[-1], charge.chance)
        for shot in view.shots(me.id, foe.id)[:_MOST_WEAPON_CHOICES]:
            fired, damage = self._louder(here, self._noise.shooting), damage_from(view, shot)
            command, kept = guided(view, shot, foe.id), self._kept(shot)
            yield Plan(command, _struck(fired, foe, damage), kept)
            if engaged or way:
                yield Plan(command, self._charged(fired, foe, way or (me.square, 1), damage), kept)
        if way:
            yield Plan(guided(view, Charge(me.id, foe.id), foe.id), self._charged(here, foe, way, NO_DAMAGE))

    def _charged(
        self, start: Ending, foe: Model, way: tuple[Square, float], shot: DamageEstimate
    ) -> Outcomes:
        """Return the outcomes of a charge and a fight, which are made if the shot leaves the foe alive."""
        (square, odds), (dead, hurt) = way, _struck(start, foe, shot)
        noise = self._noise.fighting + self._noise.other_movement * (square != start.square)
        end = self._louder(start._replace(square=square), noise)
        slain, standing = _struck(end, foe, both(shot, melee(self._me, foe), foe))
        fought = [(max(0, slain[0] - dead[0]), slain[1]), (min(standing[0], hurt[0]), standing[1])]
        outcomes = [dead, (hurt[0] * (1 - odds), hurt[1]), *[(odds * share, one) for share, one in fought]]
        return [outcome for outcome in outcomes if outcome[0]]

    def _moves_to_attack(self, best_first: list[Ending], gait: Gait) -> Iterator[Plan]:
        """Yield the moves that are worth making for the shot or the charge that follows."""
        view, me, traits = self._view, self._me, self._me.profile.traits
        shoots = {Gait.ADVANCE: traits.shoot_after_advance, Gait.FALL_BACK: traits.charge_after_fall_back}
        charges = {Gait.ADVANCE: traits.charge_after_advance, Gait.FALL_BACK: traits.charge_after_fall_back}
        if not (shoots.get(gait, True) or charges.get(gait, True)):
            return
        for foe in self._targets():
            walks = distance_maps_of(view).far(foe.square)
            nearest = sorted(best_first, key=lambda ending: walks.get(ending.square, FAR))
            starts = [
                *islice(self._in_sight(best_first, foe), _BEST),
                *islice(self._in_sight(nearest, foe), _NEAREST),
            ]
            ends = [at for at in view.contact(foe.square) if view.free(at) or at == me.square]
            for start in dict.fromkeys(starts):
                move = Move(me.id, start.square)
                shot = shot_from(view, me, start.square, foe) if shoots.get(gait, True) else NO_DAMAGE
                fired = self._louder(start, self._noise.shooting)
                if shot.wounds:
                    yield Plan(move, _struck(fired, foe, shot))
                odds = charge_chance(me, max(1, walks.get(start.square, FAR) - 1))
                if ends and odds > 0.25 and charges.get(gait, True):
                    way = min(ends, key=lambda at: dist(at, start.square)), odds
                    yield Plan(move, self._charged(start, foe, way, NO_DAMAGE))
                    if shot.wounds:
                        yield Plan(move, self._charged(fired, foe, way, shot))

    def _in_sight(self, endings: list[Ending], foe: Model) -> Iterator[Ending]:
        view = self._view
        opaque, reach = blockers(view, self._me), view.reach(self._me.id)
        for ending in endings[:_LOOKED_AT]:
            if not foe.raider or view.heard(foe, ending.square):
                if not view.board.sight.clear(ending.square, foe.square):
                    continue
                opened = view.closed.intersection(reach.path(ending.square))
                if view.board.sight.clear(ending.square, foe.square, opaque - opened if opened else opaque):
                    yield ending


def _struck(ending: Ending, foe: Model, damage: DamageEstimate) -> Outcomes:
    """Return the ending with the foe dead, and then with it alive."""
    traits = foe.profile.traits
    kill = damage.kill * (_STAYS_DOWN if traits.revive_once_on and not foe.spent.revival else 1)
    left = (1 - damage.wounds / foe.wounds) / max(0.01, 1 - damage.kill)
    left = 1 if traits.full_heal_each_phase else min(1, max(0.1, left))
    hurt = ending._replace(foe=foe.id, left=left) if left < 1 else ending
    return (kill, ending._replace(foe=foe.id, left=0)), (1 - kill, hurt)
