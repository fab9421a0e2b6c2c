"""The mission data files, the squads that they allow, and the setup of a mission."""

from collections.abc import Sequence
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from ..board.layout import Layout
from ..board.scenario import PLAIN_SOLDIER
from ..core.errors import InputError
from ..mission.profiles import allies_of, kinds_used
from ..mission.setup import Force, Profile, Recruit, Setup
from .data import MissionData, Species
from .looks import figure_of
from .packs.active import content
from .stealers import stealer_profile, with_gaits


class Squad(Struct, frozen=True):
    """A species, and the model chosen for each of its open slots."""

    species: str
    choices: tuple[str, ...] = ()
    # A map that fixes the squad names its models, whatever the species' slots are.
    fixed: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.species}:{','.join(self.choices)}" if self.choices else self.species

    def members(self) -> list[str]:
        """Return profile ids, in squad order."""
        if self.fixed:
            return list(self.fixed)
        chosen, members = iter(self.choices), []
        for slot in mission_data().species[self.species].slots:
            members += [next(chosen, slot.default) if slot.default else slot.options[0]] * slot.count
        return members

    def figures(self) -> list[str]:
        return [figure_of(member, self.species) for member in self.members()]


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


def fixed_squad(layout: Layout) -> Squad | None:
    """Return the squad that a map fixes. It is of the first allowed species that offers its first model."""
    limits, data = layout.squad_limits, mission_data()
    if not limits or not limits.fixed:
        return None
    if missing := next((member for member in limits.fixed if member not in data.profiles), None):
        raise InputError(f"The squad of {layout.title} needs the model {missing}, whose pack is not on.")
    allowed = [data.species[key] for key in limits.species if key in data.species] or [*data.species.values()]
    offering = (each for each in allowed if any(limits.fixed[0] in slot.options for slot in each.slots))
    return Squad(next(offering, allowed[0]).id, fixed=limits.fixed)


def _names(species: Species, members: list[str], number: int, leader: int) -> list[str]:
    """The list is in the order of the species' own squad, so the leader takes its leader's name."""
    names, profiles = list(species.names[number % len(species.names)]), mission_data().profiles
    usual = next((i for i, it in enumerate(Squad(species.id).members()) if profiles[it].leader), None)
    if usual is not None and usual < len(names) > 1:
        title = names.pop(usual)
        if profiles[members[leader]].leader:
            names = [names[i % len(names)] for i in range(len(members))]
            names.insert(leader, title)
    names = [names[i % len(names)] for i in range(len(members))]
    return [
        f"{name} {repeats + 1}" if (repeats := names[:i].count(name)) else name
        for i, name in enumerate(names)
    ]


def _build_force(squad: Squad, number: int, squares: int) -> Force:
    species, members = mission_data().species[squad.species], squad.members()
    leader = next((i for i, member in enumerate(members) if mission_data().profiles[member].leader), 0)
    names = _names(species, members, number, leader)
    recruits = tuple(Recruit(member, names[i], i == leader) for i, member in enumerate(members))
    reserves = max(0, len(members) - squares) if squad.fixed else species.reserves
    return Force(species.id, recruits, reserves, colour=species.colour)


def _latecomers(layout: Layout, species: str) -> tuple[Recruit, ...]:
    profiles, found = mission_data().profiles, []
    for ally in allies_of(layout):
        profile = Squad(species).members()[0] if ally.profile == PLAIN_SOLDIER else ally.profile
        found.append(Recruit(profile, ally.name or profiles[profile].name))
    return tuple(found)


def _profiles(forces: Sequence[Force]) -> dict[str, Profile]:
    """Return every squad model's profile. Those in play that lack art take their species' colour."""
    profiles = dict(mission_data().profiles)
    for force in forces:
        for recruit in (*force.recruits, *force.latecomers):
            if (figure := figure_of(recruit.profile, force.species)) != recruit.profile:
                profiles[recruit.profile] = replace(profiles[recruit.profile], figure=figure)
    return profiles


def mission_setup(layout: Layout, squads: Sequence[Squad] = ()) -> Setup:
    """A single squad fills every place in the mission. With none, the first species' default is used."""
    data, wanted = mission_data(), len(layout.deployments)
    squads = [fixed] if (fixed := fixed_squad(layout)) else squads or [parse_squad(next(iter(data.species)))]
    if len(squads) not in (1, wanted):
        takes = "one squad" if wanted == 1 else f"{wanted} squads"
        raise InputError(f"{layout.title} takes {takes}, but {len(squads)} were given.")
    forces = tuple(
        _build_force(squads[number % len(squads)], number, len(start.squares))
        for number, start in enumerate(layout.deployments)
    )
    forces = (replace(forces[0], latecomers=_latecomers(layout, forces[0].species)), *forces[1:])
    ordinary, *others = data.stealers.values()
    others = [kind for kind in others if kind.id in kinds_used(layout)]
    kinds = {kind.id: stealer_profile(kind, ordinary, content().figures) for kind in others}
    return Setup(
        layout,
        with_gaits(data.rules, others),
        _profiles(forces),
        data.weapons,
        forces,
        kinds,
        data.traits | data.gear,
    )
