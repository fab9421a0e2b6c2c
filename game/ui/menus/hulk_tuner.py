"""Tunes a random mission in a worker process, so that the window keeps drawing."""

from concurrent.futures import Future
from threading import Thread

from ...content.hulk_request import HulkRequest
from ...session.hulk_tuning import Tuning, next_trial
from ...session.workers import WorkerKilledError, Workers, reporting_killed_workers


class HulkTuner:
    """The worker is given one game at a time, so a new request never waits for more than that."""

    def __init__(self, request: HulkRequest) -> None:
        self._workers: Workers | None = None
        self._game: Future[Tuning] | None = None
        self.start(request)

    def start(self, request: HulkRequest) -> None:
        self._show(Tuning(request))
        self.resume()

    def _show(self, tuning: Tuning) -> None:
        self.tuning, self.games_left = tuning, tuning.games_left

    @property
    def running(self) -> bool:
        return self.games_left > 0 and not self.stopped

    def resume(self) -> None:
        # This says why the tuning has stopped, if it has.
        self.stopped = ""

    def stop(self, why: str = "Tuning is stopped.") -> None:
        self.stopped = why
        if self._workers:
            # Closing waits for a worker that is still starting, and the window must not.
            Thread(target=self._workers.close).start()
        self._workers = self._game = None

    def poll(self) -> bool:
        """Keep the worker busy, and return whether there is anything new to show."""
        before = self.tuning, self.stopped
        try:
            with reporting_killed_workers():
                self._collect()
                if self.running and self._game is None:
                    self._workers = self._workers or Workers(1)
                    self._game = self._workers.submit(next_trial, self.tuning)
        except WorkerKilledError as error:
            self.stop(str(error))
        return (self.tuning, self.stopped) != before

    def _collect(self) -> None:
        if self._game and self._game.done():
            played, self._game = self._game.result(), None
            # The game may belong to a request that the player has since left.
            if Tuning(played.request, played.trials[:-1]) == self.tuning:
                self._show(played)
