"""Draws the time left on the squad clock, which the host runs."""

from math import ceil

from ..play.flow import LAST_SECONDS
from ..play.hud import TOP
from ..widgets import theme
from ..widgets.ui import Ui


def draw_clock(ui: Ui, left: float, right: float) -> float:
    """Draw the clock, and return its left edge."""
    minutes, seconds = divmod(ceil(left), 60)
    colour = theme.RED if left <= LAST_SECONDS else theme.TEXT
    ui.text(f"{minutes}:{seconds:02}", (right - 40, TOP / 2), 17, colour, "head")
    ui.icon("hourglass", (right - 54, TOP / 2), 17, theme.MUTED)
    return right - 84
