"""Words the events of a mission that involve no dice."""

from collections.abc import Callable

from ...board.layout import Layout
from ...board.objectives import objectives_of
from ...core.game import Event
from ...mission import events as ev
from ...mission import scenario_events
from ...mission.components import DoorState
from ..text.objectives import objective_text
from ..text.phrases import counted

# This gives the name of a model.
Namer = Callable[[int], str]
_DOOR_VERBS = {DoorState.OPEN: "opens", DoorState.CLOSED: "closes", DoorState.DESTROYED: "destroys"}


def door_change(event: scenario_events.DoorSwitched) -> str:
    """Return what the door now is, in one word."""
    if event.welded:
        return "welded"
    if event.locked:
        return "sealed" if event.sealed else "locked"
    return "opened" if event.state is DoorState.OPEN else "unlocked"


def _objective(layout: Layout, name: str) -> str:
    return next(objective_text(goal, None) for goal in objectives_of(layout) if goal.name == name)


def sentence(event: Event, layout: Layout, name: Namer) -> str:
    """Return the event's line in the log, or an empty string."""
    return (
        _action_text(event, layout, name)
        or objective_news(event, name)
        or _scenario_text(event, layout, name)
    )


def _scenario_text(event: Event, layout: Layout, name: Namer) -> str:
    match event:
        case scenario_events.ConsoleUsed(model):
            return f"{name(model)} uses a console"
        case scenario_events.DoorSwitched():
            return f"A door is {door_change(event)}"
        case scenario_events.BlipSpawned():
            return "A blip appears"
        case scenario_events.EntrySwitched(_, is_open):
            return f"An entry {'opens' if is_open else 'closes'}"
        case scenario_events.BlipRateSet(per_turn):
            return f"From now on, {counted(per_turn, 'blip')} a turn"
        case scenario_events.Ignited():
            return "Fire breaks out"
        case scenario_events.PlaceHit():
            return "Everything in the place is hit"
        case scenario_events.AmmoGiven(model, shots):
            return f"{name(model)} {'gains' if shots > 0 else 'loses'} {counted(abs(shots), 'shot')}"
        case scenario_events.ObjectiveBegun(goal):
            return f"New objective: {_objective(layout, goal)}"
        case scenario_events.ObjectiveDecided(goal, met):
            return f"Objective {'met' if met else 'failed'}: {_objective(layout, goal)}"
    return ""


def _action_text(event: Event, layout: Layout, name: Namer) -> str:
    match event:
        case ev.DoorChanged(model, square, state):
            door = (
                "bulkhead"
                if any(each.square == square and each.bulkhead for each in layout.doors)
                else "door"
            )
            return f"{name(model)} {_DOOR_VERBS[state]} a {door}"
        case ev.OverwatchSet(model):
            return f"{name(model)} goes on overwatch"
        case ev.JamCleared(model):
            return f"{name(model)} clears the jam"
        case ev.Jumped(model):
            return f"{name(model)} jumps through the warp"
        case ev.BlipPlaced(held=held):
            return "A blip arrives" + (", and must wait a turn" if held else "")
        case ev.BlipLost():
            return "A blip finds no room, and is lost"
        case ev.StealersLost(count=count):
            return f"{count} of them cannot come out"
    return ""


def objective_news(event: Event, name: Namer) -> str:
    match event:
        case ev.TargetDestroyed():
            return "A target is destroyed"
        case ev.ChargePlanted(model):
            return f"{name(model)} sets off a charge"
        case ev.DuctDestroyed():
            return "A duct is destroyed"
        case ev.ProbeTaken(model):
            return f"{name(model)} has the probe"
        case ev.ProbeHarmed(destroyed=destroyed):
            return f"The probe is {'destroyed' if destroyed else 'damaged'}"
        case ev.Joined(model):
            return f"{name(model)} joins the squad"
        case ev.Left(model):
            return f"{name(model)} gets out"
    return ""
