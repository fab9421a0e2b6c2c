"""Puts a run in words."""

from ...board.layout import Layout
from ...board.scenario import ShowText, When
from ...campaign.state import Run, Soldier
from ...content.campaigns.campaign import Mission
from ...content.campaigns.flags import holds
from ...core.game import Seat
from ...mission.events import Cause
from ...mission.setup import Profile
from ..text.mission_rules import assault_roll
from ..text.objectives import announced, goal, objective_text
from ..text.phrases import counted, level_name
from ..text.runs import loss

_FATES = {
    Cause.ASSAULT: "Fell hand to hand",
    Cause.FLAMES: "Burnt",
    Cause.BURST: "Caught in a burst",
    Cause.DETONATION: "Blown up",
    Cause.FRAG: "Caught in a blast",
}


def terms(run: Run) -> str:
    species = run.faction.name if run.has_roster else "The brood"
    return " · ".join((species, level_name(run.level), *["Ironman"] * run.ironman))


def record(soldier: Soldier) -> str:
    if not soldier.missions and not soldier.kills:
        return "Untried"
    return f"{counted(soldier.missions, 'mission')} · {counted(soldier.kills, 'kill')}"


def fate(soldier: Soldier) -> str:
    """Return how the soldier died, or nothing for the living."""
    if (death := soldier.death) is None:
        return ""
    how = _FATES.get(death.cause, "Killed")
    return f"{how} ({death.killer})" if death.killer not in ("", soldier.name) else how


def aim(layout: Layout, seat: Seat) -> str:
    """Return every required objective that is known beforehand, in one line."""
    required = sorted((each for each in announced(layout) if not each.optional), key=lambda each: each.stage)
    return " · ".join(objective_text(each, seat) for each in required) or goal(layout, seat)


def stakes(run: Run, mission: Mission) -> str:
    """Return what the rules give for a win and take for a loss, whatever the campaign says of it."""
    pay = [f"{mission.salvage} salvage"] * bool(mission.salvage)
    if mission.bonus and any(each.optional for each in run.layouts[mission.id].objectives):
        pay.append(f"{mission.bonus} {'more' if pay else 'salvage'} for each optional objective")
    win = [f"A win pays {', and '.join(pay)}."] if pay and run.has_roster else []
    return "\n".join((*win, f"A loss {loss(run, mission)}."))


def consequences(layout: Layout) -> list[str]:
    """Return the lines of story that depend on earlier missions alone, and so are sure to come."""
    flags = dict(layout.inherits)
    return [
        f"Turn {trigger.turn}: {action.text}" if trigger.turn > 1 else action.text
        for trigger in sorted(layout.triggers, key=lambda each: each.turn)
        if trigger.when is When.TURN and trigger.conditions
        if all(each.name in flags for each in trigger.conditions) and holds(trigger.conditions, flags)
        for action in trigger.actions
        if isinstance(action, ShowText)
    ]


def arms(run: Run, profile: Profile) -> str:
    weapons = [run.data.weapons[key].name for key in (*profile.weapons, profile.bomb) if key]
    return " · ".join((*weapons, f"assault {assault_roll(profile)}"))
