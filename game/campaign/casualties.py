"""Reads from a finished mission what became of each squad model."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..core.game import Event
from ..mission import events as happened
from ..mission.ability_events import AbilityUsed
from ..mission.components import Trooper
from ..mission.profiles import kind_of, recruit_of, roster
from ..mission.setup import Setup
from .state import Death


class Fate(NamedTuple):
    kills: int
    death: Death | None
    abilities_used: tuple[str, ...]


def _enemy_names(setup: Setup, events: Sequence[Event]) -> dict[int, str]:
    names = {}
    for event in events:
        match event:
            case happened.BlipRevealed():
                names[event.blip] = kind_of(setup, event.kind).name
            case happened.StealerArrived():
                names[event.stealer] = event.name or kind_of(setup, event.kind).name
            case happened.StealerPlaced() if event.first in names:
                names[event.stealer] = names[event.first]
    return names


def fates(setup: Setup, events: Sequence[Event]) -> dict[Trooper, Fate]:
    """Return the fate of each model that started or joined."""
    troopers = roster(setup, events)
    names = _enemy_names(setup, events) | {key: recruit_of(setup, it).name for key, it in troopers.items()}
    kills, deaths, turn = Counter[int](), {}, 1
    used: dict[int, tuple[str, ...]] = dict.fromkeys(troopers, ())
    for event in events:
        match event:
            case happened.PhaseStarted():
                turn = event.turn
            case AbilityUsed() if event.model in used:
                used[event.model] += (event.ability,)
            case happened.Killed() if event.model in troopers:
                deaths[event.model] = Death(setup.layout.title, turn, event.cause, names.get(event.by, ""))
            case happened.Killed():
                kills[event.by] += 1
    return {it: Fate(kills[key], deaths.get(key), used[key]) for key, it in troopers.items()}
