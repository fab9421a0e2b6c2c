"""The tiles of the kit's tilesets, in the order of their images."""

from msgspec import Struct

from ..decor import Deck

TILESET = "derelict.tsx"
TILESET_IMAGE = "derelict.png"
TILE_SIZE = 64
COLUMNS = 8
# The class of the floor tiles that the game replaces with its lit deck.
DECK = "deck"


class KitTile(Struct, frozen=True):
    name: str
    kind: str = ""
    properties: dict[str, str | int] = {}


# Players' maps refer to tiles by place, so new ones go at the end.
KIT_TILES = (
    *(KitTile(name, DECK) for name in ("plate", "tread", "grate_down", "grate_across")),
    *(KitTile(name) for name in ("stain", "ichor", "hazard", "vent")),
    KitTile("door", "door"),
    KitTile("door_upright", "door"),
    KitTile("bulkhead", "bulkhead"),
    KitTile("bulkhead_upright", "bulkhead"),
    *(KitTile(f"deploy_{side}", "deploy", {"facing": side}) for side in ("north", "east", "south", "west")),
    *(KitTile(kind, kind) for kind in ("entry", "reserve", "target", "duct", "probe", "exit", "garrison")),
    *(KitTile(f"crate_{colour}", "crate", {"colour": colour}) for colour in ("red", "green", "blue")),
    *(KitTile(f"exit_{colour}", "exit", {"colour": colour}) for colour in ("red", "blue")),
    KitTile("crate_vault", "crate", {"vault": 3}),
    KitTile("door_locked", "door", {"locked": True}),
    KitTile("door_locked_upright", "door", {"locked": True}),
    *(KitTile(kind, kind) for kind in ("console", "objective", "trigger", "raider_start")),
)
GIDS = {tile.name: gid for gid, tile in enumerate(KIT_TILES, 1)}

SCENERY = "scenery.tsx"
SCENERY_IMAGE = "scenery.png"
# The class of the scenery tiles, which the game replaces with its own sharper pictures.
LANDMARK = "landmark"
# Such a picture is made to be this many squares across, in this many pixels.
LANDMARK_SIDE, LANDMARK_PIXELS = 3, 384
_LARGE_PIECES = {
    Deck.HULL: ("breach", "fan"),
    Deck.GARDEN: ("tree", "pond"),
    Deck.CRYO: ("pods", "coolant"),
    Deck.GANTRY: ("crane", "hoist"),
    Deck.MACHINE: ("gears", "pistons"),
    Deck.CARGO: ("silo", "grain"),
    Deck.MAGAZINE: ("shells", "carousel"),
    Deck.FURNACE: ("crucible", "furnace"),
    Deck.FLESH: ("heart", "ribcage"),
    Deck.REACTOR: ("core", "rods"),
    Deck.BRIDGE: ("window", "chart"),
    Deck.CHAPEL: ("rose_window", "altar"),
    Deck.QUARTERS: ("table", "cabin"),
}
# Each is a frame of a look's large pieces. Here too, new ones go at the end.
LANDMARKS = {name: (look, frame) for look, names in _LARGE_PIECES.items() for frame, name in enumerate(names)}
