"""Where shipped files and the player's own files live."""

import os
from importlib.resources import files
from pathlib import Path

import platformdirs

ASSETS = Path(str(files("derelict.assets")))
SHIPPED_MAPS = Path(str(files("derelict.maps")))
# This stands for the path of a map that was generated and not kept.
NO_FILE = Path()
# Each mode's tutorial is a map named after the mode, kept apart so that no list of maps shows it.
TUTORIALS = ASSETS / "tutorials"


def user_folder() -> Path:
    """Return the folder for saves, settings, own maps and characters, which may not exist yet."""
    return Path(os.environ.get("DERELICT_HOME") or platformdirs.user_data_dir("derelict", appauthor=False))


def toml_files(folder: Path) -> list[Path]:
    """Return the folder's TOML files in order, without hidden ones."""
    paths = sorted(folder.glob("*"))
    return [path for path in paths if path.suffix.lower() == ".toml" and not path.name.startswith(".")]
