"""A small Tiled mission whose squares the tests may rely on."""

from derelict.content.folders import ASSETS
from derelict.content.tiled.writer import tmx
from tools.plan import map_spec

FRONT, AHEAD, DOOR = (5, 1), (6, 1), (9, 1)
SECTIONS = "#\n#aaaaabbbbcccccddddddeeeee"
MARKS = "#\n#>>>>>...+......T........E"


def write_corridor(folder, title):
    plan = map_spec(SECTIONS, MARKS, title=title, objective="burn", blips_start=0, blips_per_turn=1)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "corridor.tmx"
    path.write_text(tmx(plan, (ASSETS / "tiled" / "derelict.tsx").as_posix()), encoding="utf-8")
    return path
