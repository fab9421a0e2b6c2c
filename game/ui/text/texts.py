"""Loads the menus' longer texts, which are data because they hold the setting's names."""

from functools import cache

import msgspec
from msgspec import Struct

from ...content.folders import ASSETS


class Texts(Struct, frozen=True, forbid_unknown_fields=True):
    tagline: str
    notice: str
    # This says what each mode's enemy side is called.
    enemies: dict[str, str]
    # This is the stealers' briefing for each objective, on a map that has none of its own.
    stealer_briefings: dict[str, str]
    credits: dict[str, str]
    # This says, for each part of the game, how each thing is done with the mouse.
    mouse: dict[str, dict[str, str]]


@cache
def texts() -> Texts:
    return msgspec.toml.decode((ASSETS / "data" / "menus.toml").read_bytes(), type=Texts)
