"""Implements `new`, `list` and `check` for campaigns."""

from argparse import Namespace
from pathlib import Path

from ..content.campaigns.check import check_campaign
from ..content.campaigns.library import CampaignEntry, campaigns_folder, list_campaigns
from ..content.campaigns.starter import write_starter_campaign
from ..core.errors import InputError
from ..ui.map_check import image_decodes
from .game_flags import given
from .output import print_json, print_table, printable
from .packs import finish_check


def new(options: Namespace) -> None:
    if flags := given(options, "raid", "pack", "random", "seed"):
        raise InputError(f"--campaign writes a campaign, so it takes no {flags[0]}.")
    write_starter_campaign(options.folder)
    if options.json:
        print_json({"path": str(options.folder)})
        return
    print(f"Wrote a campaign of three missions in {options.folder}.")
    print("Its story is in campaign.toml. To edit its maps, open the .tiled-project file in Tiled.")
    if options.folder.resolve().parent != campaigns_folder().resolve():
        print(f"To have it in the menu, move the folder into {campaigns_folder()}")
    print(f'To play it:\n  derelict play "{options.folder}"')


def _maps(entry: CampaignEntry) -> list[str]:
    return [mission.map for mission in entry.campaign.missions.values()] if entry.campaign else []


def list_(options: Namespace) -> None:
    entries = list_campaigns()
    if options.json:
        print_json(
            [{"id": it.id, "title": it.title, "path": str(it.path), "missions": _maps(it)} for it in entries]
        )
        return
    rows = [("ID", "SIDE", "MISSIONS", "TITLE")]
    rows += [(it.id, it.campaign.side, str(len(_maps(it))), it.title) for it in entries if it.campaign]
    print_table(rows)
    for entry in entries:
        if entry.problems:
            print(printable(f"Campaign {entry.id} cannot be played. {entry.problems[0]}"))
    print(f"\nYour own campaigns go in {campaigns_folder()}")


def check(path: Path, options: Namespace) -> None:
    if options.picture:
        raise InputError(f"--picture draws a map, but {path} is a campaign. Name one of its maps.")
    report = check_campaign(path, image_decodes)
    missions, endings = (len(it.missions), len(it.endings)) if (it := report.campaign) else (0, 0)
    facts = {"campaign": report.name, "missions": missions, "endings": endings}
    lines = [
        f"Missions: {missions}. Endings: {endings}. Each can be reached, and every path reaches an ending."
    ]
    finish_check(f"The campaign {report.name}", report, facts, lines, options.json)
