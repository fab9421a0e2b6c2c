"""A raid profile from its TOML table. Shipped models and players' characters are read alike."""

import re
from functools import reduce
from typing import Any

from msgspec.structs import replace

from ..core.errors import InputError
from ..raid.setup import NEVER, Amount, Profile, Rules, Traits, Weapon
from .problems import quote
from .profile_fields import ProfileFields, amount_of, key_of

STYLES = ("bolt", "stub", "shuriken", "flame", "melta", "plasma", "las", "psychic", "blade", "blunt")
MOST_WEAPONS = 10
_MOST_ATTACKS = 24
_MOST_DAMAGE = 15
_MOST_EXTRA = 6
_MOST_ROLLED = 12

PROFILE_FIELDS = {
    "name": (),
    "faction": (),
    "about": (),
    "M": ("move", "movement"),
    "T": ("toughness",),
    "Sv": ("save", "armour", "armor"),
    "invuln": ("inv", "invulnerable", "invulnerable save"),
    "W": ("wounds",),
    "fnp": ("feel no pain",),
    "points": ("pts",),
    "keywords": (),
    "traits": (),
    "weapons": ("weapon",),
    "loot_on": (),
}
_WEAPON_FIELDS = {
    "name": (),
    "mode": (),
    "type": (),
    "range": (),
    "A": ("attacks",),
    "skill": ("BS", "WS"),
    "S": ("strength",),
    "AP": (),
    "D": ("damage",),
    "keywords": ("abilities",),
    "style": (),
}
# Each sets the weapon's field of the same name, if there is one.
_PLAIN_KEYWORDS = (
    *("Assault", "Heavy", "Pistol", "Torrent", "Lethal Hits", "Devastating Wounds", "Twin-linked"),
    *("Hazardous", "Ignores Cover", "Blast", "Lance", "Extra Attacks", "Psychic", "Precision"),
)
_COUNTED_KEYWORDS = ("Rapid Fire", "Melta", "Sustained Hits")
_LABELS = {key_of(label): label for label in _PLAIN_KEYWORDS}
_TRAIT_RANGES = {
    "guide_hit_bonus": (0, 1),
    "ranged_critical_wound_ap": (-6, 0),
    "damage_reduction": (0, 3),
    "once_per_game_melee_bonus": (0, 3),
    "engaged_enemy_melee_hit_mod": (-1, 1),
    "plague_wind_move_mod": (-6, 0),
}
_TRAIT_NEEDS = {
    "guide_hit_bonus": "guide_range",
    "guide_range": "guide_hit_bonus",
    "reaction_move": "reaction_shot_range",
    "revive_once_on": "revive_wounds",
    "revive_wounds": "revive_once_on",
}


def _titled(keyword: str) -> str:
    return key_of(keyword).replace("_", " ").title()


def _value_of(word: str, label: str) -> str | None:
    """Return what follows the label in a keyword, as "d3" does in "Melta D3"."""
    said, start = (key_of(text).replace("_", "") for text in (word, label))
    return said.removeprefix(start) if said.startswith(start) else None


def _counted(word: str) -> tuple[str, int | Amount] | None:
    """Return a weapon keyword that takes a number or a roll, with that value."""
    for label in _COUNTED_KEYWORDS:
        amount = amount_of(_value_of(word, label) or "")
        if amount and 1 <= amount.most <= (_MOST_ROLLED if amount.dice else _MOST_EXTRA):
            return label, amount if amount.dice else amount.plus
    return None


def _with_keyword(weapon: Weapon, word: str) -> Weapon:
    key = key_of(word)
    fields: dict[str, Any]
    if anti := re.fullmatch(r"anti_(\D+?)_?([2-6])\+?", key):
        label, fields = (
            f"Anti-{_titled(anti[1])} {anti[2]}+",
            {"anti": (*weapon.anti, (_titled(anti[1]), int(anti[2])))},
        )
    elif counted := _counted(word):
        label, fields = f"{counted[0]} {counted[1]}", {key_of(counted[0]): counted[1]}
    elif key in _LABELS:
        label, fields = _LABELS[key], {key: True} if hasattr(weapon, key) else {}
    else:
        known = [*_PLAIN_KEYWORDS, *(f"{name} X" for name in _COUNTED_KEYWORDS)]
        raise InputError(
            f"The field keywords of the weapon {quote(weapon.name)} has {quote(word)}, which a raid does not "
            f"know. It knows {', '.join(known)}, and the like of Anti-Infantry 4+. X is 1 to {_MOST_EXTRA}, "
            f"or a roll of D3 or D6 that comes to {_MOST_ROLLED} at most."
        )
    return replace(weapon, keywords=(*weapon.keywords, label), **fields)


def _range(card: ProfileFields) -> int:
    kind = card.squeezed("type", "")
    if kind not in ("", "melee", "ranged"):
        card.refuse("type", '"melee" or "ranged"')
    melee = card.squeezed("range", "" if kind == "melee" else None) == "melee"
    # A blank range is safe to read as melee only where the type says so.
    melee |= kind == "melee" and card.blank("range")
    inches = 0 if melee else card.inches("range", 1, 120, besides=' inches, or "Melee"')
    if kind and (kind == "melee") == bool(inches):
        card.refuse("range", '"Melee" for a melee weapon, and 1 or more inches for a ranged one')
    return inches


