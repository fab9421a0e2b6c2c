"""A run's flags choose missions and endings, and a mission changes them."""

from collections.abc import Iterable, Mapping

from ...board.layout import Layout
from ...board.scenario import Condition
from ...core.triggers import compare
from ...mission.goals import GoalState
from ...mission.view import MissionView
from .campaign import Campaign, Ending, Mission

# A flag that is left out is 0.
Flags = Mapping[str, int]


def holds(conditions: Iterable[Condition], flags: Flags) -> bool:
    return all(compare(condition, flags.get(condition.name, 0)) for condition in conditions)


def offered(campaign: Campaign, step: int, flags: Flags) -> list[Mission]:
    """Return the missions to choose from at a step, counted from 0."""
    missions = (campaign.missions[key] for key in campaign.steps[step].missions)
    return [mission for mission in missions if holds(mission.conditions, flags)]


def ending_for(campaign: Campaign, flags: Flags) -> Ending | None:
    """Return the first ending that holds. A campaign that passes its check always has one."""
    return next((ending for ending in campaign.endings if holds(ending.conditions, flags)), None)


def final_flags(view: MissionView) -> dict[str, int]:
    """Return a mission's flags as they stand, with 1 for each objective that is met."""
    met = {goal.name: 1 for goal, state in view.known_goals if state is GoalState.MET}
    return dict(view.trigger_log.flags) | met


def flags_after(mission: Mission, layout: Layout, flags: Flags, won: bool, final: Flags) -> dict[str, int]:
    """Return the run's flags after a mission, whose `final_flags` are `final`.

    Kept flags carry on after a loss too. A map clears a run's flag only if it inherits that flag.
    """
    after, inherited = dict(flags), dict(layout.inherits)
    for name in mission.keep:
        if final.get(name) or name in inherited:
            after[name] = final.get(name, 0)
    for change in mission.won if won else mission.lost:
        after[change.name] = change.value + (after.get(change.name, 0) if change.add else 0)
    return {name: value for name, value in sorted(after.items()) if value}
