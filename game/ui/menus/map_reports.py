"""Checks maps in the background, since a large one takes seconds, and again when they change."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ...content.checks.report import Report
from ...content.checks.run import check_map
from ..map_check import image_decodes

# Reading a map touches no game world, so a thread will do.
_reader = ThreadPoolExecutor(1)
_reports: dict[Path, Report] = {}


class MapReports:
    def __init__(self) -> None:
        self._reading: tuple[Path, Future[Report]] | None = None

    @property
    def busy(self) -> bool:
        return self._reading is not None

    def report(self, path: Path) -> Report | None:
        return _reports.get(path)

    def poll(self, wanted: list[Path]) -> bool:
        """Check the paths in order, and watch the first for changes. Return whether a report arrived."""
        arrived = False
        if self._reading and self._reading[1].done():
            path, future = self._reading
            self._reading, arrived = None, True
            _reports[path] = future.result()
        if self._reading is None:
            due = [path for path in wanted[:1] if path in _reports and _reports[path].sources.changed()]
            due += [path for path in wanted if path not in _reports]
            if due:
                self._reading = due[0], _reader.submit(check_map, due[0], image_decodes)
        return arrived

    def forget_changed(self) -> None:
        for path in [path for path, report in _reports.items() if report.sources.changed()]:
            del _reports[path]
