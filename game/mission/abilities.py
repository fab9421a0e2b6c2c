"""The rules, the AI and the screens all ask here which traits and gear a model has, or may have."""

from collections.abc import Mapping

from msgspec.structs import replace

from .components import Guard, UsedGear
from .setup import Ability, Effect, Profile, Recruit, Setup, Weapon, WeaponKind

# A model has a key and a button for this many of each.
MOST_TRAITS = 3
MOST_GEAR = 2
# The exact odds list every throw, so a guard's dice stop here.
MOST_ASSAULT_DICE = 5


def suits(ability: Ability, profile: Profile, weapons: Mapping[str, Weapon]) -> bool:
    """Return whether a model of that profile may take the trait or carry the gear."""
    if ability.models and profile.id not in ability.models:
        return False
    has_gun = any(weapons[weapon].kind is WeaponKind.GUN for weapon in profile.weapons)
    return has_gun or ability.effect is not Effect.FIRE_PAST


def gear_left(recruit: Recruit, used: UsedGear | None) -> list[str]:
    left = list(recruit.gear)
    for piece in used.gear if used else ():
        left.remove(piece)
    return left


def abilities_of(setup: Setup, recruit: Recruit, used: UsedGear | None) -> tuple[Ability, ...]:
    """Return the model's traits, and then each piece of gear that it still carries."""
    return tuple(setup.abilities[each] for each in (*recruit.traits, *gear_left(recruit, used)))


def on_guard(profile: Profile, guard: Guard | None) -> Profile:
    """Return the profile that a model fights with."""
    if guard is None:
        return profile
    return replace(profile, assault_dice=min(MOST_ASSAULT_DICE, profile.assault_dice + guard.dice))
