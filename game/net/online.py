"""Hosts a table on a port, or joins one by its invitation. The screens and the commands start here."""

import os
from contextlib import suppress
from functools import partial

from ..core.errors import InputError
from ..session import saves
from ..session.ai_worker import AiWorker
from ..session.session import Session
from .certificate import Identity
from .dialler import dial
from .forces import Forces
from .guest import Guest
from .invitation import Invitation
from .listener import Listener
from .lobby import Side
from .table import Table
from .table_file import FORMAT, StoredTable
from .tickets import token_for

_KEPT_WARNINGS = 20


def was_hosted(session: Session) -> bool:
    """Tell whether hosting this game again would bring back its invitation and its seats."""
    return os.path.lexists(saves.table_path(session.terms.id))


def join(
    invitation: Invitation, name: str, side: Side | None = None, ready: bool = True, patient: bool = False
) -> Guest:
    """This user folder gets any seats that it held at that table before."""
    token = token_for(invitation.fingerprint.hex())
    return Guest(partial(dial, invitation), token, name, side, ready, patient)


class HostedTable(Table):
    """It listens from now until `close`, and raises an `InputError` if it cannot."""

    def __init__(
        self,
        game: Forces | Session,
        worker: AiWorker,
        bind: str | None = None,
        port: int | None = None,
        begins_itself: bool = False,
    ) -> None:
        """With no `bind` or `port`, it has the game's earlier ones, or else every address and any port."""
        saves.clear_stale_files()
        stored = None
        if isinstance(game, Session) and was_hosted(game):
            stored = FORMAT.read(saves.table_path(game.terms.id))
            stored.seating.keep_players(game.people)
            bind, port = bind or stored.bind, port or stored.port
        self.listener = Listener(bind or "", port or 0, stored.identity if stored else Identity.create())
        # The invitation names this address. The host may choose another.
        self.address = (
            stored.address if stored and stored.bind == self.listener.bind else self.listener.addresses()[0]
        )
        super().__init__(game, worker, self.listener, stored.seating if stored else None, begins_itself)
        if stored:
            self.terms = stored.terms
        self.update(0)

    @property
    def invitation(self) -> Invitation:
        return self.listener.invitation(self.address)

    def sit(self, name: str, side: Side | None = None) -> Guest:
        """Return the guest for the host's own screen."""
        return Guest(self.dial_locally, token_for(self.listener.identity.fingerprint.hex()), name, side)

    def update(self, dt: float) -> None:
        super().update(dt)
        while notice := self.listener.notice():
            self.warnings.append(notice)
        del self.warnings[:-_KEPT_WARNINGS]

    def close(self) -> None:
        super().close()
        if self.host and self.delivered:
            with suppress(InputError):
                saves.delete(saves.table_path(self.host.session.terms.id))

    def _store(self, session: Session) -> None:
        identity, bind, port = self.listener.identity, self.listener.bind, self.listener.port
        stored = StoredTable(identity, bind, port, self.address, self.terms, self.seating)
        FORMAT.write(saves.table_path(session.terms.id), stored)
