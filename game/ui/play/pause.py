"""The menu over a game in progress."""

from collections.abc import Sequence

from pygame import Rect

from ...board.layout import Layout
from ...core.game import Seat
from ..app import App, Scene
from ..navigator import MenuPage
from ..text.objectives import briefing
from ..widgets import theme
from ..widgets.ui import Ui
from .hud import Button
from .mode import Hosting

ROW = 52
BRIEFING = 380


class PauseMenu(Scene):
    overlay = True

    def __init__(
        self, app: App, hosting: Hosting, layout: Layout, seat: Seat | None, story: Sequence[str]
    ) -> None:
        super().__init__(app)
        self.hosting, self.layout = hosting, layout
        self.briefing = "\n\n".join(filter(None, map(app.keys.fill_in, (briefing(layout, seat), *story))))

    def draw(self, ui: Ui) -> None:
        app, layout = self.app, self.layout
        entries = (
            Button("Resume", app.pop, "play-button"),
            *self.hosting.menu_buttons(),
            Button("Rules", lambda: app.navigator.open_rules(layout.mode), "open-book"),
            Button("Settings", lambda: app.navigator.open_page(MenuPage.SETTINGS), "cog"),
            Button("Main menu", self.hosting.leave, "exit-door"),
        )
        box = Rect(0, 0, 288 + (BRIEFING + 24 if self.briefing else 0), 84 + ROW * len(entries))
        box.center = ui.rect.center
        ui.dim(ui.rect)
        ui.panel(box, theme.CYAN, cut=14)
        ui.text(layout.full_title.upper(), (box.x + 24, box.y + 34), 20, face="head", width=box.width - 48)
        for number, entry in enumerate(entries):
            place = (box.x + 24, box.y + 66 + ROW * number, 240, ROW - 8)
            ui.button(
                place,
                entry.label,
                entry.on_click,
                icon=entry.icon,
                refusal=entry.refusal,
                default=number == 0,
            )
        if self.briefing:
            with ui.scroll("briefing", (box.x + 288, box.y + 66, BRIEFING, ROW * len(entries) - 8)) as pane:
                row = pane.row(ui.paragraph_height(self.briefing, BRIEFING - 12, 16))
                ui.paragraph(self.briefing, row.topleft, BRIEFING - 12, 16, theme.MUTED)
