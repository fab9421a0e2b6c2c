"""The raid's data files."""

import tomllib
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..raid.setup import Profile, Rules
from .cards import Card
from .folders import ASSETS
from .profiles import PROFILE_FIELDS, read_profile, read_weapon


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    rivals: tuple[str, ...]
    barred: dict[str, str]
    keywords: dict[str, str]
    traits: dict[str, str]
    features: dict[str, str]


class Roster(Struct, frozen=True):
    rules: Rules
    raiders: dict[str, Profile]
    nurgle: dict[str, Profile]
    words: Words


@cache
def raid_data(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "data" / f"raid_{name}.toml").read_text(encoding="utf-8"))


def _profiles(name: str, rules: Rules) -> dict[str, Profile]:
    return {
        key: replace(read_profile(Card(table, PROFILE_FIELDS), key, rules, name == "nurgle"), figure=key)
        for key, table in raid_data(name).items()
    }


@cache
def roster() -> Roster:
    numbers = raid_data("rules")
    gear = [read_weapon(table, i) for i, table in enumerate(numbers["prisoner_weapons"], 1)]
    rules = msgspec.convert({**numbers, "prisoner_weapons": gear}, Rules)
    words = msgspec.convert(raid_data("words"), Words)
    return Roster(rules, _profiles("raiders", rules), _profiles("nurgle", rules), words)
