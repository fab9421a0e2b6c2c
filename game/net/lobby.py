"""Describes a table to everybody at it, before the game and during it. Nothing here is secret."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from ..ai.players import DEFAULT_LEVEL, LEVELS
from ..board.geometry import Square
from ..board.layout import Mode
from ..core.game import Seat
from ..mission.setup import SQUAD
from ..raid.setup import MOST_GMS, MOST_RAIDERS, gm_seat, is_gm, raider_seat
from .text import LONGEST_CHAT, LONGEST_NAME, LONGEST_NOTICE, one_line, plain_name

MOST_MEMBERS = 32
MOST_CHOICES = 500
# A raid's raiders are on the `squad` side, and its GMs are the `enemy`.
Side = Literal["squad", "enemy", "any"]
SEATS = (SQUAD, *map(raider_seat, range(MOST_RAIDERS)), *map(gm_seat, range(MOST_GMS)))


def on_side(seat: Seat, side: Side) -> bool:
    return side == "any" or is_gm(seat) == (side == "enemy")


def seat_label(mode: Mode, seat: Seat) -> str:
    if mode is Mode.MISSION:
        return "Squad" if seat == SQUAD else "Stealers"
    return f"GM {seat.removeprefix(gm_seat(0)) or 1}" if is_gm(seat) else seat.replace("raider", "Raider ")


def _tidy(record: Struct, limit: int, *fields: str) -> None:
    for field in fields:
        force_setattr(record, field, one_line(getattr(record, field), limit))


def _require_levels(*levels: str) -> None:
    if not set(levels) <= set(LEVELS):
        raise ValueError("There is no such level")


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Terms(Struct, frozen=True):
    """The host sets these. `level` is the computer's, in every seat that has none of its own."""

    level: str = DEFAULT_LEVEL
    clock: bool = False
    classic: bool = False
    # With 0, a raid has as many raiders as its ship is made for.
    raiders: Annotated[int, Meta(ge=0, le=MOST_RAIDERS)] = 0
    gms: Annotated[int, Meta(ge=1, le=MOST_GMS)] = 1

    def __post_init__(self) -> None:
        _require_levels(self.level)


class Member(Struct, frozen=True):
    """A member is one machine at the table. One that holds no seat is a spectator."""

    id: int
    name: str
    host: bool
    away: bool
    ready: bool

    def __post_init__(self) -> None:
        force_setattr(self, "name", plain_name(self.name))


class SeatState(Struct, frozen=True):
    """An `open` seat is free for a player. One still open when the game begins goes to the computer."""

    seat: Seat
    # This is a member's id.
    holder: int | None
    name: str
    open: bool
    # The computer plays the seat at this level: for good, or for now if it is `lent`.
    level: str
    lent: bool
    # The game waits at this seat, because its holder is away or it has none.
    away: bool
    # These are the squad's or the character's name, and a character's figure.
    force: str = ""
    figure: Annotated[str, Meta(pattern=r"\A\w{0,40}\Z")] = ""

    def __post_init__(self) -> None:
        if self.seat not in SEATS:
            raise ValueError("There is no such seat")
        _require_levels(self.level)
        _tidy(self, LONGEST_NAME, "name")
        _tidy(self, LONGEST_CHAT, "force")


class Choice(Struct, frozen=True):
    """This is a species or a character that the host has."""

    id: str
    name: str

    def __post_init__(self) -> None:
        _tidy(self, LONGEST_CHAT, "id", "name")


class Lobby(Struct, frozen=True):
    stage: Stage
    mode: Mode
    title: str
    terms: Terms
    members: Annotated[tuple[Member, ...], Meta(max_length=MOST_MEMBERS)]
    seats: Annotated[tuple[SeatState, ...], Meta(max_length=len(SEATS))]
    # The game begins by itself once the open seats are taken and their players are ready.
    begins_itself: bool = False
    # These are a mission's squads as `parse_squad` reads them, one for each place or one for all.
    squads: Annotated[tuple[Annotated[str, Meta(max_length=LONGEST_NOTICE)], ...], Meta(max_length=8)] = ()
    choices: Annotated[tuple[Choice, ...], Meta(max_length=MOST_CHOICES)] = ()

    def __post_init__(self) -> None:
        _tidy(self, LONGEST_CHAT, "title")
        if not {seat.holder for seat in self.seats} <= {None, *(member.id for member in self.members)}:
            raise ValueError("A seat's holder is not at the table")

    def seat(self, seat: Seat) -> SeatState | None:
        return next((each for each in self.seats if each.seat == seat), None)

    def member(self, member: int | None) -> Member | None:
        return next((each for each in self.members if each.id == member), None)

    def seats_of(self, member: int | None) -> tuple[Seat, ...]:
        return tuple(each.seat for each in self.seats if member is not None and each.holder == member)

    @property
    def spectators(self) -> tuple[Member, ...]:
        return tuple(each for each in self.members if not self.seats_of(each.id))


class ChatLine(Struct, frozen=True, tag=True):
    """A line with no `name` is the game's own. `id` tells a line that is sent again from a new one."""

    id: int
    text: str
    name: str = ""
    host: bool = False

    def __post_init__(self) -> None:
        _tidy(self, LONGEST_CHAT, "text")
        force_setattr(self, "name", self.name and plain_name(self.name))

    def __str__(self) -> str:
        return f"{self.name}{' (host)' * self.host}: {self.text}" if self.name else f"* {self.text}"


class Ping(Struct, frozen=True, tag=True):
    """Somebody points at a square. `seat` is their first, or None for a spectator."""

    square: Square
    name: str
    seat: Seat | None

    def __post_init__(self) -> None:
        force_setattr(self, "name", plain_name(self.name))
        if self.seat not in (None, *SEATS):
            raise ValueError("There is no such seat")
