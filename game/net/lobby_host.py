"""Answers what guests ask of the lobby, and describes the table to them."""

from collections.abc import Collection

from ..content.appearance import Appearance
from ..content.squads import parse_squad
from ..core.errors import InputError
from ..core.game import Seat
from ..mission.setup import SQUAD
from ..raid.setup import Setup, raider_seat
from ..session.host import Host
from ..session.modes import ruleset
from ..session.seats import PERSON
from . import protocol as wire
from .forces import Forces
from .lobby import Lobby, Member, SeatState, Stage, Terms
from .seating import Person, Seating
from .shared_characters import accept_character


def choose(forces: Forces, person: Person, request: wire.LobbyRequest) -> None:
    """Carry out a request about a seat that the person holds."""
    seat = request.seat if isinstance(request, wire.LeaveSeat | wire.ChooseCharacter) else SQUAD
    if seat not in person.seats:
        raise InputError("That is not your seat.")
    match request:
        case wire.LeaveSeat():
            del person.seats[seat]
            forces.characters.pop(seat, None)
        case wire.ChooseSquads():
            forces.set_squads([*map(parse_squad, request.squads)])
        case wire.ChooseCharacter():
            forces.set_character(seat, accept_character(request.offer))


def members(seating: Seating, present: Collection[int], host: int | None) -> tuple[Member, ...]:
    return tuple(
        Member(it.id, it.name, it.id == host, it.id not in present, it.ready) for it in seating.people
    )


def _holder(seating: Seating, seat: Seat) -> tuple[int | None, str]:
    person = seating.holder(seat)
    return (person.id, person.seats[seat]) if person else (None, "")


def before_game(forces: Forces, seating: Seating, present: tuple[Member, ...], begins_itself: bool) -> Lobby:
    away, seats, layout = {each.id for each in present if each.away}, [], forces.source.layout
    assert layout
    for seat in forces.seats:
        holder, name = _holder(seating, seat)
        is_open = holder is None and seat not in forces.computer
        force = forces.describe(seat)
        seats.append(
            SeatState(seat, holder, name, is_open, forces.level(seat), False, holder in away, *force)
        )
    squads = tuple(map(str, forces.squads))
    facts = forces.terms, present, tuple(seats), begins_itself, squads, forces.choices()
    return Lobby(Stage.LOBBY, layout.mode, layout.title, *facts)


def in_game(host: Host, terms: Terms, seating: Seating, present: tuple[Member, ...]) -> Lobby:
    session, here, seats = host.session, {each.id for each in present if not each.away}, []
    cast: dict[Seat, tuple[str, str, str]] = {}
    if isinstance(setup := session.setup, Setup):
        for slot, entrant in enumerate(setup.entrants):
            profile = setup.profiles[entrant.profile]
            cast[raider_seat(slot)] = entrant.name, profile.name, Appearance.of(profile.figure).figure
    else:
        cast[SQUAD] = "", ruleset(session.mode).forces(session.view(None), ()), ""
    for seat, who in session.seats.items():
        (holder, name), (entered, *force) = _holder(seating, seat), cast.get(seat, ("", "", ""))
        person, lent = who == PERSON, seat in host.lent
        level = host.lent.get(seat, terms.level) if person else who
        away = person and not lent and holder not in here
        seats.append(
            SeatState(seat, holder, name or entered, person and not holder, level, lent, away, *force)
        )
    stage = Stage.PLAYING if session.decision else Stage.OVER
    return Lobby(stage, session.mode, session.layout.title, terms, present, tuple(seats))
