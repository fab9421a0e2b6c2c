"""The mission data files, the squads that they allow, and the setup of a mission."""

from collections.abc import Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from ..board.layout import Layout
from ..core.errors import InputError
from ..mission.profiles import allies_of
from ..mission.setup import Force, Recruit, Setup
from .data import MissionData
from .packs.active import content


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


def mission_data() -> MissionData:
    return content().mission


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
    forces = (replace(forces[0], latecomers=allies_of(layout, data.profiles)), *forces[1:])
    return Setup(layout, data.rules, data.profiles, data.weapons, forces)
