"""Implements `new` and `check` for packs."""

from argparse import Namespace
from pathlib import Path

import msgspec

from ..content.pack_check import check_pack
from ..content.packs.active import pack_paths, pack_reports
from ..content.packs.files import packs_folder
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
    if options.json:
        print_json(
            {
                "ok": not report.problems,
                "pack": report.name,
                "problems": list(map(str, report.problems)),
                "warnings": list(map(str, report.warnings)),
                "adds": report.adds,
                "replaces": report.replaces,
                "places": msgspec.to_builtins(report.problems),
            }
        )
    warnings = [f"  Warning: {warning}" for warning in report.warnings]
    if report.problems:
        problems = [f"  {number}. {problem}" for number, problem in enumerate(report.problems, 1)]
        raise InputError("\n".join([f"The pack {report.name} has problems:", *problems, *warnings]))
    if not options.json:
        changes = [f"  {line}" for line in report.changes()]
        print("\n".join([f"The pack {report.name} is ready to play.", *changes, *warnings]))


def print_packs() -> None:
    for report in pack_reports():
        state = "off" if not report.on else f"left out. {report.problems[0]}" if report.problems else "on"
        print(printable(f"Pack {report.name}: {state}"))
