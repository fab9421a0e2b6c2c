"""A model's traits improve its weapons, always or once a raid."""

from typing import Any

from msgspec.structs import replace

from .setup import Amount, Traits, Weapon

_GAINED: dict[str, dict[str, Any]] = {
    "Lethal Hits": {"lethal_hits": True},
    "Sustained Hits 1": {"sustained_hits": 1},
    "Sustained Hits 2": {"sustained_hits": 2},
    "Sustained Hits D3": {"sustained_hits": Amount(dice=1, sides=3)},
    "Devastating Wounds": {"devastating_wounds": True},
    "Twin-linked": {"twin_linked": True},
    "Ignores Cover": {"ignores_cover": True},
    "Lance": {"lance": True},
}
# A bonus is to A, S, AP and D, with the keywords gained.
_Bonus = tuple[int, int, int, int, tuple[str, ...]]


def covers(scope: str, melee: bool) -> bool:
    """Tell whether a trait's choice of "ranged", "melee" or "both" takes in that kind of attack."""
    return scope in ("both", "melee" if melee else "ranged")


def _constant(traits: Traits, melee: bool) -> _Bonus:
    if melee:
        return (
            traits.melee_attacks,
            traits.melee_strength,
            traits.melee_ap,
            traits.melee_damage,
            traits.melee_keywords,
        )
    return (
        traits.ranged_attacks,
        traits.ranged_strength,
        traits.ranged_ap,
        traits.ranged_damage,
        traits.ranged_keywords,
    )


def _once(traits: Traits, melee: bool) -> _Bonus:
    fury = traits.once_per_game_melee_bonus * melee
    if not covers(traits.once_per_game_weapons, melee):
        return fury, fury, fury, fury, ()
    return (
        fury + traits.once_per_game_attacks,
        fury + traits.once_per_game_strength,
        fury + traits.once_per_game_ap,
        fury + traits.once_per_game_damage,
        traits.once_per_game_keywords,
    )


def has_boost(traits: Traits, melee: bool) -> bool:
    """Tell whether the traits hold a once-a-raid bonus for that kind of attack."""
    return any(_once(traits, melee))


def _with_bonus(weapon: Weapon, bonus: _Bonus) -> Weapon:
    if not any(bonus):
        return weapon
    attacks, strength, ap, damage, keywords = bonus
    # Sustained Hits does not add up: the best one holds.
    forms = [weapon]
    for keyword in keywords:
        forms.append(replace(forms[-1], **_GAINED[keyword]))
    return replace(
        forms[-1],
        sustained_hits=max((form.sustained_hits for form in forms), key=lambda hits: Amount.of(hits).mean),
        attacks=weapon.attacks + attacks,
        strength=weapon.strength + strength,
        ap=weapon.ap - ap,
        damage=weapon.damage + damage,
    )


def improved(weapon: Weapon, traits: Traits, boosted: bool) -> Weapon:
    """Return the weapon as its bearer uses it."""
    weapon = _with_bonus(weapon, _constant(traits, weapon.melee))
    return _with_bonus(weapon, _once(traits, weapon.melee)) if boosted else weapon
