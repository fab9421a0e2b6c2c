"""Test balance: a short simulation in a process of its own, so that the window keeps drawing."""

import multiprocessing

from ...board.layout import Layout
from ..app import App, Balance
from ..kit.dialogs import Dialog

GAMES = 20


class BalanceDialog(Dialog):
    def __init__(self, app: App, balance: Balance, layout: Layout) -> None:
        super().__init__(app, "Test balance", "", {"Stop": None})
        self._pool = multiprocessing.get_context("spawn").Pool(1)
        self._result = self._pool.apply_async(balance, (layout, GAMES))
        self._seconds = 0.0
        self.finished = False

    def update(self, dt: float) -> None:
        self._seconds += dt
        if self.finished:
            return
        if self._result.ready():
            self.finished, self.answers = True, {"OK": None}
            self.text = self._result.get()
            self.app.redraw()
        else:
            self.text = f"The computer is playing {GAMES} games against itself: {self._seconds:.0f} s so far."

    def frame_rate(self) -> float:
        return 0 if self.finished else 2

    def close(self) -> None:
        self._pool.terminate()
