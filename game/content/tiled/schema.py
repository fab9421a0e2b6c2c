"""Every kind of object and every property that means something in a map.

Tiled saves nothing for a class member left at its default, so the kit's project takes its defaults from here.
"""

from msgspec import Struct

from ...board.geometry import Facing
from ...board.layout import Mode, Objective
from ...raid.setup import MOST_RAIDERS

# The version of these meanings. A map that does not state one is version 1.
FORMAT = 1
MAP_CLASS = "derelict_map"
AUTOMATIC = "auto"


class Field(Struct, frozen=True):
    """A property, of its default's type. `most` bounds a number's value or a text's length."""

    name: str
    default: str | int | bool
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 0


class MarkerClass(Struct, frozen=True):
    name: str
    colour: str
    fields: tuple[Field, ...] = ()
    modes: tuple[Mode, ...] = (Mode.MISSION,)
    # The objectives that use it in a mission; empty for all.
    objectives: tuple[Objective, ...] = ()
    # An area may spill over walls without remark.
    area: bool = False


VERSION = Field("derelict_format", FORMAT, least=1, most=2**31)
TITLE = Field("title", "", most=80)
BRIEFING = Field("briefing", "", most=4000)
STEALER_BRIEFING = Field("stealer_briefing", "", most=BRIEFING.most)
MODE = Field("mode", Mode.MISSION.value, tuple(Mode))
OBJECTIVE = Field("objective", Objective.BURN.value, tuple(Objective))
BLIPS_START = Field("blips_start", 2, most=50)
BLIPS_PER_TURN = Field("blips_per_turn", 1, most=50)
KILLS = Field("kills", 30, least=1, most=999)
TURNS = Field("turns", 16, least=1, most=999)
MAX_AMMO = Field("max_ammo", 0, most=99)
EXITS_CLOSED = Field("exits_closed_per_round", 1, least=1, most=99)
RAIDERS = Field("raiders", 4, least=1, most=MOST_RAIDERS)
MISSION_FIELDS = (OBJECTIVE, BLIPS_START, BLIPS_PER_TURN, KILLS, TURNS, MAX_AMMO, STEALER_BRIEFING)
MAP_FIELDS = (VERSION, TITLE, BRIEFING, MODE, *MISSION_FIELDS, EXITS_CLOSED, RAIDERS)

OPEN = Field("open", False)
FACING = Field("facing", AUTOMATIC, (AUTOMATIC, *Facing))
SQUAD = Field("squad", 1, least=1, most=2)
COLOUR = Field("colour", "red", ("red", "green", "blue"))
EXIT_COLOUR = Field("colour", "", most=24)
MODELS = Field("models", "", most=1000)
BONUS = Field("bonus", 0, most=99)
VAULT = Field("vault", 0, most=99)
GUARD = Field("guard", False)

_BOTH, _RAID = tuple(Mode), (Mode.RAID,)
KINDS = {
    kind.name: kind
    for kind in (
        MarkerClass("section", "#5fd7ff", modes=_BOTH, area=True),
        MarkerClass("door", "#ffc247", (OPEN,), _BOTH),
        MarkerClass("bulkhead", "#ff5c50", (OPEN,), _BOTH),
        MarkerClass("entry", "#be82ff"),
        MarkerClass("deploy", "#548cff", (FACING, SQUAD), area=True),
        MarkerClass("reserve", "#548cff", (SQUAD,)),
        MarkerClass("target", "#ffc247", objectives=(Objective.BURN,), area=True),
        MarkerClass("duct", "#ffc247", objectives=(Objective.DEFEND,)),
        MarkerClass("probe", "#ffc247", objectives=(Objective.ESCORT,)),
        MarkerClass(
            "exit", "#60e68c", (EXIT_COLOUR,), _BOTH, (Objective.ESCORT, Objective.ESCAPE), area=True
        ),
        MarkerClass("crate", "#ff5c50", (COLOUR, VAULT), _RAID),
        MarkerClass("garrison", "#b2c446", (MODELS, BONUS, GUARD), _RAID, area=True),
    )
}
ALL_NAMES = {
    field.name for fields in (MAP_FIELDS, *(kind.fields for kind in KINDS.values())) for field in fields
}
