"""Reads a player's picture of a miniature."""

from contextlib import suppress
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


def received_pictures_folder() -> Path:
    """Return the cache of the pictures that guests have brought to this host, which may not exist yet."""
    return user_folder() / "cache" / "pictures"


def find_picture(name: str) -> bytes | None:
    """Return the picture that an appearance names: the player's own, or one that a guest brought."""
    for folder in pictures_folder(), received_pictures_folder():
        with suppress(InputError, OSError):
            return read_picture(folder / name)
    return None


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} is too large. A picture has at most {MOST_MEGABYTES} MB and {MOST_MEGAPIXELS} "
        f"megapixels, or {MOST_PLAIN_MEGAPIXELS} if it is not a JPEG."
    )


def read_picture(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(f"{path.name} is not a file.")
    if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
        raise _too_large(path.name)
    return small_picture(path, path.name)


def small_picture(source: Path | BytesIO, name: str) -> bytes:
    """Return the picture's middle square as a small upright PNG, with none of the file's metadata."""
    try:
        with Image.open(source, formats=("JPEG", "PNG", "WEBP")) as image:
            most = MOST_MEGAPIXELS if image.format in ("JPEG", "MPO") else MOST_PLAIN_MEGAPIXELS
            if image.width * image.height > most * 1_000_000:
                raise _too_large(name)
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            ImageOps.exif_transpose(image, in_place=True)
            square = ImageOps.fit(image.convert("RGBA"), (SIDE, SIDE))
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"{name} cannot be read as a JPEG, PNG or WebP picture.") from None
    square.info.clear()
    square.save(data := BytesIO(), "PNG")
    return data.getvalue()
