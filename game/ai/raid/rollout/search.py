"""The hard raider's choice: the planner proposes turns for each errand, and rehearsals pick among them."""

from dataclasses import dataclass

from ....core.game import Command
from ....raid.commands import Declare, Gait
from ....raid.model import Model
from ....raid.systems.loot import unsearched
from ....raid.view import RaidView
from ..answers import rounds_left
from ..evaluation import Goal
from ..planner import Breadth, TurnContext, TurnPlan, TurnPlanner
from .context import RolloutContext
from .run import Rollout

# How many turns are tried for each errand, and in all.
_EACH, _FIELD = 3, 14
# The rehearsals are shared equally between heats, and the worse half drops out after each.
_HEATS = 3
# The weight of the planner's score beside the rehearsals' mean. With it they foretell the haul better.
_TRUST = 0.3
# The best of several means is partly luck, so staying aboard must beat leaving by this much.
_CLEARLY = 1.05


@dataclass
class _Trial:
    errand: Goal
    choice: TurnPlan
    total: float = 0
    takes: int = 0

    def rehearse(self, scene: RolloutContext, more: int) -> None:
        for take in range(self.takes, self.takes + more):
            self.total += Rollout(scene, self.errand, take).after(self.choice.forecast.endings)
        self.takes += more

    def worth(self) -> float:
        return (1 - _TRUST) * self.total / self.takes + _TRUST * self.choice.forecast.score


class RolloutSearch:
    def __init__(self, view: RaidView, me: Model, survey: TurnContext, rehearsals: int, seed: int) -> None:
        self._view, self._me, self._survey, self._rehearsals = view, me, survey, rehearsals
        self._scene = RolloutContext(view, me, survey.prospects, seed * 16 + view.round)

    def should_leave(self) -> bool:
        view, prospects = self._view, self._survey.prospects
        if not self._me.archeotech and view.round < rounds_left(view) and unsearched(view):
            # Whatever bars the way now may have moved, with half the raid still to come.
            return False
        errands = [errand for errand, _ in prospects.errands() if errand.stops]
        takes = self._rehearsals // max(_FIELD // 2, len(errands))
        bar = prospects.getting_out(self._me.archeotech) * _CLEARLY * takes
        return not any(
            sum([Rollout(self._scene, errand, take).staying() for take in range(takes)]) > bar
            for errand in errands
        )

    def act(self, breadth: Breadth) -> Command:
        trials = self._trials(breadth)
        for _ in range(_HEATS):
            if len({trial.choice.command for trial in trials}) == 1:
                break
            for trial in trials:
                trial.rehearse(self._scene, self._rehearsals // _HEATS // max(3, len(trials)))
            trials = sorted(trials, key=_Trial.worth, reverse=True)[: max(2, len(trials) // 2)]
        return trials[0].choice.command

    def _trials(self, breadth: Breadth) -> list[_Trial]:
        """The most promising first."""
        view, me, trials = self._view, self._me, []
        # A sneak that sheds no sound is only a move, and would have to be thought out twice.
        idle = Declare(me.id, Gait.SNEAK) if me.sound == view.rules.quietest else None
        for errand, prospects in self._survey.prospects.errands():
            choices = TurnPlanner(view, me, breadth, self._survey._replace(prospects=prospects)).choices()
            distinct = {one.forecast.endings: _Trial(errand, one) for one in choices if one.command != idle}
            trials += sorted(distinct.values(), key=_promise, reverse=True)[:_EACH]
        return sorted(trials, key=_promise, reverse=True)[:_FIELD]


def _promise(trial: _Trial) -> float:
    return trial.choice.forecast.score
