"""Puts the raid data in words, for the lobby and the rules reference."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...board.layout import Layout
from ...content.raid_data import raid_data
from ...content.traits import describe_keywords, describe_traits, glossary
from ...raid.attack_profile import AttackConditions, attack_profile
from ...raid.odds import attack_odds, odds_of
from ...raid.setup import NEVER, Profile, Rules, Weapon
from ..widgets.tables import Table
from .phrases import NONE, percent, signed

WEAPON_COLUMNS = {"Weapon": 4.6, "Range": 1.5, "A": 1.2, "Hit": 1, "S": 0.8, "AP": 0.9, "D": 1.2}


def rules() -> Rules:
    return raid_data().rules


def score(needed: int) -> str:
    return NONE if needed >= NEVER else f"{needed}+"


def stats(profile: Profile) -> dict[str, str]:
    return {
        "Move": f'{profile.move}"',
        "Tough": str(profile.toughness),
        "Wounds": str(profile.wounds),
        "Save": score(profile.save),
        "Invuln": score(profile.invuln),
        "FNP": score(profile.fnp),
    }


def weapon_row(weapon: Weapon) -> tuple[str, ...]:
    return (
        weapon.label,
        "Melee" if weapon.melee else f'{weapon.range}"',
        str(weapon.attacks),
        "auto" if weapon.torrent else score(weapon.skill),
        str(weapon.strength),
        signed(weapon.ap),
        str(weapon.damage),
    )


def _best_kill(attacker: Profile, defender: Profile, melee: bool) -> str:
    terms = (
        attack_profile(attacker, each, defender, AttackConditions())
        for each in attacker.weapons
        if each.melee == melee
    )
    kills = [odds_of((each,), defender.wounds, defender.last_wound).kill for each in terms]
    return percent(max(kills)) if kills else NONE


def _best_reply(foe: Profile, raider: Profile) -> str:
    odds = [attack_odds(foe, weapon, raider, AttackConditions()) for weapon in foe.weapons if weapon.melee]
    best = max(odds, key=lambda each: (each.kill, each.mean_damage), default=None)
    return f"{float(best.mean_damage):.1f} wounds" if best else NONE


def typical_foes(
    layout: Layout, armies: Sequence[Sequence[Profile]] = ((),), most: int = 4
) -> tuple[Profile, ...]:
    """Return foes at even steps from the weakest to the strongest. A GM with no army has the garrison."""
    ships_own = [raid_data().nurgle[model] for garrison in layout.garrisons for model in garrison.models]
    kinds = {model for army in armies for model in army or ships_own}
    ranked = sorted(kinds, key=lambda foe: (foe.wounds, foe.toughness, -foe.save, foe.id, foe.name))
    if len(ranked) <= most:
        return tuple(ranked)
    return tuple(ranked[round(number * (len(ranked) - 1) / (most - 1))] for number in range(most))


@lru_cache(maxsize=64)
def match_ups(raider: Profile, foes: tuple[Profile, ...]) -> Table:
    """Tabulate the odds of one attack with the best weapon of each kind, in the open."""
    rows = [
        (foe.name, _best_kill(raider, foe, False), _best_kill(raider, foe, True), _best_reply(foe, raider))
        for foe in foes
    ]
    columns = {"Against": 2.8, "Best gun kills": 2, "Melee kills": 1.7, "Its melee deals": 2}
    return Table(columns, rows, [foe.figure for foe in foes])


def _model_table(profiles: Iterable[Profile]) -> Table:
    listed = list(profiles)
    rows = [(p.name, *stats(p).values(), " ".join(describe_traits(p)) or NONE) for p in listed]
    columns = {"Model": 4.2, "M": 0.9, "T": 0.7, "W": 0.7, "Sv": 0.8, "Inv": 0.9, "FNP": 1, "Traits": 6}
    return Table(columns, rows, [profile.figure for profile in listed])


def _weapon_table(profiles: Iterable[Profile]) -> Table:
    rows = [
        ("" if number else profile.name, *weapon_row(weapon), describe_keywords(weapon))
        for profile in profiles
        for number, weapon in enumerate(profile.weapons)
    ]
    return Table({"Model": 3.6} | WEAPON_COLUMNS | {"Keywords": 4}, rows)


def _noise_table() -> Table:
    noise = rules().noise
    causes = {
        "Shooting, for each target*": noise.shooting,
        "Advancing": noise.advancing,
        "Fighting": noise.fighting,
        "Using a jump pack": noise.jump_pack,
        "Falling back": noise.falling_back,
        "Charging, or any other extra move": noise.other_movement,
        "Sneaking": noise.sneaking,
    }
    return Table({"Cause": 1, "Sound": 1}, [(cause, signed(change)) for cause, change in causes.items()])


def _loot_table() -> Table:
    rows = [
        ("A crate", str(rules().crate_loot)),
        ("A dead raider", f"{rules().raider_loot}, and all it carried"),
    ]
    bodies: dict[int, list[str]] = {}
    for profile in raid_data().nurgle.values():
        bodies.setdefault(profile.loot_on, []).append(profile.name)
    for needed, names in sorted(bodies.items(), reverse=True):
        rows.append((", ".join(names), f"{rules().body_loot} on a roll of {score(needed)}"))
    return Table({"Source": 3, "Archeotech": 2}, rows)


TABLES = {
    "raiders": lambda: _model_table(raid_data().raiders.values()),
    "raider_weapons": lambda: _weapon_table(raid_data().raiders.values()),
    "nurgle": lambda: _model_table(raid_data().nurgle.values()),
    "nurgle_weapons": lambda: _weapon_table(raid_data().nurgle.values()),
    "prisoner_weapons": lambda: Table(WEAPON_COLUMNS, [weapon_row(w) for w in rules().prisoner_weapons]),
    "keywords": lambda: Table({"Keyword": 1, "Effect": 3}, list(glossary().items())),
    "noise": _noise_table,
    "loot": _loot_table,
}
