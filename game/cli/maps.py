"""Implements the `list` and `check` commands."""

from argparse import Namespace
from pathlib import Path

from ..content.campaigns.library import named_campaign
from ..content.checks.run import check_map
from ..content.maps import find_map, list_maps, maps_folder
from ..content.packs.files import is_pack
from ..core.errors import InputError
from ..ui.map_check import image_decodes, with_font_warning
from . import campaigns, packs
from .output import print_json, print_table


def list_(options: Namespace) -> None:
    if options.campaigns:
        campaigns.list_(options)
        return
    entries = list_maps()
    if options.json:
        keys = "id", "title", "mode", "objective"
        print_json([{key: getattr(it, key) for key in keys} | {"path": str(it.path)} for it in entries])
        return
    rows = [("ID", "MODE", "OBJECTIVE", "TITLE")]
    print_table(rows + [(it.id, it.mode, it.objective or "", it.title) for it in entries])
    print(f"\nYour own maps go in {maps_folder()}")
    packs.print_packs()


def check(options: Namespace) -> None:
    if path := named_campaign(options.map):
        campaigns.check(path, options)
        return
    if options.map and is_pack(Path(options.map)):
        packs.check(Path(options.map), options)
        return
    try:
        report = with_font_warning(check_map(find_map(options.map), image_decodes).played_as(options.classic))
    except InputError as error:
        if options.json:
            print_json({"ok": False, "problems": [str(error)]})
        raise
    if options.json:
        print_json(report.summary())
    elif report.ok:
        print(report.text())
    faults = [] if report.ok else [report.text()]
    if options.picture:
        from ..ui.map_picture import save_picture

        try:
            save_picture(report, options.picture)
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
