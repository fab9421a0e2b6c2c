"""Bounds a setup that a host has sent, before the screen or the computer uses it."""

import math
import re
from typing import Any

from msgspec import Struct

from ..board.layout import Layout, Mode
from ..content.checks.scenario import MOST
from ..content.packs.tables import RANGES
from ..content.profiles import MOST_WEAPONS
from ..content.tiled.limits import OBJECTS, SIDE
from ..core.errors import InputError
from ..mission import setup as mission
from ..raid import setup as raid
from ..session.modes import ruleset

MOST_VALUES = 1_000_000
LONGEST_TEXT = 100_000
LARGEST_NUMBER = 1_000_000
_MOST_MODELS = 1000
_ROLL = 0, 30
# These numbers set how much work a move or its odds take. No file that the game reads can pass them.
_LIMITS: dict[type, dict[str, tuple[int, int]]] = {
    mission.Weapon: RANGES,
    mission.Profile: RANGES,
    mission.Ability: RANGES,
    mission.Gait: dict.fromkeys(mission.Gait.__struct_fields__, (0, 20)),
    mission.Recruit: {"portrait": (-(2**64), 2**64)},
    raid.Amount: {"dice": (0, 9), "d3s": (0, 9), "sides": (3, 6), "plus": (0, 99)},
    raid.Weapon: {"range": (0, 120), "rapid_fire": _ROLL, "melta": _ROLL, "sustained_hits": _ROLL},
    raid.Traits: dict.fromkeys(raid.Traits.__struct_fields__, (-120, 120)),
    raid.Profile: {"move": (1, 20), "toughness": (1, 14), "wounds": (1, 99)},
    raid.Setup: {"gm_count": (1, raid.MOST_GMS)},
}
_ANY = -LARGEST_NUMBER, LARGEST_NUMBER


def _require(holds: object, what: str) -> None:
    if not holds:
        raise InputError(f"The host's game cannot be played: {what}.")


def check_values(setup: object) -> None:
    waiting: list[tuple[Any, str, tuple[int, int]]] = [(setup, "setup", _ANY)]
    count = 0
    while waiting:
        value, name, (least, most) = waiting.pop()
        _require((count := count + 1) <= MOST_VALUES, "it is too large")
        if isinstance(value, Struct):
            limits = _LIMITS.get(type(value), {})
            waiting += [(getattr(value, key), key, limits.get(key, _ANY)) for key in value.__struct_fields__]
        elif isinstance(value, dict | tuple):
            items = (*value, *value.values()) if isinstance(value, dict) else value
            waiting += [(item, name, _ANY) for item in items]
        elif isinstance(value, str):
            _require(len(value) <= LONGEST_TEXT, f"its {name} is too long")
        elif isinstance(value, int | float) and not isinstance(value, bool):
            _require(math.isfinite(value) and least <= value <= most, f"its {name} is out of range")


def _check_layout(layout: Layout) -> None:
    floor = [square for section in layout.sections for square in section]
    _require(floor and all(layout.sections), "its map has no floor")
    for axis in zip(*floor, strict=True):
        _require(max(axis) - min(axis) < SIDE, f"its map is past {SIDE} x {SIDE} squares")
    parts = layout.triggers, layout.objectives, layout.consoles, layout.regions
    for kind, part in zip(("trigger", "objective", "console", "region"), parts, strict=True):
        _require(len(part) <= MOST[kind], f"its map has too many {kind}s")
    placed = [each.square for each in (*layout.doors, *layout.crates, *layout.consoles)]  # type: ignore[attr-defined]
    _require(len(placed) <= 4 * SIDE * SIDE and set(placed) <= set(floor), "something lies off its floor")
    _require(max(layout.blips_start, layout.blips_per_turn) <= OBJECTS, "it has too many blips")
    _require(sum(len(each.models) for each in layout.garrisons) <= _MOST_MODELS, "it has too many models")


def _check_mission(setup: mission.Setup) -> None:
    rules = setup.rules
    _require(0 < len(setup.forces) == len(setup.layout.deployments), "its squads have no place to start")
    _require(len(rules.bag) <= 6 and all(0 <= count <= 99 for count in rules.bag), "its bag is too large")
    recruits = [each for force in setup.forces for each in force.recruits + force.latecomers]
    _require(len(recruits) <= _MOST_MODELS, "it has too many models")
    for force in setup.forces:
        _require(re.fullmatch("(#[0-9a-f]{6})?", force.colour), "a squad has no colour")
    for each in recruits:
        known = each.profile in setup.profiles and {*each.traits, *each.gear} <= setup.abilities.keys()
        _require(known, "a model has no rules")
    for model in (*setup.profiles.values(), *setup.kinds.values(), rules.stealer, rules.blip):
        weapons = {*model.weapons, *filter(None, [model.bomb])}
        _require(model.gait in rules.gaits and weapons <= setup.weapons.keys(), "a model has no rules")


def _check_raid(setup: raid.Setup) -> None:
    _require(1 <= len(setup.entrants) <= raid.MOST_RAIDERS, "it has too many raiders, or none")
    _require(min(setup.rules.step, setup.rules.diagonal) >= 0.5, "its steps are too short")
    _require(max(len(setup.profiles), *map(len, setup.armies), 0) <= _MOST_MODELS, "it has too many models")
    named = {each.profile for each in setup.entrants}.union(*setup.armies)
    _require(named <= setup.profiles.keys(), "a model has no rules")
    for model in setup.profiles.values():
        _require(len(model.weapons) <= MOST_WEAPONS, "a model has too many weapons")


def check_setup(setup: Any) -> None:
    """Raise an `InputError` unless it is within the limits of the game's own files, and a game can start."""
    check_values(setup)
    _check_layout(setup.layout)
    _require(isinstance(setup, raid.Setup) == (setup.layout.mode is Mode.RAID), "its map is of another mode")
    (_check_raid if isinstance(setup, raid.Setup) else _check_mission)(setup)
    try:
        ruleset(setup.layout.mode).game.start(setup, 0).view(None)
    except Exception as error:
        # The rules trust their setup, so one that no map could make can fail in any way.
        raise InputError("The host's game cannot be played: its parts do not fit together.") from error
