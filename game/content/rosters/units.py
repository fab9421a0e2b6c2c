"""A roster's units, with each kind of model as the plain fields of a character file."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from ...core.errors import InputError
from ..characters import Fields
from ..profile_fields import key_of
from .abilities import apply_form, place, roster_words
from .document import Entry, Selection, over_limit, read_document
from .weapons import LONGEST_NAME, RosterWeapon, is_weapon, weapon_tables, weapons_of

MOST_MODELS = 300
MOST_UNIT_ENTRIES = 1000
_FIGURES = {"M": "m", "T": "t", "Sv": "sv", "W": "w"}
_LONGEST_LEFT_OUT = 100
_FACTION = "Faction:"


class RosterModel(Struct, frozen=True):
    """`count` like models. `fields` lack M, T, Sv and W if the roster gives no profile, and are unchecked."""

    name: str
    count: int
    fields: Fields
    weapons: tuple[RosterWeapon, ...]
    left_out: tuple[str, ...]


class RosterUnit(Struct, frozen=True):
    """`categories` are those of the unit and of all in it. `kinds` is never empty."""

    name: str
    categories: tuple[str, ...]
    kinds: tuple[RosterModel, ...]

    @property
    def models(self) -> int:
        return sum(kind.count for kind in self.kinds)

    @property
    def is_character(self) -> bool:
        return "character" in map(key_of, self.categories)


class Roster(Struct, frozen=True):
    name: str
    edition: int
    units: tuple[RosterUnit, ...]


def _figures(selections: list[Selection]) -> list[Entry]:
    return [entry for selection in selections for entry in selection.entries if entry.kind == "unit"]


def _models(unit: Selection) -> list[Selection]:
    return [selection for selection in unit.walk() if selection.kind == "model"] or [unit]


def _belongings(top: Selection) -> list[Selection]:
    """Return a selection with all that is below it, but for other models and what is theirs."""
    return [top, *(item for child in top.children if child.kind != "model" for item in _belongings(child))]


def _categories(selections: list[Selection]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for selection in selections for name in selection.categories if name))


def _profile_of(model: Selection, unit: Selection) -> Entry | None:
    """Return the model's own figures, or else those in its unit whose name is most like its own."""
    words = set(model.name.lower().split())

    def likeness(entry: Entry) -> tuple[int, int]:
        named = set(entry.name.lower().split())
        return len(named & words), -len(named - words)

    return max(_figures(_belongings(model)) or _figures(list(unit.walk())), key=likeness, default=None)


def _abilities(selections: list[Selection]) -> list[tuple[str, str, int]]:
    """Return each ability's name, text and number."""
    found = [
        (entry.name, " ".join(entry.values.values()), selection.number)
        for selection in selections
        for entry in selection.entries
        if entry.kind != "unit" and not is_weapon(entry)
    ]
    # Rules double as a glossary: one that an ability or a weapon only mentions is not the model's own.
    mentioned = " ".join(text for _, text, _ in found).lower()
    for selection in selections:
        if selection.kind != "upgrade" or selection is selections[0] or not selection.entries:
            found += [(rule, "", 1) for rule in selection.rules if rule.lower() not in mentioned]
    return found


def factions_in(categories: Iterable[str]) -> list[str]:
    return [word.removeprefix(_FACTION).strip() for word in categories if word.startswith(_FACTION)]


def _card(name: str, categories: tuple[str, ...], figures: Entry | None) -> Fields:
    factions = factions_in(categories)
    keywords = [*(word for word in categories if not word.startswith(_FACTION)), *factions[1:]]
    fields: Fields = {"name": name[:LONGEST_NAME].strip()}
    if factions:
        fields["faction"] = factions[0][:LONGEST_NAME].strip()
    fields["keywords"] = [word[:LONGEST_NAME].replace(",", "") for word in keywords]
    if figures:
        fields |= {field: figures.values.get(key, "") for field, key in _FIGURES.items()}
    return fields


def _add_abilities(
    fields: Fields, selections: list[Selection], figures: Entry | None, new: bool
) -> list[str]:
    """Add what can be placed, and return the names of the rest. `new` is for New Recruit's files."""
    abilities = _abilities(selections)
    if figures and (invuln := figures.values.get("insv", "").strip("- ")):
        abilities.append(("Invulnerable Save", invuln, 1))
    left_out = []
    for name, text, number in abilities:
        placed, whole = place(name, text)
        whole &= sum(apply_form(fields, form) for form in placed) == len(placed)
        # A builder that counts wargear into a profile adds the wargear's name to the profile's.
        counted = figures is not None and name.lower() in figures.name.lower().partition("(")[2]
        if wounds := roster_words().uncounted_wounds.get(name.lower()):
            if not (new or counted) and re.fullmatch(r"\d{1,2}", fields.get("W", "")):
                fields["W"] = str(int(fields["W"]) + wounds * number)
        elif not whole and not (counted and "characteristic" in text.lower()):
            left_out.append(name)
    return left_out


def _kind(model: Selection, unit: Selection, models: list[Selection], new: bool) -> RosterModel:
    own = _belongings(model)
    shared = [] if model is unit else _belongings(unit)
    alone = len(models) == 1
    name = unit.name if alone and (model.number == 1 or model is unit) else model.name
    figures = _profile_of(model, unit)
    custom_name = model.custom_name or (unit.custom_name if name == unit.name else "")
    fields = _card(custom_name or name, _categories([*shared, *own]), figures)
    if custom_name:
        fields["about"] = name[:LONGEST_NAME].strip()
    if 0 < (points := sum(item.points for item in unit.walk()) // sum(item.number for item in models)) < 9999:
        fields["points"] = points
    left_out = _add_abilities(fields, [*shared, *own], figures, new)
    # A weapon that is listed for the unit goes to its first model, or to models that have none.
    weapons = weapons_of(own, model.number)
    if model is models[0] or not weapons:
        weapons = weapons_of([*shared, *own], model.number)
    fields["weapons"], unread = weapon_tables(weapons)
    keywords = {key_of(word) for weapon in weapons for word in weapon.keywords}
    left_out = [name for name in left_out if name and key_of(name) not in keywords]
    left_out = list(dict.fromkeys(name[:_LONGEST_LEFT_OUT] for name in left_out + unread))
    if left_out:
        fields["left_out"] = left_out
    return RosterModel(name, model.number, fields, tuple(weapons), tuple(left_out))


def _unit(unit: Selection, new: bool) -> RosterUnit:
    models = _models(unit)
    kinds = tuple(_kind(model, unit, models, new) for model in models)
    return RosterUnit(unit.name, _categories(list(unit.walk())), kinds)


def _check_size(units: list[Selection]) -> None:
    if sum(len(_models(unit)) for unit in units) > MOST_MODELS:
        raise over_limit(f"{MOST_MODELS} kinds of model")
    for unit in units:
        parts = (1 + len(item.entries) + len(item.rules) + len(item.categories) for item in unit.walk())
        if sum(parts) > MOST_UNIT_ENTRIES:
            raise over_limit(f"{MOST_UNIT_ENTRIES:,} selections, profiles, rules and categories in one unit")


def read_roster(path: Path) -> Roster:
    """Return every unit in the roster's order, or raise `InputError`."""
    try:
        document = read_document(path)
        # Some catalogues file a unit as an upgrade, and only its figures tell.
        units = [
            item
            for item in document.selections
            if item.kind in ("model", "unit") or _figures(list(item.walk()))
        ]
        _check_size(units)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    found = tuple(_unit(unit, document.from_new_recruit) for unit in units)
    return Roster(document.name, document.edition, found)
