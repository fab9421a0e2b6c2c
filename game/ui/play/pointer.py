"""The square that the player points at, by mouse or by the keyboard's cursor, and what a drag means."""

from collections.abc import Callable
from math import dist

from ...board.geometry import Facing, Square, facing_towards
from ..board.view import BoardView
from ..widgets.ui import Ui

# How far the mouse must go with the button down, in logical units, to pan or to give a facing.
PAN_SLACK = 8
FACING_SLACK = 14


class Pointer:
    def __init__(self, board: BoardView, ui: Ui, bounds: Callable[[Square], bool]) -> None:
        """`bounds` says where the cursor may go."""
        self._board, self._ui, self._bounds = board, ui, bounds
        # None while the mouse is in use.
        self.cursor: Square | None = None
        self.facing: Facing | None = None
        self._pressed: Square | None = None
        self._from = self._jumped_at = (0.0, 0.0)
        self._turns = self._panning = False

    @property
    def square(self) -> Square | None:
        if self._pressed:
            return None if self._panning else self._pressed
        if self.cursor or self._ui.pointing or min(self._ui.mouse) < 0:
            return self.cursor
        return self._board.square_at(self._ui.mouse)

    def jump(self, square: Square) -> None:
        """Point with the keyboard's cursor until the mouse moves."""
        self.cursor, self._jumped_at = square, self._ui.mouse
        self._board.bring_into_view(square)

    def nudge(self, start: Square, dx: int, dy: int) -> None:
        x, y = self.cursor or start
        self.jump((x + dx, y + dy) if self._bounds((x + dx, y + dy)) else (x, y))

    def press(self, turns: Callable[[Square], bool]) -> None:
        """`turns` says from which squares a drag gives a facing; from the others it pans."""
        self.forget()
        self.cursor, self._from = None, self._ui.mouse
        self._pressed = self._board.square_at(self._from)
        self._turns = turns(self._pressed)

    def move(self) -> None:
        mouse = self._ui.mouse
        if dist(mouse, self._jumped_at) > PAN_SLACK:
            self.cursor = None
        if self._pressed is None:
            return
        dx, dy = mouse[0] - self._from[0], mouse[1] - self._from[1]
        if self._turns:
            far = dist(mouse, self._from) > FACING_SLACK
            self.facing = facing_towards((0, 0), (round(dx), round(dy))) if far else None
        elif self._panning or dist(mouse, self._from) > PAN_SLACK:
            self._board.pan(dx, dy)
            self._panning, self._from = True, mouse

    def release(self) -> tuple[Square, Facing | None] | None:
        """The click that the press has turned out to be, if it was one."""
        click = (self._pressed, self.facing) if self._pressed and not self._panning else None
        self.forget()
        return click

    def forget(self) -> bool:
        """Give up the press under way. Returns whether there was one."""
        pressed, self._pressed, self.facing, self._panning = self._pressed, None, None, False
        return pressed is not None
