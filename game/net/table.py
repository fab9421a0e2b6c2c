"""A table is the host's side of an online game: it admits guests, keeps their seats, and runs the `Host`."""

from collections import defaultdict

import msgspec

from ..core.errors import InputError
from ..core.game import RefusedError, Seat
from ..session.ai_worker import AiWorker
from ..session.error_log import write_log
from ..session.host import Host
from ..session.session import Session
from . import lobby_host
from . import protocol as wire
from .chat import Allowances, Chat
from .forces import Forces
from .listener import Listener
from .lobby import Lobby, Ping, Terms, on_side
from .memory_link import AnyLink, MemoryLink
from .relay import Relay
from .seating import REMOVED, Person, Seating
from .visitor import Visitor

GREETING_SECONDS = 10.0
# A finished game waits this long for a player who is away to come for the replay.
LINGER_SECONDS = 60.0
# A player whose seat the host has freed leaves it to others for this long.
BARRED_SECONDS = 120.0
RUBBISH = "Your game sent something that makes no sense here, so the host closed the link."
REPLACED = "You have joined this game again from another window."
_MOST_AT_ONCE = 32


class Table:
    """Call `update` often. What the host may do raises an `InputError` if it cannot be done."""

    def __init__(
        self,
        game: Forces | Session,
        worker: AiWorker,
        listener: Listener | None = None,
        seating: Seating | None = None,
        begins_itself: bool = False,
    ) -> None:
        """It opens a lobby for `Forces`, or plays on in a `Session`. It closes the worker and listener."""
        self.forces = game if isinstance(game, Forces) else None
        self.terms = game.terms if isinstance(game, Forces) else Terms(clock=game.clock)
        self.seating, self.begins_itself = seating or Seating(), begins_itself
        self.host: Host | None = None
        self.warnings: list[str] = []
        self._worker, self._listener, self._chat = worker, listener, Chat()
        self._relay: Relay | None = None
        self._visitors: list[Visitor] = []
        self._allowances: defaultdict[int, Allowances] = defaultdict(Allowances)
        self._now = self._over_for = 0.0
        self._stored, self._logged = b"", False
        # This gives the time until which a token may not take a seat.
        self._barred: dict[tuple[str, Seat], float] = {}
        if isinstance(game, Session):
            self._play(game)

    @property
    def lobby(self) -> Lobby:
        present = {each.person.id: each.local for each in self._visitors if each.person}
        host = next((member for member, local in present.items() if local), None)
        members = lobby_host.members(self.seating, present, host)
        if self.host:
            return lobby_host.in_game(self.host, self.terms, self.seating, members)
        assert self.forces
        return lobby_host.before_game(self.forces, self.seating, members, self.begins_itself)

    @property
    def over(self) -> bool:
        return self.host is not None and self.host.session.decision is None

    @property
    def delivered(self) -> bool:
        return self.over and all(person.has_replay for person in self.seating.people)

    @property
    def finished(self) -> bool:
        """The game is over, and everybody has the replay or has had time to come for it."""
        return self.delivered or self._over_for > LINGER_SECONDS

    def attach(self, link: AnyLink, local: bool = False) -> None:
        self._visitors.append(Visitor(link, self._now, local))

    def dial_locally(self) -> AnyLink:
        """This is how the host's own screen dials."""
        self.attach((link := MemoryLink()).other, local=True)
        return link

    def update(self, dt: float) -> None:
        self._now += dt
        self._over_for += dt * self.over
        while self._listener and (link := self._listener.accept()):
            self.attach(link)
        for visitor in list(self._visitors):
            self._listen(visitor)
        ready = all(person.ready for person in self.seating.people if person.seats)
        if self.begins_itself and not self.host and ready and not self._open_seats():
            self.begin()
        self._tell()
        if self.host:
            self.host.update(dt)
            while self.host.autosaver and self.host.autosaver.warnings:
                self.warnings.append(self.host.autosaver.warnings.pop(0))
            self._tell()

    def begin(self) -> None:
        """The computer takes the seats that are still open."""
        if not self.forces:
            raise InputError("The game has begun.")
        self._settle(self.forces)
        session = self.forces.start(self.seating.seat_names())
        self.terms, self.forces = self.forces.terms, None
        # A save must never be on the disk without its key, or a crash would lose the invitation.
        self._keep_seating(session)
        self._play(session)
        self._tell()

    def free(self, seat: Seat) -> None:
        """Its player stays as a spectator, and anybody else may take the seat."""
        if person := self.seating.holder(seat):
            if not ((visitor := self._visitor_of(person)) and visitor.local):
                self._barred[person.token, seat] = self._now + BARRED_SECONDS
            self._chat.add(f"The host has freed {person.seats.pop(seat)}'s seat.")
            self._tell()

    def remove(self, member: int) -> None:
        """The player's seats are freed, and their token never gets in again."""
        if person := self.seating.person(member):
            if (visitor := self._visitor_of(person)) and visitor.local:
                raise InputError("The host cannot be removed.")
            self.seating.remove(person)
            self._chat.add(f"The host has removed {person.name}.")
            if visitor:
                self._drop(visitor, REMOVED)
            self._tell()

    def lend(self, seat: Seat, level: str | None = None) -> None:
        """The computer plays the seat of a player who is away, until somebody comes to it."""
        state = self.lobby.seat(seat)
        if not (self.host and state and (state.away or state.lent)):
            raise InputError("Only the seat of a player who is away can be lent.")
        self.host.lend(seat, level or self.terms.level)
        self._chat.add(f"The computer plays for {state.name or 'an empty seat'}.")

    def wait_for(self, seat: Seat) -> None:
        """Take a lent seat from the computer again."""
        if self.host:
            self.host.take_back(seat)

    def close(self) -> None:
        """The guests of a game in play keep dialling, since it may be hosted again."""
        self._tell()
        for visitor in self._visitors:
            if not self.host:
                visitor.dismiss("The host has closed the table.")
            visitor.link.close("The host has left.")
        self._visitors.clear()
        if self._listener:
            self._listener.close()
        (self.host or self._worker).close()

    def _play(self, session: Session) -> None:
        self.host = Host(session, self._worker, online=True)
        self._relay = Relay(self.host)
        self.host.lent = self.seating.lent

    def _keep_seating(self, session: Session) -> None:
        if (seating := msgspec.json.encode(self.seating)) != self._stored:
            self._stored = seating
            try:
                self._store(session)
            except InputError as error:
                self.warnings.append(f"The seats were not stored. {error}")

    def _store(self, session: Session) -> None:
        """This is called when the seating has changed, before any guest is told."""

    def _open_seats(self, token: str = "") -> list[Seat]:
        seats = (each.seat for each in self.lobby.seats if each.open)
        return [seat for seat in seats if self._barred.get((token, seat), 0) <= self._now]

    def _visitor_of(self, person: Person) -> Visitor | None:
        return next((each for each in self._visitors if each.person is person), None)

    def _listen(self, visitor: Visitor) -> None:
        for _ in range(_MOST_AT_ONCE):
            if visitor not in self._visitors:
                return
            if (data := visitor.link.receive()) is None:
                silent = not visitor.person and self._now - visitor.arrived > GREETING_SECONDS
                if visitor.link.closed or silent:
                    self._drop(visitor)
                return
            try:
                self._take(visitor, wire.from_guest.decode(data))
            except (InputError, RefusedError) as error:
                if visitor.person:
                    visitor.send(wire.Declined(str(error)))
                else:
                    self._drop(visitor, str(error))
            except Exception as error:
                # The rules trust a command's fields, and a failed command leaves the game as it was.
                self._drop(visitor, RUBBISH)
                # Only the first is logged, so that no guest can fill the disk.
                if not (self._logged or isinstance(error, wire.MALFORMED)):
                    self._logged = True
                    self.warnings.append(f"A player's request caused an error. {write_log([error])}")

    def _drop(self, visitor: Visitor, for_good: str = "") -> None:
        if for_good:
            visitor.dismiss(for_good)
        visitor.link.close("The host heard nothing from your game.")
        self._visitors.remove(visitor)
        if self._relay:
            self._relay.unseat(visitor)
        person = visitor.person
        if person and person in self.seating.people and for_good != REPLACED:
            if not person.seats:
                self.seating.people.remove(person)
                self._allowances.pop(person.id, None)
            elif not self.over:
                self._chat.add(f"{person.name} is away.")

    def _take(self, visitor: Visitor, message: wire.FromGuest) -> None:
        person = visitor.person
        if person is None and isinstance(message, wire.Hello):
            self._admit(visitor, message)
            return
        if person is None or isinstance(message, wire.Hello):
            raise wire.ProtocolError
        allowed = self._allowances[person.id]
        match message:
            case wire.Play() if self._relay:
                self._relay.handle(visitor, message.data)
            case wire.GotReplay() if visitor.has_replay:
                person.has_replay = True
            case wire.Play() | wire.GotReplay():
                raise wire.ProtocolError
            case wire.Goodbye():
                if not self.host:
                    person.seats.clear()
                self._drop(visitor)
            case wire.Say() if allowed.chat.spend(self._now):
                self._chat.add(message.text, person.name, visitor.local)
            case wire.Point():
                self._point(person, message)
            case _ if isinstance(message, wire.Say) or not allowed.lobby.spend(self._now):
                raise InputError("That was too fast. Wait a moment.")
            case _ if not isinstance(message, wire.Say):
                self._answer(person, message)

    def _admit(self, visitor: Visitor, hello: wire.Hello) -> None:
        known = self.seating.last_id
        person = self.seating.admit(hello.token, hello.name)
        stale, new = self._visitor_of(person), person.id > known
        if stale and stale.local:
            raise InputError("This user folder is hosting the game, and has its place already.")
        if hello.side and not person.seats and not self.over:
            if free := [seat for seat in self._open_seats(person.token) if on_side(seat, hello.side)]:
                self.seating.take(person, free[0])
            elif new:
                self.seating.people.remove(person)
                raise InputError("No seat is free" + ("." if hello.side == "any" else " on that side."))
        if stale:
            self._drop(stale, REPLACED)
        else:
            self._chat.add(f"{person.name} {'has joined' if new else 'is back'}.")
        visitor.person, visitor.has_art, person.ready = person, hello.has_art, hello.ready
        visitor.send(wire.Admitted(person.id))
        for line in self._chat.lines:
            visitor.send(line)

    def _answer(self, person: Person, request: wire.LobbyRequest) -> None:
        if isinstance(request, wire.SetReady):
            person.ready = request.ready
        elif isinstance(request, wire.TakeSeat):
            if self.host and person.seats:
                raise InputError("You cannot take another seat once the game has begun.")
            if request.seat not in (*person.seats, *self._open_seats(person.token)):
                freed = request.seat in self._open_seats()
                raise InputError(
                    "The host freed that seat for others." if freed else "That seat is not free."
                )
            self.seating.take(person, request.seat, request.name)
        elif not self.forces:
            raise InputError("The game has begun.")
        elif isinstance(request, wire.Rename):
            self.seating.rename(person, request.name)
        else:
            lobby_host.choose(self.forces, person, request)

    def _point(self, person: Person, point: wire.Point) -> None:
        if self._relay and self._allowances[person.id].pings.spend(self._now):
            self._relay.ping(self._visitors, Ping(point.square, person.name, next(iter(person.seats), None)))

    def _settle(self, forces: Forces) -> None:
        """Free the seats that the host's latest terms have taken away."""
        offered = set(forces.seats) - set(forces.computer)
        for person in self.seating.people:
            person.seats = {seat: name for seat, name in person.seats.items() if seat in offered}

    def _tell(self) -> None:
        if self.forces:
            self._settle(self.forces)
        if self.host:
            self._keep_seating(self.host.session)
        admitted, lines = [each for each in self._visitors if each.person], self._chat.take_unsent()
        lobby = self.lobby
        for visitor in admitted:
            if visitor.lobby != lobby:
                visitor.lobby = lobby
                visitor.send(wire.LobbyNews(lobby))
            if self.forces and visitor.preview != (shown := (self.forces.source, self.forces.terms.classic)):
                visitor.preview = shown
                visitor.send(wire.Preview(lobby.mode, msgspec.json.encode(self.forces.setup({}))))
            for line in lines:
                visitor.send(line)
        if self._relay:
            self._relay.seat(admitted)
            for visitor in admitted:
                self._relay.flush(visitor)
