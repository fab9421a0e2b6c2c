"""Test balance runs a short simulation in its own process, so that the window keeps drawing."""

from ...board.layout import Layout
from ...session.workers import WorkerKilledError, Workers, reporting_killed_workers
from ..app import App, Balance
from ..widgets.dialogs import Dialog

GAMES = 20


class BalanceDialog(Dialog):
    def __init__(self, app: App, balance: Balance, layout: Layout) -> None:
        super().__init__(app, "Test balance", "", {"Stop": None})
        self.app = app
        self._workers = Workers(1)
        self._result = self._workers.submit(balance, layout, GAMES)
        self._seconds = 0.0
        self.finished = False

    def update(self, dt: float) -> None:
        self._seconds += dt
        if self.finished:
            return
        if self._result.done():
            self.finished, self.answers = True, {"OK": None}
            try:
                with reporting_killed_workers():
                    self.text = self._result.result()
            except WorkerKilledError as error:
                self.text = str(error)
            self.app.redraw()
        else:
            self.text = f"The computer is playing {GAMES} games against itself: {self._seconds:.0f} s so far."

    def frame_rate(self) -> float:
        return 0 if self.finished else 2

    def close(self) -> None:
        self._workers.close()
