"""The board, the HUD round it and the log, which a game in play and a replay share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from pygame import Rect

from ...board.board import board_of
from ...board.layout import Layout
from ...content.decor import Decor
from ...core.game import Event, Seat, ViewT
from ..app import App
from ..board.board_state import BoardState
from ..board.clips import RunCallback
from ..board.marks import Beacon, Mark
from ..board.view import BoardView
from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.pacing import TOP_FRAME_RATE
from ..widgets.theme import Colour
from ..widgets.ui import Ui
from . import hud, log_panel, offscreen_markers
from .cards import Card, fixed_rows, roster
from .hud import Button, Headline, HudLayout
from .objective_panel import ObjectiveList, ObjectivePanel
from .offscreen_markers import OffscreenMarker
from .popup import Popup
from .presenter import Presenter
from .story import StoryCard

BANNER_SECONDS, SLIDE_SECONDS = 1.3, 0.15
POPUP_FRAME_RATE = 20
PROMPT_ROOM = 90


class GameDisplay(Generic[ViewT]):
    def __init__(
        self, app: App, layout: Layout, decor: Decor, presenter: Presenter[ViewT], view: ViewT
    ) -> None:
        self.app, self.layout, self.presenter = app, layout, presenter
        self.viewer: Seat | None = view.seat
        self.ui = Ui(lambda: app.keys, app.acknowledge)
        self.board = BoardView(layout, decor, cue=app.audio.play)
        # A mode's controls replace this, to add the selection.
        self.board_state: Callable[[ViewT], BoardState] = presenter.board_state
        self.event_log = presenter.event_log(self.viewer)
        # This is the position as far as the animation has got, so that the HUD gives no result away early.
        self.shown = view
        self.popup: Popup | None = None
        self._banner, self._banner_age = ("", theme.TEXT), BANNER_SECONDS
        self._markers: tuple[ViewT | None, Sequence[OffscreenMarker]] = None, ()
        self._selected_card = -1
        self.objective_panel, self.story = ObjectivePanel(), StoryCard()
        self._objectives: tuple[ViewT | None, ObjectiveList] = None, ObjectiveList()
        # The objectives and the story covered this much of the top right corner in the last frame.
        self.covered = Rect()
        # The camera is aimed before the first frame is drawn, and must know how much of the board will show.
        self.ui.begin(app.surface, app.scale)
        self.board.camera.frame(app.surface.get_rect(), self.ui.px(HudLayout(self.ui.rect).clear), app.scale)

    def cut_to(self, view: ViewT, past: Sequence[Event]) -> None:
        """Show a position at once, with the events that led to it."""
        self.board.reset(self.board_state(view), self.presenter.stains(past))
        self.event_log = self.presenter.event_log(self.viewer)
        for text in self.presenter.opening_story(view, past):
            self.event_log.add_story(text)
        self.event_log.read(past)
        self.story.cut_to(self.event_log.story)
        self._reach(view, ())

    def switch_view(self, view: ViewT) -> None:
        """Show the same position as another seat sees it."""
        self.board.skip()
        self.board.reset(self.board_state(view), self.board.stains)
        self.shown = view

    def animate(self, events: Sequence[Event], before: ViewT, after: ViewT, speed: float) -> None:
        opening, closing = self.presenter.popups(events, after, self.app.settings.reduced_motion, speed)
        self._queue_popup(opening)
        reach = partial(self._reach, after, events, self.presenter.banner(events, after))
        if (clips := list(self.presenter.clips(events, before, after))) or self.board.busy:
            self.board.play(*clips, RunCallback(reach), speed=speed)
        else:
            reach()
        self.board.show(self.board_state(after))
        self._queue_popup(closing)

    def look_at_focus(self) -> None:
        """Show the focus with as much of the map as will fit beside it."""
        if self.board.camera.overview:
            return
        left, top, right, bottom = board_of(self.layout).bounds
        self.board.look_at(((left + right) // 2, (top + bottom) // 2), at_once=True)
        self.board.bring_into_view(*self.presenter.focus(self.shown))
        self.board.camera.arrive()

    def start_sound(self) -> None:
        self.app.audio.ambience(self.presenter.ambience)
        self.app.audio.track(self.presenter.nearest_threat(self.shown))

    def stop_tracker(self) -> None:
        self.app.audio.track(None)

    def update(self, dt: float, pace: float = 1) -> None:
        """`pace` is how much faster than life the game is going by."""
        settings = self.app.settings
        self.board.reduced_motion, self.board.follow = settings.reduced_motion, settings.follow_camera
        self.board.update(dt, self.app.keys)
        if self._banner_age < BANNER_SECONDS:
            self._banner_age += dt * pace
            self.app.redraw()
        if self.popup:
            self.popup.age += dt

    def close_popup(self) -> None:
        self.popup = None
        self.app.redraw()

    def frame_rate(self) -> float:
        if self._banner_age < BANNER_SECONDS:
            return TOP_FRAME_RATE
        return max(self.board.frame_rate(), POPUP_FRAME_RATE if self.popup and self.popup.unfolding else 0)

    def draw(
        self,
        ui: Ui,
        headline: Headline,
        cards: Sequence[Card],
        marks: Callable[[], list[Mark]],
        gauges: Callable[[Ui, float], float],
    ) -> HudLayout:
        """Draw all but the controls, and return the places for them."""
        frame = HudLayout(ui.rect)
        shown = [] if ui.layout_only else self._scenario_marks(ui) + marks() + _pointed_out(ui, cards)
        panels = [*fixed_rows(frame.roster, len(cards)), frame.minimap, frame.log]
        with ui.clipped((0, frame.top.bottom, *ui.rect.size)):
            self.board.draw(ui, frame.clear, shown, panels)
        if not ui.layout_only:
            if self._markers[0] is not self.shown:
                self._markers = self.shown, self.presenter.offscreen_markers(self.shown)
            offscreen_markers.draw(ui, frame.clear, self.board, self._markers[1], self.covered)
        self._draw_scenario(ui, frame.clear)
        hud.top_bar(ui, frame.top)
        hud.headline(ui, frame.top, headline, gauges(ui, frame.top.right - 16))
        selected = next((number for number, card in enumerate(cards) if card.selected), -1)
        roster(ui, frame.roster, cards, reveal=selected != self._selected_card)
        self._selected_card = selected
        self.board.draw_minimap(ui, frame.minimap)
        log_panel.dice_log(ui, frame.log, self.event_log.entries, self.open_history)
        if self._banner_age < BANNER_SECONDS:
            sliding = min(self._banner_age, BANNER_SECONDS - self._banner_age) / SLIDE_SECONDS
            hud.banner(ui, frame.clear, *self._banner, 1 if self.board.reduced_motion else min(sliding, 1))
        return frame

    def headline(self, seat: Seat | None) -> Headline:
        """Return the top bar's words. Once the game is over, they say how it ended for that seat."""
        headline = self.presenter.headline(self.shown)
        if self.shown.decision is None and not self.board.busy:
            summary = self.presenter.result_summary(self.shown, seat)
            return headline._replace(status=summary.title, status_colour=summary.colour)
        return headline

    def open_history(self) -> None:
        self.app.push(log_panel.LogScene(self.app, self.event_log.entries))

    def open_story(self) -> None:
        """Show all that the scenario has said, with the newest first."""
        text = "\n\n".join(map(self.app.keys.fill_in, reversed(self.event_log.story)))
        self.app.push(Dialog(self.app, "Messages", text, {"Close": None}))

    def camera_tools(self) -> list[Button]:
        return [
            Button("Whole map", self.board.fit, "treasure-map", "whole_map"),
            Button("+", partial(self.board.zoom, 1), tip="Zoom in"),
            Button("−", partial(self.board.zoom, -1), tip="Zoom out"),
        ]

    def _scenario_marks(self, ui: Ui) -> list[Mark]:
        return self.presenter.scenario_marks(self.shown, self.board.square_at(ui.mouse))

    def _draw_scenario(self, ui: Ui, area: Rect) -> None:
        if self._objectives[0] is not self.shown:
            self._objectives = self.shown, self.presenter.objectives(self.shown)
        panel = self.objective_panel.draw(ui, area, self._objectives[1])
        taken = panel.height + 8 * bool(panel.height)
        below = Rect(area.x, area.y + taken, area.width, area.height - taken)
        # A long text leaves room for a question at the foot of the board.
        self.story.draw(ui, below, below.height - PROMPT_ROOM, self.app.keys, self.open_story)
        self.covered = panel.union(self.story.box) if self.story.in_first_corner else panel

    def _queue_popup(self, popup: Popup | None) -> None:
        if popup:
            self.board.play(RunCallback(partial(setattr, self, "popup", popup)))

    def _reach(self, view: ViewT, events: Sequence[Event], banner: tuple[str, Colour] | None = None) -> None:
        self.shown = view
        if banner:
            self._banner, self._banner_age = banner, 0.0
        self.event_log.read(events)
        self.story.follow(self.event_log.story)
        self.app.audio.track(self.presenter.nearest_threat(view))
        self.app.redraw()


def _pointed_out(ui: Ui, cards: Sequence[Card]) -> list[Mark]:
    name, nth = ui.controls.attended or ("", 0)
    squares = [card.square for card in cards if card.name == name][nth : nth + 1]
    return [Beacon(square, theme.CYAN) for square in squares if square]
