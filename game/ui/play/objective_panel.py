"""The panel that lists a scenario's objectives and their progress."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from pygame import Rect

from ..widgets import theme
from ..widgets.ui import Ui

WIDTH = 330
HEAD = 32
SIZE = 15


class RowState(Enum):
    ACTIVE = auto()
    # It belongs to a stage that has yet to begin.
    LATER = auto()
    MET = auto()
    FAILED = auto()


class ObjectiveRow(NamedTuple):
    text: str
    progress: str = ""
    state: RowState = RowState.ACTIVE
    optional: bool = False
    icon: str = "flying-flag"
    tip: str = ""

    @property
    def label(self) -> str:
        return f"{'Then: ' * (self.state is RowState.LATER)}{self.text}{' (optional)' * self.optional}"


class ObjectiveList(NamedTuple):
    rows: Sequence[ObjectiveRow] = ()
    # This stands beside the title, and gives any turn limit.
    note: str = ""
    urgent: bool = False
    title: str = "Objectives"


# Each state has its own icon, the icon's colour and the text's.
_LOOKS = {
    RowState.ACTIVE: ("", theme.AMBER, theme.TEXT),
    RowState.LATER: ("hourglass", theme.FAINT, theme.MUTED),
    RowState.MET: ("check-mark", theme.GREEN, theme.MUTED),
    RowState.FAILED: ("cancel", theme.RED, theme.MUTED),
}


class ObjectivePanel:
    """A click on the title folds the panel, in case it hides part of the board."""

    def __init__(self) -> None:
        self.folded = False

    def draw(self, ui: Ui, area: Rect, objectives: ObjectiveList) -> Rect:
        """Draw at the top right of `area`, and return the box, which has no height if it is empty."""
        box = Rect(area.right - WIDTH, area.y, WIDTH, 0)
        if not (objectives.rows or objectives.note):
            return box
        rows = () if self.folded else objectives.rows
        widths = [WIDTH - 58 - ui.measure(row.progress, 13, "head") for row in rows]
        heights = [ui.paragraph_height(r.label, w, SIZE) for r, w in zip(rows, widths, strict=True)]
        body = min(sum(heights) + 3 * len(rows), area.height // 3)
        box.height = HEAD + body + 4 * bool(rows)
        ui.panel(box, theme.EDGE, theme.BACK)
        self._draw_title(ui, box.move_to(height=HEAD), objectives)
        if rows:
            with ui.scroll("objectives", (box.x + 4, box.y + HEAD, WIDTH - 8, body)) as pane:
                for row, width, height in zip(rows, widths, heights, strict=True):
                    _draw_row(ui, pane.row(height, 3), row, width)
        return box

    def _draw_title(self, ui: Ui, rect: Rect, objectives: ObjectiveList) -> None:
        tip = "Click to unfold." if self.folded else "Click to fold away."
        lit = ui.hotspot(rect, "Objectives", lambda: setattr(self, "folded", not self.folded), tip=tip)
        ink, y = theme.TEXT if lit else theme.MUTED, rect.centery + 1
        ui.text(objectives.title.upper(), (rect.x + 14, y), 12, ink, "head")
        ui.text("+" if self.folded else "−", (rect.right - 16, y), 17, ink, "bold", "center")
        colour = theme.RED if objectives.urgent else theme.AMBER
        ui.text(objectives.note.upper(), (rect.right - 32, y), 12, colour, "head", "midright")


def _draw_row(ui: Ui, rect: Rect, row: ObjectiveRow, width: float) -> None:
    icon, colour, ink = _LOOKS[row.state]
    if row.tip:
        ui.hotspot(rect, row.text, tip=row.tip)
    ui.icon(icon or row.icon, (rect.x + 18, rect.y + 10), 16, colour)
    ui.paragraph(row.label, (rect.x + 34, rect.y), width, SIZE, ink)
    ui.text(row.progress, (rect.x + WIDTH - 18, rect.y + 10), 13, colour, "head", "midright")
