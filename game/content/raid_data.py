"""The raid's data files."""

import tomllib
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..raid.setup import Profile, Rules
from .folders import ASSETS
from .profile_fields import ProfileFields
from .profiles import PROFILE_FIELDS, read_profile, read_weapon


class RaidTexts(Struct, frozen=True, forbid_unknown_fields=True):
    rivals: tuple[str, ...]
    barred: dict[str, str]
    keywords: dict[str, str]
    choices: dict[str, dict[str, str]]
    features: dict[str, str]


class RaidData(Struct, frozen=True):
    rules: Rules
    raiders: dict[str, Profile]
    nurgle: dict[str, Profile]
    words: RaidTexts


@cache
def read_raid_file(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "data" / f"raid_{name}.toml").read_text(encoding="utf-8"))


def _profiles(name: str, rules: Rules) -> dict[str, Profile]:
    return {
        key: replace(
            read_profile(ProfileFields(table, PROFILE_FIELDS), key, rules, name == "nurgle"), figure=key
        )
        for key, table in read_raid_file(name).items()
    }


@cache
def raid_data() -> RaidData:
    numbers = read_raid_file("rules")
    gear = [read_weapon(table, i) for i, table in enumerate(numbers["prisoner_weapons"], 1)]
    rules = msgspec.convert({**numbers, "prisoner_weapons": gear}, Rules)
    words = msgspec.convert(read_raid_file("words"), RaidTexts)
    return RaidData(rules, _profiles("raiders", rules), _profiles("nurgle", rules), words)
