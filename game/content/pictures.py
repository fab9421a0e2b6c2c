"""Reads a player's picture of a miniature."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from ..core.errors import InputError
from .folders import user_folder

SIDE = 256
MOST_MEGABYTES = 30
MOST_MEGAPIXELS = 64
# Only a JPEG can be shrunk while it is decoded, so the others must be smaller.
MOST_PLAIN_MEGAPIXELS = 16
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


def pictures_folder() -> Path:
    """Return the folder, which may not exist yet."""
    return user_folder() / "pictures"


def own_pictures() -> list[Path]:
    paths = sorted(pictures_folder().glob("[!.]*"))
    return [path for path in paths if path.suffix.lower() in _SUFFIXES]


def read_picture(path: Path) -> bytes:
    """Return the picture's middle square as a small upright PNG, with none of the file's metadata."""
    too_large = InputError(
        f"{path.name} is too large. A picture has at most {MOST_MEGABYTES} MB and {MOST_MEGAPIXELS} "
        f"megapixels, or {MOST_PLAIN_MEGAPIXELS} if it is not a JPEG."
    )
    if not path.is_file():
        raise InputError(f"{path.name} is not a file.")
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise too_large
        with Image.open(path, formats=("JPEG", "PNG", "WEBP")) as image:
            most = MOST_MEGAPIXELS if image.format in ("JPEG", "MPO") else MOST_PLAIN_MEGAPIXELS
            if image.width * image.height > most * 1_000_000:
                raise too_large
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            ImageOps.exif_transpose(image, in_place=True)
            square = ImageOps.fit(image.convert("RGBA"), (SIDE, SIDE))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{path.name} cannot be read as a JPEG, PNG or WebP picture.") from None
    square.info.clear()
    square.save(data := BytesIO(), "PNG")
    return data.getvalue()
