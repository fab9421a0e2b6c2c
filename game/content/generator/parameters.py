"""The numbers and words from which random hulks are made."""

from enum import StrEnum, auto
from functools import cache

import msgspec
from msgspec import Struct

from ...board.layout import Objective
from ..folders import ASSETS

# The least and the most.
Span = tuple[int, int]


class Hull(Struct, frozen=True, forbid_unknown_fields=True):
    """A lattice of `columns` × `rows` places, `gap` squares apart, of which `places` are built on."""

    columns: int
    rows: int
    gap: Span
    places: int
    rooms: int
    room_side: Span
    # Corridors beyond those that join everything; each makes a way round.
    loops: int
    wide: bool = False


class TwistKind(StrEnum):
    WAY_OUT = auto()
    LOCKED_DOOR = auto()
    LATE_ENTRIES = auto()
    MORE_BLIPS = auto()
    PATROL = auto()
    SIDE_ROOM = auto()
    TURN_LIMIT = auto()
    STORY = auto()


class Twist(Struct, frozen=True, forbid_unknown_fields=True):
    """One of `lines` is shown when the twist happens. The data file says what its numbers mean."""

    lines: tuple[str, ...]
    briefing: str = ""
    turns: Span = (0, 0)
    count: int = 0
    order: str = ""
    models: str = ""


class MissionParameters(Struct, frozen=True, forbid_unknown_fields=True):
    objective: Objective
    briefing: str
    hull: Hull
    squads: int
    entries: int
    numbers: dict[str, int]
    twists: tuple[TwistKind, ...]
    victory: str
    defeat: str
    # From each squad's start to its goal.
    steps: Span = (0, 0)
    goals: int = 1
    twists_each: Span = (2, 3)
    # If set, one more blip comes each time that this many turns have passed.
    wave_turns: int = 0
    # These are added to any turn limit.
    extra_turns: int = 0


class Tier(Struct, frozen=True, forbid_unknown_fields=True):
    """What that share of a raid's rooms holds. One of `garrisons`, if any, guards each room."""

    share: float
    colour: str
    crates: int
    garrisons: tuple[str, ...]
    bonus: int = 0
    # If set, the first crate of each room is a vault that holds this much.
    vault: int = 0


class RaidParameters(Struct, frozen=True, forbid_unknown_fields=True):
    briefing: str
    hull: Hull
    exits: int
    raiders: int
    twists_each: Span
    twists: tuple[TwistKind, ...]
    # From the rooms nearest to an exit to the farthest.
    tiers: tuple[Tier, ...]


class Parameters(Struct, frozen=True, forbid_unknown_fields=True):
    titles: tuple[tuple[str, ...], ...]
    missions: tuple[MissionParameters, ...]
    raid: RaidParameters
    twists: dict[TwistKind, Twist]


@cache
def parameters() -> Parameters:
    return msgspec.toml.decode((ASSETS / "data" / "hulks.toml").read_bytes(), type=Parameters)
