"""Every kind of object and every property that means something in a map.

Tiled saves nothing for a class member left at its default, so the kit's project takes its defaults from here.
"""

from msgspec import Struct

from ...board.geometry import Facing
from ...board.layout import Mode, Objective
from ...board.scenario import When
from ...raid.setup import MOST_RAIDERS
from ..decor import Deck

# The version of these meanings. A map that does not state one is version 1.
FORMAT = 1
MAP_CLASS = "derelict_map"
AUTOMATIC = "auto"
NONE = "none"
LONGEST_LIST = 1000


class Field(Struct, frozen=True):
    """A property, of its default's type. `most` bounds a number's value or a text's length."""

    name: str
    default: str | int | bool
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 0
    # It points at objects, by Tiled's object reference or by their names.
    reference: bool = False


def _reference(name: str) -> Field:
    return Field(name, "", most=LONGEST_LIST, reference=True)


class MarkerClass(Struct, frozen=True):
    name: str
    colour: str
    fields: tuple[Field, ...] = ()
    modes: tuple[Mode, ...] = (Mode.MISSION,)
    # The objectives that use it in a mission; empty for all.
    objectives: tuple[Objective, ...] = ()
    # An area may spill over walls without remark.
    area: bool = False
    # It may lie off the floor, as a note would.
    anywhere: bool = False


VERSION = Field("derelict_format", FORMAT, least=1, most=2**31)
TITLE = Field("title", "", most=80)
BRIEFING = Field("briefing", "", most=4000)
STEALER_BRIEFING = Field("stealer_briefing", "", most=BRIEFING.most)
MODE = Field("mode", Mode.MISSION.value, tuple(Mode))
OBJECTIVE = Field("objective", Objective.BURN.value, (*Objective, NONE))
BLIPS_START = Field("blips_start", 2, most=50)
BLIPS_PER_TURN = Field("blips_per_turn", 1, most=50)
KILLS = Field("kills", 30, least=1, most=999)
TURNS = Field("turns", 16, least=1, most=999)
# At its default, each of these leaves the standard count in force.
CLASSIC_BLIPS_START = Field("classic_blips_start", -1, least=-1, most=BLIPS_START.most)
CLASSIC_BLIPS_PER_TURN = Field("classic_blips_per_turn", -1, least=-1, most=BLIPS_PER_TURN.most)
CLASSIC_KILLS = Field("classic_kills", 0, most=KILLS.most)
CLASSIC_TURNS = Field("classic_turns", 0, most=TURNS.most)
CLASSIC_FIELDS = (CLASSIC_BLIPS_START, CLASSIC_BLIPS_PER_TURN, CLASSIC_KILLS, CLASSIC_TURNS)
MAX_AMMO = Field("max_ammo", 0, most=99)
EXITS_CLOSED = Field("exits_closed_per_round", 1, least=1, most=99)
RAIDERS = Field("raiders", 4, least=1, most=MOST_RAIDERS)
TURN_LIMIT = Field("turn_limit", 0, most=999)
VICTORY_TEXT = Field("victory_text", "", most=BRIEFING.most)
DEFEAT_TEXT = Field("defeat_text", "", most=BRIEFING.most)
STEALER_VICTORY_TEXT = Field("stealer_victory_text", "", most=BRIEFING.most)
STEALER_DEFEAT_TEXT = Field("stealer_defeat_text", "", most=BRIEFING.most)
SQUADS = Field("allowed_squads", "", most=LONGEST_LIST)
FIXED_SQUAD = Field("fixed_squad", "", most=LONGEST_LIST)
BANNED_MODELS = Field("banned_models", "", most=LONGEST_LIST)
MAX_MODELS = Field("max_models", 0, most=99)
BLIP_KINDS = Field("blip_kinds", "", most=LONGEST_LIST)
# Left automatic, a section looks as its map does, and a map is plain.
DECK_LOOK = Field("deck", AUTOMATIC, (AUTOMATIC, *Deck))
INHERITS = Field("inherits", "", most=LONGEST_LIST)
MISSION_FIELDS = (OBJECTIVE, BLIPS_START, BLIPS_PER_TURN, KILLS, TURNS, MAX_AMMO, STEALER_BRIEFING)
SCENARIO_FIELDS = (
    TURN_LIMIT,
    VICTORY_TEXT,
    DEFEAT_TEXT,
    STEALER_VICTORY_TEXT,
    STEALER_DEFEAT_TEXT,
    SQUADS,
    FIXED_SQUAD,
    BANNED_MODELS,
    MAX_MODELS,
    BLIP_KINDS,
    INHERITS,
)
MAP_FIELDS = (
    VERSION,
    TITLE,
    BRIEFING,
    MODE,
    *MISSION_FIELDS,
    EXITS_CLOSED,
    RAIDERS,
    *SCENARIO_FIELDS,
    *CLASSIC_FIELDS,
    DECK_LOOK,
)

OPEN = Field("open", False)
FACING = Field("facing", AUTOMATIC, (AUTOMATIC, *Facing))
SQUAD = Field("squad", 1, least=1, most=2)
COLOUR = Field("colour", "red", ("red", "green", "blue"))
EXIT_COLOUR = Field("colour", "", most=24)
MODELS = Field("models", "", most=1000)
BONUS = Field("bonus", 0, most=99)
VAULT = Field("vault", 0, most=99)
GUARD = Field("guard", False)
LOCKED = Field("locked", False)
FROM_TURN = Field("from_turn", 0, most=999)
CLOSED = Field("starts_closed", False)
SEAT = Field("seat", 1, least=1, most=MOST_RAIDERS)
CHARACTER = Field("character", "", most=80)
OPENS = _reference("opens")

