"""This page shows a table: its invitation, seats and chat. The lobby extends it."""

import pygame
from pygame import Rect

from ..menus.page import Page, split, stack
from ..widgets import theme
from ..widgets.ui import Ui
from . import invitations
from .chat import ChatPanel
from .seats import SeatList
from .visit import Visit


class TablePage(Page):
    title = "Players"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self.visit, self.guest = visit, visit.guest
        self.seats, self.chat = SeatList(visit), ChatPanel(visit)
        self.invitation = invitations.InvitationPanel(self.app, visit.table) if visit.table else None

    def handle(self, event: pygame.Event) -> bool:
        return self.chat.handle(self.ui, event)

    def draw_subtitle(self, ui: Ui, rect: Rect) -> None:
        lost = not (self.guest.connected or self.guest.replay)
        words = f"Reconnecting… {self.guest.trouble}" if lost else self.visit.lobby.title
        ui.text(
            words,
            rect.midright,
            15,
            theme.AMBER if lost else theme.MUTED,
            anchor="midright",
            width=rect.width,
        )

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if self.invitation:
            band, rect = stack(rect, invitations.HEIGHT)
            self.invitation.draw(ui, band)
        self.draw_columns(ui, *split(rect, max(520, rect.width * 0.52)))

    def draw_columns(self, ui: Ui, seats: Rect, chat: Rect) -> None:
        self.seats.draw(ui, seats)
        self.chat.draw(ui, chat)
