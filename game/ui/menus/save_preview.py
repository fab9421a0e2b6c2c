"""Draws the position in a save. It shows only what every seat knows."""

from pathlib import Path

import pygame
from pygame import Rect

from ...session import saves
from ..board.snapshots import close_up
from ..presenters import presenter_of
from ..text.objectives import goal
from ..widgets import theme
from ..widgets.ui import Ui
from .page import stack


class SavePreview:
    def __init__(self, path: Path) -> None:
        session = saves.load(path)
        presenter, view = presenter_of(session.setup), session.view(None)
        self._layout, self._decor = session.layout, session.decor
        self._state, self._focus = presenter.board_state(view), presenter.focus(view)
        self._seats = " · ".join(
            f"{presenter.seat_name(seat)}: {'person' if seat in session.people else f'{level} AI'}"
            for seat, level in session.seats.items()
        )
        self._goal = goal(session.layout, session.people[0] if len(session.people) == 1 else None)
        self._picture = pygame.Surface((0, 0))

    def draw(self, ui: Ui, rect: Rect) -> None:
        frame, notes = stack(rect, rect.height - 104)
        ui.panel(frame, fill=theme.BACK)
        ui.panel(notes)
        if ui.layout_only:
            return
        box = ui.px(frame.inflate(-10, -10))
        if self._picture.size != box.size:
            self._picture = close_up(self._layout, self._decor, self._state, self._focus, box.size, ui.scale)
        ui.surface.blit(self._picture, box)
        x, width = notes.x + 16, notes.width - 32
        ui.text(self._goal.upper(), (x, notes.y + 22), 15, theme.AMBER, "head", width=width)
        ui.paragraph(self._seats, (x, notes.y + 38), width, 15, theme.MUTED, lines=2)
