"""The screens of a run share this frame, with its painting behind, and its ground and salvage above."""

from collections.abc import Callable

from pygame import Rect, Surface

from ...campaign.state import Run
from ...session.runs import StoredRun
from ..app import App
from ..menus.page import Page
from ..widgets import theme
from ..widgets.ui import Ui
from .backdrop import blurred, painting_of
from .words import terms

MOST_PIPS = 6


class PaintedPage(Page):
    painting: Surface

    def draw_backdrop(self, ui: Ui) -> None:
        ui.surface.blit(blurred(self.painting, ui.surface.size, (95, 100, 118)))
        ui.sheen = blurred(self.painting, ui.surface.size, (26, 29, 36))


class RunPage(PaintedPage):
    def __init__(self, app: App, stored: StoredRun) -> None:
        super().__init__(app)
        self.stored = stored
        self.painting = painting_of(stored.run.campaign)

    @property
    def run(self) -> Run:
        return self.stored.run

    def change(self, run: Run) -> None:
        """Store the run. If that fails, the player is told and nothing has changed."""
        self.stored.update(run)

    def go_on(self, run: Run) -> None:
        """Store the run, and show whatever it now waits for."""
        self.change(run)
        self.app.navigator.show_run(self.stored)

    def open(self, page: Callable[[App, StoredRun], "RunPage"]) -> None:
        self.app.push(page(self.app, self.stored))

    def draw_subtitle(self, ui: Ui, rect: Rect) -> None:
        run, y, right = self.run, rect.centery, rect.right
        if run.has_roster:
            left = ui.text(str(run.salvage), (right, y), 20, theme.AMBER, "head", "midright").x
            left = ui.text("Salvage", (left - 8, y), 15, theme.MUTED, anchor="midright").x - 26
            ui.icon("spanner", (left + 10, y), 18, theme.AMBER)
            tip = "Wins and optional objectives earn salvage, which buys specialists and gear."
            ui.hotspot((left, rect.y, right - left, rect.height), "Salvage left", tip=tip)
            right = left - 24
        colour, most = theme.RED if run.ground <= 1 else theme.CYAN, run.campaign.ground
        if most <= MOST_PIPS:
            left = right - 15 * most
            ui.pips((left, y), run.ground, most, colour)
        else:
            left = ui.text(str(run.ground), (right, y), 20, colour, "head", "midright").x
        left = ui.text("Ground", (left - 8, y), 15, theme.MUTED, anchor="midright").x
        tip = f"{run.ground} of {most} left. Each lost mission costs one, and at none the run is over."
        ui.hotspot((left, rect.y, right - left, rect.height), "Ground left", tip=tip)
        ui.text(
            terms(run), (left - 24, y), 15, theme.MUTED, anchor="midright", width=max(left - 24 - rect.x, 1)
        )
