"""The rules, the AI and the screens all ask here who may have a trait or a piece of gear."""

from collections.abc import Mapping

from .setup import Ability, Effect, Profile, Weapon, WeaponKind

# A model has a key and a button for this many of each.
MOST_TRAITS = 3
MOST_GEAR = 2


def suits(ability: Ability, profile: Profile, weapons: Mapping[str, Weapon]) -> bool:
    """Return whether a model of that profile may take the trait or carry the gear."""
    if ability.models and profile.id not in ability.models:
        return False
    has_gun = any(weapons[weapon].kind is WeaponKind.GUN for weapon in profile.weapons)
    return has_gun or ability.effect is not Effect.FIRE_PAST
