"""The credits screen says who made what."""

from importlib.metadata import version

from pygame import Rect

from ..text.texts import texts
from ..widgets.tables import draw_heading, draw_prose
from ..widgets.ui import Ui
from .page import Page


class CreditsScene(Page):
    title = "Credits"
    subtitle = f"Version {version('derelict')}"

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        box = rect.inflate(min(0, 820 - rect.width), 0)
        ui.panel(box)
        with ui.scroll("credits", box.inflate(-48, -28)) as pane:
            for heading, words in {"A fan work": texts().notice, **texts().credits}.items():
                draw_heading(ui, pane, heading)
                draw_prose(ui, pane, words)
