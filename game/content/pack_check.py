"""Checks a whole pack, with its maps."""

from pathlib import Path

from .checks.run import check_map
from .packs.active import trying
from .packs.report import PackProblem, PackReport
from .tiled.images import ImageCheck


def check_pack(path: Path, decodes: ImageCheck | None = None) -> PackReport:
    """A map's faults count as the pack's problems here, though in play they stop only that map."""
    with trying(path.absolute()) as report:
        # The maps may name what the faulty data was meant to define.
        for file in [] if report.problems else report.maps:
            found, name = check_map(file, decodes), file.relative_to(report.path).as_posix()
            report.problems += [PackProblem(name, "", str(each)) for each in found.problems]
            report.warnings += [PackProblem(name, "", str(each)) for each in found.warnings]
    return report
