"""A map's images, in files or embedded, each measured and tried once."""

import base64
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element

import imagesize
from msgspec import Struct

from ..decor import ImageData, Sprite
from ..problems import Findings, quote
from .files import Files
from .limits import IMAGE_PIXELS, IMAGE_SIDE
from .values import colour

Measured = tuple[str | ImageData, int, int]
# Says whether an image decodes. Only the screen has a decoder, so it passes this in.
ImageCheck = Callable[[str | ImageData], bool]


class Picture(Struct, frozen=True):
    sprite: Sprite
    width: int
    height: int


class Images:
    """Measures images, as Tiled trusts them over the sizes that a tileset states."""

    def __init__(self, files: Files, findings: Findings, decodes: ImageCheck | None) -> None:
        self._files, self._findings, self._decodes = files, findings, decodes
        self._measured: dict[Path | Element, Measured | None] = {}
        self._pixels = 0

    def open(self, image: Element | None, owner: Path) -> Picture | None:
        """Return None if there is no image. One that cannot be shown also gets a warning."""
        if image is None:
            return None
        found = None
        if source := image.get("source"):
            path = self._files.beside(owner, source)
            if path not in self._measured:
                self._measured[path] = self._from_file(path, f"The image {quote(source)}")
            found = self._measured[path]
        elif (data := image.find("data")) is not None:
            if data not in self._measured:
                self._measured[data] = self._embedded(data, f"An image embedded in {quote(owner.name)}")
            found = self._measured[data]
        key = colour(image, "trans")
        return Picture(Sprite(found[0], colour_key=key[:3] if key else None), *found[1:]) if found else None

    def _from_file(self, path: Path, name: str) -> Measured | None:
        if self._files.exists(path):
            return self._measure(self._files.image(path), name)
        self._warn(name, self._files.absence(path))
        return None

    def _embedded(self, node: Element, name: str) -> Measured | None:
        try:
            data = base64.b64decode(node.text or "")
        except ValueError:
            data = b""
        return self._measure(ImageData(data), name)

    def _measure(self, image: str | ImageData, name: str) -> Measured | None:
        file = Path(image) if isinstance(image, str) else BytesIO(image.data)
        width, height = imagesize.get(file, exif_rotation=False)
        if min(width, height) < 1:
            self._warn(name, "is unreadable")
        elif max(width, height) > IMAGE_SIDE or self._pixels + width * height > IMAGE_PIXELS:
            self._findings.warn(
                f"{name} is not drawn: the limits are {IMAGE_SIDE} pixels a side, "
                f"and {IMAGE_PIXELS // 2**20} megapixels for all of a map's images.",
                "Use smaller images.",
            )
        else:
            self._pixels += width * height
            if self._decodes is None or self._decodes(image):
                return image, width, height
            self._warn(name, "is cut short, damaged or in a format that the game cannot read")
        return None

    def _warn(self, name: str, fault: str) -> None:
        self._findings.warn(
            f"{name} {fault}, so it is not drawn.",
            "Put a PNG or JPEG file there, or let Tiled locate it and save again.",
        )
