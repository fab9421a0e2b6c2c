"""Lists the rosters in the user folder and the Downloads folder, to pick one to import."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs
from pygame import Rect

from ...content.folders import user_folder
from ...content.rosters.detect import is_roster
from ..app import App
from ..widgets import theme
from ..widgets.ui import Ui
from .folders import RESCAN_SECONDS, reveal_folder
from .page import Page, nothing_here
from .roster_import import ImportScene

MOST_LISTED = 100


def _rosters() -> list[Path]:
    """Return the newest first."""
    found = {}
    for folder in (user_folder(), platformdirs.user_downloads_path()):
        for path in folder.glob("*"):
            with suppress(OSError):
                if is_roster(path):
                    found[path] = path.stat().st_mtime
    return sorted(found, key=lambda path: -found[path])[:MOST_LISTED]


class RosterFilesScene(Page):
    title = "Import a roster"
    subtitle = "Pick one, or drop it on the window"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.paths, self._since_scan = _rosters(), 0.0

    def update(self, dt: float) -> None:
        self._since_scan += dt
        if self._since_scan > RESCAN_SECONDS:
            self._since_scan = 0
            if (paths := _rosters()) != self.paths:
                self.paths = paths
                self.app.redraw()

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        if not self.paths:
            words = (
                "Export a list from BattleScribe or New Recruit as .rosz, .ros or .json. Drop it on this "
                "window, or save it in your Downloads folder or the game's user folder."
            )
            nothing_here(ui, rect, "person", words)
            return
        with ui.scroll("rosters", rect) as pane:
            for path in self.paths:
                ui.card(row := pane.row(60), path.name, partial(self._open, path))
                ui.icon("scroll-unfurled", (row.x + 30, row.centery), 28, theme.AMBER)
                x, width = row.x + 58, row.width - 72
                ui.text(path.name, (x, row.centery - 10), 17, face="bold", width=width)
                ui.text(str(path.parent), (x, row.centery + 12), 13, theme.MUTED, width=width)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        ui.button(
            self.main_button_rect(rect), "Open user folder", partial(reveal_folder, self.app, user_folder())
        )

    def _open(self, path: Path) -> None:
        scene = ImportScene(self.app, path)
        self.app.pop()
        self.app.push(scene)
