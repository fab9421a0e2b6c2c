"""Tells whether packs have changed the numbers that a game is played with, so that its result is kept apart.

Names, texts, colours, figures and sounds do not count, and nor does anything that the game has no use for.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import msgspec

from ...mission.setup import Setup as MissionSetup
from ...raid.setup import Setup as RaidSetup
from .active import content
from .merge import Content, shipped_content

_LOOKS = {"name", "names", "about", "style", "figure", "colour", "own_design", "default", "points"}


def _numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _numbers(item) for key, item in value.items() if key not in _LOOKS}
    return [_numbers(item) for item in value] if isinstance(value, list | tuple) else value


def _digest(packs: Content, used: Callable[[Content], object]) -> str:
    if not packs.packs:
        return ""
    now, shipped = (_numbers(msgspec.to_builtins(used(each))) for each in (packs, shipped_content()))
    return "" if now == shipped else hashlib.sha256(msgspec.json.encode(now, order="sorted")).hexdigest()[:16]


def _mission_records(source: Content, species: Iterable[str], kinds: frozenset[str]) -> object:
    data = source.mission
    squads = [data.species[key] for key in species if key in data.species]
    models = [data.profiles[key] for squad in squads for slot in squad.slots for key in slot.options]
    weapons = [data.weapons[key] for model in models for key in (*model.weapons, model.bomb) if key]
    ordinary, *others = shipped_content().mission.stealers
    enemies = [data.stealers[key] for key in (ordinary, *sorted(kinds.intersection(others)))]
    return squads, models, weapons, enemies


@lru_cache(64)
def _mission_digest(packs: Content, species: tuple[str, ...], kinds: frozenset[str]) -> str:
    return _digest(packs, lambda source: _mission_records(source, species, kinds))


def mission_changes(species: Iterable[str], kinds: Iterable[str] = ()) -> str:
    """Return a digest of the numbers in force for those species and kinds, or nothing if as shipped."""
    return _mission_digest(content(), tuple(sorted(set(species))), frozenset(kinds))


def changed_numbers(setup: MissionSetup | RaidSetup) -> str:
    """Return the same for a new game. A raid character that a pack adds counts as a player's own."""
    if isinstance(setup, MissionSetup):
        return mission_changes((force.species for force in setup.forces), setup.kinds)
    shipped = shipped_content().raid
    raiders = sorted({entrant.profile for entrant in setup.entrants} & set(shipped.raiders))
    posted = {model for garrison in setup.layout.garrisons for model in garrison.models}
    nurgle = sorted(posted | set(shipped.nurgle))
    return _digest(
        content(),
        lambda source: [*map(source.raid.raiders.get, raiders), *map(source.raid.nurgle.get, nurgle)],
    )
