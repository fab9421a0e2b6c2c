"""A raid profile from its TOML table. Shipped models and players' characters are read alike."""

import re
from functools import reduce
from typing import Any

from msgspec.structs import replace

from ..core.errors import InputError
from ..raid.setup import NEVER, Amount, Profile, Rules, Weapon
from .problems import quote
from .profile_fields import ProfileFields, amount_of, key_of
from .shipped_file import shipped_file
from .trait_table import read_traits

# These have a sound but no gun look.
_MELEE_STYLES = "blade", "blunt"
MOST_WEAPONS = 10
_MOST_ATTACKS = 24
_MOST_DAMAGE = 15
_MOST_EXTRA = 6
_MOST_ROLLED = 12
_LONGEST_KEYWORD = 48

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
WEAPON_FIELDS = {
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
    *("One Shot", "Indirect Fire", "Conversion", "Overcharge"),
)
_COUNTED_KEYWORDS = ("Rapid Fire", "Melta", "Sustained Hits")
_LABELS = {key_of(label): label for label in _PLAIN_KEYWORDS}


def weapon_styles() -> tuple[str, ...]:
    """A pack's gun looks are left out, so that a character's file never depends on a pack."""
    return *shipped_file("gun_looks"), *_MELEE_STYLES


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


def _miscounted(word: str) -> bool:
    """Tell whether the word starts as a keyword that takes a value, and has only figures after that."""
    values = (_value_of(word, label) for label in _COUNTED_KEYWORDS)
    return any(value is not None and re.fullmatch(r"[\dd+]*", value) for value in values)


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
    elif _miscounted(word):
        raise InputError(
            f"The field keywords of the weapon {quote(weapon.name)} has {quote(word)}. Its X is 1 to "
            f"{_MOST_EXTRA}, or a roll of D3 or D6 that comes to {_MOST_ROLLED} at most."
        )
    else:
        label = "".join(filter(str.isprintable, word))[:_LONGEST_KEYWORD]
        fields = {"unknown_keywords": (*weapon.unknown_keywords, label)}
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
        table, WEAPON_FIELDS, f" of the weapon {quote(str(named[0]))}" if named else f" of weapon {number}"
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
    if style not in weapon_styles():
        card.refuse("style", f"one of {', '.join(weapon_styles())}")
    return replace(
        weapon,
        hazardous=weapon.hazardous or weapon.overcharge,
        style=style,
        skill=0 if weapon.torrent else card.score("skill", required=True),
    )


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


def _with_ability(profile: Profile, word: str) -> Profile:
    """Cards print some abilities among or beside the keywords. A field that says otherwise wins."""
    # The wearer of a jump pack flies only when it jumps.
    if word == "Stealth" or (word == "Fly" and not profile.jump_pack):
        return replace(profile, traits=replace(profile.traits, **{word.lower(): True}))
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
        traits=read_traits(card.raw("traits", {})),
        weapons=_weapons(card),
        points=card.number("points", 0, 9999, 0),
        nurgle=nurgle,
        loot_on=card.score("loot_on"),
    )
    return reduce(_with_ability, profile.keywords, profile)
