"""This system joins missions to the trigger engine: the counts that it reads, and what its actions do."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from ...board import scenario
from ...board.geometry import Square
from ...board.objectives import objectives_of
from ...core.triggers import TriggerEngine
from .. import tasks
from ..components import GAME, Ammo, Clock, Progress
from ..scenario_events import AmmoGiven, BlipRateSet, EntrySwitched
from ..state import MissionState
from . import arrivals, blasts, doors, traps, victory


def _count(state: MissionState, name: str) -> int | None:
    """Return a public count. None of them rests on the CP roll, or on a blip's value where that is secret."""
    progress = state.singleton(Progress)
    strength = sum(len(force.recruits) for force in state.setup.forces) + progress.joined
    counts = {
        "turn": state.singleton(Clock).turn,
        "kills": progress.kills,
        "alive": len(state.squad),
        "escaped": progress.escaped,
        "losses": strength - len(state.squad) - progress.escaped,
    }
    if name not in counts and any(goal.name == name for goal in objectives_of(state.layout)):
        return int(name in state.objective_log.met)
    return counts.get(name)


def _switch_entries(state: MissionState, entries: tuple[Square, ...], is_open: bool) -> None:
    changes, closed = state.map_changes, state.closed_entries
    switched = dict(changes.entries) | dict.fromkeys(entries, is_open)
    state.world.put(GAME, replace(changes, entries=tuple(sorted(switched.items()))))
    for entry in entries:
        if (entry in closed) == is_open:
            state.emit(EntrySwitched(entry, is_open))


def _set_blip_rate(state: MissionState, action: scenario.SetBlipRate) -> None:
    state.world.put(GAME, replace(state.map_changes, blip_rate=action.per_turn))
    state.emit(BlipRateSet(action.per_turn))


def _give_ammo(state: MissionState, action: scenario.GiveAmmo) -> None:
    for model in state.squad:
        shots = state.world.get(model, Ammo).shots
        more = tuple(None if left is None else max(0, left + action.shots) for left in shots)
        if more != shots:
            state.world.put(model, Ammo(more))
            state.emit(AmmoGiven(model, action.shots))


def _then_spot(effect: Callable[[MissionState, Any], None]) -> Callable[[MissionState, Any], None]:
    """Return the effect, followed by a look for the blips that it has brought into sight."""

    def run(state: MissionState, action: object) -> None:
        state.schedule(tasks.SpotBlips())
        effect(state, action)

    return run


ENGINE = TriggerEngine(
    triggers=attrgetter("layout.triggers"),
    count=_count,
    effects={
        scenario.Lock: lambda state, action: doors.lock(state, action.doors),
        scenario.Seal: lambda state, action: doors.lock(state, action.doors, seal=True),
        scenario.Unlock: lambda state, action: doors.unlock(state, action.doors),
        scenario.Open: _then_spot(lambda state, action: doors.unlock(state, action.doors, and_open=True)),
        scenario.AddBlips: _then_spot(arrivals.add_blips),
        scenario.Spawn: _then_spot(arrivals.spawn),
        scenario.OpenEntry: lambda state, action: _switch_entries(state, action.entries, True),
        scenario.CloseEntry: lambda state, action: _switch_entries(state, action.entries, False),
        scenario.SetBlipRate: _set_blip_rate,
        scenario.Burn: _then_spot(lambda state, action: blasts.ignite(state, action.squares)),
        scenario.Hit: _then_spot(traps.hit),
        scenario.GiveAmmo: _give_ammo,
        scenario.AddObjective: victory.add_objective,
        scenario.End: victory.end_mission,
    },
    # These tasks hold no square or model that an action could take away.
    runs_before=(
        tasks.DrawBlips,
        tasks.StartTurn,
        tasks.StartStealerPhase,
        tasks.FinishTurn,
        tasks.JudgeTurn,
        tasks.SpotBlips,
        tasks.React,
    ),
)
