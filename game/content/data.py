"""The game's data as checked, plain values."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..mission.setup import Ability, DataRecord, Profile, Rules, Score, Weapon
from ..raid import setup as raid

Seconds = Annotated[float, Meta(ge=0.01, le=0.5)]
Squares = Annotated[float, Meta(ge=0.01, le=3)]


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red, green, blue


class GunLook(DataRecord):
    """This is how one style of weapon looks. `sound` names a sound, by default `shot_` and the id."""

    id: str
    colour: str
    shape: Literal["streak", "beam", "fire", "cloud", "rocket", "net"]
    rounds: Annotated[int, Meta(ge=1, le=20)] = 1
    gap: Seconds = 0.05
    flight: Seconds = 0.1
    width: Squares = 0.05
    length: Squares = 1.2
    flash: Squares = 0.7
    sound: str = ""

    @property
    def rgb(self) -> tuple[int, int, int]:
        return rgb(self.colour)


class StealerKind(DataRecord):
    """This is a kind of stealer as it is written. `Profile` explains the traits."""

    id: str
    name: str
    gait: str
    assault_dice: int
    assault_bonus: int = 0
    # This replaces the gait's AP.
    ap: Annotated[int, Meta(ge=2, le=10)] | None = None
    figure: str = ""
    colour: str = ""
    wounds: Annotated[int, Meta(ge=1, le=20)] = 1
    front_save: Annotated[int, Meta(ge=2, le=6)] | None = None
    fireproof: bool = False
    burst: Score | None = None
    evasive: bool = False
    bold: bool = False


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
    colour: str = "#d6e2f4"

    @property
    def starters(self) -> int:
        """Return how many models start on the board."""
        return sum(slot.count for slot in self.slots) - self.reserves

    @property
    def models(self) -> set[str]:
        """Return the models that have a slot."""
        return {model for slot in self.slots for model in slot.options}

    @property
    def plain_model(self) -> str:
        """Return the model of the rank and file."""
        return max(self.slots, key=lambda slot: slot.count).options[0]

    @property
    def open_slots(self) -> list[Slot]:
        return [slot for slot in self.slots if len(slot.options) > 1]


class MissionData(Struct, frozen=True):
    rules: Rules
    profiles: dict[str, Profile]
    weapons: dict[str, Weapon]
    species: dict[str, Species]
    # The first is the ordinary kind, which `rules` holds too.
    stealers: dict[str, StealerKind]
    gun_looks: dict[str, GunLook]
    traits: dict[str, Ability]
    gear: dict[str, Ability]

    def foreign_to(self, species: str) -> set[str]:
        """Return the models that only other species have a slot for."""
        return {model for each in self.species.values() for model in each.models} - self.species[
            species
        ].models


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