def read_weapon(table: Any, number: int) -> Weapon:
    named = (
        [value for key, value in table.items() if key_of(key) == "name"] if isinstance(table, dict) else []
    )
    card = ProfileFields(
        table, _WEAPON_FIELDS, f" of the weapon {quote(str(named[0]))}" if named else f" of weapon {number}"
    )
    weapon = Weapon(
        name=card.text("name"),
        mode=card.text("mode", "", 24).lower(),
        range=_range(card),
        attacks=card.amount("A", _MOST_ATTACKS),
        skill=0,
        strength=card.number("S", 1, 30),
        ap=card.number("AP", -6, 0, 0),
        damage=card.amount("D", _MOST_DAMAGE),
    )
    for word in card.words("keywords"):
        weapon = _with_keyword(weapon, word)
    style = card.squeezed("style", "blade" if weapon.melee else "flame" if weapon.torrent else "bolt")
    if style not in STYLES:
        card.refuse("style", f"one of {', '.join(STYLES)}")
    return replace(weapon, style=style, skill=0 if weapon.torrent else card.score("skill", required=True))


def _weapons(card: ProfileFields) -> tuple[Weapon, ...]:
    tables = card.raw("weapons")
    if not isinstance(tables, list) or not 1 <= len(tables) <= MOST_WEAPONS:
        card.refuse("weapons", f"1 to {MOST_WEAPONS} tables, each headed [[weapons]]")
    weapons: list[Weapon] = []
    for number, table in enumerate(tables, 1):
        weapon = read_weapon(table, number)
        modes = [other for other in weapons if key_of(other.name) == key_of(weapon.name)]
        if any((other.mode, other.melee) == (weapon.mode, weapon.melee) for other in modes):
            raise InputError(
                f"The field weapons has {quote(weapon.label)} twice. Give each mode of a weapon its own "
                "mode, or a second weapon its own name."
            )
        weapons.append(replace(weapon, name=modes[0].name) if modes else weapon)
    return tuple(weapons)


def _trait(card: ProfileFields, name: str) -> Any:
    if name in _TRAIT_RANGES:
        return card.number(name, *_TRAIT_RANGES[name], default=0)
    if name in ("guide_range", "reaction_shot_range"):
        return card.inches(name, 0, 60, 0)
    if name in ("once_per_game_invuln", "revive_once_on"):
        return card.score(name) % NEVER
    if name in ("reaction_move", "deadly_demise"):
        return card.amount(name, _MOST_ROLLED)
    if name == "revive_wounds":
        wounds = Amount() if card.blank(name) else card.amount(name, 6)
        return wounds if wounds.dice else wounds.plus
    return card.flag(name)


def _traits(table: Any) -> Traits:
    card = ProfileFields(table, dict.fromkeys(Traits.__struct_fields__, ()), " under traits")
    found = {name: _trait(card, name) for name in Traits.__struct_fields__ if name in card}
    for name, partner in _TRAIT_NEEDS.items():
        if found.get(name) and not found.get(partner):
            raise InputError(f"The field {partner} under traits is missing: {name} needs it.")
    return Traits(**found)


def _with_ability(profile: Profile, word: str) -> Profile:
    """Cards print Deadly Demise and Feel No Pain beside the keywords. A field that says otherwise wins."""
    demise, fnp = _value_of(word, "Deadly Demise"), _value_of(word, "Feel No Pain")
    if (amount := amount_of(demise or "")) and 1 <= amount.most <= _MOST_ROLLED:
        traits = replace(profile.traits, deadly_demise=profile.traits.deadly_demise or amount)
        return replace(profile, traits=traits)
    if (score := re.fullmatch(r"([2-6])\+*", fnp or "")) and profile.fnp == NEVER:
        return replace(profile, fnp=int(score[1]))
    return profile


def read_profile(card: ProfileFields, profile_id: str, rules: Rules, nurgle: bool = False) -> Profile:
    wounds = card.number("W", 1, 99)
    profile = Profile(
        id=profile_id,
        name=card.text("name"),
        faction=card.text("faction", ""),
        about=card.text("about", "", 120),
        move=card.inches("M", 1, 20),
        toughness=card.number("T", 1, 14),
        wounds=wounds,
        save=card.score("Sv"),
        invuln=card.score("invuln"),
        fnp=card.score("fnp"),
        last_wound=NEVER if nurgle or wounds > rules.frail_wounds else rules.last_wound,
        keywords=tuple(dict.fromkeys(map(_titled, card.words("keywords", "Character, Infantry")))),
        traits=_traits(card.raw("traits", {})),
        weapons=_weapons(card),
        points=card.number("points", 0, 9999, 0),
        nurgle=nurgle,
        loot_on=card.score("loot_on"),
    )
    return reduce(_with_ability, profile.keywords, profile)
