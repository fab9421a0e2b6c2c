"""A roster's weapons, and the tables that they become in a character file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...core.errors import InputError
from ...raid.setup import Weapon
from ..profile_fields import key_of
from ..profiles import MOST_WEAPONS, read_weapon
from .abilities import roster_words
from .document import Entry, Selection

LONGEST_NAME = 48
_LONGEST_MODE = 24
_MOST_KEYWORDS = 12
_MELEE = "Melee"
_KINDS = ("ranged weapons", "melee weapons")
_PLAIN_WEAPON = {"name": "Gun", "range": 12, "A": 1, "skill": "4+", "S": 4, "D": 1}


class RosterWeapon(Struct, frozen=True):
    """One weapon or mode as the roster prints it. `count` is for one model."""

    name: str
    count: int
    range: str
    attacks: str = ""
    skill: str = ""
    strength: str = ""
    ap: str = ""
    damage: str = ""
    keywords: tuple[str, ...] = ()


def is_weapon(entry: Entry) -> bool:
    return entry.kind in _KINDS


def _weapon(entry: Entry) -> RosterWeapon:
    value = entry.values.get
    words = (word.strip(" []") for word in value("keywords", "").split(","))
    return RosterWeapon(
        name=re.sub(r"^[➤►▶>*\- ]+", "", entry.name),
        count=0,
        range=_MELEE if entry.kind == _KINDS[1] else value("range", ""),
        attacks=value("a", ""),
        skill=value("bs") or value("ws", ""),
        strength=value("s", ""),
        ap=value("ap", ""),
        damage=value("d", ""),
        keywords=tuple(word for word in words if word not in ("", "-"))[:_MOST_KEYWORDS],
    )


def weapons_of(selections: Iterable[Selection], models: int) -> list[RosterWeapon]:
    """Return one model's weapons. A selection's number counts those of all its models."""
    counts: dict[RosterWeapon, int] = {}
    for selection in selections:
        for weapon in dict.fromkeys(map(_weapon, filter(is_weapon, selection.entries))):
            counts[weapon] = counts.get(weapon, 0) + selection.number
    return [replace(weapon, count=max(1, count // models)) for weapon, count in counts.items()]


def _read(table: dict[str, Any]) -> Weapon | None:
    try:
        return read_weapon(table, 1)
    except InputError:
        return None


@lru_cache(maxsize=512)
def _is_known(keyword: str) -> bool:
    weapon = _read({**_PLAIN_WEAPON, "keywords": [keyword]})
    return weapon is not None and not weapon.unknown_keywords


def _table(weapon: RosterWeapon, copy: int) -> dict[str, Any]:
    name, _, mode = weapon.name.partition(" - ")
    suffix = f" #{copy}" if copy > 1 else ""
    table = {
        "name": name[: LONGEST_NAME - len(suffix)].strip() + suffix,
        "mode": mode[:_LONGEST_MODE].strip().lower(),
        "range": weapon.range,
        "A": weapon.attacks,
        "skill": weapon.skill if weapon.skill[:1].isdigit() else "",
        "S": weapon.strength,
        "AP": weapon.ap,
        "D": weapon.damage,
        "keywords": list(filter(_is_known, weapon.keywords)),
    }
    styles = roster_words().melee_styles if weapon.range == _MELEE else roster_words().ranged_styles
    said = " ".join((name, *weapon.keywords)).lower()
    table["style"] = next((style for style, words in styles.items() if re.search(words, said)), "")
    return {field: value for field, value in table.items() if value}


def weapon_tables(weapons: list[RosterWeapon]) -> tuple[list[dict[str, Any]], list[str]]:
    """Return the tables, and the names of the weapons and keywords that a raid cannot take."""
    tables: dict[tuple[str, str, bool], dict[str, Any]] = {}
    left_out = []
    # Second copies come last, so that a full card loses a copy before it loses a weapon.
    for copy in range(1, MOST_WEAPONS + 2):
        for weapon in weapons:
            # A model strikes with one melee weapon, however many it has.
            if copy > (1 if weapon.range == _MELEE else weapon.count):
                continue
            table = _table(weapon, copy) if len(tables) < MOST_WEAPONS else {}
            key = (key_of(table.get("name", "")), table.get("mode", ""), weapon.range == _MELEE)
            if table and key not in tables and _read(table):
                tables[key] = table
                left_out += [f"{word} ({weapon.name})" for word in weapon.keywords if not _is_known(word)]
            else:
                left_out.append(weapon.name if copy == 1 else f"{weapon.name} #{copy}")
    return list(tables.values()), left_out
