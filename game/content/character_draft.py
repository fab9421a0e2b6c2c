"""A profile's fields while they are being edited, with the mistake in each."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from ..core.errors import InputError
from ..raid.setup import Profile
from .characters import CHARACTER_FIELDS, Fields, profile_of
from .profile_fields import key_of
from .profiles import WEAPON_FIELDS
from .trait_table import TraitSpec, trait_table

# A section is the profile itself, its traits, or the weapon at an index.
Section = str | int
PROFILE, TRAITS = "profile", "traits"
NEW_WEAPON: Fields = {"name": "Pistol", "range": '12"', "A": 1, "skill": "3+", "S": 4, "AP": 0, "D": 1}
NEW_CHARACTER: Fields = {
    "name": "New raider",
    "keywords": ["Character", "Infantry"],
    "M": '6"',
    "T": 4,
    "Sv": "4+",
    "W": 4,
    "weapons": [
        NEW_WEAPON | {"keywords": ["Pistol"]},
        NEW_WEAPON | {"name": "Sword", "range": "Melee", "A": 4, "AP": -1},
    ],
}
_TEXTS = ("name", "faction", "about", "mode", "picture")


def _key(table: Fields, field: str, names: Mapping[str, tuple[str, ...]]) -> str:
    """Return the field as the table spells it."""
    spellings = {key_of(name) for name in (field, *names.get(field, ()))}
    return next((key for key in table if key_of(key) in spellings), field)


def _first_value(spec: TraitSpec) -> Any:
    values = {
        "flag": True,
        "number": -1 if spec.least < 0 else 1,
        "inches": '12"',
        "score": "4+",
        "amount": "D3",
        "choices": list(spec.choices[:1]),
    }
    return values.get(spec.kind) or spec.default or spec.choices[-1]


class CharacterDraft:
    """A field keeps the spelling that it came with, so that a file changes only where it was edited."""

    def __init__(self, fields: Fields, nurgle: bool = False) -> None:
        self.fields, self.nurgle = deepcopy(fields), nurgle
        self.mistakes: dict[tuple[Section, str], str] = {}
        # This is why the whole cannot be saved, if it cannot.
        self.problem = ""
        # This is the profile as it last was without a mistake.
        self.profile: Profile = profile_of(NEW_CHARACTER, nurgle=nurgle)
        self._check()

    @property
    def weapons(self) -> list[Fields]:
        weapons: list[Fields] = self.value(PROFILE, "weapons", [])
        return weapons

    @property
    def traits(self) -> list[str]:
        return [name for name in trait_table() if self.value(TRAITS, name) not in (None, False)]

    @property
    def left_out(self) -> list[str]:
        value = self.value(PROFILE, "left_out", [])
        return value if isinstance(value, list) else [value]

    def _place(self, section: Section, field: str) -> tuple[Fields, str]:
        if isinstance(section, int):
            return self.weapons[section], _key(self.weapons[section], field, WEAPON_FIELDS)
        table = self.value(PROFILE, TRAITS, {}) if section == TRAITS else self.fields
        return table, _key(table, field, CHARACTER_FIELDS)

    def value(self, section: Section, field: str, default: Any = None) -> Any:
        table, key = self._place(section, field)
        return table.get(key, default)

    def text(self, section: Section, field: str) -> str:
        value = self.value(section, field, "")
        return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

    def set(self, section: Section, field: str, value: Any) -> None:
        """A value of None removes the field."""
        if section == TRAITS:
            self.fields.setdefault(_key(self.fields, TRAITS, {}), {})
        table, key = self._place(section, field)
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value
        self._check()

    def type_in(self, section: Section, field: str, text: str) -> None:
        if text == self.text(section, field):
            return
        if field == "range":
            # The range alone says what kind of weapon it is.
            self.set(section, "type", None)
        value: Any = text
        if not text and section != TRAITS:
            value = None
        elif field == "keywords":
            value = text.split(", ")
        elif field not in _TEXTS and re.fullmatch(r"0|-?[1-9][0-9]{0,3}", text):
            value = int(text)
        self.set(section, field, value)

    def add_weapon(self, mode_of: int | None = None) -> None:
        number = len(self.weapons) + 1
        if mode_of is None:
            self.set(PROFILE, "weapons", [*self.weapons, NEW_WEAPON | {"name": f"Weapon {number}"}])
        else:
            self.weapons.append(deepcopy(self.weapons[mode_of]))
            self.set(number - 1, "mode", f"mode {number}")

    def remove_weapon(self, index: int) -> None:
        del self.weapons[index]
        self._check()

    def add_trait(self, name: str, instead_of: str | None = None) -> None:
        """Add the trait and any that it needs. `instead_of` is the left-out ability that it stands for."""
        for each in filter(None, (name, trait_table()[name].needs)):
            if each not in self.traits:
                self.set(TRAITS, each, _first_value(trait_table()[each]))
        if instead_of is not None:
            self.set(PROFILE, "left_out", [each for each in self.left_out if each != instead_of] or None)

    def remove_trait(self, name: str) -> None:
        for each, spec in trait_table().items():
            if name in (each, spec.needs):
                self.set(TRAITS, each, None)

    def _problem_of(self, fields: Fields) -> str:
        try:
            profile_of(fields, nurgle=self.nurgle)
        except InputError as error:
            return str(error)
        return ""

    def _alone(self, section: Section, field: str) -> Fields:
        """Return a sound character with this one field in it, since the reader stops at the first mistake."""

        def put(sound: Fields, *names: str) -> Fields:
            merged = sound | {name: self.value(section, name) for name in names}
            return {key: value for key, value in merged.items() if value is not None}

        if section == PROFILE:
            return put(NEW_CHARACTER, field)
        if section == TRAITS:
            partner = trait_table()[field].needs
            sound = {partner: _first_value(trait_table()[partner])} if partner in self.traits else {}
            return NEW_CHARACTER | {TRAITS: put(sound, field)}
        torrent = "torrent" in self.text(section, "keywords").casefold()
        weapon = NEW_WEAPON | {"name": self.text(section, "name").strip()[:48] or "Weapon"}
        weapon |= {"keywords": "Torrent" * torrent}
        return NEW_CHARACTER | {"weapons": [put(weapon, field, *["type"] * (field == "range"))]}

    def _check(self) -> None:
        self.problem, self.mistakes = self._problem_of(self.fields), {}
        if not self.problem:
            self.profile = profile_of(self.fields, nurgle=self.nurgle)
            return
        places: list[tuple[Section, str]] = [(TRAITS, name) for name in self.traits]
        places += [(PROFILE, field) for field in CHARACTER_FIELDS if field not in (TRAITS, "weapons")]
        places += [(index, field) for index in range(len(self.weapons)) for field in WEAPON_FIELDS]
        self.mistakes = {place: said for place in places if (said := self._problem_of(self._alone(*place)))}
        if not self.mistakes:
            # What is left is a weapon that repeats an earlier one.
            for index in range(len(self.weapons)):
                if said := self._problem_of(NEW_CHARACTER | {"weapons": self.weapons[: index + 1]}):
                    self.mistakes[index, "name"] = said
                    break
