"""From this page a player hosts a game, or joins one."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from ...core.errors import InputError
from ...net.invitation import HIGHEST_PORT, LONGEST_PASTE, Invitation
from ...net.text import LONGEST_NAME
from ...net.tickets import last_invitation
from ...session import saves
from ...session.saves import SaveEntry
from ..app import App
from ..menus.page import Page, split, stack
from ..menus.saves import SavesScene
from ..widgets import theme
from ..widgets.tables import caption
from ..widgets.ui import Ui
from .maps import HostMapsScene
from .start import host_map, host_save, join_table

REACH = {False: "Other machines", True: "This machine only"}
REACH_WORDS = {
    False: "While you host, other machines can call this one. Only your invitation lets them in.",
    True: "Nothing outside this machine can reach the game. Use this for a second window, or a tunnel.",
}
PASTE_HERE = "Paste the line that the host has sent you."


class FriendsScene(Page):
    title = "Play with friends"
    subtitle = "No account and no server: one of you hosts, and invites the others"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name, self.port = app.settings.player_name[:LONGEST_NAME], str(app.settings.host_port or "")
        self.line = self._last = ""
        if not self.name:
            self.ui.controls.focus = "Your name", 0

    def enter(self) -> None:
        try:
            last = last_invitation()
        except InputError as error:
            self.app.toast(str(error), theme.RED)
        else:
            self.line, self._last = self.line or last, last

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        band, rest = stack(rect, 62)
        ui.panel(band)
        label = ui.text("YOUR NAME", (band.x + 24, band.centery), 15, theme.CYAN, "head")
        box = Rect(label.right + 18, band.y + 12, 300, 38)
        ui.entry(box, "Your name", self.name, partial(setattr, self, "name"), LONGEST_NAME)
        words = "The others see it, and a raid counts under it in the host's league."
        ui.text(words, (box.right + 18, band.centery), 15, theme.MUTED, width=band.right - box.right - 30)
        host, join = split(rest, (rest.width - 12) // 2)
        self._draw_hosting(
            ui, _draw_card(ui, host, "Host", "flying-flag", "Choose the map, and referee the game.")
        )
        self._draw_joining(
            ui, _draw_card(ui, join, "Join", "door", "Take a seat at a friend's table, or watch.")
        )

    def _draw_hosting(self, ui: Ui, rect: Rect) -> None:
        app, here = self.app, self.app.settings.host_here_only
        caption(ui, "Who can reach it", rect.move_to(height=20))
        row = Rect(rect.x, rect.y + 24, rect.width - 112, 38)
        ui.choice(row, "Reach", REACH, here, lambda only: app.change_settings(host_here_only=only))
        port = Rect(row.right + 12, row.y, 100, row.height)
        caption(ui, "Port", port.move_to(y=rect.y, height=20))
        ui.entry(port, "Port", self.port, partial(setattr, self, "port"), 5, faulty=self._port is None)
        if not self.port and ui.controls.focus != ("Port", 0):
            ui.text("Any", (port.x + 10, port.centery), 16, theme.FAINT)
        ui.paragraph(REACH_WORDS[here], (rect.x, row.bottom + 12), rect.width, 15, theme.MUTED)
        refusal = self._nameless or (
            f"A port is a number up to {HIGHEST_PORT}." if self._port is None else ""
        )
        again, new = split(rect.move_to(height=50, bottom=rect.bottom), rect.width // 2 - 6)
        choose_save = self._remembering(lambda: app.push(HostSavesScene(app)))
        ui.button(again, "Host a save", choose_save, icon="open-folder", refusal=refusal)
        choose_map = self._remembering(lambda: app.push(HostMapsScene(app, partial(host_map, app))))
        ui.button(new, "Host game", choose_map, refusal=refusal, primary=True, default=not self.line)

    def _draw_joining(self, ui: Ui, rect: Rect) -> None:
        invitation, words = self._read_line()
        caption(ui, "Invitation", rect.move_to(height=20))
        row, faulty = Rect(rect.x, rect.y + 24, rect.width - 112, 38), bool(self.line and not invitation)
        ui.entry(row, "Invitation", self.line, partial(setattr, self, "line"), LONGEST_PASTE, faulty=faulty)
        ui.button((row.right + 12, row.y, 100, row.height), "Paste", self._paste, size=15)
        ui.paragraph(words, (rect.x, row.bottom + 12), rect.width, 15, theme.AMBER if faulty else theme.MUTED)
        place = rect.move_to(size=(rect.width // 2 - 6, 50), bottomright=rect.bottomright)
        refusal = self._nameless or ("" if invitation else words)
        go = self._remembering(lambda: join_table(self.app, Invitation.parse(self.line)))
        ui.button(place, "Join game", go, refusal=refusal, primary=True, default=bool(self.line))

    def _read_line(self) -> tuple[Invitation | None, str]:
        try:
            invitation = Invitation.parse(self.line)
        except InputError as error:
            return None, str(error) if self.line else PASTE_HERE
        if str(invitation) == self._last:
            return (
                invitation,
                f"This is the last game that you joined, at {invitation.address}. Your seat is kept.",
            )
        return invitation, f"This invites you to a game at {invitation.address}."

    @property
    def _nameless(self) -> str:
        return "" if self.name.strip() else "Give your name first."

    @property
    def _port(self) -> int | None:
        """This is 0 for any port, and None if the field holds no port."""
        typed = self.port.strip() or "0"
        return int(typed) if typed.isdecimal() and int(typed) <= HIGHEST_PORT else None

    def _remembering(self, then: Callable[[], object]) -> Callable[[], None]:
        def go() -> None:
            self.app.change_settings(player_name=self.name.strip(), host_port=self._port or 0)
            then()

        return go

    def _paste(self) -> None:
        text = pygame.scrap.get_text()[:LONGEST_PASTE]
        self.line = "".join(filter(str.isprintable, text))
        if not self.line:
            self.app.toast("The clipboard holds no text. Copy the host's line first.", theme.AMBER)


def _draw_card(ui: Ui, rect: Rect, title: str, icon: str, words: str) -> Rect:
    """Draw a panel with its heading, and return the room that is left."""
    ui.panel(rect)
    head = min(max(rect.height - 260, 100), 210)
    ui.icon(icon, (rect.centerx, rect.y + head * 0.36), head * 0.36, theme.AMBER)
    ui.text(title.upper(), (rect.centerx, rect.y + head * 0.68), 22, face="head", anchor="center")
    ui.text(
        words, (rect.centerx, rect.y + head * 0.68 + 25), 15, theme.MUTED, "body", "center", rect.width - 32
    )
    return Rect(rect.x + 24, rect.y + head + 24, rect.width - 48, rect.height - head - 46)


class HostSavesScene(SavesScene):
    title = "Host a save"
    subtitle = "A game that you hosted before keeps its invitation and its seats"
    main_button_label = "Host"

    def belongs(self, listed: SaveEntry) -> bool:
        return listed.about is not None and not (listed.about.finished or listed.about.run)

    def open(self, listed: SaveEntry) -> None:
        host_save(self.app, saves.load(listed.path))
