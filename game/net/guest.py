"""Keeps one machine's place at a table: its lobby, its chat, and its connection to the game."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from ..board.geometry import Square
from ..board.layout import Layout
from ..content.decor import Decor
from ..content.squads import Squad
from ..core.errors import InputError
from ..core.game import Seat
from ..raid.setup import Profile
from ..session import saves
from ..session.client import GameClient
from ..session.error_log import write_log
from ..session.messages import Message, PlayRequest, Refused, Remember, Request
from ..session.session import Session
from . import protocol as wire
from .bundle import forget_bundle, use_bundle
from .chat import KEPT_LINES
from .lobby import ChatLine, Lobby, Ping, Side
from .memory_link import AnyLink
from .mirror import Mirror, read_setup
from .redial import Redialler
from .replays import read_replay
from .shared_characters import CharacterOffer, offer_character
from .text import LONGEST_CHAT, one_line, plain_name

NONSENSE = "The host sent something that makes no sense, so the link was closed."
FAULT = "The game met an error while it followed the host's game, so the link was closed."
# One update reads no more than this, so that a flood cannot hold up the screen.
_MOST_AT_ONCE, _MOST_BYTES_AT_ONCE = 200, 200_000
# A screen that is this far behind is given the present position instead.
_MOST_WAITING = 5000


class Guest:
    """Call `update` often, and read the attributes. It is the `Connection` of its `client`."""

    def __init__(
        self,
        dial: Callable[[], AnyLink],
        token: str,
        name: str,
        side: Side | None = None,
        ready: bool = True,
        patient: bool = False,
    ) -> None:
        """With a `side` it takes a free seat there. A `patient` guest redials even a first call."""
        self.name, self.ready = plain_name(name), ready
        self.member: int | None = None
        self.lobby: Lobby | None = None
        self.layout: Layout | None = None
        self.decor = Decor()
        # This is set when the game begins. It is another object whenever this machine's seats change.
        self.client: GameClient[Any] | None = None
        self.chat: deque[ChatLine] = deque(maxlen=KEPT_LINES)
        # The screen takes these as it shows them. A notice says why something was not done.
        self.pings: deque[Ping] = deque(maxlen=20)
        self.notices: deque[str] = deque(maxlen=20)
        self.replay: Session | None = None
        self.replay_path: Path | None = None
        # This says why the guest has stopped for good, in plain words.
        self.ended: str | None = None
        self.connected = False
        self._token, self._side, self._patient = token, side, patient
        self._line = Redialler(dial)
        self._mirror: Mirror | None = None
        self._inbox: deque[Message] = deque()
        self._unsent: dict[tuple[type, Seat], Request] = {}
        self._seated = self._has_art = self._logged = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.lobby.seats_of(self.member) if self.lobby else ()

    @property
    def trouble(self) -> str:
        """This says why the link is down while the guest dials again, and is otherwise empty."""
        return "" if self.connected or self.ended or self.replay else self._line.failure

    def update(self, dt: float) -> None:
        if self.ended or (self.replay and not self.connected):
            return
        if self._line.update(dt):
            self._line.send(wire.Hello(self.name, self._token, self._side, self.ready, self._has_art))
        read = 0
        for _ in range(_MOST_AT_ONCE):
            if self.ended or read > _MOST_BYTES_AT_ONCE or (data := self._line.receive()) is None:
                break
            read += len(data)
            with self.guard():
                self._take(wire.from_table.decode(data))
        if len(self._inbox) > _MOST_WAITING and self.connected:
            self._line.hang_up("The screen fell too far behind.")
        if self._line.down and not self.ended:
            self.connected = self._seated = False
            if not self.replay and (self._line.hopeless or not (self._patient or self.lobby)):
                self._end(self._line.failure)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """End the visit if the block fails. Whatever reads a host's game may run in it."""
        try:
            yield
        except InputError as error:
            self._end(f"{NONSENSE} {one_line(str(error))}")
        except wire.MALFORMED:
            self._end(NONSENSE)
        except Exception as error:
            self._end(FAULT)
            # The log's path is added only now, since the host is told why the link was closed.
            if not self._logged:
                self.ended, self._logged = f"{FAULT} {write_log([error])}", True

    def rename(self, name: str) -> None:
        self.name = plain_name(name)
        self._ask(wire.Rename(self.name))

    def take_seat(self, seat: Seat, name: str = "") -> None:
        self._ask(wire.TakeSeat(seat, name and plain_name(name)))

    def leave_seat(self, seat: Seat) -> None:
        self._ask(wire.LeaveSeat(seat))

    def choose_squads(self, squads: Sequence[Squad | str]) -> None:
        self._ask(wire.ChooseSquads(tuple(map(str, squads))))

    def choose_character(self, seat: Seat, character: Profile | str) -> None:
        """It is one of this machine's characters, or the id of one of the lobby's `choices`."""
        offer = CharacterOffer(character) if isinstance(character, str) else offer_character(character)
        self._ask(wire.ChooseCharacter(seat, offer))

    def set_ready(self, ready: bool) -> None:
        self.ready = ready
        self._ask(wire.SetReady(ready))

    def say(self, text: str) -> None:
        self._ask(wire.Say(one_line(text, LONGEST_CHAT)))

    def ping(self, square: Square) -> None:
        self._ask(wire.Point(square))

    def close(self) -> None:
        """Leave. A seat in a game that has begun stays this user folder's."""
        if self.connected:
            self._line.send(wire.Goodbye())
        self._end("You have left the game.")
        if self._has_art:
            forget_bundle()

    def send(self, request: Request) -> None:
        """A move is never sent again. If it was lost, the next welcome shows that it was not made."""
        if self._seated:
            self._line.send(wire.Play(msgspec.json.encode(request)))
        if isinstance(request, PlayRequest):
            if self.ended:
                self._inbox.append(Refused(self.ended))
        elif isinstance(request, Remember) or not self._seated:
            self._unsent[type(request), request.seat] = request

    def receive(self) -> Message | None:
        return self._inbox.popleft() if self._inbox else None

    def _ask(self, message: wire.FromGuest) -> None:
        if self.connected:
            self._line.send(message)
        else:
            self.notices.append("There is no link to the host just now.")

    def _end(self, reason: str) -> None:
        self.ended, self.connected, self._seated = self.ended or reason, False, False
        self._line.hang_up(reason)
        if self.client and self.client.pending:
            self._inbox.append(Refused(reason))

    def _take(self, message: wire.FromTable) -> None:
        match message:
            case wire.Dismissed():
                self._end(one_line(message.reason) or "The host closed the link.")
            case wire.Admitted() if not self.connected:
                self.member, self.connected, self._side = message.member, True, None
                self._line.succeeded()
            case _ if not self.connected:
                raise wire.ProtocolError
            case wire.LobbyNews() if message.lobby.member(self.member):
                self.lobby = message.lobby
            case wire.Preview() if not self._mirror:
                self.layout = read_setup(message.mode, message.setup).layout
            case ChatLine():
                if message not in self.chat:
                    self.chat.append(message)
            case Ping() if self.layout and any(message.square in it for it in self.layout.sections):
                self.pings.append(message)
            case wire.Declined():
                self.notices.append(one_line(message.reason))
            case _:
                self._take_game(message)

    def _take_game(self, message: wire.FromTable) -> None:
        match message:
            case wire.Art() if not self._has_art:
                self.decor, self._has_art = use_bundle(message.bundle), True
            case wire.Seated() if self.lobby:
                self._sit(Mirror(message.mode, message.welcome, self._mirror))
            case wire.Play() if self._mirror and self._seated:
                self._inbox.append(self._mirror.read(message.data))
            case wire.ReplayFile() if self._mirror and self._mirror.over and not self.replay:
                self._keep(read_replay(message.data, self._mirror.welcome.setup), message.kept)
            case _:
                raise wire.ProtocolError

    def _sit(self, mirror: Mirror) -> None:
        welcome, self._mirror, self._seated = mirror.welcome, mirror, True
        self.layout = welcome.setup.layout
        self._inbox.clear()
        unsent, self._unsent = self._unsent, {}
        if self.client and self.client.local == welcome.local:
            self._inbox.append(welcome.update)
            for request in unsent.values():
                self.send(request)
        else:
            if self.client:
                self.client.connection = _Unplugged()
            self.client = GameClient(self, welcome)

    def _keep(self, replay: Session, kept: bool) -> None:
        self.replay, replay.decor = replay, self.decor
        try:
            self.replay_path = None if kept else saves.keep_replay(replay)
        except InputError as error:
            self.notices.append(f"The replay was not saved. {error}")
        self._line.send(wire.GotReplay())


class _Unplugged:
    """A client whose seats have changed is left with this, so that it takes no news meant for the next."""

    def send(self, request: Request) -> None:
        """Nobody is listening."""

    def receive(self) -> Message | None:
        return None
