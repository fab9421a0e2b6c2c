"""Stores the player's preferences in settings.json."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ..content.folders import user_folder
from .store import Format, locked

When = Literal["never", "jam", "threat", "near", "always"]
Speed = Annotated[float, Meta(ge=0.5, le=4)]
Volume = Annotated[float, Meta(ge=0, le=1)]


class PartySeat(Struct, frozen=True):
    """`level` is that of a computer rival, and empty for a person."""

    name: Annotated[str, Meta(max_length=200)]
    character: str
    level: str = ""


class GmSeat(Struct, frozen=True):
    """`level` is empty for a person. `army` names a file in the armies folder, or is empty."""

    level: str = ""
    army: str = ""


class Settings(Struct, frozen=True):
    own_speed: Speed = 1.5
    enemy_speed: Speed = 1.5
    follow_camera: bool = True
    # This says when the squad is offered an interrupt. "near" means a stealer within `interrupt_range`.
    interrupts: When = "threat"
    interrupt_range: Annotated[int, Meta(ge=1, le=12)] = 4
    auto_reroll: bool = True
    warn_idle: bool = True
    # If false, a raider always searches, and is offered its once-a-game save only against a possible kill.
    raid_asks_all: bool = False

    text_size: Annotated[float, Meta(ge=1, le=1.25)] = 1.0
    full_screen: bool = False
    reduced_motion: bool = False
    master_volume: Volume = 0.8
    effects_volume: Volume = 1.0
    ambience_volume: Volume = 0.6

    # This holds only the actions whose keys the player has changed.
    keys: dict[str, tuple[str, ...]] = {}

    # The menus remember these choices.
    tutorials_done: tuple[str, ...] = ()
    player_name: Annotated[str, Meta(max_length=200)] = ""
    ai_level: Literal["easy", "normal", "hard", "expert"] = "normal"
    squads: tuple[str, ...] = ()
    character: str = ""

    # This is apart from `warn_idle`, so that "Never ask" about idle models does not hide a threat.
    warn_threats: bool = True

    # The lobby remembers the last raid's table, and how many raiders that ship was made for.
    party: Annotated[tuple[PartySeat, ...], Meta(max_length=8)] = ()
    party_ship_size: int = 0
    gms: tuple[GmSeat, ...] = ()

    # The briefing and the list of missions share this switch.
    classic: bool = False

    # These say where a hosted game listens. With port 0 the system picks one.
    host_here_only: bool = False
    host_port: Annotated[int, Meta(ge=0, le=65535)] = 0


def _ask_on_threats(document: dict[str, Any]) -> None:
    """Version 1 stored every setting, so its default of "near" within 4 squares was nobody's choice."""
    if document.get("interrupts", "near") == "near":
        document["interrupts"] = "threat" if document.get("interrupt_range", 4) == 4 else "near"


FORMAT = Format("settings", Settings, upgrades=(_ask_on_threats,))


def settings_path() -> Path:
    return user_folder() / "settings.json"


def load_settings() -> Settings:
    """Return the settings, or the defaults if there is no file. A damaged file raises `InputError`."""
    return FORMAT.read_or_default(settings_path())


class SettingsWriter:
    """Stores only what this running game has changed, so that it undoes nothing that another has."""

    def __init__(self, loaded: Settings) -> None:
        self._stored = self._tried = loaded

    def store(self, settings: Settings) -> None:
        """Changes that could not be written are tried again with the next."""
        if settings is not self._tried:
            self._tried = settings
            with locked():
                FORMAT.write(settings_path(), _merged(self._stored, settings, load_settings()))
            self._stored = settings


def _merged(before: Settings, mine: Settings, theirs: Settings) -> Settings:
    changes = {name: value for name, value in asdict(mine).items() if value != getattr(before, name)}
    rebound = {
        action for action in before.keys | mine.keys if before.keys.get(action) != mine.keys.get(action)
    }
    keys = {action: keys for action, keys in theirs.keys.items() if action not in rebound}
    changes["keys"] = keys | {action: keys for action, keys in mine.keys.items() if action in rebound}
    changes["tutorials_done"] = tuple(dict.fromkeys(theirs.tutorials_done + mine.tutorials_done))
    return replace(theirs, **changes)