GOAL_KIND = Field("kind", NONE, (NONE, "reach", "destroy", "hold", "kill", "carry", "survive", "use"))
GOAL_TEXT = Field("text", "", most=120)
GOAL_STEALER_TEXT = Field("stealer_text", "", most=GOAL_TEXT.most)
STAGE = Field("stage", 1, least=1, most=99)
OPTIONAL = Field("optional", False)
HIDDEN = Field("hidden", False)
COUNT = Field("count", 0, most=999)
GOAL_TURNS = Field("turns", 1, least=1, most=999)
LEAVE = Field("leave", False)
REGION = _reference("region")
WHO = Field("who", "", most=LONGEST_LIST)
GOAL_FIELDS = (
    GOAL_KIND,
    GOAL_TEXT,
    GOAL_STEALER_TEXT,
    STAGE,
    OPTIONAL,
    HIDDEN,
    COUNT,
    GOAL_TURNS,
    LEAVE,
    REGION,
    WHO,
)

WHEN = Field("when", When.TURN.value, tuple(When))
SUBJECT = _reference("subject")
TURN = Field("turn", 0, most=999)
IF = Field("if", "", most=LONGEST_LIST)
REPEAT = Field("repeat", False)
TEXT = Field("text", "", most=1000)
LOCK, UNLOCK, OPEN_DOORS, SEAL = map(_reference, ("lock", "unlock", "open", "seal"))
BLIPS = Field("blips", 0, most=50)
SPAWN = Field("spawn", "", most=LONGEST_LIST)
AT, OPEN_ENTRY, CLOSE_ENTRY = map(_reference, ("at", "open_entry", "close_entry"))
# A rate of 0 stops the blips, so -1 stands for no change.
BLIP_RATE = Field("blip_rate", -1, least=-1, most=BLIPS_PER_TURN.most)
BURN, ADD_OBJECTIVE = map(_reference, ("burn", "add_objective"))
HIT = _reference("hit")
HITS = Field("hits", 1, least=1, most=20)
AMMO = Field("ammo", 0, least=-99, most=99)
SET = Field("set", "", most=LONGEST_LIST)
END = Field("end", NONE, (NONE, "win", "lose"))
ACTION_FIELDS = (
    *(TEXT, LOCK, UNLOCK, OPEN_DOORS, SEAL, BLIPS, SPAWN, OPEN_ENTRY, CLOSE_ENTRY),
    *(BLIP_RATE, BURN, HIT, AMMO, SET, ADD_OBJECTIVE, END),
)
TRIGGER_FIELDS = (WHEN, SUBJECT, WHO, TURN, IF, REPEAT, AT, HITS, *ACTION_FIELDS)

_BOTH, _RAID = tuple(Mode), (Mode.RAID,)
KINDS = {
    kind.name: kind
    for kind in (
        MarkerClass("section", "#5fd7ff", (DECK_LOOK,), _BOTH, area=True),
        MarkerClass("door", "#ffc247", (OPEN, LOCKED), _BOTH),
        MarkerClass("bulkhead", "#ff5c50", (OPEN, LOCKED), _BOTH),
        MarkerClass("entry", "#be82ff", (FROM_TURN, CLOSED)),
        MarkerClass("deploy", "#548cff", (FACING, SQUAD), area=True),
        MarkerClass("reserve", "#548cff", (SQUAD, FROM_TURN)),
        MarkerClass("target", "#ffc247", objectives=(Objective.BURN,), area=True),
        MarkerClass("duct", "#ffc247", objectives=(Objective.DEFEND,)),
        MarkerClass("probe", "#ffc247", objectives=(Objective.ESCORT,)),
        MarkerClass(
            "exit", "#60e68c", (EXIT_COLOUR,), _BOTH, (Objective.ESCORT, Objective.ESCAPE), area=True
        ),
        MarkerClass("crate", "#ff5c50", (COLOUR, VAULT), _RAID),
        MarkerClass("garrison", "#b2c446", (MODELS, BONUS, GUARD), _RAID, area=True),
        MarkerClass("console", "#60e68c", (OPENS,), _BOTH, anywhere=True),
        MarkerClass("region", "#f0f0f0", modes=_BOTH, area=True, anywhere=True),
        MarkerClass("objective", "#ffe680", GOAL_FIELDS, _BOTH, area=True, anywhere=True),
        MarkerClass("trigger", "#ff82d2", TRIGGER_FIELDS, _BOTH, area=True, anywhere=True),
        MarkerClass("raider_start", "#548cff", (SEAT, CHARACTER), _RAID),
    )
}
# The kit's drop-down lists. Two are named apart from a class, and that of `objective` has the usual pairs.
_PAIRS = tuple(
    f"{first}, {then}"
    for first in (Objective.BURN, Objective.EXTERMINATE, Objective.DEFEND)
    for then in (Objective.ESCAPE, Objective.ESCORT)
)
DROP_DOWNS = {
    field.name: (field.name, field.choices) for field in (MODE, FACING, COLOUR, GOAL_KIND, WHEN, END)
} | {
    OBJECTIVE.name: ("map_objective", (*OBJECTIVE.choices, *_PAIRS)),
    DECK_LOOK.name: ("deck_look", DECK_LOOK.choices),
}
ALL_NAMES = {
    field.name for fields in (MAP_FIELDS, *(kind.fields for kind in KINDS.values())) for field in fields
}
