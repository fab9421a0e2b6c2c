"""The planner proposes turns for each goal, and successive halving over rollouts picks among them."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ....board.geometry import Square
from ....raid.model import Model
from ....raid.systems.loot import unsearched
from ....raid.view import RaidView
from ..answers import rounds_left
from ..evaluation import Goal
from ..planner import Breadth, TurnContext, TurnPlan, TurnPlanner
from .context import RolloutContext
from .rivals import ContestedRollout
from .run import Rollout

# This many turns are tried for each goal, and this many goals with turns that end alike.
_PER_GOAL, _PER_TURN = 3, 3
# The rollouts are shared equally between this many stages, and the worse half drops out after each.
_HALVINGS = 3
# The planner's score has this weight beside the rollouts' mean. The mix predicts the haul better.
_PLANNER_WEIGHT = 0.4
# The best of several means is partly luck, so staying aboard must beat leaving by this much.
_STAY_MARGIN = 1.05


class Effort(NamedTuple):
    """The search plans for this many goals and its best exit, and shares rollouts among the best turns."""

    goals: int
    turns: int
    rollouts: int
    # A raider with no more archeotech than this stays for the first half of a raid, unless it is hurt.
    too_little: int = 0


def _rollout(context: RolloutContext, goal: Goal, sample: int) -> Rollout:
    return (Rollout if context.evaluator.forecasts is None else ContestedRollout)(context, goal, sample)


@dataclass
class _Candidate:
    goal: Goal
    choice: TurnPlan
    total: float = 0
    samples: int = 0

    def run_rollouts(self, context: RolloutContext, more: int) -> None:
        for sample in range(self.samples, self.samples + more):
            self.total += _rollout(context, self.goal, sample).after(self.choice.estimate.outcomes)
        self.samples += more

    def worth(self) -> float:
        weight = _PLANNER_WEIGHT
        return (1 - weight) * self.total / self.samples + weight * _planner_score(self)


class RolloutSearch:
    def __init__(
        self, view: RaidView, me: Model, turn_context: TurnContext, effort: Effort, seed: int
    ) -> None:
        self._view, self._me, self._turn_context, self._effort = view, me, turn_context, effort
        self._context = RolloutContext(
            view, me, turn_context.evaluator, seed * 16 + view.round, turn_context.forbidden
        )

    def should_leave(self) -> bool:
        view, evaluator = self._view, self._turn_context.evaluator
        hurt = self._me.wounds < self._me.profile.wounds
        if (
            self._me.archeotech <= (0 if hurt else self._effort.too_little)
            and view.round < rounds_left(view)
            and unsearched(view)
        ):
            # Whatever bars the way now may have moved, with half the raid still to come.
            return False
        goals = [goal for goal, _ in evaluator.goals() if goal.stops]
        samples = self._effort.rollouts // max(self._effort.turns // 2, len(goals))
        threshold = evaluator.extraction_value(self._me.archeotech) * _STAY_MARGIN * samples
        return not any(
            sum([_rollout(self._context, goal, sample).staying() for sample in range(samples)]) > threshold
            for goal in goals
        )

    def act(self, breadth: Breadth) -> tuple[Goal, TurnPlan]:
        candidates = self._candidates(breadth)
        for _ in range(_HALVINGS):
            if len({candidate.choice.command for candidate in candidates}) == 1:
                break
            for candidate in candidates:
                candidate.run_rollouts(
                    self._context, self._effort.rollouts // _HALVINGS // max(3, len(candidates))
                )
            candidates.sort(key=_Candidate.worth, reverse=True)
            del candidates[max(2, len(candidates) // 2) :]
        return candidates[0].goal, candidates[0].choice

    def _candidates(self, breadth: Breadth) -> list[_Candidate]:
        """List the candidates, the most promising first."""
        view, me, candidates = self._view, self._me, []
        goals = sorted(
            self._turn_context.evaluator.goals(), key=lambda one: -one[1].upper_bound(me.square, 0)
        )
        escape = next(one for one in goals if not one[0].stops)
        for goal, evaluator in dict([*goals[: self._effort.goals], escape]).items():
            planner = TurnPlanner(view, me, breadth, self._turn_context._replace(evaluator=evaluator))
            distinct = {one.estimate.outcomes: _Candidate(goal, one) for one in planner.choices()}
            candidates += sorted(distinct.values(), key=_planner_score, reverse=True)[:_PER_GOAL]
        kept, tries = [], Counter[tuple[Square, int, int]]()
        for candidate in sorted(candidates, key=_planner_score, reverse=True):
            end = candidate.choice.estimate.outcomes[0][1]
            tries[key := (end.square, end.level, end.foe)] += 1
            if tries[key] <= _PER_TURN:
                kept.append(candidate)
        return kept[: self._effort.turns]


def _planner_score(candidate: _Candidate) -> float:
    return candidate.choice.estimate.score
