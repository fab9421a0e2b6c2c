"""The card that shows what a scenario's triggers say. It never holds up play."""

from collections.abc import Sequence

from pygame import Rect
from pygame.typing import Point

from ..widgets import theme
from ..widgets.keymap import Keymap
from ..widgets.ui import Callback, Ui
from .objective_panel import WIDTH

HEAD = 34
SIZE = 16
CORNERS = ("topright", "bottomright", "bottomleft", "topleft")


class StoryCard:
    """Text stays until it is closed, or until more comes after the player's next order."""

    def __init__(self) -> None:
        self._told: Sequence[str] = ()
        # The card shows the texts from this one on.
        self._first = 0
        # The player has acted since this many texts were told, so newer ones may replace them.
        self._read = 0
        self._scrolled_for = 0
        self._corner = CORNERS[0]
        # The card moves to another corner rather than hide these. Each has a weight.
        self.avoid: Sequence[tuple[Rect, int]] = ()
        self.box = Rect()

    @property
    def texts(self) -> Sequence[str]:
        return self._told[self._first :]

    def follow(self, told: Sequence[str]) -> None:
        """Take all that has been said so far, after a move."""
        if len(told) > len(self._told):
            self._first = max(self._first, self._read)
        self._told = told

    def cut_to(self, told: Sequence[str]) -> None:
        """Take all that has been said so far, after a load, an undo or a jump in a replay."""
        if told != self._told:
            self._told, self._first, self._read = told, max(0, len(told) - 1), len(told)

    def mark_read(self) -> None:
        self._read = len(self._told)

    def close(self) -> None:
        self._first = len(self._told)

    @property
    def in_first_corner(self) -> bool:
        return self._corner == CORNERS[0]

    def _place(self, size: tuple[int, int], area: Rect, mouse: Point) -> Rect:
        """The card stays put while it is pointed at, and while no other corner hides less."""
        places = {corner: Rect((0, 0), size).move_to(**{corner: getattr(area, corner)}) for corner in CORNERS}

        def hidden(corner: str) -> int:
            return sum(weight for rect, weight in self.avoid if places[corner].colliderect(rect))

        if not self.box.collidepoint(mouse):
            self._corner = min((self._corner, *CORNERS), key=hidden)
        return places[self._corner]

    def draw(self, ui: Ui, area: Rect, tallest: int, keys: Keymap, read_all: Callback) -> None:
        """Draw in a corner of `area`. With no text, `box` has no height."""
        if not self.texts:
            self._corner, self.box = CORNERS[0], Rect(area.right - WIDTH, area.y, WIDTH, 0)
            return
        texts, width = [keys.fill_in(text) for text in self.texts], WIDTH - 32
        heights = [ui.paragraph_height(text, width, SIZE) for text in texts]
        body = min(sum(heights) + 8 * (len(texts) - 1), tallest - HEAD - 12)
        box = self.box = self._place((WIDTH, HEAD + body + 12), area, ui.mouse)
        ui.panel(box, theme.GREEN, theme.BACK, 10, 2)
        ui.icon("sound-waves", (box.x + 23, box.y + 19), 16, theme.GREEN)
        ui.text("MESSAGE", (box.x + 38, box.y + 19), 12, theme.GREEN, "head")
        for number, (label, icon, act) in enumerate(
            (("Close the message", "cancel", self.close), ("All messages", "scroll-unfurled", read_all))
        ):
            place = Rect(box.right - 34 - 28 * number, box.y + 6, 26, 26)
            lit = ui.hotspot(place, label, act, tip=label)
            ui.icon(icon, place.center, 16, theme.TEXT if lit else theme.MUTED)
        if self._scrolled_for != self._first:
            self._scrolled_for, ui.panes["story"].offset = self._first, 0
        with ui.scroll("story", (box.x + 14, box.y + HEAD, WIDTH - 20, body)) as pane:
            for text, height in zip(texts, heights, strict=True):
                ui.paragraph(text, pane.row(height, 6).topleft, width, SIZE)
