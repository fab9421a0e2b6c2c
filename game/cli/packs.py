"""Implements `new` and `check` for packs."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

import msgspec

from ..content.campaigns.check import CampaignReport
from ..content.pack_check import check_pack
from ..content.packs.active import pack_paths, pack_reports
from ..content.packs.files import packs_folder
from ..content.packs.report import PackReport
from ..content.packs.starter import write_starter_pack
from ..core.errors import InputError
from ..ui.map_check import image_decodes
from .output import print_json, printable


def new(options: Namespace) -> None:
    if options.raid or options.random or options.seed is not None:
        raise InputError("--pack writes a pack, so it takes none of --raid, --random and --seed.")
    write_starter_pack(options.folder)
    if options.json:
        print_json({"path": str(options.folder)})
        return
    print(f"Wrote a pack with a new species, the Salvagers, in {options.folder}.")
    if not any(path.samefile(options.folder) for path in pack_paths()):
        print(f"To switch it on, move that folder into {packs_folder()}")
    print("To play it:\n  derelict play mission-1 --squad salvagers")


def check(path: Path, options: Namespace) -> None:
    if options.picture:
        raise InputError(f"--picture draws a map, but {path} is a pack. Name one of its maps.")
    report = check_pack(path, image_decodes)
    facts = {"pack": report.name, "adds": report.adds, "replaces": report.replaces}
    finish_check(f"The pack {report.name}", report, facts, report.changes(), options.json)


def finish_check(
    subject: str,
    report: PackReport | CampaignReport,
    facts: Mapping[str, object],
    lines: list[str],
    as_json: bool,
) -> None:
    """Print a report. `facts` are for scripts, and `lines` tell a person of one that has no problems."""
    if as_json:
        print_json(
            {
                "ok": not report.problems,
                **facts,
                "problems": list(map(str, report.problems)),
                "warnings": list(map(str, report.warnings)),
                "places": msgspec.to_builtins(report.problems),
            }
        )
    warnings = [f"  Warning: {warning}" for warning in report.warnings]
    if report.problems:
        problems = [f"  {number}. {problem}" for number, problem in enumerate(report.problems, 1)]
        raise InputError("\n".join([f"{subject} has problems:", *problems, *warnings]))
    if not as_json:
        print("\n".join([f"{subject} is ready to play.", *(f"  {line}" for line in lines), *warnings]))


def print_packs() -> None:
    for report in pack_reports():
        state = "off" if not report.on else f"left out. {report.problems[0]}" if report.problems else "on"
        print(printable(f"Pack {report.name}: {state}"))
