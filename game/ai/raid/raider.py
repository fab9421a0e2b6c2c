"""The normal and hard raiders. `normal` takes the planner's best choice; `hard` rehearses several first."""

from math import dist
from typing import NamedTuple

from ...core.dice import Dice
from ...core.game import Command
from ...raid import tasks as ag
from ...raid.commands import Accept, Charge, EndTurn, Gait, Pass, Shoot, UseDoor
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.view import RaidView
from .answers import best_fight, plain_answer
from .chasers import Chasers
from .danger import Danger
from .distance_maps import FAR, NEAR, distance_maps_of
from .evaluation import Evaluator, Limits
from .planner import Breadth, TurnContext, TurnPlanner, best_of
from .rollout.search import RolloutSearch


class RaiderTactics(NamedTuple):
    foresight: Limits
    breadth: Breadth
    # What getting out alive is worth in itself, in archeotech.
    life: float
    # How many times it plays out the rest of the raid before a choice.
    rehearsals: int = 0


STYLES = {
    "normal": RaiderTactics(
        Limits(sites=8, stops=1, tours=2, detour=12), Breadth(squares=30, stances=5), life=1.5
    ),
    "hard": RaiderTactics(
        Limits(sites=24, stops=3, tours=6, detour=18),
        Breadth(squares=16, stances=2),
        life=0.7,
        rehearsals=240,
    ),
}


class RaiderPlayer:
    def __init__(self, style: RaiderTactics, seed: int) -> None:
        self._style, self._seed = style, seed
        # Rivals differ in how much archeotech they would trade their lives for.
        self._life = style.life * (0.75 + Dice(seed).below(6) / 10)

    def choose(self, view: RaidView) -> Command:
        question, style = view.question, self._style
        if not isinstance(question, ag.AskTurn | ag.AskExtract | ag.AskReact | ag.AskDodge):
            return plain_answer(view)
        me = view.models[question.model]
        if isinstance(question, ag.AskTurn) and (forced := _no_choice(view, me)):
            return forced
        survey = self._survey(view, me)
        planner = TurnPlanner(view, me, style.breadth, survey)
        if isinstance(question, ag.AskReact):
            shot = plain_answer(view)
            assert isinstance(shot, Shoot)
            return best_of(planner.reactions(shot))
        if isinstance(question, ag.AskDodge):
            return Pass() if question.moved else best_of(planner.dodges())
        ahead = RolloutSearch(view, me, survey, style.rehearsals, self._seed) if style.rehearsals else None
        if isinstance(question, ag.AskExtract):
            return Accept() if (ahead or planner).should_leave() else Pass()
        return ahead.act(style.breadth) if ahead else best_of(planner.choices())

    def _survey(self, view: RaidView, me: Model) -> TurnContext:
        about, foresight = (view, me, distance_maps_of(view.setup.layout, view.rules)), self._style.foresight
        # Declaring a move changes none of these, so the next command of the turn can use the survey again.
        wounds = tuple([model.wounds for model in view.models.values()])
        key = (
            TurnContext,
            me.id,
            wounds,
            me.archeotech,
            me.profile,
            view.round,
            view.phase,
            foresight,
            self._life,
        )
        return view.cached(
            key,
            lambda: TurnContext(Danger(*about), Chasers(*about), Evaluator(*about, self._life, foresight)),
        )


def _no_choice(view: RaidView, me: Model) -> Command | None:
    """What is left of a turn that needs no more thought."""
    turn = view.turn_of(me.id)
    if turn.stage is TurnStep.FIGHT:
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
    distances = distance_maps_of(view.setup.layout, view.rules)
    hunters = [distances.near(view.models[foe].square) for foe in view.hearers(me.square, me.sound)]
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
