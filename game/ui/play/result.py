"""The result screen, which shows the outcome and each side's luck."""

from pygame import Rect

from ...core.game import Seat
from ..app import App, Scene
from ..widgets import theme
from ..widgets.controls import Pane
from ..widgets.ui import Ui
from .dice_luck import luck_text, overall_luck
from .event_log import EventLog
from .hud import Button
from .mode import Hosting
from .presenter import ResultSummary

ROW = 24
MODELS_HEIGHT = 116
STORY_HEIGHT = 130
# The luck meter ends this many standard deviations from its middle.
METER_RANGE = 3


class ResultScene(Scene):
    overlay = True

    def __init__(
        self, app: App, hosting: Hosting, summary: ResultSummary, log: EventLog, seat: Seat | None
    ) -> None:
        super().__init__(app)
        self.hosting, self.summary = hosting, summary
        rolled = {side: [each for each in lucks if each.variance] for side, lucks in log.luck.items()}
        self.models = log.model_summaries(seat)
        self.luck = {side: lucks for side, lucks in rolled.items() if lucks}

    def draw(self, ui: Ui) -> None:
        summary = self.summary
        rows = max(
            len(summary.table) * (ROW + 4), sum(ROW * len(lucks) + 46 for lucks in self.luck.values()) + 28
        )
        models = MODELS_HEIGHT if self.models else 0
        width = min(940, ui.rect.width - 40)
        told = min(ui.paragraph_height(summary.story, width - 68, 16) + 10, STORY_HEIGHT) * bool(
            summary.story
        )
        box = Rect(0, 0, width, min(rows + models + told + 214, ui.rect.height - 30))
        box.center = ui.rect.center
        ui.dim(ui.rect)
        ui.panel(box, summary.colour, cut=18, line=2)
        inner = box.inflate(-56, 0)
        title = summary.title.upper()
        ui.text(title, (box.centerx, box.y + 46), 40, summary.colour, "head", "center", inner.width)
        ui.text(summary.text, (box.centerx, box.y + 88), 17, anchor="center", width=inner.width)
        if told:
            self._draw_story(ui, Rect(inner.x, box.y + 108, inner.width, told - 4))
        self._draw_models(ui, Rect(inner.x, box.y + 112 + told, inner.width, models))
        top = box.y + 114 + told + models
        ui.line((inner.x, top), (inner.right, top))
        half = Rect(inner.x, top + 10, inner.width / 2 - 16, box.bottom - top - 90)
        with ui.scroll("table", half) as pane:
            self._draw_table(ui, pane)
        with ui.scroll("luck", half.move_to(right=inner.right)) as pane:
            self._draw_luck(ui, pane)
        self._draw_buttons(ui, Rect(inner.x, box.bottom - 68, inner.width, 46))

    def _draw_story(self, ui: Ui, rect: Rect) -> None:
        story = self.summary.story
        width = min(rect.width - 12, ui.measure(story, 16) + 8)
        with ui.scroll("story", rect) as pane:
            row = pane.row(ui.paragraph_height(story, width, 16))
            ui.paragraph(story, (row.centerx - width / 2, row.y), width, 16, theme.MUTED)

    def _draw_models(self, ui: Ui, rect: Rect) -> None:
        pitch = min(110, rect.width / max(1, len(self.models)))
        radius = min(32, pitch / 2 - 3)
        for number, (name, portrait, detail, fallen, seed) in enumerate(self.models):
            x, y = rect.centerx + pitch * (number + 0.5 - len(self.models) / 2), rect.y + 34
            ui.portrait(portrait, (x, y), radius, seed)
            ui.disc((x, y), radius + 1, theme.RED if fallen else theme.EDGE, 2)
            if fallen:
                badge = x + radius * 0.7, y + radius * 0.7
                ui.disc(badge, 12, theme.RED)
                ui.icon("death-skull", badge, 17, theme.INK)
            ui.text(name, (x, y + 46), 15, theme.RED if fallen else theme.TEXT, "bold", "center", pitch - 2)
            ui.text(detail, (x, y + 64), 13, theme.MUTED, anchor="center", width=pitch - 2)

    def _draw_table(self, ui: Ui, pane: Pane) -> None:
        table = self.summary.table
        widths = [max(ui.measure(cell, 16) for cell in column) + 18 for column in zip(*table, strict=True)]
        stretch = pane.width / max(sum(widths), 1)
        for number, cells in enumerate(table):
            row = pane.row(ROW, 4)
            x = float(row.x)
            for cell, width in zip(cells, widths, strict=True):
                if number:
                    ui.text(cell, (x, row.centery), 16, width=width * stretch - 6)
                else:
                    ui.text(cell.upper(), (x, row.centery), 12, theme.MUTED, "head", width=width * stretch)
                x += width * stretch

    def _draw_luck(self, ui: Ui, pane: Pane) -> None:
        row = pane.row(ROW, 4)
        ui.text("LUCK", row.midleft, 12, theme.MUTED, "head")
        ui.text("ROLLED", (row.right - 86, row.centery), 12, theme.MUTED, "head", "midright")
        ui.text("EXPECTED", row.midright, 12, theme.MUTED, "head", "midright")
        for side, lucks in self.luck.items():
            row, deviations = pane.row(30, 4), overall_luck(lucks)
            colour = theme.MUTED if abs(deviations) < 0.7 else theme.GREEN if deviations > 0 else theme.RED
            ui.text(side, row.midleft, 17, face="bold", width=row.width - 270)
            meter = Rect(row.right - 260, row.centery - 3, 120, 6)
            reach = max(-1, min(1, deviations / METER_RANGE)) * meter.width / 2
            ui.fill(meter, theme.TRACK)
            ui.fill((meter.centerx + min(reach, 0), meter.y, abs(reach), meter.height), colour)
            ui.fill((meter.centerx - 1, meter.y - 4, 2, 14), theme.TEXT)
            ui.text(luck_text(deviations), row.midright, 15, colour, "bold", "midright")
            for luck in lucks:
                row = pane.row(ROW, 0)
                ui.text(luck.label, row.midleft, 15, theme.MUTED, width=row.width - 130)
                ui.text(f"{luck.got:g}", (row.right - 86, row.centery), 15, anchor="midright")
                ui.text(f"{luck.expected:.1f}", row.midright, 15, theme.MUTED, anchor="midright")
            pane.row(12, 0)

    def _draw_buttons(self, ui: Ui, row: Rect) -> None:
        *others, main = self.hosting.result_buttons(self.summary)
        for number, button in enumerate([Button("See the board", self.app.pop, "treasure-map"), *others]):
            button.draw(ui, Rect(row.x + 170 * number, row.y, 162, row.height))
        ui.button(
            row.move_to(width=180, right=row.right), main.label, main.on_click, primary=True, default=True
        )
