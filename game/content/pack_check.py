"""Checks a whole pack, with its maps and campaigns."""

from pathlib import Path

from msgspec.structs import replace

from .campaigns.check import check_campaign
from .checks.run import check_map
from .packs.active import trying
from .packs.report import PackProblem, PackReport
from .tiled.images import ImageCheck


def check_pack(path: Path, decodes: ImageCheck | None = None) -> PackReport:
    """A map's or a campaign's faults count as the pack's here, though in play they stop only that one."""
    with trying(path.absolute()) as report:
        # The maps may name what the faulty data was meant to define.
        if report.problems:
            return report
        for file in report.maps:
            found, name = check_map(file, decodes), file.relative_to(report.path).as_posix()
            report.problems += [PackProblem(name, "", str(each)) for each in found.problems]
            report.warnings += [PackProblem(name, "", str(each)) for each in found.warnings]
        for folder in report.campaigns:
            checked, inner = check_campaign(folder, decodes), folder.relative_to(report.path).as_posix()
            report.problems += [replace(each, file=f"{inner}/{each.file}") for each in checked.problems]
            report.warnings += [replace(each, file=f"{inner}/{each.file}") for each in checked.warnings]
    return report
