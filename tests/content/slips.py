"""A small sound map, and variants of it with the slips that people make in Tiled."""

import shutil
import zipfile
from pathlib import Path

from derelict.content.starter_map import KIT

SLIPS = Path(__file__).parent / "tiled" / "slips"
BASE = (SLIPS / "base.tmx").read_text(encoding="utf-8")
KIT_FILES = {name: (KIT / name).read_bytes() for name in ("derelict.tsx", "derelict.png")}
END = "</objectgroup>"
# The base with a stain, which is drawn from the tileset's image.
STAINED = BASE.replace(END, f'<object id="30" gid="5" x="448" y="192" width="64" height="64"/>{END}')


def copy_of_slips(folder):
    shutil.copytree(SLIPS, folder)
    for name, data in KIT_FILES.items():
        (folder / name).write_bytes(data)
    return folder


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def map_files(prefix="ship/", text=STAINED):
    return {prefix + name: data for name, data in {"ship.tmx": text, **KIT_FILES}.items()}
