"""A tutorial shows one lesson at a time, each ended by doing what it asks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pygame import Rect

from ...board.geometry import Square
from ...core.game import Command, Game, Player, Seat
from ..app import App
from ..board.marks import Beacon, Mark
from ..board.view import BoardView
from ..widgets import theme
from ..widgets.keymap import Keymap
from ..widgets.ui import Ui

WIDTH = 400
ControlsT = TypeVar("ControlsT")


@dataclass(frozen=True)
class Lesson:
    title: str
    # `{action}` stands for that action's key.
    text: str
    # A lesson with no `done` is only read, and ends with a button.
    done: Callable[[], bool] | None = None
    # The lesson points at this square, and at the control with this name.
    square: Square | None = None
    control: str = ""
    # If given, this limits the player's orders, so that the lessons to come still fit.
    allows: Callable[[Sequence[Command]], bool] | None = None
    # This finds the square to point at, where that is up to the dice.
    find_square: Callable[[], Square | None] | None = None


class TutorialGuide:
    def __init__(
        self,
        lessons: Sequence[Lesson],
        name: str,
        automatic: Callable[[Command | None], Command | None],
        on_left: bool = False,
        camera_frame: Sequence[Square] = (),
    ) -> None:
        """`name` is entered in the settings once the last lesson is done.

        `automatic` is given the mode's own answer to an unasked question, and returns the one to use.
        """
        self.lessons, self.name, self.automatic = lessons, name, automatic
        self.on_left, self.camera_frame = on_left, camera_frame
        self.number = 0
        self._announced = -1
        # This holds each lesson that was done, with the length of the game's history by then.
        self._ended: list[tuple[int, int]] = []

    @property
    def lesson(self) -> Lesson | None:
        return self.lessons[self.number] if self.number < len(self.lessons) else None

    def update(self, app: App, board: BoardView, moves: int) -> None:
        """Move past the lessons that the player has seen done, or back to one that has been undone."""
        while self._ended and moves < self._ended[-1][1]:
            self.number = self._ended.pop()[0]
        while not board.busy and (lesson := self.lesson) and lesson.done and lesson.done():
            self._ended.append((self.number, moves))
            self.number += 1
        if self.number == self._announced:
            return
        self._announced = self.number
        app.audio.play("notice")
        app.redraw()
        if self.lesson and self.lesson.square:
            board.bring_into_view(self.lesson.square)
        if self.lesson is None and self.name not in app.settings.tutorials_done:
            app.change_settings(tutorials_done=(*app.settings.tutorials_done, self.name))

    def allows(self, commands: Sequence[Command]) -> bool:
        """An order given while the last one is still being shown is judged by the lesson to come."""
        ahead = (each for each in self.lessons[self.number :] if not (each.done and each.done()))
        lesson = next(ahead, None)
        if lesson is None:
            return True
        return lesson.done is not None and (lesson.allows is None or lesson.allows(commands))

    def marks(self) -> list[Mark]:
        lesson = self.lesson
        square = lesson and (lesson.find_square() if lesson.find_square else lesson.square)
        return [Beacon(square)] if square else []

    def draw(self, ui: Ui, area: Rect, keys: Keymap) -> None:
        lesson = self.lesson
        if lesson is None:
            return
        for control in ui.controls.drawn:
            if lesson.control and control.name == lesson.control:
                outline(ui, control.rect.inflate(8, 8))
        text = lesson.text.format_map({action: keys.label(action) for action in keys.bindings})
        height = ui.paragraph_height(text, WIDTH - 32, 16)
        box = Rect(
            area.x if self.on_left else area.right - WIDTH,
            area.y,
            WIDTH,
            height + (52 if lesson.done else 98),
        )
        ui.panel(box, theme.GREEN, theme.BACK, 10, 2)
        ui.text(lesson.title.upper(), (box.x + 16, box.y + 22), 16, theme.GREEN, "head")
        count = f"{self.number + 1} / {len(self.lessons)}"
        ui.text(count, (box.right - 16, box.y + 22), 13, theme.MUTED, "head", "midright")
        ui.paragraph(text, (box.x + 16, box.y + 38), WIDTH - 32, 16)
        if lesson.done is None:
            place = (box.right - 136, box.bottom - 52, 120, 40)
            ui.button(place, "Go on", self._read, key="confirm", primary=True)

    def _read(self) -> None:
        self.number += 1


@dataclass(frozen=True)
class Tutorial(Generic[ControlsT]):
    """A tutorial is an ordinary game with a scripted opponent and a list of lessons."""

    game: Callable[[], Game[Any, Any]]
    seat: Seat
    opponent: Player[Any]
    guide: Callable[[ControlsT], TutorialGuide]


def outline(ui: Ui, rect: Rect) -> None:
    corners = (rect.topleft, rect.topright, rect.bottomright, rect.bottomleft)
    for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
        ui.line(start, end, theme.GREEN, 3)
