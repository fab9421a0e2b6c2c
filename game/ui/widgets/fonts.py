"""Chooses the font for each letter: the game's own faces first, then those installed on the system."""

import json
import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pygame
import pygame.freetype

from ...content.folders import ASSETS

FONTS = ASSETS / "fonts"
# This face has the most letters.
WIDE = "wide"
# Plain faces are tried before the rest, by the start of their names as pygame spells them.
_PREFERRED = (
    *("notosanscjk", "yugothic", "meiryo", "microsoftyahei", "malgungothic", "hiraginosans", "pingfang"),
    *("notosans", "segoeui", "arial", "dejavusans"),
)

# This maps each letter that has been looked up to the file that has it.
_found: dict[str, Path | None] = {}


@cache
def coverage() -> dict[str, frozenset[str]]:
    faces = json.loads((FONTS / "coverage.json").read_bytes())
    return {face: frozenset(letters) for face, letters in faces.items()}


def _rank(family: str) -> tuple[int, str]:
    places = (place for place, start in enumerate(_PREFERRED) if family.startswith(start))
    return next(places, len(_PREFERRED)), family


@cache
def installed() -> tuple[Path, ...]:
    with warnings.catch_warnings():
        # pygame warns on a system that has no list of fonts.
        warnings.simplefilter("ignore")
        # A Mac's Last Resort has a box for every letter.
        families = [family for family in pygame.font.get_fonts() if "lastresort" not in family]
        paths = [pygame.font.match_font(family) for family in sorted(families, key=_rank)]
    return tuple(dict.fromkeys(Path(path) for path in paths if path))


def _letters_in(path: Path, letters: Iterable[str]) -> set[str]:
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(path, 12, ucs4=True)
    except (OSError, pygame.error):
        return set()
    return {letter for letter in letters if font.scalable and font.get_metrics(letter)[0]}


def fallbacks(text: str) -> dict[str, Path | None]:
    """Return, for each letter that the wide face lacks, another font that has it, or None."""
    foreign = [letter for letter in dict.fromkeys(text) if letter not in coverage()[WIDE]]
    if wanted := set(foreign) - _found.keys():
        for path in (FONTS / "body.ttf", *installed()):
            letters = _letters_in(path, wanted)
            _found.update(dict.fromkeys(letters, path))
            wanted -= letters
            if not wanted:
                break
        _found.update(dict.fromkeys(wanted))
    return {letter: _found[letter] for letter in foreign}
