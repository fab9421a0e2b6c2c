"""Reads TOML that a player wrote, and says how to mend it."""

import re
import tomllib
from io import BytesIO, TextIOWrapper
from typing import Any

from ..core.errors import InputError
from .problems import quote


def _hint(line: str, error: tomllib.TOMLDecodeError) -> str:
    """Return how to mend a line that is not TOML."""
    spaced = re.search(r"(?:^|[{,])\s*(\w[\w-]*(?: +[\w-]+)+)\s*=", line)
    if spaced and "Expected '='" in str(error):
        return f"The key {quote(spaced[1])} has spaces. Write it as {quote('_'.join(spaced[1].split()))}."
    if "Expected '='" in str(error):
        return 'A field is one word, an equals sign and a value, as in Sv = "3+".'
    if "Invalid statement" in str(error):
        return "That line is no field. Delete it, or start it with # to make it a comment."
    if "overwrite" in str(error) or "twice" in str(error):
        heading = re.match(r"\s*\[+\s*(\w{1,40})\s*\]", line)
        if heading:
            return f"It is given twice. Keep one or, if it is a list, head each item [[{heading[1]}]]."
        return "It is given twice. Keep one, or see that the heading above it is not missing."
    return (
        'Anything but a plain number, true or false goes in straight quotes, as in Sv = "3+" and M = \'6"\'.'
    )


def decode_text(data: bytes) -> str:
    try:
        # Figures copied from a web page bring no-break spaces, which look like spaces to all but TOML.
        text = TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    except UnicodeDecodeError:
        raise InputError("It is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    return text.replace("\N{NO-BREAK SPACE}", " ")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise InputError(f"It is not valid TOML at {quote(line)}: {error}. {_hint(line, error)}") from None
    except (RecursionError, ValueError):
        raise InputError("It holds a value too long or too deeply nested.") from None
