"""How a raid model looks: its figure, and the colour and picture that a player may give it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .profile_fields import ProfileFields, key_of

DEFAULT_FIGURE = "custom"
COLOURS = {
    "red": "#d8352c",
    "orange": "#f08428",
    "yellow": "#f2d03b",
    "green": "#3fae4a",
    "teal": "#22b5ad",
    "blue": "#3670e0",
    "purple": "#9350d8",
    "pink": "#ee6fb0",
    "white": "#e8e8e2",
    "black": "#3a3d45",
}
_COLOUR = "#[0-9a-f]{6}"
# A bare file name cannot lead out of the pictures folder.
_PICTURE = r"[^./\\:][^/\\:]*"
_KEY = re.compile(rf"(\w+)({_COLOUR})?(?:@({_PICTURE}))?")


class Appearance(NamedTuple):
    """A profile's `figure` holds the `key`, so that one string names and caches each sprite."""

    figure: str = DEFAULT_FIGURE
    colour: str = ""
    picture: str = ""

    @property
    def key(self) -> str:
        return self.figure + self.colour + (f"@{self.picture}" if self.picture else "")

    @staticmethod
    def of(key: str) -> "Appearance":
        found = _KEY.fullmatch(key)
        return Appearance(*found.groups("")) if found else Appearance()


def read_appearance(card: ProfileFields, figures: Sequence[str], default: str = DEFAULT_FIGURE) -> Appearance:
    figure = key_of(card.text("figure", "")) or default
    if figure not in figures:
        card.refuse("figure", f"one of {', '.join(figures)}")
    said = card.squeezed("colour", "")
    colour = COLOURS.get(said, said)
    if colour and not re.fullmatch(_COLOUR, colour):
        card.refuse("colour", f'the like of "#3670e0", or one of {", ".join(COLOURS)}')
    picture = card.text("picture", "", 120)
    if picture and not re.fullmatch(_PICTURE, picture):
        card.refuse("picture", "the name of a file in the pictures folder")
    return Appearance(figure, colour, picture)
