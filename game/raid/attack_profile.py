"""An attack profile holds the scores that one weapon needs against one target. Rolls and odds both use it."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from .setup import NEVER, Amount, Profile, Weapon


class AttackConditions(Struct, frozen=True, gc=False):
    half_range: bool = False
    cover: bool = False
    stationary: bool = False
    charged: bool = False
    # This comes from traits, and is not yet capped.
    hit_modifier: int = 0
    boosted: bool = False
    shielded: bool = False


class AttackProfile(Struct, frozen=True, cache_hash=True):
    """Each score is what an unmodified d6 must show."""

    attacks: Amount
    # With 0, the attack hits without a roll.
    hit: int
    lethal: bool
    # These extra hits are rolled for each critical hit.
    sustained: Amount
    wound: int
    critical: int
    twin_linked: bool
    save: int
    # This is the save against a critical wound.
    critical_save: int
    damage: Amount
    reduction: int
    fnp: int

    def harm(self, rolled: int) -> int:
        """Return the damage that a roll of `damage` deals."""
        return max(1, rolled - self.reduction)

    def harms(self) -> Counter[int]:
        """Count the ways in which the dice deal each damage."""
        harms = Counter[int]()
        for rolled, ways in self.damage.totals().items():
            harms[self.harm(rolled)] += ways
        return harms


def chance(score: int) -> float:
    """Return the probability that a d6 shows the score or more."""
    return (NEVER - score) / 6


def _modified(score: int, modifier: int) -> int:
    # Modifiers net to at most one either way, a 1 always fails and a 6 always succeeds.
    return min(6, max(2, score - min(1, max(-1, modifier))))


def _to_wound(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    if strength < toughness:
        return 6 if 2 * strength <= toughness else 5
    return 4


def _to_save(defender: Profile, ap: int, cover: bool, shielded: bool) -> int:
    armour = defender.save - ap - (cover and (defender.save > 3 or ap < 0))
    shield = defender.traits.once_per_game_invuln if shielded else 0
    return max(2, min(armour, defender.invuln, shield or NEVER))


@lru_cache(1 << 12)
def attack_profile(
    attacker: Profile, weapon: Weapon, defender: Profile, conditions: AttackConditions
) -> AttackProfile:
    traits, shot = attacker.traits, not weapon.melee
    close = shot and conditions.half_range
    boost = traits.once_per_game_melee_bonus if conditions.boosted and not shot else 0
    aim = conditions.hit_modifier + (shot and weapon.heavy and conditions.stationary)
    wound = _to_wound(weapon.strength + boost, defender.toughness)
    critical = min([6, *(score for keyword, score in weapon.anti if keyword in defender.keywords)])
    cover, ap = shot and conditions.cover and not weapon.ignores_cover, weapon.ap - boost
    critical_ap = (shot and traits.ranged_critical_wound_ap) or ap
    return AttackProfile(
        attacks=weapon.attacks + (weapon.rapid_fire if close else boost),
        hit=0 if weapon.torrent else _modified(weapon.skill, aim),
        lethal=weapon.lethal_hits,
        sustained=Amount.of(weapon.sustained_hits),
        wound=min(critical, _modified(wound, weapon.lance and conditions.charged)),
        critical=critical,
        twin_linked=weapon.twin_linked,
        save=_to_save(defender, ap, cover, conditions.shielded),
        critical_save=(
            NEVER
            if weapon.devastating_wounds
            else _to_save(defender, critical_ap, cover, conditions.shielded)
        ),
        damage=weapon.damage + (weapon.melta if close else boost),
        reduction=defender.traits.damage_reduction,
        fnp=defender.fnp,
    )


def unsaved_per_attack(stats: AttackProfile) -> float:
    """Return the mean number of wounds that one attack gets past the save."""
    critical_hits = chance(6) if stats.hit else 0
    lethal = critical_hits * stats.lethal
    rolls = (chance(stats.hit) if stats.hit else 1) - lethal + critical_hits * stats.sustained.mean
    if stats.twin_linked:
        rolls *= 2 - chance(stats.wound)
    critical = rolls * chance(stats.critical)
    ordinary = rolls * chance(stats.wound) - critical + lethal
    return ordinary * (1 - chance(stats.save)) + critical * (1 - chance(stats.critical_save))


@lru_cache(1 << 12)
def mean_damage(stats: AttackProfile, wounds: int) -> float:
    """Estimate the damage quickly, for ranking attacks. No single attack counts for more than `wounds`."""
    harms, felt = stats.harms(), 1 - chance(stats.fnp)
    each = sum(min(wounds, harm * felt) * ways for harm, ways in harms.items()) / harms.total()
    return stats.attacks.mean * unsaved_per_attack(stats) * each


_PLAIN = AttackConditions()


@lru_cache(1 << 12)
def best_attacks(
    attacker: Profile,
    defender: Profile,
    melee: bool,
    conditions: AttackConditions = _PLAIN,
    inches: float = 0,
) -> tuple[AttackProfile, ...]:
    """Return the most harmful set of weapons that reach that far and may be used together."""

    def harm(stats: AttackProfile) -> float:
        return mean_damage(stats, defender.wounds)

    # The second group holds the pistols, or in melee the Extra Attacks weapons.
    groups: tuple[dict[str, AttackProfile], dict[str, AttackProfile]] = {}, {}
    for weapon in attacker.weapons:
        if weapon.melee == melee and weapon.range >= inches:
            group = groups[weapon.extra_attacks if melee else weapon.pistol]
            stats = attack_profile(attacker, weapon, defender, conditions)
            group[weapon.name] = max(group.get(weapon.name, stats), stats, key=harm)
    first, second = (tuple(group.values()) for group in groups)
    if melee:
        return (*sorted(first, key=harm)[-1:], *second)
    return max(first, second, key=lambda group: sum(map(harm, group)))
