"""Renders text to cached surfaces, in pixels. Text is never read as markup."""

import math
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Literal, NamedTuple

import pygame

from . import fonts
from .theme import Colour

Face = Literal["head", "body", "bold"]
# No line that fits a screen is longer, and a surface for a whole file's worth would not fit in memory.
LONGEST_LINE = 400
SMALLEST_SHARE = 0.8
# Greek in capitals is written without its accents, which str.upper keeps.
_GREEK_CAPITALS = str.maketrans("ΆΈΉΊΌΎΏ", "ΑΕΗΙΟΥΩ")
# These only choose between forms of a letter, and most fonts would draw them as boxes.
_VARIATION_SELECTORS = dict.fromkeys([*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)])
# The letters of these scripts join or change places. Each Unicode name prefix has its ISO 15924 code.
_SHAPED = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}
_RIGHT_TO_LEFT = ("Arab", "Hebr")


class Run(NamedTuple):
    """A run is a stretch of a line that is set in one font."""

    font: pygame.Font
    text: str


@lru_cache(maxsize=64)
def _font(path: Path, size: int, script: str = "") -> pygame.Font:
    font = pygame.Font(path, max(size, 4))
    if script:
        font.set_script(script)
    if script in _RIGHT_TO_LEFT:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def covers(face: Face, text: str) -> bool:
    return fonts.coverage()[face].issuperset(text)


def _cleaned(text: str) -> str:
    text = unicodedata.normalize("NFC", text).translate(_VARIATION_SELECTORS)
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def missing(text: str) -> list[str]:
    """Return the letters that no font on this system has."""
    return [letter for letter, path in fonts.fallbacks(_cleaned(text)).items() if path is None]


def _runs(text: str, size: int, own: Path) -> list[Run]:
    """Split a line into runs, from left to right. One that begins right-to-left has its runs reversed."""
    paths = fonts.fallbacks(text)
    styles: list[tuple[Path, str]] = []
    for letter in text:
        style = paths.get(letter) or own, _SHAPED.get(unicodedata.name(letter, "").partition(" ")[0], "")
        # The words of a right-to-left phrase must stay in one run to keep their order.
        joins = letter == " " and styles and styles[-1][1] in _RIGHT_TO_LEFT
        styles.append(styles[-1] if joins else style)
    runs = [
        Run(_font(path, size, script), "".join(letter for _, letter in letters))
        for (path, script), letters in groupby(zip(styles, text, strict=True), key=itemgetter(0))
    ]
    return runs[::-1] if styles[0][1] in _RIGHT_TO_LEFT else runs


@lru_cache(maxsize=256)
def _prepared(text: str, size: int, face: Face) -> tuple[pygame.Font, list[Run]]:
    """Return the font that gives the line its height, and the line's runs.

    A whole line changes to the wide face for one missing letter, so that a name is never set in two of ours.
    """
    text = _cleaned(text)
    if covers(face, text):
        font = _font(fonts.FONTS / f"{face}.ttf", size)
        return font, [Run(font, text)]
    text = text.translate(_GREEK_CAPITALS) if text.isupper() else text
    wide = fonts.FONTS / ("wide.ttf" if face == "body" else "wide-bold.ttf")
    return _font(wide, size), _runs(text, size, wide)


@lru_cache(maxsize=768)
def render(text: str, size: int, colour: Colour, face: Face = "body") -> pygame.Surface:
    """Render a line. Letters of a system font may hang below the line's extent."""
    own, runs = _prepared(text[:LONGEST_LINE], size, face)
    parts = [(font, font.render(words, True, colour)) for font, words in runs if font.size(words)[0]]
    if not parts:
        return own.render(" ", True, colour)
    if len(parts) == 1 and parts[0][0] is own:
        return parts[0][1]
    line = pygame.Surface((sum(image.width for _, image in parts), 2 * own.get_height()), pygame.SRCALPHA)
    left = 0
    for font, image in parts:
        line.blit(image, (left, own.get_ascent() - font.get_ascent()))
        left += image.width
    return line.subsurface(0, 0, line.width, max(own.get_height(), line.get_bounding_rect().bottom))


@lru_cache(maxsize=8192)
def extent(text: str, size: int, face: Face = "body") -> tuple[int, int]:
    own, runs = _prepared(text[:LONGEST_LINE], size, face)
    sizes = [(font, *font.size(words)) for font, words in runs]
    heights = (height for font, _, height in sizes if font is own)
    return sum(width for _, width, _ in sizes), max(heights, default=own.get_height())


def _letters_within(text: str, width: int, size: int, face: Face, suffix: str = "") -> int:
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    return bisect_right(counts, width, key=lambda count: extent(text[:count] + suffix, size, face)[0])


def shorten(text: str, width: int, size: int, face: Face = "body") -> str:
    if extent(text, size, face)[0] <= width:
        return text
    return text[: _letters_within(text, width, size, face, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def fit(text: str, width: int, size: int, face: Face = "body") -> tuple[str, int]:
    """Render the line in slightly smaller type if that makes it fit, and otherwise cut it short."""
    for smaller in range(size, math.ceil(size * SMALLEST_SHARE) - 1, -1):
        if extent(text, smaller, face)[0] <= width:
            return text, smaller
    return shorten(text, width, size, face), size


@lru_cache(maxsize=1024)
def wrap(text: str, width: int, size: int, face: Face = "body") -> tuple[str, ...]:
    """Split text into lines no wider than `width`. A word too long for one, such as a path, is broken."""
    # One search of the system's fonts for the whole text is quicker than one for each word.
    fonts.fallbacks(_cleaned(text))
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
