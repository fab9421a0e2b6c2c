"""The tiles of the kit's tileset, in the order of its image."""

from msgspec import Struct

TILESET = "derelict.tsx"
TILESET_IMAGE = "derelict.png"
TILE_SIZE = 64
COLUMNS = 8
# The class of the floor tiles that the game replaces with its lit deck.
DECK = "deck"


class Swatch(Struct, frozen=True):
    name: str
    kind: str = ""
    properties: dict[str, str] = {}


# Players' maps refer to tiles by place, so new ones go at the end.
SWATCHES = (
    *(Swatch(name, DECK) for name in ("plate", "tread", "grate_down", "grate_across")),
    *(Swatch(name) for name in ("stain", "ichor", "hazard", "vent")),
    Swatch("door", "door"),
    Swatch("door_upright", "door"),
    Swatch("bulkhead", "bulkhead"),
    Swatch("bulkhead_upright", "bulkhead"),
    *(Swatch(f"deploy_{way}", "deploy", {"facing": way}) for way in ("north", "east", "south", "west")),
    *(Swatch(kind, kind) for kind in ("entry", "reserve", "target", "duct", "probe", "exit", "garrison")),
    *(Swatch(f"crate_{colour}", "crate", {"colour": colour}) for colour in ("red", "green", "blue")),
)
GIDS = {swatch.name: gid for gid, swatch in enumerate(SWATCHES, 1)}
