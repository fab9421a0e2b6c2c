"""A setup holds all that never changes in a raid: the map, the entrants and the numbers of the rules.

A setup is stored in saves, so a field is only ever added, with a default. Distances here are inches.
"""

from collections import Counter
from itertools import product
from typing import dataclass_transform

from msgspec import Struct

from ..board.layout import Layout
from ..core.dice import Dice

ENEMY = "enemy"
MOST_RAIDERS = 8
MOST_GMS = 4
MOST_NURGLE = 200
# No d6 reaches this score, so it stands for no save or no Feel No Pain.
NEVER = 7

INFANTRY = "Infantry"
JUMP_PACK = "Jump Pack"


def raider_seat(slot: int) -> str:
    """Return the seat of the entrant at that index."""
    return f"raider{slot + 1}"


def gm_seat(gm: int) -> str:
    """Return the seat of the GM at that index."""
    return f"{ENEMY}{gm + 1}" if gm else ENEMY


def is_gm(seat: str | None) -> bool:
    return seat is not None and seat.startswith(ENEMY)


@dataclass_transform(frozen_default=True)
class DataRecord(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """Subclasses are read from the data files, where a misspelt key must not pass unnoticed."""


class Amount(DataRecord):
    """An amount is a number that may be rolled, such as 2, D3 or 2D6+1."""

    plus: int = 0
    dice: int = 0
    sides: int = 6
    # These D3s are rolled as well, as when Melta D3 adds to a damage of D6.
    d3s: int = 0

    @staticmethod
    def of(value: "int | Amount") -> "Amount":
        return Amount(value) if isinstance(value, int) else value

    def __str__(self) -> str:
        counts = Counter(self.pool)
        dice = [f"{count if count > 1 else ''}D{sides}" for sides, count in counts.items()]
        return "+".join([*dice, str(self.plus)] if self.plus or not dice else dice)

    def __add__(self, more: "int | Amount") -> "Amount":
        if not more:
            return self
        other = Amount.of(more)
        plus, pool = self.plus + other.plus, self.pool + other.pool
        if 3 in pool and 6 not in pool:
            return Amount(plus, len(pool), 3)
        return Amount(plus, pool.count(6), 6, pool.count(3))

    @property
    def pool(self) -> tuple[int, ...]:
        """The pool lists the sides of each die."""
        return (self.sides,) * self.dice + (3,) * self.d3s

    @property
    def mean(self) -> float:
        return self.plus + self.dice * (self.sides + 1) / 2 + 2 * self.d3s

    @property
    def most(self) -> int:
        return self.plus + sum(self.pool)

    def totals(self) -> Counter[int]:
        """Count the ways in which the dice come to each total."""
        ways = Counter([self.plus])
        for sides in self.pool:
            before, ways = ways, Counter()
            for total, face in product(before, range(1, sides + 1)):
                ways[total + face] += before[total]
        return ways

    def roll(self, dice: Dice) -> int:
        return self.plus + sum([dice.d6() if sides == 6 else dice.d3() for sides in self.pool])


class Weapon(DataRecord):
    """This is one mode of one weapon. `keywords` are for show; the fields after it are what they mean."""

    name: str
    # A melee weapon has a range of 0.
    range: int
    attacks: Amount
    skill: int
    strength: int
    ap: int
    damage: Amount
    mode: str = ""
    # The style sets how its shots look and sound.
    style: str = "bolt"
    keywords: tuple[str, ...] = ()
    assault: bool = False
    heavy: bool = False
    pistol: bool = False
    torrent: bool = False
    lethal_hits: bool = False
    devastating_wounds: bool = False
    twin_linked: bool = False
    hazardous: bool = False
    ignores_cover: bool = False
    blast: bool = False
    lance: bool = False
    extra_attacks: bool = False
    psychic: bool = False
    # Each is a plain number unless it is rolled, in saves too.
    rapid_fire: int | Amount = 0
    melta: int | Amount = 0
    sustained_hits: int | Amount = 0
    # Each pair is a target's keyword, and the wound roll that is critical against it.
    anti: tuple[tuple[str, int], ...] = ()
    one_shot: bool = False
    indirect_fire: bool = False
    conversion: bool = False
    overcharge: bool = False
    # These are among `keywords` too, and have no effect.
    unknown_keywords: tuple[str, ...] = ()

    @property
    def melee(self) -> bool:
        return not self.range

    @property
    def hazard_fails_on(self) -> int:
        """Its Hazardous test fails on this roll or less."""
        return 3 if self.overcharge else int(self.hazardous)

    def used_up(self, used: tuple[str, ...]) -> bool:
        return self.one_shot and self.name in used

    @property
    def label(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name


class Traits(DataRecord):
    """A value of 0 or None means that the model has no such trait. `raid_traits.toml` describes each."""

    reroll_charge: bool = False
    reroll_advance: bool = False
    shoot_after_fall_back: bool = False
    charge_after_fall_back: bool = False
    guide_hit_bonus: int = 0
    guide_range: int = 0
    ranged_critical_wound_ap: int = 0
    damage_reduction: int = 0
    once_per_game_invuln: int = 0
    once_per_game_melee_bonus: int = 0
    reaction_shot_range: int = 0
    reaction_move: Amount | None = None
    engaged_enemy_melee_hit_mod: int = 0
    full_heal_each_phase: bool = False
    deadly_demise: Amount | None = None
    revive_once_on: int = 0
    revive_wounds: int | Amount = 0
    plague_wind_move_mod: int = 0
    fly: bool = False
    stealth: bool = False
    harder_to_hit: str = ""
    harder_to_wound: str = ""
    harder_to_wound_if_stronger: str = ""
    reroll_hits: str = ""
    reroll_hit_ones: str = ""
    reroll_wounds: str = ""
    reroll_wound_ones: str = ""
    hit_bonus: str = ""
    wound_bonus: str = ""
    ranged_attacks: int = 0
    ranged_strength: int = 0
    ranged_ap: int = 0
    ranged_damage: int = 0
    ranged_keywords: tuple[str, ...] = ()
    melee_attacks: int = 0
    melee_strength: int = 0
    melee_ap: int = 0
    melee_damage: int = 0
    melee_keywords: tuple[str, ...] = ()
    once_per_game_attacks: int = 0
    once_per_game_strength: int = 0
    once_per_game_ap: int = 0
    once_per_game_damage: int = 0
    once_per_game_keywords: tuple[str, ...] = ()
    once_per_game_weapons: str = "melee"
    mortal_wounds: Amount | None = None
    mortal_wounds_on: int = 0
    mortal_wounds_when: str = "charge"
    shoot_after_advance: bool = False
    charge_after_advance: bool = False


class Profile(DataRecord):
    id: str
    name: str
    faction: str
    move: int
    toughness: int
    wounds: int
    weapons: tuple[Weapon, ...]
    save: int = NEVER
    invuln: int = NEVER
    fnp: int = NEVER
    # This Feel No Pain score applies to the last wound alone.
    last_wound: int = NEVER
    keywords: tuple[str, ...] = ()
    traits: Traits = Traits()
    points: int = 0
    # A Nurgle model's body yields archeotech on a d6 of `loot_on`.
    nurgle: bool = False
    loot_on: int = NEVER
    # This names its figure and portrait, with any colour and picture: see `content.appearance`.
    figure: str = "custom"
    about: str = ""
    # These abilities are on its card, but have no effect in a raid.
    left_out: tuple[str, ...] = ()

    @property
    def jump_pack(self) -> bool:
        return JUMP_PACK in self.keywords

    @property
    def fires_unseen(self) -> bool:
        return any(weapon.indirect_fire for weapon in self.weapons)


class Noise(DataRecord):
    """Each act changes a raider's sound level by this much."""

    shooting: int
    advancing: int
    fighting: int
    jump_pack: int
    falling_back: int
    other_movement: int
    sneaking: int


class SearchBars(DataRecord):
    """Each of these, if true, stops a search. A move counts for the round in which it is made."""

    engaged: bool = False
    falling_back: bool = False
    advancing: bool = False
    jump_pack: bool = False
    enemies_in_the_way: bool = False


class Rules(DataRecord):
    step: float
    diagonal: float
    door: float
    most_wounds: int
    frail_wounds: int
    last_wound: int
    # The wearer of a jump pack, or a prisoner, can walk this far.
    walk: int
    charge_range: int
    quietest: int
    loudest: int
    earshot: int
    noise: Noise
    loot_range: int
    crate_loot: int
    raider_loot: int
    body_loot: int
    exit_range: int
    rot_wounds: Amount
    hazard_wounds: int
    demise_range: int
    most_award: int
    prisoner_weapons: tuple[Weapon, ...]
    search_bars: SearchBars = SearchBars()
    # A vault opens only to a raider who has sneaked and is no louder than this.
    vault_sound: int = 1
    # A prisoner comes within this walk of an open exit if it can. With 0, it may come anywhere.
    prisoner_walk: int = 0


class Entrant(DataRecord):
    """An entrant plays a raider's seat as one character."""

    name: str
    profile: str


class Setup(Struct, frozen=True):
    """`gm_count` seats share the Nurgle side, each with its own models.

    With `gm`, a person holds one of them. Each then arranges its garrison before the raid, and may choose
    the rot and award archeotech.
    """

    layout: Layout
    rules: Rules
    profiles: dict[str, Profile]
    entrants: tuple[Entrant, ...]
    gm: bool = False
    gm_count: int = 1
    # Each GM's army has one profile id for each model. A GM with none uses the ship's own models.
    armies: tuple[tuple[str, ...], ...] = ()

    def postable(self, gm: int) -> list[Profile]:
        """Return the kinds of model that the GM may post."""
        if gm < len(self.armies) and self.armies[gm]:
            return [self.profiles[kind] for kind in dict.fromkeys(self.armies[gm])]
        brought = {kind for army in self.armies for kind in army}
        return [kind for kind in self.profiles.values() if kind.nurgle and kind.id not in brought]

    @property
    def gm_seats(self) -> tuple[str, ...]:
        return tuple(map(gm_seat, range(self.gm_count)))
