"""Tracks the square that the mouse or the keyboard's cursor points at, and interprets drags."""

from collections.abc import Callable
from math import dist

from ...board.geometry import Facing, Square, facing_towards
from ..board.view import BoardView
from ..widgets.ui import Ui

# A drag must go this many logical units before it pans or gives a facing.
PAN_SLACK = 8
FACING_SLACK = 14


class Pointer:
    def __init__(self, board: BoardView, ui: Ui, bounds: Callable[[Square], bool]) -> None:
        """`bounds` says which squares the cursor may go to."""
        self._board, self._ui, self._bounds = board, ui, bounds
        # The cursor is None while the mouse is in use.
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
        """Start a press. A drag gives a facing from the squares that `turns` accepts, and otherwise pans."""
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
        """End the press, and return its square and facing unless it was a pan."""
        click = (self._pressed, self.facing) if self._pressed and not self._panning else None
        self.forget()
        return click

    def forget(self) -> bool:
        """Cancel the current press, and return whether there was one."""
        pressed, self._pressed, self.facing, self._panning = self._pressed, None, None, False
        return pressed is not None
