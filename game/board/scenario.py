"""A scenario is what a map adds to its floor plan: regions, consoles, objectives and triggers.

These are plain values, stored in saves, so a field is only ever added, with a default. The map's reader has
turned each reference to a door, console, entry or region into its squares, and has made the names of flags,
counts, objectives and subjects lower case.
"""

from enum import StrEnum
from typing import dataclass_transform

from msgspec import Struct

from .geometry import Square

Squares = tuple[Square, ...]

# A trigger's `subjects` may name a whole side. In a raid, the squad is the raiders.
SQUAD_SIDE = "squad"
ENEMY_SIDE = "enemy"
# An ally with this profile is the plain soldier of whichever species plays.
PLAIN_SOLDIER = "soldier"
# A condition may read these counts in either mode. They are public, and no trigger sets them.
COUNTS = ("turn", "kills", "losses", "alive", "escaped")
# A raid has these as well. Each is the highest of any raider aboard.
RAID_COUNTS = ("archeotech", "sound")


@dataclass_transform(frozen_default=True)
class Value(Struct, frozen=True, omit_defaults=True):
    pass


class Region(Value):
    name: str
    squares: Squares


class Console(Value):
    """A squad model on it or next to it uses it, which unlocks and opens the doors on `opens`."""

    square: Square
    opens: Squares = ()
    name: str = ""


class EntrySpot(Value):
    """This says more of one of the layout's `entries`. A `closed` one waits for a trigger to open it."""

    square: Square
    name: str = ""
    from_turn: int = 0
    closed: bool = False


class Goal(Value):
    """Every objective has these fields. Its `name` is unique, and without `text` the rules word it.

    An objective is in force once every required one of a lower `stage` is met, and, if it is `hidden`, once a
    trigger has added it. The squad wins when the required ones that it knows of are met, and loses when one
    of them fails.
    """

    name: str
    text: str = ""
    stage: int = 1
    optional: bool = False
    hidden: bool = False
    # This words for the stealers' player what it must prevent.
    stealer_text: str = ""


class Reach(Goal, tag="reach"):
    """`count` squad models stand on `squares` at once or, with `leave`, have left the board by them.

    A `count` of 0 means half of the starting squad, rounded up.
    """

    squares: Squares = ()
    count: int = 1
    leave: bool = False


class Destroy(Goal, tag="destroy"):
    """The sections of `targets` are burnt or blown up: `count` of them, or all with 0."""

    targets: Squares = ()
    count: int = 0


class Hold(Goal, tag="hold"):
    """A place is held at the end of `turns` turns in a row.

    It fails if any of `ducts`, which are among the layout's, is destroyed. With `squares`, a turn counts only
    if it ends with a squad model there and no enemy.
    """

    turns: int = 1
    squares: Squares = ()
    ducts: Squares = ()


class Kill(Goal, tag="kill"):
    """`count` enemies have died since the mission began: any, or those whose name or kind is `subject`.

    With `blockade`, as in `exterminate`, guarding every entry also does, and a blip counts for its value.
    """

    count: int = 1
    subject: str = ""
    blockade: bool = False


class Carry(Goal, tag="carry"):
    """The probe is carried onto `squares` or, with `leave`, off the board by them."""

    squares: Squares = ()
    leave: bool = False


class Survive(Goal, tag="survive"):
    """At least `count` squad models live through the end of `turns` turns."""

    turns: int = 1
    count: int = 1


class Use(Goal, tag="use"):
    """The consoles on `squares` have been used: `count` of them, or all with 0."""

    squares: Squares = ()
    count: int = 0


AnyGoal = Reach | Destroy | Hold | Kill | Carry | Survive | Use


class When(StrEnum):
    TURN = "turn"
    ENTER = "enter"
    CONSOLE = "console"
    # A door opens or is destroyed.
    DOOR = "door"
    DEATH = "death"
    # This happens only in missions: a stealer loses a wound, and lives.
    WOUND = "wound"
    # An objective is met.
    OBJECTIVE = "objective"
    # These happen only in raids: a raider searches, or sneaks.
    SEARCH = "search"
    SNEAK = "sneak"
    # This happens only in missions: a blip turns into stealers.
    REVEAL = "reveal"


