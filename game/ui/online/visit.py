"""A visit is this window's stay at one table. It passes from the lobby to the play screen."""

from collections.abc import Sequence

from ...content.decor import Decor
from ...content.maps import LoadedMap
from ...content.packs.active import use_campaign
from ...content.packs.files import campaign_holding
from ...content.squads import Squad
from ...core.game import Seat
from ...net.forces import Forces
from ...net.guest import Guest
from ...net.lobby import ChatLine, Lobby
from ...net.online import HostedTable
from ...raid.setup import Profile
from ..app import App
from ..widgets import theme
from ..widgets.dialogs import Dialog

CHAT_SECONDS = 14
RECENT_LINES = 4


class Visit:
    def __init__(self, app: App, guest: Guest, table: HostedTable | None = None) -> None:
        self.app, self.guest, self.table = app, guest, table
        # The visit ends when this scene closes.
        self.screen: object = None
        self.seconds = 0.0
        self.draft = ""
        self._heard: dict[ChatLine, float] = {}
        self._shown: object = None

    @property
    def lobby(self) -> Lobby:
        """This may only be read once the host has answered."""
        assert self.guest.lobby
        return self.guest.lobby

    @property
    def forces(self) -> Forces | None:
        """Only the host has these, and only until the game begins."""
        return self.table.forces if self.table else None

    @property
    def decor(self) -> Decor:
        return self.table.host.session.decor if self.table and self.table.host else self.guest.decor

    @property
    def recent_chat(self) -> list[ChatLine]:
        return [line for line, at in self._heard.items() if self.seconds < at + CHAT_SECONDS][-RECENT_LINES:]

    def update(self, dt: float) -> None:
        guest, table = self.guest, self.table
        self.seconds += dt
        if table:
            table.update(dt)
            while table.warnings:
                self.app.toast(table.warnings.pop(0), theme.RED)
        guest.update(dt)
        while guest.notices:
            self.app.toast(guest.notices.popleft(), theme.AMBER)
        if any(line.name not in ("", guest.name) and line not in self._heard for line in guest.chat):
            self.app.audio.play("select")
        self._heard = {line: self._heard.get(line, self.seconds) for line in guest.chat}
        shown = guest.lobby, guest.layout, guest.connected, guest.trouble, guest.replay, self.recent_chat
        if shown != self._shown:
            self._shown = shown
            self.app.relayout()

    def change_map(self, loaded: LoadedMap) -> None:
        if self.forces:
            use_campaign(campaign_holding(loaded.path))
            self.forces.set_map(loaded)

    def choose_squads(self, squads: Sequence[Squad]) -> None:
        """The host may choose for the computer's seats too."""
        if self.forces:
            self.forces.set_squads(squads)
        else:
            self.guest.choose_squads(squads)

    def choose_character(self, seat: Seat, profile: Profile) -> None:
        if self.forces:
            self.forces.set_character(seat, profile)
        else:
            self.guest.choose_character(seat, profile)

    def say_goodbye(self) -> None:
        """Go back to the title, with the reason that the visit has ended."""
        reason = self.guest.ended or ""
        self.app.home()
        self.app.push(Dialog(self.app, "You are out of the game", reason))

    def release(self, screen: object) -> None:
        """Leave the table, and close its port, unless another scene has taken the visit over."""
        if screen is self.screen:
            self.screen = None
            # The table closes first, so that the others hear that the host has left, and not a player.
            if self.table:
                self.table.close()
            self.guest.close()
