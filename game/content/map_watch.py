"""Noticing that a map in play has been saved again."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from .checks.report import Report
from .checks.run import check_map
from .tiled.files import Sources

POLL_SECONDS = 0.5
# Reading a map touches no game world, so a thread will do.
_reader = ThreadPoolExecutor(1)


class MapWatch:
    """Watches a map with its tilesets, templates and images. Reading never holds up the caller."""

    def __init__(self, path: Path) -> None:
        self._path, self._waited = path, 0.0
        self._known: Report | None = None
        self._reading: Future[Report] | None = _reader.submit(check_map, path)
        # The files as they were at the last look, while a save may still be under way.
        self._settling: Sources | None = None

    @property
    def reading(self) -> bool:
        return self._reading is not None

    def poll(self, dt: float) -> Report | None:
        """Return a new report once for each save that changes the map or its problems."""
        if self._reading:
            return self._collect(self._reading) if self._reading.done() else None
        self._waited += dt
        if self._waited >= POLL_SECONDS and self._known:
            self._waited = 0.0
            if self._settling and not self._settling.changed():
                self._settling, self._reading = None, _reader.submit(check_map, self._path)
            elif self._settling or self._known.sources.changed():
                self._settling = Sources.of(path for path, _ in self._known.sources.versions)
        return None

    def _collect(self, reading: Future[Report]) -> Report | None:
        old, new = self._known, reading.result()
        self._known, self._reading = new, None
        same = old is None or (old.layout, old.decor, old.problems) == (new.layout, new.decor, new.problems)
        return None if same else new
