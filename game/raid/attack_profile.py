"""An attack profile holds the scores that one weapon needs against one target. Rolls and odds both use it."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from .setup import NEVER, Amount, Profile, Weapon
from .weapon_bonuses import covers, improved

# Beyond this many inches, a Conversion weapon's hits are critical on this score.
CONVERSION_RANGE, _CONVERSION_SCORE = 12, 4
# Indirect Fire needs at least this score against a target out of sight.
_UNSEEN_SCORE = 4


class AttackConditions(Struct, frozen=True, gc=False):
    half_range: bool = False
    cover: bool = False
    stationary: bool = False
    charged: bool = False
    # This comes from traits, and is not yet capped.
    hit_modifier: int = 0
    boosted: bool = False
    shielded: bool = False
    # The target is beyond `CONVERSION_RANGE`.
    far: bool = False
    unseen: bool = False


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
    save: int
    # This is the save against a critical wound.
    critical_save: int
    damage: Amount
    reduction: int
    fnp: int
    critical_hit: int = 6
    # A hit or wound die that shows this or less is rolled again.
    hit_reroll: int = 0
    wound_reroll: int = 0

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


def _hit_score(attacker: Profile, weapon: Weapon, defender: Profile, conditions: AttackConditions) -> int:
    if weapon.torrent:
        return 0
    melee, guard = weapon.melee, defender.traits
    aim = (
        conditions.hit_modifier
        + covers(attacker.traits.hit_bonus, melee)
        - covers(guard.harder_to_hit, melee)
    )
    if not melee:
        aim += (weapon.heavy and conditions.stationary) - guard.stealth - conditions.unseen
    return max(_modified(weapon.skill, aim), _UNSEEN_SCORE * conditions.unseen)


def _wound_score(attacker: Profile, weapon: Weapon, defender: Profile, conditions: AttackConditions) -> int:
    melee, guard = weapon.melee, defender.traits
    modifier = (weapon.lance and conditions.charged) + covers(attacker.traits.wound_bonus, melee)
    modifier -= covers(guard.harder_to_wound, melee)
    modifier -= weapon.strength > defender.toughness and covers(guard.harder_to_wound_if_stronger, melee)
    return _modified(_to_wound(weapon.strength, defender.toughness), modifier)


def _rerolled(score: int, failures: bool, ones: bool) -> int:
    return score and (score - 1 if failures else int(ones))


@lru_cache(1 << 12)
def attack_profile(
    attacker: Profile, weapon: Weapon, defender: Profile, conditions: AttackConditions
) -> AttackProfile:
    traits, melee, shot = attacker.traits, weapon.melee, not weapon.melee
    weapon = improved(weapon, traits, conditions.boosted)
    close = shot and conditions.half_range
    hit = _hit_score(attacker, weapon, defender, conditions)
    critical = min([6, *(score for keyword, score in weapon.anti if keyword in defender.keywords)])
    wound = min(critical, _wound_score(attacker, weapon, defender, conditions))
    cover, ap = shot and conditions.cover and not weapon.ignores_cover, weapon.ap
    critical_ap = (shot and traits.ranged_critical_wound_ap) or ap
    return AttackProfile(
        attacks=weapon.attacks + (weapon.rapid_fire if close else 0),
        hit=hit,
        critical_hit=max(hit, _CONVERSION_SCORE) if weapon.conversion and conditions.far else 6,
        hit_reroll=_rerolled(hit, covers(traits.reroll_hits, melee), covers(traits.reroll_hit_ones, melee)),
        lethal=weapon.lethal_hits,
        sustained=Amount.of(weapon.sustained_hits),
        wound=wound,
        critical=critical,
        wound_reroll=_rerolled(
            wound,
            weapon.twin_linked or covers(traits.reroll_wounds, melee),
            covers(traits.reroll_wound_ones, melee),
        ),
        save=_to_save(defender, ap, cover, conditions.shielded),
        critical_save=(
            NEVER
            if weapon.devastating_wounds
            else _to_save(defender, critical_ap, cover, conditions.shielded)
        ),
        damage=weapon.damage + (weapon.melta if close else 0),
        reduction=defender.traits.damage_reduction,
        fnp=defender.fnp,
    )


def mortal_wounds(
    attacker: Profile, defender: Profile, melee: bool, charged: bool
) -> tuple[AttackProfile, ...]:
    """Return the roll for mortal wounds that opens such an attack, if any, as a hit that allows no save."""
    traits = attacker.traits
    when = traits.mortal_wounds_when
    if not traits.mortal_wounds or not (melee and charged if when == "charge" else covers(when, melee)):
        return ()
    stats = AttackProfile(
        attacks=Amount(1),
        hit=0,
        lethal=False,
        sustained=Amount(),
        wound=traits.mortal_wounds_on,
        critical=6,
        save=NEVER,
        critical_save=NEVER,
        damage=traits.mortal_wounds,
        reduction=0,
        fnp=defender.fnp,
    )
    return (stats,)


def unsaved_per_attack(stats: AttackProfile) -> float:
    """Return the mean number of wounds that one attack gets past the save."""
    hit_dice = 2 - chance(stats.hit_reroll + 1)
    critical_hits = chance(stats.critical_hit) * hit_dice if stats.hit else 0
    lethal = critical_hits * stats.lethal
    rolls = (chance(stats.hit) * hit_dice if stats.hit else 1) - lethal + critical_hits * stats.sustained.mean
    rolls *= 2 - chance(stats.wound_reroll + 1)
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
    """Return the most harmful set of weapons that reach that far and may be used together, with any
    mortal wounds."""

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
        best = (*sorted(first, key=harm)[-1:], *second)
    else:
        best = max(first, second, key=lambda group: sum(map(harm, group)))
    return best and (*best, *mortal_wounds(attacker, defender, melee, conditions.charged))
