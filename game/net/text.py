"""Keeps names and chat to one line of plain text, on whichever side they arrive."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from ..session.league import name_key

LONGEST_NAME = 24
LONGEST_CHAT = 200
LONGEST_NOTICE = 400
NAMELESS = "Player"
_RESERVED = ("host", "the host", "system", "computer", "derelict")
# The chat sets the host's lines and the game's own apart with these.
_PUNCTUATION = str.maketrans(dict.fromkeys("()[]{}<>:*", " "))
# These are letters or symbols to Unicode, but draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_MOST_ACCENTS = 2


def one_line(text: str, limit: int = LONGEST_NOTICE) -> str:
    """Drop all that is not printable, and any pile of accents that would spill over other lines."""
    kept, accents = [], 0
    for letter in unicodedata.normalize("NFC", " ".join(text[: 4 * limit].split())):
        if letter.isprintable() and letter not in _BLANKS:
            accents = accents + 1 if unicodedata.category(letter).startswith("M") else 0
            if accents <= _MOST_ACCENTS:
                kept.append(letter)
    return " ".join("".join(kept).split())[:limit].rstrip()


def plain_name(name: str) -> str:
    name = one_line(unicodedata.normalize("NFKC", one_line(name)).translate(_PUNCTUATION), LONGEST_NAME)
    return name if name and name_key(name) not in map(name_key, _RESERVED) else NAMELESS


def unique_name(name: str, taken: Iterable[str]) -> str:
    """Number a name that the league would count as one of those taken."""
    name, keys = plain_name(name), set(map(name_key, taken))
    numbered = (f"{name[: LONGEST_NAME - 3].rstrip()} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if name_key(each) not in keys)
