"""The models that a map names: in garrisons, in triggers, and in its limits on the squad."""

import re
from collections.abc import Mapping

from ...board.layout import Mode, SquadLimits
from ...board.scenario import PLAIN_SOLDIER, NamedModel
from ..problems import nearest, plain, quote
from ..raid_data import raid_data
from ..raids import garrison_names
from ..squads import mission_data
from ..tiled.names import named
from ..tiled.schema import BANNED_MODELS, BLIP_KINDS, FIXED_SQUAD, MAX_MODELS, SPAWN, SQUADS, Field
from .markers import LONGEST_NAME
from .properties import PropertyReader

MOST_LISTED = 20
# "4 poxwalker", "4x poxwalker", "poxwalker x4" or "poxwalker".
_COUNTED = re.compile(r"(?:(\d{1,6})\s*(?:[x×*]\s)?\s*)?(.*?)(?:\s[x×*]\s?(\d{1,6}))?", re.IGNORECASE)
_NAMED = re.compile(r" named ", re.IGNORECASE)


def counted(item: str) -> tuple[str, int]:
    """Split one item of a list into its word and how many there are."""
    parts = _COUNTED.fullmatch(item)
    assert parts
    return parts[2], int(parts[1] or parts[3] or 1)


def _by_word(names: Mapping[str, str]) -> dict[str, str]:
    return {plain(name): key for key, name in names.items()} | {plain(key): key for key in names}


def allies(mode: Mode) -> dict[str, str]:
    """Return the id of each model that may join the squad, by its id and by its plain name."""
    profiles = mission_data().profiles if mode is Mode.MISSION else {}
    return _by_word({key: profile.name for key, profile in profiles.items()})


def enemies(mode: Mode) -> dict[str, str]:
    """Return the id of each model of the other side, by its id and by its plain name."""
    kinds = {key: kind.name for key, kind in mission_data().stealers.items()}
    return _by_word(kinds) if mode is Mode.MISSION else garrison_names()


def known_id(reader: PropertyReader, field: Field, word: str, known: Mapping[str, str]) -> str:
    """Return what a word stands for, or note the problem and return nothing."""
    if found := known.get(plain(word)) or known.get(plain(word).removesuffix("s")):
        return found
    hint = f" (did you mean '{guess}'?)" if (guess := nearest(word, known, 0.6)) else ""
    reader.refuse(
        field, f"has the unknown name {quote(word)}{hint}", f"use one of {named({*known.values()})}"
    )
    return ""


def _listed(reader: PropertyReader, field: Field, known: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the id and the own name of each model in a list such as `2 stealer, sergeant named Kael`."""
    found: list[tuple[str, str]] = []
    for item in reader.items(field):
        what, name = (*_NAMED.split(item, 1), "")[:2]
        word, count = counted(what)
        if len(found) + count > MOST_LISTED:
            reader.refuse(field, f"lists more than {MOST_LISTED} models", "list fewer")
            break
        if profile := known_id(reader, field, word, known):
            found += [(profile, name[:LONGEST_NAME])] * count
    return found


def spawned(reader: PropertyReader, mode: Mode) -> tuple[NamedModel, ...]:
    if not reader.states(SPAWN):
        return ()
    friends = ({PLAIN_SOLDIER: PLAIN_SOLDIER} if mode is Mode.MISSION else {}) | allies(mode)
    listed = _listed(reader, SPAWN, enemies(mode) | friends)
    return tuple(NamedModel(profile, name, profile in friends.values()) for profile, name in listed)


def blip_kinds(reader: PropertyReader) -> tuple[str, ...]:
    return tuple(profile for profile, _ in _listed(reader, BLIP_KINDS, enemies(Mode.MISSION)))


def raiders() -> dict[str, str]:
    return _by_word({key: profile.name for key, profile in raid_data().raiders.items()})


def squad_limits(reader: PropertyReader) -> SquadLimits | None:
    species = _by_word({key: each.name for key, each in mission_data().species.items()})
    models = allies(Mode.MISSION)
    limits = SquadLimits(
        tuple(filter(None, (known_id(reader, SQUADS, word, species) for word in reader.items(SQUADS)))),
        tuple(profile for profile, _ in _listed(reader, FIXED_SQUAD, models)),
        tuple(profile for profile, _ in _listed(reader, BANNED_MODELS, models)),
        reader.number(MAX_MODELS),
    )
    return None if limits == SquadLimits() else limits
