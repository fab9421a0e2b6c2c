"""Shows the wall on which the dead are remembered."""

from pygame import Rect

from ...campaign.state import Soldier
from ..menus.page import GAP
from ..text.phrases import counted
from ..widgets import theme
from ..widgets.ui import Ui
from .page import RunPage
from .soldiers import draw_face
from .words import fate, record

# This is the least room that a plaque takes.
PLAQUE = (196, 222)
BRASS = theme.mix(theme.BACK, theme.AMBER, 0.45)


class WallScene(RunPage):
    title = "The fallen"

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        """The places that are still empty are drawn too."""
        fallen, across = self.run.fallen, (rect.width - GAP) // PLAQUE[0]
        rows = max(rect.height // PLAQUE[1], 1)
        with ui.scroll("wall", rect) as pane:
            for first in range(0, max(len(fallen), rows * across), across):
                row, pitch = pane.row((rect.height + 6) // rows - 6), (pane.width + 6) / across
                for number in range(across if pane.shows(row) else 0):
                    card = row.move_to(x=row.x + number * pitch, width=pitch - 6)
                    if first + number < len(fallen):
                        self._draw_plaque(ui, card, fallen[first + number])
                    else:
                        ui.plate(card, theme.RAISED, theme.PANEL, cut=14)
                        ui.icon("laurels", card.center, 72, theme.RAISED)

    def draw_foot(self, ui: Ui, rect: Rect) -> None:
        count = len(self.run.fallen)
        words = f"{counted(count, 'soldier')} did not come back." if count else "Everybody has come back."
        ui.text(words, (rect.right - 4, rect.centery), 17, theme.MUTED, anchor="midright")

    def _draw_plaque(self, ui: Ui, card: Rect, soldier: Soldier) -> None:
        assert soldier.death
        ui.plate(card, BRASS, theme.PANEL, cut=14)
        card = card.inflate(0, 216 - card.height)
        ui.icon("laurels", (card.centerx, card.y + 62), 110, BRASS)
        draw_face(ui, self.run, soldier, (card.centerx, card.y + 57), 36)
        ui.text(
            soldier.name.upper(),
            (card.centerx, card.y + 126),
            16,
            face="head",
            anchor="center",
            width=card.width - 16,
        )
        lines = (
            (self.run.data.profiles[soldier.model].name, theme.MUTED),
            (record(soldier), theme.MUTED),
            (f"{soldier.death.mission}, turn {soldier.death.turn}", theme.AMBER),
            (fate(soldier), theme.TEXT),
        )
        for number, (words, colour) in enumerate(lines):
            ui.text(
                words,
                (card.centerx, card.y + 146 + 18 * number),
                13,
                colour,
                anchor="center",
                width=card.width - 16,
            )
