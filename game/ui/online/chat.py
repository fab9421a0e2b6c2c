"""Shows the chat as a panel in the lobby, a box over the game, and the latest lines on the board."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from ...net.lobby import ChatLine
from ...net.text import LONGEST_CHAT
from ..app import Scene
from ..play.hud import HudLayout
from ..widgets import theme
from ..widgets.controls import ENTER_KEYS
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from .visit import Visit

FIELD = "Message"
WIDTH = 380


def _colour(line: ChatLine) -> Colour:
    return theme.MUTED if not line.name else theme.AMBER if line.host else theme.TEXT


class ChatPanel:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self._newest: object = None

    def draw(self, ui: Ui, rect: Rect) -> None:
        visit, lines = self.visit, self.visit.guest.chat
        ui.panel(rect)
        inner = rect.inflate(-20, -16)
        with ui.scroll("chat", inner.move_to(height=inner.height - 42)) as pane:
            for line in lines:
                row = pane.row(ui.paragraph_height(str(line), inner.width - 12, 15), 2)
                if pane.shows(row):
                    ui.paragraph(str(line), row.topleft, inner.width - 12, 15, _colour(line))
            pane.used += 6
        if (newest := (lines and lines[-1], pane.max_offset)) != self._newest:
            self._newest, pane.offset = newest, pane.max_offset
            visit.app.relayout()
        field = Rect(inner.x, inner.bottom - 34, inner.width - 76, 34)
        ui.entry(field, FIELD, visit.draft, partial(setattr, visit, "draft"), LONGEST_CHAT, alone=True)
        if not (visit.draft or ui.controls.text_field):
            ui.text("Say something", (field.x + 10, field.centery), 15, theme.FAINT)
        ui.button((field.right + 6, field.y, 70, 34), "Send", partial(self.send, ui), size=15)

    def send(self, ui: Ui) -> None:
        visit, ui.controls.focus = self.visit, (FIELD, 0)
        if visit.draft.strip():
            visit.guest.say(visit.draft)
        # A line that could not go is kept, so that it need not be typed again.
        if visit.guest.connected:
            visit.draft = ""

    def handle(self, ui: Ui, event: pygame.Event) -> bool:
        """Enter in the field sends its line, and Esc leaves it. Neither reaches the page."""
        if event.type != pygame.KEYDOWN or ui.controls.focus != (FIELD, 0):
            return False
        if event.key in ENTER_KEYS:
            self.send(ui)
        elif event.key == pygame.K_ESCAPE:
            ui.controls.focus = None
        else:
            return False
        return True


class ChatBox(Scene):
    """It is a scene of its own, so that no key typed into it can reach the board."""

    overlay = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.app)
        self.panel, self._below = ChatPanel(visit), visit.app.scene
        self.ui.controls.focus = FIELD, 0

    def frame_rate(self) -> float:
        return self._below.frame_rate()

    def harmless(self, press: pygame.Event) -> bool:
        return press.type == pygame.KEYDOWN

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key in ENTER_KEYS:
            self.panel.send(self.ui)
            self.back()
            # A second Enter was meant for the chat too.
            self.app.guard.hold()
            return True
        return False

    def draw(self, ui: Ui) -> None:
        ui.hotspot(ui.rect, "", self.back)
        clear = HudLayout(ui.rect).clear
        box = Rect(clear.x, clear.bottom - 220, WIDTH + 60, 220)
        self.panel.draw(ui, box)
        ui.tag("Enter sends · Esc closes", (box.right - 96, box.y), theme.CYAN)


def draw_recent(ui: Ui, bottom_left: tuple[int, int], lines: Sequence[ChatLine]) -> None:
    """Draw lines upwards from that corner. They let clicks through to the board."""
    x, y = bottom_left
    for line in reversed(lines):
        width = min(WIDTH, ui.measure(str(line)) + 4)
        height = min(ui.paragraph_height(str(line), width), 60) + 8
        y -= height + 3
        ui.plate((x, y, width + 20, height), theme.EDGE, theme.BACK, 4)
        ui.paragraph(str(line), (x + 10, y + 4), width, 15, _colour(line), lines=3)
