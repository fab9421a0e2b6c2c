"""Writes a small working campaign to start from, with all that Tiled needs to edit its maps."""

from pathlib import Path

from ..folders import ASSETS
from ..new_files import write_new_files
from ..packs.files import CAMPAIGN_FILE
from ..starter_map import check_free, missing_kit_files

STARTER = ASSETS / "starter-campaign"


def write_starter_campaign(folder: Path) -> None:
    paths = [STARTER / CAMPAIGN_FILE, *sorted(STARTER.glob("maps/*.tmx"))]
    files = {path.relative_to(STARTER).as_posix(): path.read_bytes() for path in paths}
    for name in files:
        check_free(folder / name)
    write_new_files(folder, missing_kit_files(folder) | files, "campaign")
