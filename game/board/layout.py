"""A layout is a map as plain values, once its Tiled file has been read and checked.

Layouts are stored in saves, so a field is only ever added, with a default.
"""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import asdict, replace

from .geometry import Facing, Square
from .scenario import AnyGoal, Console, EntrySpot, Region, Trigger, Value


class Mode(StrEnum):
    MISSION = "mission"
    RAID = "raid"


class Objective(StrEnum):
    BURN = "burn"
    EXTERMINATE = "exterminate"
    ESCORT = "escort"
    ESCAPE = "escape"
    DEFEND = "defend"


class DoorSpot(Struct, frozen=True, omit_defaults=True):
    square: Square
    bulkhead: bool = False
    open: bool = False
    # Nobody opens a locked door, and it resists fire and blows as a bulkhead does.
    locked: bool = False
    name: str = ""


class Deployment(Struct, frozen=True, omit_defaults=True):
    """One squad starts on these squares with these facings, listed in reading order."""

    squares: tuple[tuple[Square, Facing], ...]
    reserve: Square
    reserve_facing: Facing
    # No reserve comes on before this turn.
    reserve_from_turn: int = 0


class Exit(Struct, frozen=True):
    """One `exit` object may cover several squares."""

    squares: tuple[Square, ...]
    colour: str = ""


class Crate(Struct, frozen=True):
    """With `vault`, it is a vault that holds that much archeotech."""

    square: Square
    colour: str = "red"
    vault: int = 0


class Garrison(Struct, frozen=True):
    """`models` has one profile id for each model. With `guard`, they keep to their posts."""

    squares: tuple[Square, ...]
    models: tuple[str, ...]
    bonus: int = 0
    guard: bool = False


class Counts(Struct, frozen=True):
    """Each of these stands in for the layout's field of the same name."""

    blips_start: int
    blips_per_turn: int
    kills: int
    turns: int


class SquadLimits(Value):
    """These limit who may play a mission. An empty or zero field sets no limit."""

    species: tuple[str, ...] = ()
    # The squad is exactly these profile ids, in order.
    fixed: tuple[str, ...] = ()
    # No model has one of these profile ids.
    banned: tuple[str, ...] = ()
    max_models: int = 0


class RaiderStart(Value):
    """The raider in this seat starts here. With `character`, a profile id, it plays as that one."""

    square: Square
    character: str = ""


class Layout(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Every tuple of squares is in reading order."""

    title: str
    sections: tuple[tuple[Square, ...], ...]
    mode: Mode = Mode.MISSION
    briefing: str = ""
    doors: tuple[DoorSpot, ...] = ()
    exits: tuple[Exit, ...] = ()

    # These fields are for missions. Without an objective, as in a rule case, the game never ends.
    objective: Objective | None = None
    entries: tuple[Square, ...] = ()
    deployments: tuple[Deployment, ...] = ()
    # There is one square for each target section.
    targets: tuple[Square, ...] = ()
    ducts: tuple[Square, ...] = ()
    # The probe lies loose here at the start. With None, a model of the player's choice carries it.
    probe: Square | None = None
    blips_start: int = 0
    blips_per_turn: int = 0
    kills: int = 0
    turns: int = 0
    # With 0, only the objective caps ammo.
    max_ammo: int = 0

    # These fields are for raids.
    crates: tuple[Crate, ...] = ()
    garrisons: tuple[Garrison, ...] = ()
    exits_closed_per_round: int = 1

    # Without this, a mission's stealers get a briefing that suits its objective.
    stealer_briefing: str = ""
    # A raid is made for this many raiders.
    raiders: int = 4

    # These fields are for scenarios. Regions, consoles, triggers and the ending texts serve raids too.
    regions: tuple[Region, ...] = ()
    consoles: tuple[Console, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    victory_text: str = ""
    defeat_text: str = ""
    # These follow `objective`, one stage each.
    later_objectives: tuple[Objective, ...] = ()
    # These are the map's own, and `objective` may then be None. `objectives_of` gives both kinds together.
    objectives: tuple[AnyGoal, ...] = ()
    # Only an entry that is named, timed or closed needs one.
    entry_spots: tuple[EntrySpot, ...] = ()
    # The squad loses if it has not won when this turn ends. With 0, the rules' own limit holds.
    turn_limit: int = 0
    squad_limits: SquadLimits | None = None
    # Each new blip hides one of these kinds of stealer, drawn at random. A kind may be listed several times.
    blip_kinds: tuple[str, ...] = ()
    # These are for a raid's first seats, in order. Any further raiders start at random.
    starts: tuple[RaiderStart, ...] = ()

    # A mission may offer a second set of counts. With `classic`, they are the ones in force.
    classic_counts: Counts | None = None
    classic: bool = False
    # These are the flags that a campaign hands to the map, each with the value that it starts at.
    inherits: tuple[tuple[str, int], ...] = ()
    # These are shown to the stealers' player when it wins, and when it loses.
    stealer_victory_text: str = ""
    stealer_defeat_text: str = ""

    @property
    def full_title(self) -> str:
        return f"{self.title} (classic)" if self.classic else self.title

    @property
    def limits(self) -> SquadLimits:
        return self.squad_limits or SquadLimits()

    def inheriting(self, flags: Mapping[str, int]) -> "Layout":
        """Return the layout as it starts in a campaign's run that has those flags."""
        return replace(self, inherits=tuple((name, flags.get(name, 0)) for name, _ in self.inherits))

    def played_as(self, classic: bool) -> "Layout":
        """Return a map's layout at its classic counts, if they are wanted and it has any."""
        if classic and self.classic_counts:
            return replace(self, classic=True, **asdict(self.classic_counts))
        return self
