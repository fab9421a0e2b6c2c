"""Turns a profile's plain fields into the text of a character file. `session.character_files` stores it."""

from collections.abc import MutableMapping
from typing import Any

import tomlkit

from ..core.errors import InputError
from . import armies
from .characters import FORMAT, LARGEST_FILE, Fields, innermost, profile_of


def character_text(fields: Fields, nurgle: bool = False, original: str = "") -> str:
    """Check the fields and return their TOML. What is unchanged from `original` keeps its comments."""
    profile_of(fields, nurgle=nurgle)
    return _text(fields, original, FORMAT, LARGEST_FILE)


def army_text(fields: Fields, original: str = "") -> str:
    """Do the same for the fields of an army."""
    armies.read_army(fields)
    return _text(fields, original, armies.FORMAT, armies.LARGEST_FILE)


def _text(fields: Fields, original: str, version: int, largest: int) -> str:
    document = tomlkit.parse(original)
    _update(innermost(document), fields if original else {"format": version, **fields})
    text = tomlkit.dumps(document)
    if len(text.encode()) > largest:
        raise InputError(f"It is larger than {largest // 1024} KB, the limit for its file.")
    return text


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _update(table: MutableMapping[str, Any], fields: Fields) -> None:
    for key in [key for key in table if key not in fields]:
        del table[key]
    for key, value in fields.items():
        old = table.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            _update(old, value)
        elif _is_tables(old) and _is_tables(value):
            _update_tables(table[key], value)
        elif old != value:
            table[key] = value


def _update_tables(tables: list[Any], wanted: list[Fields]) -> None:
    def likeness(number: int) -> int:
        return max(sum(tables[number].get(key) == value for key, value in new.items()) for new in wanted)

    # The tables least like any wanted one are those that were removed, so the rest keep their comments.
    while len(tables) > len(wanted):
        del tables[min(range(len(tables)), key=likeness)]
    for table, fields in zip(tables, wanted, strict=False):
        _update(table, fields)
    for fields in wanted[len(tables) :]:
        tables.append(fields)
