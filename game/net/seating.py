"""Records who is at a table, and whose each seat is."""

from collections.abc import Collection
from hashlib import sha256

from msgspec import Struct

from ..ai.players import parse_level
from ..core.errors import InputError
from ..core.game import Seat
from .lobby import MOST_MEMBERS
from .text import unique_name

REMOVED = "The host has removed you from this game."


class Person(Struct):
    """`token` is a digest, so that the host's files let nobody in as a guest."""

    id: int
    token: str
    name: str
    # This gives the player's name in each of this machine's seats.
    seats: dict[Seat, str] = {}
    ready: bool = True
    has_replay: bool = False


class Seating(Struct):
    people: list[Person] = []
    removed: list[str] = []
    last_id: int = 0
    # The computer plays these seats for now, each at its level.
    lent: dict[Seat, str] = {}

    def keep_players(self, seats: Collection[Seat]) -> None:
        """Keep only those seats, and the people who hold one."""
        for person in self.people:
            person.seats = {seat: name for seat, name in person.seats.items() if seat in seats}
        self.people = [person for person in self.people if person.seats]
        self.lent = {seat: parse_level(level) for seat, level in self.lent.items() if seat in seats}

    def admit(self, token: str, name: str) -> Person:
        """Return the token's earlier member, or else a new one."""
        digest = sha256(token.encode()).hexdigest()
        if digest in self.removed:
            raise InputError(REMOVED)
        if known := next((person for person in self.people if person.token == digest), None):
            return known
        if len(self.people) >= MOST_MEMBERS:
            raise InputError(f"The table is full: it takes {MOST_MEMBERS} players and spectators.")
        self.last_id += 1
        self.people.append(Person(self.last_id, digest, unique_name(name, self.names())))
        return self.people[-1]

    def names(self, but: Person | None = None) -> list[str]:
        return [name for it in self.people if it is not but for name in (it.name, *it.seats.values())]

    def person(self, member: int) -> Person | None:
        return next((person for person in self.people if person.id == member), None)

    def holder(self, seat: Seat) -> Person | None:
        return next((person for person in self.people if seat in person.seats), None)

    def seat_names(self) -> dict[Seat, str]:
        return {seat: name for person in self.people for seat, name in person.seats.items()}

    def take(self, person: Person, seat: Seat, name: str = "") -> None:
        """Taking one's own seat again renames its player."""
        if self.holder(seat) not in (None, person):
            raise InputError("That seat is taken.")
        beside = [each for key, each in person.seats.items() if key != seat]
        person.seats[seat] = unique_name(name or person.name, [*self.names(but=person), *beside])

    def rename(self, person: Person, name: str) -> None:
        old, person.name = person.name, unique_name(name, self.names(but=person))
        for seat in [seat for seat, each in person.seats.items() if each == old]:
            self.take(person, seat)

    def remove(self, person: Person) -> None:
        self.removed.append(person.token)
        self.people.remove(person)
