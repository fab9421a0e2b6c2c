"""Reading a trigger's `if` and `set`, which are short phrases and never code."""

import re
from collections.abc import Callable
from functools import partial

from ...board.scenario import Compare, Condition, SetFlag
from ..problems import plain, quote
from ..tiled.schema import IF, SET
from .properties import PropertyReader, split_list

# This takes a fault and its remedy.
Refuse = Callable[[str, str], None]

MOST_PHRASES = 8
MOST_NAMES = 16
_NAME = r"[^\W\d][\w' -]{0,59}?"
_BARE = re.compile(rf"(not |! ?)?({_NAME})", re.IGNORECASE)
_COMPARED = re.compile(rf"({_NAME}) ?(>=|<=|==|!=|[<>=≥≤≠]) ?(-?[0-9]{{1,4}}|true|false)", re.IGNORECASE)
_CHANGED = re.compile(rf"({_NAME}) ?(\+=?|-=|(?<= )-|=) ?([0-9]{{1,4}}|true|false)", re.IGNORECASE)
_ROLLED = re.compile(rf"({_NAME}) ?= ?1?d([1-9][0-9]?)", re.IGNORECASE)
_SPELLINGS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!="}


def _phrases(text: str, refuse: Refuse) -> list[str]:
    phrases = [part for item in split_list(text) for part in re.split(" and ", item, flags=re.IGNORECASE)]
    if len(phrases) > MOST_PHRASES:
        refuse(f"has {len(phrases)} parts", f"keep {MOST_PHRASES} at most")
    return phrases[:MOST_PHRASES]


def _value(word: str) -> int:
    return int(word.lower() == "true") if word.isalpha() else int(word)


def parse_conditions(text: str, refuse: Refuse) -> tuple[Condition, ...]:
    found = []
    for phrase in _phrases(text, refuse):
        if " or " in phrase.lower():
            refuse("has an 'or'", "keep one side of it, and make a copy for the other")
        elif parts := _COMPARED.fullmatch(phrase):
            compare = Compare(_SPELLINGS.get(parts[2], parts[2]))
            found.append(Condition(plain(parts[1]), compare, _value(parts[3])))
        elif parts := _BARE.fullmatch(phrase):
            found.append(
                Condition(plain(parts[2]), Compare.EQUAL, 0) if parts[1] else Condition(plain(parts[2]))
            )
        else:
            refuse(f"has {quote(phrase)}", "write it like 'alarm', 'not alarm' or 'kills >= 5'")
    return tuple(found)


def parse_flags(text: str, refuse: Refuse) -> list[SetFlag]:
    found = []
    for phrase in _phrases(text, refuse):
        if parts := _CHANGED.fullmatch(phrase):
            sign = -1 if parts[2].startswith("-") else 1
            found.append(SetFlag(plain(parts[1]), sign * _value(parts[3]), parts[2] != "="))
        elif parts := _ROLLED.fullmatch(phrase):
            found.append(SetFlag(plain(parts[1]), int(parts[2]), rolled=True))
        elif parts := _BARE.fullmatch(phrase):
            found.append(SetFlag(plain(parts[2]), 0 if parts[1] else 1))
        else:
            refuse(f"has {quote(phrase)}", "write it like 'alarm', 'not alarm' or 'fuses + 1'")
    return found


def parse_names(text: str, refuse: Refuse) -> tuple[str, ...]:
    """Read a list of flags' names."""
    names = split_list(text)
    if len(names) > MOST_NAMES:
        refuse(f"lists {len(names)} flags", f"keep {MOST_NAMES} at most")
    elif odd := [name for name in names if not (parts := _BARE.fullmatch(name)) or parts[1]]:
        refuse(f"has {quote(odd[0])}", "list only names, as in 'alarm, nest_burnt'")
    else:
        return tuple(dict.fromkeys(map(plain, names)))
    return ()


def read_conditions(reader: PropertyReader) -> tuple[Condition, ...]:
    return parse_conditions(reader.text(IF), partial(reader.refuse, IF))


def read_flags(reader: PropertyReader) -> list[SetFlag]:
    return parse_flags(reader.text(SET), partial(reader.refuse, SET))
