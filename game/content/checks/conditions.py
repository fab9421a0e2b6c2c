"""Reading a trigger's `if` and `set`, which are short phrases and never code."""

import re

from ...board.scenario import Compare, Condition, SetFlag
from ..problems import plain, quote
from ..tiled.schema import IF, SET, Field
from .properties import PropertyReader

MOST_PHRASES = 8
_NAME = r"[^\W\d][\w' -]{0,59}?"
_BARE = re.compile(rf"(not |! ?)?({_NAME})", re.IGNORECASE)
_COMPARED = re.compile(rf"({_NAME}) ?(>=|<=|==|!=|[<>=≥≤≠]) ?(-?[0-9]{{1,4}}|true|false)", re.IGNORECASE)
_CHANGED = re.compile(rf"({_NAME}) ?(\+=?|-=|(?<= )-|=) ?([0-9]{{1,4}}|true|false)", re.IGNORECASE)
_SPELLINGS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!="}


def _phrases(reader: PropertyReader, field: Field) -> list[str]:
    phrases = [part for item in reader.items(field) for part in re.split(" and ", item, flags=re.IGNORECASE)]
    if len(phrases) > MOST_PHRASES:
        reader.refuse(field, f"has {len(phrases)} parts", f"keep {MOST_PHRASES} at most")
    return phrases[:MOST_PHRASES]


def _value(word: str) -> int:
    return int(word.lower() == "true") if word.isalpha() else int(word)


def read_conditions(reader: PropertyReader) -> tuple[Condition, ...]:
    found = []
    for phrase in _phrases(reader, IF):
        if " or " in phrase.lower():
            reader.refuse(IF, "has an 'or'", "keep one side of it, and copy the trigger for the other")
        elif parts := _COMPARED.fullmatch(phrase):
            compare = Compare(_SPELLINGS.get(parts[2], parts[2]))
            found.append(Condition(plain(parts[1]), compare, _value(parts[3])))
        elif parts := _BARE.fullmatch(phrase):
            found.append(
                Condition(plain(parts[2]), Compare.EQUAL, 0) if parts[1] else Condition(plain(parts[2]))
            )
        else:
            reader.refuse(IF, f"has {quote(phrase)}", "write it like 'alarm', 'not alarm' or 'kills >= 5'")
    return tuple(found)


def read_flags(reader: PropertyReader) -> list[SetFlag]:
    found = []
    for phrase in _phrases(reader, SET):
        if parts := _CHANGED.fullmatch(phrase):
            sign = -1 if parts[2].startswith("-") else 1
            found.append(SetFlag(plain(parts[1]), sign * _value(parts[3]), parts[2] != "="))
        elif parts := _BARE.fullmatch(phrase):
            found.append(SetFlag(plain(parts[2]), 0 if parts[1] else 1))
        else:
            reader.refuse(SET, f"has {quote(phrase)}", "write it like 'alarm', 'not alarm' or 'fuses + 1'")
    return found
