"""The dice log, the recap and the full history."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from ..widgets import theme
from ..widgets.dialogs import Dialog
from ..widgets.theme import Colour
from ..widgets.ui import Callback, Ui

if TYPE_CHECKING:
    from ..app import App

ROW = 25
SMALLEST_DIE = 12


class LogEntry(NamedTuple):
    """Every entry goes into the history. One with dice also goes into the dice log."""

    sentence: str
    who: str = ""
    dice: tuple[int, ...] = ()
    verdict: str = ""
    colour: Colour = theme.MUTED
    # These are the other side's dice in an opposed roll.
    against: tuple[int, ...] = ()
    heading: bool = False
    # A scenario's text is shown whole, however long it is.
    story: bool = False


def dice_row(ui: Ui, entry: LogEntry, x: float, y: float, width: float) -> None:
    dice = (*entry.dice, *entry.against)
    if len(dice) * SMALLEST_DIE > width:
        kept = max(1, int(width - 26) // SMALLEST_DIE)
        ui.text(f"+{len(dice) - kept}", (x + width, y), 13, theme.MUTED, anchor="midright")
        dice, width = dice[:kept], width - 26
    pitch = min(23, width / max(1, len(dice) + 0.3 * bool(entry.against)))
    for number, value in enumerate(dice):
        theirs = number >= len(entry.dice)
        centre = x + pitch * (number + 0.5 + 0.3 * theirs), y
        ui.die(value, centre, max(pitch - 2, 9), theme.mix(theme.TEXT, theme.RED, 0.55 * theirs))


def dice_log(ui: Ui, rect: Rect, entries: Sequence[LogEntry], on_click: Callback) -> None:
    ui.card(rect, "Log", on_click, tip="Everything that has happened so far.", key="log")
    ui.text("DICE LOG", (rect.x + 12, rect.y + 16), 12, theme.MUTED, "head")
    rows = (rect.height - 32) // ROW
    rolls: list[LogEntry] = []
    for entry in reversed(entries):
        if entry.dice:
            rolls.insert(0, entry)
        if len(rolls) == rows:
            break
    if not rolls:
        ui.text("No dice rolled yet.", (rect.x + 12, rect.y + 42), 14, theme.FAINT)
    for number, entry in enumerate(rolls):
        y = rect.y + 42 + ROW * number
        ui.text(entry.who, (rect.x + 12, y), 15, width=66)
        verdict = ui.text(entry.verdict, (rect.right - 12, y), 15, entry.colour, "bold", "midright", 70)
        dice_row(ui, entry, rect.x + 80, y, verdict.x - rect.x - 84)


def recap(ui: Ui, area: Rect, title: str, lines: Sequence[tuple[str, Colour]], on_click: Callback) -> None:
    width = min(340, max(ui.measure(text) for text in (title.upper(), *(line for line, _ in lines))) + 56)
    box = Rect(area.x, area.y, width, 38 + 20 * len(lines))
    ui.card(box, "Recap", on_click, tip="Click for every roll.")
    ui.text(title.upper(), (box.x + 14, box.y + 17), 13, theme.MUTED, "head", width=width - 24)
    for number, (line, colour) in enumerate(lines):
        ui.text(line, (box.x + 14, box.y + 39 + 20 * number), 15, colour, width=width - 24)


def _height(ui: Ui, entry: LogEntry, width: int) -> int:
    return ui.paragraph_height(entry.sentence, width - 12, 15) + 6 if entry.story else ROW


class LogScene(Dialog):
    """This dialog lists the whole history, with the newest turn first."""

    def __init__(self, app: "App", entries: Sequence[LogEntry]) -> None:
        super().__init__(app, "What has happened", "", {"Close": None})
        self.entries: list[LogEntry] = []
        at = 0
        # Each heading stays above its own entries.
        for entry in entries:
            at = 0 if entry.heading else at
            self.entries.insert(
                at, entry._replace(sentence=app.keys.fill_in(entry.sentence)) if entry.story else entry
            )
            at += 1

    def body_height(self, ui: Ui, width: int) -> int:
        return max(ROW, sum(_height(ui, entry, width) for entry in self.entries))

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        with ui.scroll("entries", rect) as pane:
            for entry in self.entries:
                row = pane.row(_height(ui, entry, rect.width), 0)
                if not pane.shows(row):
                    continue
                if entry.story:
                    ui.paragraph(entry.sentence, (row.x, row.y + 3), rect.width - 12, 15, theme.GREEN)
                    continue
                if entry.heading:
                    ui.text(entry.sentence.upper(), row.midleft, 13, theme.CYAN, "head")
                    continue
                ink = theme.TEXT if entry.colour == theme.MUTED else entry.colour
                ui.text(entry.sentence, row.midleft, 15, ink, width=row.width - (130 if entry.dice else 0))
                dice_row(ui, entry, row.right - 124, row.centery, 124)
