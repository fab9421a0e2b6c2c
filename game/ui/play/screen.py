"""A game on screen, played or replayed: the board, the HUD round it, and the story so far."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame

from ...board.board import board_of
from ...core.game import Event, Seat
from ...session.session import Session
from ..app import App, Scene
from ..board.board_state import BoardState
from ..board.clips import RunCallback
from ..board.marks import Beacon, Mark
from ..board.view import BoardView
from ..widgets import theme
from ..widgets.pacing import TOP_FRAME_RATE
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from . import hud, log_panel, offscreen_markers
from .hud import Button, Card, Headline, HudLayout
from .offscreen_markers import OffscreenMarker
from .popup import Popup
from .presenter import Presenter

BANNER_SECONDS, SLIDE_SECONDS = 1.3, 0.15
POPUP_FRAME_RATE = 20


class GameScreen(Scene):
    def __init__(self, app: App, session: Session, presenter: Presenter[Any], viewer: Seat | None) -> None:
        super().__init__(app)
        self.session, self.presenter, self.viewer = session, presenter, viewer
        self.board = BoardView(session.layout, session.decor, cue=app.audio.play)
        self.event_log = presenter.event_log(viewer)
        self._banner, self._banner_age = ("", theme.TEXT), BANNER_SECONDS
        # The camera is aimed before the first frame is drawn, and must know how much of the board will show.
        self.ui.begin(app.surface, app.scale)
        self.board.camera.frame(app.surface.get_rect(), self.ui.px(HudLayout(self.ui.rect).clear), app.scale)
        # The position as far as the animation has got, so that the HUD gives no result away early.
        self.shown: Any = session.view(viewer)
        self._offscreen_markers: tuple[Any, Sequence[OffscreenMarker]] = None, ()
        self._selected_card = -1
        self.popup: Popup | None = None

    def cut_to(self, view: Any, past: Sequence[Event]) -> None:
        """Show a position at once, with the events that led to it."""
        self.board.reset(self.board_state(view), self.presenter.stains(past))
        self.event_log = self.presenter.event_log(self.viewer)
        self._reach(view, past)

    def animate(self, events: Sequence[Event], before: Any, after: Any, speed: float) -> None:
        opening, closing = self.presenter.popups(events, after, self.app.settings.reduced_motion, speed)
        self._post(opening)
        reach = partial(self._reach, after, events, self.presenter.banner(events, after))
        if (clips := list(self.presenter.clips(events, before, after))) or self.board.busy:
            self.board.play(*clips, RunCallback(reach), speed=speed)
        else:
            reach()
        self.board.show(self.board_state(after))
        self._post(closing)

    def _post(self, popup: Popup | None) -> None:
        if popup:
            self.board.play(RunCallback(partial(setattr, self, "popup", popup)))

    def look_at_focus(self) -> None:
        """Show the focus with as much of the map as will fit beside it."""
        if self.board.camera.overview:
            return
        left, top, right, bottom = board_of(self.session.layout).bounds
        self.board.look_at(((left + right) // 2, (top + bottom) // 2), at_once=True)
        self.board.bring_into_view(*self.presenter.focus(self.shown))
        self.board.camera.arrive()

    def _reach(self, view: Any, events: Sequence[Event], banner: tuple[str, Colour] | None = None) -> None:
        self.shown = view
        if banner:
            self._banner, self._banner_age = banner, 0.0
        self.event_log.read(events)
        self.app.audio.track(self.presenter.nearest_threat(view))
        self.app.redraw()

    def enter(self) -> None:
        self.app.audio.ambience(self.presenter.ambience)
        self.app.audio.track(self.presenter.nearest_threat(self.shown))

    def close(self) -> None:
        self.app.audio.track(None)

    def update(self, dt: float) -> None:
        settings = self.app.settings
        self.board.reduced_motion, self.board.follow = settings.reduced_motion, settings.follow_camera
        self.board.update(dt, self.app.keys)
        if self._banner_age < BANNER_SECONDS:
            self._banner_age += dt * self.pace
            self.app.redraw()
        if self.popup:
            self.popup.age += dt
            if self.popup_is_stale(self.popup):
                self.popup = None
                self.app.redraw()

    def popup_is_stale(self, popup: Popup) -> bool:
        return popup.over or (self.shown.outcome is not None and not self.board.busy)

    @property
    def pace(self) -> float:
        """How much faster than life the game is going by."""
        return 1

    def frame_rate(self) -> float:
        if self._banner_age < BANNER_SECONDS:
            return TOP_FRAME_RATE
        return max(self.board.frame_rate(), POPUP_FRAME_RATE if self.popup and self.popup.unfolding else 0)

    def handle(self, event: pygame.Event) -> bool:
        return self.board.handle(event, self.app.keys)

    def draw(self, ui: Ui) -> None:
        frame, cards = HudLayout(ui.rect), self.cards()
        self.board.draw(
            ui, frame.clear, marks=[] if ui.layout_only else self.all_marks() + _pointed_out(ui, cards)
        )
        if not ui.layout_only:
            if self._offscreen_markers[0] is not self.shown:
                self._offscreen_markers = self.shown, self.presenter.offscreen_markers(self.shown)
            offscreen_markers.draw(ui, frame.clear, self.board, self._offscreen_markers[1])
        hud.top_bar(ui, frame.top)
        hud.headline(ui, frame.top, self.headline(), self.gauges(ui, frame.top.right - 16))
        selected = next((number for number, card in enumerate(cards) if card.selected), -1)
        hud.roster(ui, frame.roster, cards, reveal=selected != self._selected_card)
        self._selected_card = selected
        self.board.draw_minimap(ui, frame.minimap)
        log_panel.dice_log(ui, frame.log, self.event_log.entries, self.open_history)
        if self._banner_age < BANNER_SECONDS:
            sliding = min(self._banner_age, BANNER_SECONDS - self._banner_age) / SLIDE_SECONDS
            hud.banner(ui, frame.clear, *self._banner, 1 if self.board.reduced_motion else min(sliding, 1))
        self.draw_controls(ui, frame)

    def open_history(self) -> None:
        self.app.push(log_panel.LogScene(self.app, self.event_log.entries))

    def camera_tools(self) -> list[Button]:
        return [
            Button("Whole map", self.board.fit, "treasure-map", "whole_map"),
            Button("+", partial(self.board.zoom, 1), tip="Zoom in"),
            Button("−", partial(self.board.zoom, -1), tip="Zoom out"),
        ]

    def board_state(self, view: Any) -> BoardState:
        return self.presenter.board_state(view)

    def headline(self) -> Headline:
        return self.presenter.headline(self.shown)

    def gauges(self, ui: Ui, right: float) -> float:
        return self.presenter.gauges(ui, self.shown, right)

    def cards(self) -> list[Card]:
        return self.presenter.cards(self.shown)

    def all_marks(self) -> list[Mark]:
        return []

    def draw_controls(self, ui: Ui, frame: HudLayout) -> None:
        """Whatever the player presses, drawn over the rest."""


def _pointed_out(ui: Ui, cards: Sequence[Card]) -> list[Mark]:
    name, nth = ui.controls.attended or ("", 0)
    squares = [card.square for card in cards if card.name == name][nth : nth + 1]
    return [Beacon(square, theme.CYAN) for square in squares if square]
