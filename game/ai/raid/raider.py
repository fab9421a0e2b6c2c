"""The `normal` raider takes the planner's best choice, and `hard` first tests several by rollouts."""

from math import dist
from typing import NamedTuple

from ...core.dice import Dice
from ...core.game import Command
from ...raid import tasks
from ...raid.commands import Accept, Charge, EndTurn, Gait, Pass, Shoot, UseDoor
from ...raid.components import TurnStep
from ...raid.model import Model
from ...raid.view import RaidView
from .answers import best_fight, plain_answer
from .chasers import Chasers
from .consoles import console_command, wanted_console
from .danger import Danger
from .distance_maps import FAR, NEAR, distance_maps_of
from .evaluation import Evaluator, Limits
from .forbidden import NOTHING, Forbidden
from .forecasts import forecasts
from .planner import Breadth, TurnContext, TurnPlanner, best_of
from .rollout.search import Effort, RolloutSearch


class RaiderTactics(NamedTuple):
    limits: Limits
    breadth: Breadth
    # Getting out alive is itself worth this much archeotech.
    life_value: float
    # With an effort, the raider tests its choices by rollouts, and minds the order of the cards.
    effort: Effort | None = None
    # It foresees its rivals' routes.
    forecasts: bool = False
    forbidden: Forbidden = NOTHING


RAIDER_TACTICS = {
    "normal": RaiderTactics(
        Limits(sites=10, stops=2, routes=3, detour=12), Breadth(squares=20, attack_squares=5), life_value=0.8
    ),
    "hard": RaiderTactics(
        Limits(sites=24, stops=3, routes=6, detour=18),
        Breadth(squares=16, attack_squares=2),
        life_value=0.4,
        effort=Effort(goals=4, turns=14, rollouts=240),
    ),
    "expert": RaiderTactics(
        Limits(sites=32, stops=3, routes=8, detour=18),
        Breadth(squares=24, attack_squares=4),
        life_value=0.2,
        effort=Effort(goals=6, turns=20, rollouts=540, too_little=1),
        forecasts=True,
    ),
}


class RaiderPlayer:
    def __init__(self, tactics: RaiderTactics, seed: int) -> None:
        self._tactics, self._seed = tactics, seed
        # Rivals differ in how much archeotech they would trade their lives for.
        self._life_value = tactics.life_value * (0.75 + Dice(seed).below(6) / 10)

    def choose(self, view: RaidView) -> Command:
        question, tactics = view.question, self._tactics
        if not isinstance(question, tasks.AskTurn | tasks.AskExtract | tasks.AskReact | tasks.AskDodge):
            return plain_answer(view)
        me = view.models[question.model]
        if isinstance(question, tasks.AskTurn) and (errand := console_command(view, me)):
            return errand
        if isinstance(question, tasks.AskExtract) and not me.archeotech and wanted_console(view, me):
            return Pass()
        if isinstance(question, tasks.AskTurn) and (forced := _no_choice(view, me, tactics.forbidden)):
            return forced
        turn_context = self._turn_context(view, me)
        planner = TurnPlanner(view, me, tactics.breadth, turn_context)
        if isinstance(question, tasks.AskReact):
            shot = plain_answer(view, tactics.forbidden)
            return best_of(planner.reactions(shot)) if isinstance(shot, Shoot) else shot
        if isinstance(question, tasks.AskDodge):
            return Pass() if question.moved else best_of(planner.dodges())
        search = RolloutSearch(view, me, turn_context, tactics.effort, self._seed) if tactics.effort else None
        if isinstance(question, tasks.AskExtract):
            return Accept() if (search or planner).should_leave() else Pass()
        command = search.act(tactics.breadth)[1].command if search else best_of(planner.choices())
        return (isinstance(command, EndTurn) and planner.overdue_attack()) or command

    def _turn_context(self, view: RaidView, me: Model) -> TurnContext:
        # Declaring a move changes none of these, so the turn's next command can reuse the context.
        wounds = tuple([model.wounds for model in view.models.values()])
        position = me.id, wounds, me.archeotech, me.profile, view.round, view.phase
        key = TurnContext, position, self._tactics, self._life_value
        return view.cached(key, lambda: self._new_context(view, me))

    def _new_context(self, view: RaidView, me: Model) -> TurnContext:
        tactics, maps = self._tactics, distance_maps_of(view)
        danger = Danger(view, me, maps, watches_rivals=tactics.effort is not None)
        routes = (
            forecasts(view, me, maps, danger.rivals.to_move) if tactics.forecasts and danger.rivals else None
        )
        evaluator = Evaluator(view, me, maps, self._life_value, tactics.limits, tactics.forbidden, routes)
        return TurnContext(danger, Chasers(view, me, maps, tactics.forbidden), evaluator, tactics.forbidden)


def _no_choice(view: RaidView, me: Model, forbidden: Forbidden) -> Command | None:
    """Return the next command if the rest of the turn needs no planning."""
    turn = view.turn_of(me.id)
    if turn.stage is TurnStep.FIGHT:
        return best_fight(view, me.id, forbidden) or EndTurn(me.id)
    if turn.spent and (turn.gait is Gait.SNEAK or not _can_attack(view, me, forbidden)):
        return _door_to_shut(view, me) or EndTurn(me.id)
    return None


def _can_attack(view: RaidView, me: Model, forbidden: Forbidden) -> bool:
    return any(not forbidden.spares(foe) for foe in view.engaged(me.id)) or any(
        view.allows(Charge(me.id, foe.id)) or view.shots(me.id, foe.id)
        for foe in view.enemies(me)
        if not forbidden.spares(foe)
        and dist(foe.square, me.square) <= NEAR + me.profile.move
        and (me.profile.fires_unseen or view.sees(me.square, foe.square))
    )


def _door_to_shut(view: RaidView, me: Model) -> UseDoor | None:
    """Shut a door that a hunter would come through, unless that could cut off loot or an exit."""
    maps = distance_maps_of(view)
    hunters = [maps.near(view.models[foe].square) for foe in view.hearers(me.square, me.sound)]
    if me.square in view.extraction_squares or view.loot_in_reach(me.square):
        return None
    for square in view.contact(me.square):
        behind = any(distances.get(square, FAR) < distances.get(me.square, 0) for distances in hunters)
        if (
            behind
            and square in view.doors
            and view.doors[square].open
            and not view.doors[square].locked
            and view.allows(UseDoor(me.id, square))
        ):
            return UseDoor(me.id, square)
    return None
