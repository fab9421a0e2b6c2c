"""How large a map may be. Each limit is checked before the work that it bounds is done."""

from ..problems import UnreadableError

SIDE = 256
OBJECTS = 10_000
TILES = 300_000
IMAGE_SIDE = 8192
IMAGE_PIXELS = 32 * 2**20
MEGABYTE = 2**20


class Limit:
    def __init__(self, most: int, what: str, remedy: str, unit: int = 1) -> None:
        self.left = most * unit
        self._refusal = f"The map is past the limit of {most:,} {what}.", remedy

    def spend(self, amount: int = 1) -> None:
        self.left -= amount
        self.expect(0)

    def expect(self, amount: int) -> None:
        if amount > self.left:
            raise UnreadableError(*self._refusal)


class Budget:
    """What one map may still use, together with its tilesets and templates."""

    def __init__(self) -> None:
        repack = "In Map > Map Properties, set Tile Layer Format to Base64 (zlib compressed)."
        self.bytes = Limit(8, "MB of files", f"{repack} Remove what is not needed.", MEGABYTE)
        self.elements = Limit(250_000, "XML or JSON elements", repack)
        self.layers = Limit(64, "layers and groups", "Merge or delete some layers.")
        self.unpacked = Limit(8, "MB of unpacked tile layers", "Merge or delete some layers.", MEGABYTE)
        self.tiles = Limit(TILES, "painted tiles", "Erase some decoration.")
        self.objects = Limit(OBJECTS, "objects", "Delete some objects, or paint them on a tile layer.")
        self.corners = Limit(50_000, "polygon corners", "Use simpler polygons, or rectangles.")
        self.outlines = Limit(4 * SIDE * SIDE, "squares of outline", "Use fewer or simpler objects.")
        self.covered = Limit(4 * SIDE * SIDE, "squares under objects", "Make the objects overlap less.")


def check_size(what: str, width: int, height: int) -> None:
    if max(width, height) > SIDE:
        raise UnreadableError(
            f"{what} is {width} x {height} squares, past the limit of {SIDE} x {SIDE}.",
            "Make it smaller with Map > Resize Map, or erase the outlying tiles.",
        )
