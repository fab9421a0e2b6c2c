"""Dialogs are questions and messages that hold the screen until they are answered."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from . import theme
from .scene import BaseScene, SceneHost
from .ui import Callback, Ui

MARGIN = 24


class Dialog(BaseScene):
    """The first answer is the one that Enter gives. The dialog closes before an answer's callback runs."""

    overlay = True

    def __init__(
        self, host: SceneHost, title: str, text: str, answers: Mapping[str, Callback | None] | None = None
    ) -> None:
        super().__init__(host)
        self.title, self.text = title, text
        self.answers = answers or {"OK": None}

    def draw(self, ui: Ui) -> None:
        width = max(540, 170 * len(self.answers) + 2 * MARGIN)
        box = Rect(0, 0, width, min(self.body_height(ui, width - 2 * MARGIN) + 144, ui.rect.height - 40))
        box = self.place(ui, box)
        ui.panel(box, theme.CYAN, cut=14)
        inner = box.inflate(-2 * MARGIN, 0)
        ui.text(self.title.upper(), (inner.x, box.y + 34), 20, face="head", width=inner.width)
        self.draw_body(ui, Rect(inner.x, box.y + 60, inner.width, box.height - 144))
        right = inner.right
        for number, (label, callback) in enumerate(self.answers.items()):
            first = number == 0
            span = max(
                120, ui.measure(label.upper(), 17, "head") + 28 if first else ui.measure(label, 16) + 32
            )
            place = (right - span, box.bottom - 64, span, 42)
            ui.button(place, label, partial(self._answer, callback), primary=first, default=first)
            right -= round(span) + 10

    def place(self, ui: Ui, box: Rect) -> Rect:
        """Draw the backdrop, and return where the box stands."""
        ui.dim(ui.rect)
        return box.move_to(center=ui.rect.center)

    def body_height(self, ui: Ui, width: int) -> int:
        return ui.paragraph_height(self.text, width - 12, 16)

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        with ui.scroll("text", rect) as pane:
            row = pane.row(self.body_height(ui, rect.width))
            ui.paragraph(self.text, row.topleft, rect.width - 12, 16, theme.MUTED)

    def _answer(self, callback: Callback | None) -> None:
        self._host.pop()
        if callback:
            callback()


class Prompt(Dialog):
    """Asks for one line, starting from `text`."""

    def __init__(
        self, host: SceneHost, title: str, text: str, on_done: Callable[[str], object], limit: int = 48
    ) -> None:
        super().__init__(host, title, text, {"OK": lambda: on_done(self.text.strip()), "Cancel": None})
        self.limit = limit
        self.ui.controls.focus = ("Text", 0)

    def body_height(self, ui: Ui, width: int) -> int:
        return 40

    def draw_body(self, ui: Ui, rect: Rect) -> None:
        ui.entry(rect, "Text", self.text, partial(setattr, self, "text"), limit=self.limit, alone=True)
