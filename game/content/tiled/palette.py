"""The tiles of the kit's tileset, in the order of its image."""

from msgspec import Struct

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
