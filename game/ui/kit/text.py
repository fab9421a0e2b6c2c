"""Text as cached surfaces, in pixels. It is never read as markup."""

import json
import math
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from typing import Literal

import pygame

from ...content.folders import ASSETS
from .theme import Colour

Face = Literal["head", "body", "bold"]
# No line that fits a screen is longer, and a surface for a whole file's worth would not fit in memory.
LONGEST_LINE = 400
SMALLEST_SHARE = 0.8
# Greek in capitals is written without its accents, which str.upper keeps.
_GREEK_CAPITALS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")


@cache
def _coverage() -> dict[str, frozenset[str]]:
    faces = json.loads((ASSETS / "fonts" / "coverage.json").read_bytes())
    return {face: frozenset(letters) for face, letters in faces.items()}


@lru_cache(maxsize=64)
def _font(name: str, size: int) -> pygame.Font:
    return pygame.Font(ASSETS / "fonts" / f"{name}.ttf", size)


def covers(face: Face, text: str) -> bool:
    return _coverage()[face].issuperset(text)


def _prepared(text: str, size: int, face: Face) -> tuple[pygame.Font, str]:
    """A whole line changes face for one missing letter, so that a name is never set in two."""
    text = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    if covers(face, text):
        return _font(face, max(size, 4)), text
    text = text.translate(_GREEK_CAPITALS) if text.isupper() else text
    return _font("wide" if face == "body" else "wide-bold", max(size, 4)), text


@lru_cache(maxsize=768)
def render(text: str, size: int, colour: Colour, face: Face = "body") -> pygame.Surface:
    font, text = _prepared(text, size, face)
    return font.render(text if font.size(text)[0] else " ", True, colour)


@lru_cache(maxsize=8192)
def extent(text: str, size: int, face: Face = "body") -> tuple[int, int]:
    font, text = _prepared(text, size, face)
    return font.size(text)


def _letters_within(text: str, width: int, size: int, face: Face, suffix: str = "") -> int:
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: extent(text[:count] + suffix, size, face)[0])


def shorten(text: str, width: int, size: int, face: Face = "body") -> str:
    if extent(text, size, face)[0] <= width:
        return text
    return text[: _letters_within(text, width, size, face, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def fit(text: str, width: int, size: int, face: Face = "body") -> tuple[str, int]:
    """The line in slightly smaller type if that is enough to fit it, and otherwise cut short."""
    for smaller in range(size, math.ceil(size * SMALLEST_SHARE) - 1, -1):
        if extent(text, smaller, face)[0] <= width:
            return text, smaller
    return shorten(text, width, size, face), size


@lru_cache(maxsize=1024)
def wrap(text: str, width: int, size: int, face: Face = "body") -> tuple[str, ...]:
    """Lines no wider than `width`. A word too long for one, such as a path, is broken."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and extent(f"{line} {word}", size, face)[0] <= width:
                line = f"{line} {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and extent(line[:LONGEST_LINE], size, face)[0] > width:
                count = max(1, _letters_within(line[:LONGEST_LINE], width, size, face))
                lines.append(line[:count])
                line = line[count:]
        lines.append(line)
    return tuple(lines)
