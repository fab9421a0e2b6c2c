"""A raider pursues the objectives of a scenario that a trigger rewards, as if each were loot."""

from ...board import scenario
from ...board.geometry import Square
from ...raid import objectives
from ...raid.model import Model
from ...raid.view import RaidView

# Meeting such an objective is worth this much archeotech.
OBJECTIVE_WORTH = 2
_REWARDS = scenario.Open, scenario.Unlock, scenario.AddObjective


def _rewarded(view: RaidView, goal: objectives.RaidGoal) -> bool:
    """Tell whether meeting the goal opens a way or wins the raid, and never loses it."""
    effects = [
        effect
        for trigger in view.setup.layout.triggers
        if (trigger.when is scenario.When.OBJECTIVE and goal.name in (trigger.subjects or (goal.name,)))
        or scenario.Condition(goal.name) in trigger.conditions
        for effect in trigger.actions
    ]
    if scenario.End(win=False) in effects:
        return False
    return scenario.End(win=True) in effects or any(isinstance(effect, _REWARDS) for effect in effects)


def _wanted(view: RaidView) -> list[objectives.RaidGoal]:
    return [
        goal
        for goal in objectives.known(view)
        if goal.name not in view.progress.met and objectives.in_force(view, goal) and _rewarded(view, goal)
    ]


def places_to_reach(view: RaidView) -> list[tuple[Square, ...]]:
    """List the squares of each objective that one more raider would meet by standing there."""
    return [
        goal.squares
        for goal in _wanted(view)
        if isinstance(goal, scenario.Reach)
        and not goal.leave
        and (tally := objectives.tally(view, goal)).needed - tally.done == 1
    ]


def kill_worth(view: RaidView, foe: Model) -> float:
    """Return what the Nurgle model's death does for the objectives, in archeotech."""
    if not view.setup.layout.objectives:
        return 0
    kills = [goal for goal in _wanted(view) if isinstance(goal, scenario.Kill)]
    tallies = [objectives.tally(view, goal) for goal in kills if goal.subject in ("", *foe.subjects)]
    return sum([OBJECTIVE_WORTH / max(1, tally.needed - tally.done) for tally in tallies])
