"""A setup is all that never changes in a mission: the map, the forces and the rules' numbers.

A setup is stored in saves, so a field is only ever added, with a default.
"""

from collections.abc import Sequence
from enum import StrEnum
from math import inf
from typing import Annotated, dataclass_transform

from msgspec import Meta, Struct

from ..board.layout import Layout

SQUAD = "squad"
ENEMY = "enemy"
# This is the highest roll of the command die.
MOST_CP = 6

Score = Annotated[int, Meta(ge=1, le=6)]
Count = Annotated[int, Meta(ge=1)]


@dataclass_transform(frozen_default=True)
class DataRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """This is read from the data files, where a misspelt key must not pass unnoticed."""


class WeaponKind(StrEnum):
    GUN = "gun"
    TEMPLATE = "template"
    FRAG = "frag"


class Special(StrEnum):
    DOORBUSTER = "doorbuster"
    WARP_JUMP = "warp_jump"
    RANGEFINDER = "rangefinder"
    STUNTY = "stunty"


class Effect(StrEnum):
    """These are the things that a trait or a piece of gear can do."""

    SWAP = "swap"
    DODGE = "dodge"
    FIRE_PAST = "fire_past"
    SHOVE = "shove"
    GUARD = "guard"
    WELD = "weld"
    URGE = "urge"
    LISTEN = "listen"
    GRENADE = "grenade"
    MINE = "mine"
    FIREBOMB = "firebomb"
    STIMULANT = "stimulant"


class Ability(DataRecord):
    """An ability is a soldier's trait, or a piece of gear, which works once."""

    id: str
    name: str
    about: str
    effect: Effect
    cost: Annotated[int, Meta(ge=0)]
    range: Count = 1
    kill: Score = 4
    # This is how many AP or assault dice it gives.
    amount: Count = 1
    # Only these models may take it. With none, any may.
    models: tuple[str, ...] = ()

    @property
    def keeps_overwatch(self) -> bool:
        return self.effect in (Effect.DODGE, Effect.GUARD, Effect.URGE, Effect.LISTEN)


class Weapon(DataRecord):
    id: str
    name: str
    kind: WeaponKind
    dice: Count
    kill: Score
    heavy: bool = False
    # None means any range.
    range: Count | None = None
    # None means the same as `kill`.
    kill_allies: Score | None = None
    # Sustained fire lowers the kill score as far as this. None means no sustained fire.
    max_sustain: Score | None = None
    jams_on_double: bool = False
    # This many 1s jam it. With 0, none do.
    jams_on_ones: int = 0
    # None means no limit.
    ammo: Annotated[int, Meta(ge=0)] | None = None
    self_destruct: bool = False
    # This is how its shots look and sound.
    style: str = "bolt"
    # The figures are this game's own, not the published variant's.
    own_design: bool = False


class Gait(DataRecord):
    """A gait gives the AP for a turn and the cost of each move. None forbids the move."""

    ap: int
    forward: int
    back: int
    sideways: int | None = None
    turn: int | None = None
    about: int | None = None


class Profile(DataRecord):
    id: str
    name: str
    gait: str
    weapons: tuple[str, ...] = ()
    assault_dice: Count = 1
    assault_bonus: int = 0
    reroll: bool = False
    specials: tuple[Special, ...] = ()
    # This template goes off when the model blows itself up.
    bomb: str | None = None
    leader: bool = False
    # The model is drawn as this figure. Without one, its id names the figure.
    figure: str = ""
    # Only a kind of stealer has the traits from here on. This many hits kill it.
    wounds: Annotated[int, Meta(ge=1, le=20)] = 1
    # A gun's hit from within its front arc is stopped by a die that reaches this.
    front_save: Annotated[int, Meta(ge=2, le=6)] | None = None
    # Templates do not harm it, and it may step into flames.
    fireproof: bool = False
    # When it dies, each model next to it is hit by a die that reaches this.
    burst: Score | None = None
    # Overwatch does not fire at it.
    evasive: bool = False
    # The computer brings it out to fight, even when the squad has come to kill it.
    bold: bool = False

    @property
    def look(self) -> str:
        """Return the name of the model's figure."""
        return self.figure or self.id


class Costs(DataRecord):
    door: int
    assault: int
    fire_light: int
    fire_heavy: int
    overwatch: int
    unjam: int
    bust_door: int
    bust_bulkhead: int
    warp_jump: int
    detonate: int
    charge: int
    probe: int
    console: int = 1


class Rules(DataRecord):
    gaits: dict[str, Gait]
    costs: Costs
    stealer: Profile
    blip: Profile
    # The bag has this many blips of one stealer, of two, and so on.
    bag: tuple[int, ...]
    overwatch_range: int
    stealer_limit: int
    entry_capacity: int
    # Within this many steps of an entry, a squad model holds back new blips and blockades it.
    guard_range: int
    frag_kill: Score
    door_score: int
    bulkhead_sixes: int
    turn_limit: int
    defend_ammo: int
    exterminate_scattered: int
    clock_seconds: int
    clock_seconds_per_leader: int
    # A section that a trigger sets burning kills each model in it on this score.
    fire_kill: Score = 2
    # A charge can be thrown this many squares. With 0, it is only set from inside.
    charge_range: int = 0
    # A force that needs charges gives them to this many models.
    charge_carriers: int = 1


class Recruit(DataRecord):
    profile: str
    name: str
    leader: bool = False
    # Both hold ids of the setup's abilities.
    traits: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    # This is the seed of a campaign soldier's own face.
    portrait: int | None = None


class Force(DataRecord):
    """A force is one squad, in squad order. `reserves` of its models start off the board."""

    species: str
    recruits: tuple[Recruit, ...]
    reserves: int = 0
    # These are not in the game until they join it. They are numbered after the recruits.
    latecomers: tuple[Recruit, ...] = ()
    # This is the species' colour, such as "#6ebeff". A save of format 1 has none.
    colour: str = ""
    # It is given charges for the map's targets even if some of its models can burn.
    charges: bool = False
    # Its dead are lost to later missions too.
    permadeath: bool = False


class Setup(Struct, frozen=True):
    layout: Layout
    rules: Rules
    profiles: dict[str, Profile]
    weapons: dict[str, Weapon]
    forces: tuple[Force, ...]
    # These are the kinds of stealer other than the rules' ordinary one, by id.
    kinds: dict[str, Profile] = {}
    # These are all the traits and all the gear, by id.
    abilities: dict[str, Ability] = {}

    @property
    def last_turn(self) -> int:
        return self.layout.turn_limit or self.rules.turn_limit

    def burns(self, profile: Profile, shots: Sequence[int | None], charges: int) -> float:
        """Return how many targets a model could destroy with those shots and charges left."""
        total: float = charges + bool(profile.bomb)
        for weapon, left in zip(profile.weapons, shots, strict=True):
            if self.weapons[weapon].kind is WeaponKind.TEMPLATE:
                total += inf if left is None else left
        return total
