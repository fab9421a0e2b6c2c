"""The normal and hard raiders. Each way to spend the turn is scored as the archeotech that it should bring
out: the prospects from where it ends, times the chance of living through the noise that it makes."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...core.dice import Dice
from ...core.game import Command, Refusal
from ...raid import agenda as ag
from ...raid.commands import Accept, Charge, Declare, EndTurn, Gait, Move, Pass, Shoot, UseDoor
from ...raid.components import Stage
from ...raid.model import Model
from ...raid.systems.charges import charge_chance
from ...raid.systems.sound import level_after
from ...raid.terms import chance
from ...raid.view import RaidView
from .answers import best_fight, best_shot, guided, plain_answer
from .atlas import FAR, NEAR, atlas_of
from .danger import Danger
from .estimates import NO_BLOW, Blow, blockers, blow_from, melee, shot_from
from .prospects import Foresight, Prospects
from .pursuit import Pursuit


class Style(NamedTuple):
    foresight: Foresight
    # How many squares it weighs for each kind of move, and how many to attack from.
    squares: int
    stances: int
    # What getting out alive is worth in itself, in archeotech.
    life: float
    sneaks: bool = True


STYLES = {
    "normal": Style(Foresight(sites=8, stops=1, tours=2, detour=12), squares=30, stances=5, life=1.5),
    "hard": Style(Foresight(sites=24, stops=4, tours=4, detour=18), squares=150, stances=16, life=0.3),
}
# What a level of sound costs later, as a share of its prospects: if one sneak will shed it, and if not.
_ECHO, _DIN = 0.005, 0.04
# The share that it gains by killing an enemy near enough to be in its way.
_CLEARING, _IN_THE_WAY = 0.06, 4
# Beyond looting range, a body may or may not be fetched.
_FETCHED = 0.5


class Choice(NamedTuple):
    score: float
    command: Command


class Raider:
    def __init__(self, style: Style, seed: int) -> None:
        self._style = style
        # Rivals differ in how much archeotech they would trade their lives for.
        self._life = style.life * (0.75 + Dice(seed).below(6) / 10)

    def choose(self, view: RaidView) -> Command:
        question = view.question
        if not isinstance(question, ag.AskTurn | ag.AskExtract | ag.AskReact | ag.AskDodge):
            return plain_answer(view)
        me = view.models[question.model]
        if isinstance(question, ag.AskTurn) and (forced := _no_choice(view, me)):
            return forced
        planner = Planner(view, me, self._style, self._life)
        if isinstance(question, ag.AskExtract):
            return Accept() if planner.should_leave() else Pass()
        if isinstance(question, ag.AskReact):
            return planner.react(plain_answer(view))
        return planner.dodge(question) if isinstance(question, ag.AskDodge) else planner.act()


def _no_choice(view: RaidView, me: Model) -> Command | None:
    """What is left of a turn that needs no more thought."""
    turn = view.turn_of(me.id)
    if turn.stage is Stage.FIGHT:
        return best_fight(view, me.id) or EndTurn(me.id)
    if turn.spent and (turn.gait is Gait.SNEAK or not _can_attack(view, me)):
        return _door_to_shut(view, me) or EndTurn(me.id)
    return None


def _can_attack(view: RaidView, me: Model) -> bool:
    return bool(view.engaged(me.id)) or any(
        view.allows(Charge(me.id, foe.id)) or view.shots(me.id, foe.id)
        for foe in view.enemies(me)
        if dist(foe.square, me.square) <= NEAR + me.profile.move and view.sees(me.square, foe.square)
    )


def _door_to_shut(view: RaidView, me: Model) -> UseDoor | None:
    """One that a hunter would come through, and that cuts off no loot or exit."""
    atlas = atlas_of(view.setup.layout, view.rules)
    hunters = [atlas.near(view.models[foe].square) for foe in view.hearers(me.square, me.sound)]
    if me.square in view.extraction_squares or view.loot_in_reach(me.square):
        return None
    for square in view.contact(me.square):
        behind = any(way.get(square, FAR) < way.get(me.square, 0) for way in hunters)
        if (
            behind
            and square in view.doors
            and view.doors[square].open
            and view.allows(UseDoor(me.id, square))
        ):
            return UseDoor(me.id, square)
    return None


class Planner:
    def __init__(self, view: RaidView, me: Model, style: Style, life: float) -> None:
        self._view, self._me, self._style = view, me, style
        self._noise = view.rules.noise
        self._atlas = atlas_of(view.setup.layout, view.rules)
        # Declaring a move changes none of these, so the next command of the turn can use them again.
        wounds = tuple([model.wounds for model in view.models.values()])
        key = Planner, me.id, wounds, me.archeotech, me.profile, view.round, view.phase, style, life
        self._danger, self._pursuit, self._prospects = view.remembered(key, lambda: self._survey(life))
        self._quiet_scores: dict[tuple[Square, int], float] = {}

    def _survey(self, life: float) -> tuple[Danger, Pursuit, Prospects]:
        about = self._view, self._me, self._atlas
        return Danger(*about), Pursuit(*about), Prospects(*about, life, self._style.foresight)

    def should_leave(self) -> bool:
        return self._prospects.should_leave(self._pursuit.chasers(self._me.square, self._me.sound))

    def act(self) -> Command:
        turn = self._view.turn_of(self._me.id)
        choices = [*self._from_here()]
        if turn.stage is Stage.MOVE and not turn.spent:
            choices += self._moves()
        return max(choices, key=lambda choice: choice.score).command

    def react(self, shot: Command) -> Command:
        assert isinstance(shot, Shoot)
        foe, here = self._view.models[shot.aims[0].target], self._me.square
        firing = self._score(here, self._noise.shooting, foe, blow_from(self._view, shot))
        return shot if firing >= self._score(here, 0) else Pass()

    def dodge(self, question: ag.AskDodge) -> Command:
        if question.moved:
            return Pass()
        score, to = self._best_square(self._view.reach(self._me.id).costs, self._noise.other_movement)
        return Move(self._me.id, to) if score > self._score(self._me.square, 0) else Pass()

    def _score(self, square: Square, noise: int, foe: Model | None = None, blow: Blow = NO_BLOW) -> float:
        level = level_after(self._view, self._me, noise)
        windfall = blow.kill * self._spoils(foe, square) if foe else 0
        survival = self._danger.survival(square, level, foe.id if foe else 0, blow.kill)
        cleared = _CLEARING * blow.kill if foe and dist(square, foe.square) <= _IN_THE_WAY else 0
        chasers = self._pursuit.chasers(square, level, foe.id if foe else 0, blow.kill)
        return self._prospects.value(square, chasers, windfall) * survival * (self._hush(level) + cleared)

    def _hush(self, level: int) -> float:
        return 1 - _ECHO * level - _DIN * max(0, level + self._noise.sneaking - self._view.rules.quietest)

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

    def _best_square(self, squares: dict[Square, float], noise: int) -> tuple[float, Square]:
        """Danger only lowers a score, so the search stops once prospects alone fall short."""
        best = -1.0, self._me.square
        ceiling = self._hush(level_after(self._view, self._me, noise))
        for square in sorted(squares, key=self._prospects.ceiling, reverse=True)[: self._style.squares]:
            if self._prospects.ceiling(square) * ceiling <= best[0]:
                break
            if (square, noise) not in self._quiet_scores:
                self._quiet_scores[square, noise] = self._score(square, noise)
            best = max(best, (self._quiet_scores[square, noise], square), key=lambda pair: pair[0])
        return best

    def _targets(self) -> list[Model]:
        reach = NEAR + self._me.profile.move
        return [foe for foe in self._view.enemies(self._me) if dist(foe.square, self._me.square) <= reach]

    def _from_here(self) -> Iterator[Choice]:
        """The ways to finish the turn without moving any further."""
        view, me, noise = self._view, self._me, self._noise
        if fight := best_fight(view, me.id):
            foe = view.models[fight.aims[0].target]
            score = self._score(me.square, noise.fighting, foe, self._lasting(foe, blow_from(view, fight)))
            yield Choice(score, guided(view, fight, foe.id))
        if self._style.sneaks and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            yield Choice(self._score(me.square, noise.sneaking), sneak)
        # Standing idle in a fight gets nowhere, however quiet it is.
        if not fight:
            yield Choice(self._score(me.square, 0), EndTurn(me.id))
        for foe in self._targets():
            if not view.sees(me.square, foe.square) and foe not in view.engaged(me.id):
                continue
            if shot := best_shot(view, me.id, foe.id):
                yield Choice(self._shooting(foe, blow_from(view, shot)), guided(view, shot, foe.id))
            if view.allows(charge := Charge(me.id, foe.id)):
                plan = view.charge_odds(me.id, foe.id)
                assert not isinstance(plan, Refusal)
                yield Choice(
                    self._charging(me.square, plan.path[-1], plan.chance, foe), guided(view, charge, foe.id)
                )

    def _lasting(self, foe: Model, blow: Blow) -> Blow:
        """Wounds that do not kill count as part of a kill to come."""
        if foe.profile.traits.full_heal_each_phase:
            return blow
        return Blow(blow.wounds, blow.kill + 0.2 * (blow.wounds / foe.wounds - blow.kill))

    def _shooting(self, foe: Model, blow: Blow) -> float:
        me, noise = self._me, self._noise
        alone = self._score(me.square, noise.shooting, foe, self._lasting(foe, blow))
        if foe not in self._view.engaged(me.id):
            return alone
        return max(alone, self._score(me.square, noise.shooting + noise.fighting, foe, blow + melee(me, foe)))

    def _charging(self, start: Square, end: Square, odds: float, foe: Model, noise: int = 0) -> float:
        loud = noise + self._noise.other_movement + self._noise.fighting
        made = self._score(end, loud, foe, self._lasting(foe, melee(self._me, foe)))
        return odds * made + (1 - odds) * self._score(start, noise)

    def _moves(self) -> Iterator[Choice]:
        view, me, noise = self._view, self._me, self._noise
        turn = view.turn_of(me.id)
        squares, setting_off = view.reach(me.id).costs, noise.jump_pack * turn.jump
        if self._style.sneaks and turn.gait is Gait.STAY and view.allows(sneak := Declare(me.id, Gait.SNEAK)):
            yield Choice(self._best_square(squares, noise.sneaking)[0], sneak)
        if squares:
            score, to = self._best_square(squares, setting_off)
            yield Choice(score, Move(me.id, to))
        if turn.gait in (Gait.STAY, Gait.NORMAL) and not view.engaged(me.id):
            yield from self._stances(squares, setting_off)
        if turn.gait is not Gait.STAY:
            return
        for jump in (False, True):
            if view.allows(advance := Declare(me.id, Gait.ADVANCE, jump)):
                yield Choice(self._advancing(jump), advance)
        for gait in (Gait.NORMAL, Gait.FALL_BACK):
            if view.allows(leap := Declare(me.id, gait, jump=True)):
                yield Choice(self._best_square(view.reach(me.id, gait, True).costs, noise.jump_pack)[0], leap)

    def _advancing(self, jump: bool) -> float:
        """The mean, over the die, of the best that it could do with each."""
        view, me = self._view, self._me
        costs, base = view.reach(me.id, Gait.ADVANCE, jump).costs, view.move_left(me.id, Gait.ADVANCE, jump)
        noise = self._noise.advancing + self._noise.jump_pack * jump
        rolls = ({at: cost for at, cost in costs.items() if cost <= base + die} for die in range(1, 7))
        return sum(self._best_square(squares, noise)[0] for squares in rolls) / 6

    def _stances(self, squares: dict[Square, float], noise: int) -> Iterator[Choice]:
        """Moves that are worth making for the shot or the charge that follows."""
        view, me = self._view, self._me
        targets, opaque, reach = self._targets(), blockers(view, me), view.reach(me.id)
        stances = sorted(squares, key=self._prospects.ceiling, reverse=True)[: self._style.stances]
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
                    yield Choice(self._assault(square, foe, noise), Move(me.id, square))

    def _assault(self, square: Square, foe: Model, noise: int) -> float:
        shot = self._lasting(foe, shot_from(self._view, self._me, square, foe))
        score = self._score(square, noise + self._noise.shooting, foe, shot)
        way = self._atlas.near(foe.square)
        ends = [at for at in self._view.contact(foe.square) if self._view.free(at)]
        if ends and (odds := charge_chance(self._me, max(1, way.get(square, FAR) - 1))) > 0.5:
            end = min(ends, key=lambda at: dist(at, square))
            score = max(score, self._charging(square, end, odds, foe, noise))
        return score
