"""Opens a table on this machine, or joins one, and waits for its lobby."""

from functools import partial

from ...content.maps import LoadedMap
from ...content.packs.active import use_campaign
from ...content.packs.files import campaign_holding
from ...net.addresses import LOOPBACK
from ...net.forces import Forces
from ...net.invitation import Invitation
from ...net.lobby import Side, Terms
from ...net.online import HostedTable, join
from ...net.tickets import remember_invitation
from ...session.ai_worker import AiWorker
from ...session.session import Session
from .. import game_scenes
from ..app import App
from ..widgets.dialogs import Dialog
from .lobby import OnlineLobby
from .visit import Visit


def host_map(app: App, loaded: LoadedMap) -> None:
    use_campaign(campaign_holding(loaded.path))
    _host(app, Forces(loaded, Terms(app.settings.ai_level, classic=app.settings.classic)))


def host_save(app: App, session: Session) -> None:
    use_campaign(session.map_path and campaign_holding(session.map_path))
    _host(app, session)


def offer_to_host(app: App, session: Session) -> None:
    """Nothing listens until the player has asked for it, so opening a hosted game's save asks first."""
    text = "You hosted this game. Host it again, and the same invitation and seats hold."
    answers = {
        "Host again": partial(host_save, app, session),
        "Play at one screen": partial(app.navigator.play, session),
        "Cancel": None,
    }
    app.push(Dialog(app, "An online game", text, answers))


def _host(app: App, game: Forces | Session) -> None:
    settings = app.settings
    bind = LOOPBACK if settings.host_here_only else None
    port = settings.host_port if isinstance(game, Forces) else None
    table = HostedTable(game, AiWorker(game_scenes.BACKGROUND_AI), bind, port)
    try:
        guest = table.sit(settings.player_name, "any" if isinstance(game, Forces) else None)
    except BaseException:
        table.close()
        raise
    app.push(Joining(Visit(app, guest, table), "Opening the table…"))


def join_table(app: App, invitation: Invitation, name: str = "", side: Side | None = None) -> None:
    visit = Visit(app, join(invitation, name or app.settings.player_name, side, ready=False))
    app.push(Joining(visit, f"Calling the host at {invitation.address}…", invitation))


class Joining(Dialog):
    networked = True

    def __init__(self, visit: Visit, text: str, invitation: Invitation | None = None) -> None:
        super().__init__(visit.app, "Joining" if invitation else "Hosting", text, {"Cancel": None})
        self.app, self.visit, self._invitation = visit.app, visit, invitation
        visit.screen = self

    def update(self, dt: float) -> None:
        app, guest = self.app, self.visit.guest
        self.visit.update(dt)
        if reason := guest.ended:
            app.replace(Dialog(app, "Could not join", reason))
        elif guest.lobby:
            app.replace(OnlineLobby(self.visit))
            if self._invitation:
                remember_invitation(str(self._invitation))

    def close(self) -> None:
        self.visit.release(self)