class Compare(StrEnum):
    AT_LEAST = ">="
    AT_MOST = "<="
    MORE = ">"
    LESS = "<"
    EQUAL = "="
    UNEQUAL = "!="


class Condition(Value):
    """`name` is one of `COUNTS`, a flag, which starts at 0, or an objective, which is 1 once met.

    So `alarm` is `Condition("alarm")`, and `not alarm` is `Condition("alarm", Compare.EQUAL, 0)`.
    """

    name: str
    compare: Compare = Compare.AT_LEAST
    value: int = 1


class ShowText(Value, tag="text"):
    text: str


class Lock(Value, tag="lock"):
    """The doors close, unless something stands in them, and are locked."""

    doors: Squares


class Unlock(Value, tag="unlock"):
    doors: Squares


class Open(Value, tag="open"):
    """The doors are unlocked and open."""

    doors: Squares


class Seal(Value, tag="seal"):
    """The doors are locked for good: no console or trigger opens them again."""

    doors: Squares


class AddBlips(Value, tag="blips"):
    """Blips come from the bag to the entries in `at`, even closed ones, or onto its other squares.

    Without `at`, the stealer side chooses among the open entries.
    """

    count: int
    at: Squares = ()


class NamedModel(Value):
    """`profile` is the id of a squad model if it is an `ally`, or else of an enemy."""

    profile: str
    name: str = ""
    ally: bool = False


class Spawn(Value, tag="spawn"):
    """The models appear on the free squares nearest to `at`.

    Without `at`, allies are reserves of the first squad, and enemies wait behind an open entry.
    """

    models: tuple[NamedModel, ...]
    at: Squares = ()


class OpenEntry(Value, tag="open_entry"):
    entries: Squares


class CloseEntry(Value, tag="close_entry"):
    """No new blip comes to these entries. Those that already wait there may still come on."""

    entries: Squares


class SetBlipRate(Value, tag="blip_rate"):
    per_turn: int


class Burn(Value, tag="burn"):
    """The sections that hold these squares burn until the end of the turn, as if a flamer had hit them."""

    squares: Squares


class Hit(Value, tag="hit"):
    """Each model on these squares takes `count` hits, with no roll and no save."""

    squares: Squares
    count: int = 1


class GiveAmmo(Value, tag="ammo"):
    """Each squad weapon that counts its shots gains this many."""

    shots: int


class SetFlag(Value, tag="set"):
    """The flag becomes `value` or, with `add`, grows by it."""

    name: str
    value: int = 1
    add: bool = False
    # A die with `value` faces is rolled in its stead.
    rolled: bool = False


class AddObjective(Value, tag="add_objective"):
    """This names a `hidden` objective."""

    name: str


class End(Value, tag="end"):
    """The squad wins or loses at once."""

    win: bool


AnyEffect = (
    ShowText
    | Lock
    | Unlock
    | Open
    | Seal
    | AddBlips
    | Spawn
    | OpenEntry
    | CloseEntry
    | SetBlipRate
    | Burn
    | GiveAmmo
    | SetFlag
    | AddObjective
    | End
    | Hit
)


class Trigger(Value):
    """When something happens and all `conditions` hold, the `actions` are carried out in order.

    `squares` narrows where it happens: the region entered, the console, the door or the place of a death.
    `subjects` narrows who or what: an objective's name, or a model's side, name or profile id. An `enter`
    trigger without subjects is for the squad. No trigger fires before `turn`.
    """

    when: When
    actions: tuple[AnyEffect, ...] = ()
    squares: Squares = ()
    subjects: tuple[str, ...] = ()
    turn: int = 0
    conditions: tuple[Condition, ...] = ()
    once: bool = True
    # Messages about the trigger call it this.
    name: str = ""
