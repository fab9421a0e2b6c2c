"""A map's own art, as plain values for the screen to draw."""

from enum import StrEnum
from hashlib import sha256

from msgspec import Struct

from ..board.geometry import Square


class Deck(StrEnum):
    """A look that the game draws for a floor and the space round it."""

    PLAIN = "plain"
    HULL = "hull"
    GARDEN = "garden"
    CRYO = "cryo"
    GANTRY = "gantry"
    MACHINE = "machine"
    CARGO = "cargo"
    MAGAZINE = "magazine"
    FURNACE = "furnace"
    FLESH = "flesh"
    REACTOR = "reactor"
    BRIDGE = "bridge"
    CHAPEL = "chapel"
    QUARTERS = "quarters"


class ImageData:
    """The bytes of an image that has no file of its own. Thousands of stamps compare it, so that is quick."""

    def __init__(self, data: bytes) -> None:
        self.data, self._digest = data, sha256(data).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ImageData) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)


class Label(Struct, frozen=True, cache_hash=True):
    """A text object. `size` is the type's, as a share of the box's height."""

    text: str
    size: float
    colour: tuple[int, int, int]
    bold: bool
    wraps: bool
    # The share of the spare room that lies to the left of the text, and above it.
    align: tuple[float, float]


class Sprite(Struct, frozen=True, cache_hash=True):
    """A picture cut from an image, or a text. As in Tiled, the diagonal flip (swap x and y) comes first."""

    image: str | ImageData | Label
    # Left, top, width and height in pixels; None for the whole image.
    source: tuple[int, int, int, int] | None = None
    flip_x: bool = False
    flip_y: bool = False
    flip_diagonal: bool = False
    # The image's transparent colour, and the colour that the sprite is multiplied by.
    colour_key: tuple[int, int, int] | None = None
    tint: tuple[int, int, int] | None = None
    opacity: float = 1.0
    # The blend mode, by Tiled's name for it.
    mode: str = "normal"


class Stamp(Struct, frozen=True, gc=False):
    """A flipped sprite, stretched to `width` × `height`, then turned clockwise about its centre `x`, `y`.

    Lengths are in squares: the middle of square (3, 4) is at 3.5, 4.5.
    """

    sprite: Sprite
    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    degrees: float = 0.0


class Decor(Struct, frozen=True):
    """Drawn in this order: `below`, the game's deck plates, `floor`, the game's walls, `above`."""

    below: tuple[Stamp, ...] = ()
    floor: tuple[Stamp, ...] = ()
    above: tuple[Stamp, ...] = ()
    # Whether the game draws its own deck plates and walls. Lighting is always the game's.
    deck: bool = True
    walls: bool = True
    # The map's look, and the squares of each section that has one of its own.
    look: Deck = Deck.PLAIN
    section_looks: tuple[tuple[Deck, tuple[Square, ...]], ...] = ()
    # These are the kit's scenery tiles, which are drawn last and unlit.
    landmarks: tuple[Stamp, ...] = ()
