"""Holds the map, the terms and the forces of a hosted game that has not begun."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..ai.players import parse_level
from ..board.layout import Layout, Mode
from ..content.appearance import Appearance
from ..content.raid_data import raid_data
from ..content.raids import fixed_character, raid_setup, random_rivals
from ..content.squad_fit import checked_squads
from ..content.squads import Squad, mission_data, mission_setup
from ..core.dice import dice_key
from ..core.errors import InputError
from ..core.game import Seat
from ..mission.setup import ENEMY, SQUAD
from ..raid.setup import MOST_RAIDERS, Profile, gm_seat, raider_seat
from ..session.map_source import MapSource
from ..session.session import PERSON, Session, fresh_seed
from .lobby import MOST_CHOICES, Choice, Terms
from .text import unique_name


class Forces:
    """The host changes these freely until the game begins, and the table tells the guests."""

    def __init__(self, source: MapSource, terms: Terms | None = None, seed: int | None = None) -> None:
        self.terms, self.seed = terms or Terms(), seed
        # The host keeps these seats for the computer, each at its level.
        self.computer: dict[Seat, str] = {}
        self.characters: dict[Seat, Profile] = {}
        # Each GM's seat may have a profile for every model of an army.
        self.armies: dict[Seat, Sequence[Profile]] = {}
        self._rivals = random_rivals(MOST_RAIDERS, fresh_seed() if seed is None else seed)
        self.set_map(source)

    def set_map(self, source: MapSource) -> None:
        assert source.layout
        mission = source.layout.mode is Mode.MISSION
        self.squads = checked_squads(source.layout, ()) if mission else ()
        self.source, self._layout = source, source.layout

    def set_squads(self, squads: Sequence[Squad]) -> None:
        mission_setup(self.layout, checked := checked_squads(self.layout, squads))
        self.squads = checked

    def set_character(self, seat: Seat, profile: Profile) -> None:
        if seat not in self.raider_seats:
            raise InputError("That seat has no character.")
        if fixed_character(self.layout, self.raider_seats.index(seat)):
            raise InputError("This map chooses the seat's character.")
        raid_setup(self.layout, [("", profile)])
        self.characters[seat] = profile

    def set_computer(self, seat: Seat, level: str | None) -> None:
        """Keep a seat for the computer at that level or, with None, open it to players."""
        if level:
            self.computer[seat] = parse_level(level)
        else:
            self.computer.pop(seat, None)

    @property
    def layout(self) -> Layout:
        mission = self._layout.mode is Mode.MISSION
        return self._layout.played_as(self.terms.classic) if mission else self._layout

    @property
    def raider_seats(self) -> tuple[Seat, ...]:
        count = self.terms.raiders or self._layout.raiders
        return tuple(map(raider_seat, range(count))) if self._layout.mode is Mode.RAID else ()

    @property
    def seats(self) -> tuple[Seat, ...]:
        if self._layout.mode is Mode.MISSION:
            return SQUAD, ENEMY
        return *self.raider_seats, *map(gm_seat, range(self.terms.gms))

    def level(self, seat: Seat) -> str:
        return self.computer.get(seat, self.terms.level)

    def character(self, seat: Seat) -> Profile:
        slot = self.raider_seats.index(seat)
        return fixed_character(self._layout, slot) or self.characters.get(seat, self._rivals[slot][1])

    def describe(self, seat: Seat) -> tuple[str, str]:
        """Return the name of what the seat plays, and its figure if it has one."""
        if seat in self.raider_seats:
            return self.character(seat).name, Appearance.of(self.character(seat).figure).figure
        known = mission_data().species
        species = dict.fromkeys(known[it.species].name for it in self.squads if it.species in known)
        return " and ".join(species) if seat == SQUAD else "", ""

    def choices(self) -> tuple[Choice, ...]:
        known = raid_data().raiders if self._layout.mode is Mode.RAID else mission_data().species
        return tuple(Choice(key, each.name) for key, each in known.items())[:MOST_CHOICES]

    def setup(self, names: Mapping[Seat, str]) -> Any:
        """`names` has the players' names by seat."""
        if self._layout.mode is Mode.MISSION:
            return mission_setup(self.layout, self.squads)
        party = [
            (names.get(seat) or unique_name(rival, names.values()), self.character(seat))
            for seat, (rival, _) in zip(self.raider_seats, self._rivals, strict=False)
        ]
        gms = [gm_seat(gm) for gm in range(self.terms.gms)]
        armies = [self.armies.get(seat, ()) for seat in gms]
        return raid_setup(self.layout, party, any(seat in names for seat in gms), len(gms), armies)

    def start(self, names: Mapping[Seat, str]) -> Session:
        seats = {seat: PERSON if seat in names else self.level(seat) for seat in self.seats}
        clock = self.terms.clock and self._layout.mode is Mode.MISSION
        return Session.start(self.setup(names), seats, dice_key(self.seed), self.source, clock)
