"""A `Model` gathers the components of one model into a single value."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..board.geometry import Square
from ..board.scenario import ENEMY_SIDE, SQUAD_SIDE
from . import components as parts
from .setup import JUMP_PACK, NEVER, Profile, Rules, Setup, Traits, gm_seat, raider_seat

_UNSPENT, _EMPTY_HANDED = parts.Spent(), parts.Haul()
_FIRST_GM = parts.Owner(0)


class Model(Struct, frozen=True, gc=False):
    """A model that is not `aboard` has the `square` where it died, or a meaningless one if it lives."""

    id: int
    # A prisoner's profile is the stripped one.
    profile: Profile
    name: str
    seat: str
    aboard: bool
    square: Square
    wounds: int
    raider: parts.Raider | None
    sound: int
    archeotech: int
    kills: int
    gone: parts.Gone | None
    awake: bool
    idle: bool
    spent: parts.Spent
    shielded: bool
    slowed: int
    garrison: int | None
    fallen: parts.Fallen | None
    # Only a guard has a post.
    post: Square | None
    last_move: parts.LastMove | None

    @property
    def armed(self) -> Profile:
        """This is the profile without the One Shot weapons that are used up."""
        return _without(self.profile, self.spent.weapons) if self.spent.weapons else self.profile

    @property
    def subjects(self) -> tuple[str, ...]:
        """A trigger may call the model any of these. A player's own name is not among them."""
        own = (SQUAD_SIDE, self.seat) if self.raider else (ENEMY_SIDE, self.name.lower())
        return *own, self.profile.id, self.profile.name.lower()

    @property
    def result(self) -> parts.Result | None:
        """A raider has a result once it is no longer aboard."""
        if not (self.raider and self.gone):
            return None
        fate, prisoner = self.gone.fate, self.raider.prisoner
        kept = self.archeotech if fate is parts.Fate.EXTRACTED else 0
        return parts.Result(
            self.seat, self.name, self.profile.id, prisoner, fate, kept, self.kills, self.gone.round
        )

    def hostile_to(self, other: "Model") -> bool:
        return self.seat != other.seat and (self.raider is not None or other.raider is not None)


@lru_cache(64)
def _without(profile: Profile, used: tuple[str, ...]) -> Profile:
    return replace(profile, weapons=tuple(one for one in profile.weapons if not one.used_up(used)))


@lru_cache(64)
def stripped(profile: Profile, rules: Rules) -> Profile:
    """Return the character's profile as a prisoner."""
    return replace(
        profile,
        move=min(profile.move, rules.walk),
        save=NEVER,
        invuln=NEVER,
        fnp=NEVER,
        traits=Traits(),
        weapons=rules.prisoner_weapons,
        keywords=tuple(word for word in profile.keywords if word != JUMP_PACK),
        figure="prisoner",
    )


def gather(setup: Setup, entity: int, has: dict[type, Any]) -> Model:
    profile, raider = setup.profiles[has[parts.ProfileId].profile], has.get(parts.Raider)
    place = has.get(parts.Placed) or has.get(parts.Body) or has.get(parts.Fallen)
    haul, named = has.get(parts.Haul, _EMPTY_HANDED), has.get(parts.Named)
    return Model(
        id=entity,
        profile=stripped(profile, setup.rules) if raider and not raider.geared else profile,
        name=setup.entrants[raider.slot].name if raider else named.name if named else profile.name,
        seat=raider_seat(raider.slot) if raider else gm_seat(has.get(parts.Owner, _FIRST_GM).gm),
        aboard=parts.Placed in has,
        square=place.square if place else (0, 0),
        wounds=has[parts.Health].wounds,
        raider=raider,
        sound=has[parts.Sound].level if raider else 0,
        archeotech=haul.archeotech,
        kills=haul.kills,
        gone=has.get(parts.Gone),
        awake=parts.Awake in has,
        idle=parts.Idle in has,
        spent=has.get(parts.Spent, _UNSPENT),
        shielded=parts.Shielded in has,
        slowed=has[parts.Slowed].change if parts.Slowed in has else 0,
        garrison=has[parts.Posted].garrison if parts.Posted in has else None,
        fallen=has.get(parts.Fallen),
        post=has[parts.Guard].post if parts.Guard in has else None,
        last_move=has.get(parts.LastMove),
    )
