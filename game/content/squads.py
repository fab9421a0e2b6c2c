"""The mission data files, the squads that they allow, and the setup of a mission."""

import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from ..board.layout import Layout
from ..core.errors import InputError
from ..mission.setup import DataRecord, Force, Profile, Recruit, Rules, Setup, Weapon
from .folders import ASSETS

T = TypeVar("T")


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


class Squad(Struct, frozen=True):
    """A species, and the model chosen for each of its open slots."""

    species: str
    choices: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.species}:{','.join(self.choices)}" if self.choices else self.species

    def members(self) -> list[str]:
        """Return profile ids, in squad order."""
        chosen, members = iter(self.choices), []
        for slot in mission_data().species[self.species].slots:
            members += [next(chosen, slot.default) if slot.default else slot.options[0]] * slot.count
        return members


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def _by_id(name: str, kind: type[T]) -> dict[str, T]:
    return {key: msgspec.convert({"id": key, **row}, kind) for key, row in _read(name).items()}


@cache
def mission_data() -> MissionData:
    rules = msgspec.convert(_read("mission_rules"), Rules)
    return MissionData(rules, _by_id("models", Profile), _by_id("weapons", Weapon), _by_id("squads", Species))


def _plain(word: str) -> str:
    return "_".join(word.casefold().replace("-", " ").split())


def parse_squad(text: str) -> Squad:
    """Read `species` or `species:model,model`. Choices come in any order; the rest take defaults."""
    name, _, listed = text.partition(":")
    species = mission_data().species.get(_plain(name))
    if species is None:
        raise InputError(f"Unknown squad '{name}'. The squads are {', '.join(mission_data().species)}.")
    picks, slots = [_plain(pick) for pick in listed.split(",") if pick.strip()], species.open_slots
    for places in permutations(range(len(slots)), min(len(picks), len(slots) + 1)):
        chosen = dict(zip(places, picks, strict=True))
        if all(pick in slots[place].options for place, pick in chosen.items()):
            return Squad(species.id, tuple(chosen.get(i, slot.default) for i, slot in enumerate(slots)))
    rule = (
        "; and ".join(f"one of {', '.join(slot.options)}" for slot in slots)
        or "nothing: their squad is fixed"
    )
    raise InputError(f"Illegal squad '{text}'. {species.name} choose {rule}.")


def _build_force(squad: Squad, number: int) -> Force:
    species, members = mission_data().species[squad.species], squad.members()
    names = species.names[number % len(species.names)]
    leader = next((i for i, member in enumerate(members) if mission_data().profiles[member].leader), 0)
    recruits = tuple(Recruit(member, names[i % len(names)], i == leader) for i, member in enumerate(members))
    return Force(species.id, recruits, species.reserves)


def mission_setup(layout: Layout, squads: Sequence[Squad] = ()) -> Setup:
    """A single squad fills every place in the mission. With none, the first species' default is used."""
    data, wanted = mission_data(), len(layout.deployments)
    squads = squads or [parse_squad(next(iter(data.species)))]
    if len(squads) not in (1, wanted):
        takes = "one squad" if wanted == 1 else f"{wanted} squads"
        raise InputError(f"{layout.title} takes {takes}, but {len(squads)} were given.")
    forces = tuple(_build_force(squads[number % len(squads)], number) for number in range(wanted))
    return Setup(layout, data.rules, data.profiles, data.weapons, forces)
