"""Checks a pack's pictures and sounds, before anything decodes them."""

import struct
from io import BytesIO

from ...core.errors import InputError

SUFFIXES = {"figures": ".png", "portraits": ".png", "sounds": ".ogg"}
MOST_KILOBYTES = 2048
MOST_SIDE = 512
MOST_SECONDS = 120
_OGG_PAGE = struct.Struct("<4sxBq12xB")
_VORBIS_HEADER = struct.Struct("<7s4xBI12xB")
_FIRST_PAGE = 0x2


def check_picture(data: bytes) -> None:
    from PIL import Image  # It is slow to import, and most games start with no pack.
    from PIL.PngImagePlugin import PngImageFile

    try:
        with PngImageFile(BytesIO(data)) as image:
            if image.width != image.height or image.width > MOST_SIDE:
                raise InputError(
                    f"It is {image.width} x {image.height} pixels, but must be square and at most "
                    f"{MOST_SIDE} x {MOST_SIDE}."
                )
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise InputError("It is not a PNG picture, or is damaged. Save it again as a PNG.") from None


def check_sound(data: bytes) -> None:
    """A few kilobytes can unpack to hours, whatever length the file states, so its packets are counted."""
    unreadable = InputError("It is not one mono or stereo Ogg Vorbis sound. Export it again as that.")
    place = packets = samples = 0
    try:
        mark, channels, rate, blocks = _VORBIS_HEADER.unpack_from(data, _OGG_PAGE.size + 1)
        while place < len(data):
            page, flags, position, count = _OGG_PAGE.unpack_from(data, place)
            if page != b"OggS" or (place and flags & _FIRST_PAGE):
                raise unreadable
            sizes = data[place + _OGG_PAGE.size : place + _OGG_PAGE.size + count]
            packets += sum(size < 255 for size in sizes)
            samples = max(samples, position)
            place += _OGG_PAGE.size + count + sum(sizes)
    except struct.error:
        raise unreadable from None
    if mark != b"\x01vorbis" or channels not in (1, 2) or not rate or place != len(data):
        raise unreadable
    # A packet holds at most half of a long block, and real sounds have many short ones.
    if max(samples, packets * 2 ** (blocks >> 4) // 8) > MOST_SECONDS * rate:
        raise InputError(f"It is past the limit of {MOST_SECONDS} seconds.")
