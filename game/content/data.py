"""The game's data as checked, plain values."""

from msgspec import Struct

from ..mission.setup import DataRecord, Profile, Rules, Weapon
from ..raid import setup as raid


class Slot(DataRecord):
    options: tuple[str, ...]
    count: int = 1
    # It is empty for a slot with one option.
    default: str = ""


class Species(DataRecord):
    id: str
    name: str
    about: str
    slots: tuple[Slot, ...]
    names: tuple[tuple[str, ...], ...]
    reserves: int = 0

    @property
    def open_slots(self) -> list[Slot]:
        return [slot for slot in self.slots if len(slot.options) > 1]


class MissionData(Struct, frozen=True):
    rules: Rules
    profiles: dict[str, Profile]
    weapons: dict[str, Weapon]
    species: dict[str, Species]


class RaidTexts(Struct, frozen=True, forbid_unknown_fields=True):
    rivals: tuple[str, ...]
    barred: dict[str, str]
    keywords: dict[str, str]
    choices: dict[str, dict[str, str]]
    features: dict[str, str]


class RaidData(Struct, frozen=True):
    rules: raid.Rules
    raiders: dict[str, raid.Profile]
    nurgle: dict[str, raid.Profile]
    words: RaidTexts
