"""What checking costs for the largest maps allowed and for maps past each limit: python -m tools.bench_maps

Each runs in a fresh process, start-up included. It needs the `resource` module, which Windows lacks.
"""

import base64
import json
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from derelict.content.tiled.limits import SIDE
from tools.doc_blocks import argument_parser, heading, publish, row

_CHILD = """
import json, pathlib, resource, sys
from derelict.content.checks.run import check_map
from derelict.ui.map_check import image_decodes
report = check_map(pathlib.Path(sys.argv[1]), image_decodes)
used = resource.getrusage(resource.RUSAGE_SELF)
verdict = report.problems[0].message if report.problems else "loads"
print(json.dumps([used.ru_utime + used.ru_stime, used.ru_maxrss, verdict]))
"""
_RSS_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10
# Rooms of 7 x 7 with a door in each wall; the last row and column of them are a square larger.
_PITCH = 8


def _map(*parts: str, side: int = SIDE) -> str:
    sizes = f'width="{side}" height="{side}" tilewidth="1" tileheight="1"'
    return f'<map orientation="orthogonal" {sizes}>{"".join(parts)}</map>'


def _layer(name: str, cells: bytes) -> str:
    packed = base64.b64encode(zlib.compress(cells)).decode()
    data = f'<data encoding="base64" compression="zlib">{packed}</data>'
    return f'<layer name="{name}" width="{SIDE}" height="{SIDE}">{data}</layer>'


def _full(name: str = "floor") -> str:
    return _layer(name, b"\1\0\0\0" * SIDE**2)


def _box(kind: str, x: int, y: int, width: int = 1, height: int = 1) -> str:
    return f'<object type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"/>'


def _objects(*objects: str) -> str:
    return f"<objectgroup>{''.join(objects)}</objectgroup>"


def _mission() -> list[str]:
    return [_box("deploy", 1, 1, 5), _box("entry", 27, 0), _box("entry", 0, 27), _box("target", 19, 19)]


def _sections(side: int) -> list[str]:
    return [_box("section", x, y, side, side) for x in range(0, SIDE, side) for y in range(0, SIDE, side)]


def open_deck() -> str:
    """Every square is floor."""
    return _map(_full(), _objects(*_sections(_PITCH), *_mission()))


def thousand_rooms() -> str:
    def wall(along: int) -> bool:
        return along % _PITCH == _PITCH - 1 and along != SIDE - 1

    squares = [(x, y) for y in range(SIDE) for x in range(SIDE)]
    doors = {(x, y) for x, y in squares if (wall(x) and y % _PITCH == 3) or (wall(y) and x % _PITCH == 3)}
    cells = (b"\0\0\0\0" if (wall(x) or wall(y)) and (x, y) not in doors else b"\1\0\0\0" for x, y in squares)
    markers = *_sections(_PITCH), *(_box("door", *door) for door in sorted(doors)), *_mission()
    return _map(_layer("floor", b"".join(cells)), _objects(*markers))


def _at_every_limit() -> str:
    image = Path(__file__).parent.parent / "assets" / "tiled" / "derelict.png"
    tileset = f'<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="{image}"/></tileset>'
    props = ['<object gid="1" x="9" y="9" rotation="5"/>'] * 2500
    return _map(tileset, _full(), _full("art") * 3, _objects(*_sections(3), *_mission(), *props))


def _zigzag(corners: int) -> str:
    points = " ".join(f"{n / corners * SIDE:.2f},{n % 2 * SIDE}" for n in range(corners))
    return f'<object type="section"><polygon points="{points}"/></object>'


ALLOWED: dict[str, Callable[[], str]] = {
    "open deck": open_deck,
    "thousand rooms": thousand_rooms,
    "at every limit": _at_every_limit,
}
REFUSED: dict[str, Callable[[], str]] = {
    "60,000 a side": lambda: _map(side=60_000),
    "50 MB file": lambda: _map(" " * 50 * 2**20),
    "zlib bomb": lambda: _map(_layer("floor", bytes(50 * 2**20))),
    "million elements": lambda: _map("<a/>" * 10**6),
    "120,000 objects": lambda: _map(_full(), _objects(_box("door", 1, 1) * 120_000)),
    "1,000 layers": lambda: _map(_layer("art", bytes(4 * SIDE**2)) * 1000),
    "60 large layers": lambda: _map(_layer("art", bytes(4 * SIDE**2)) * 60),
    "30 painted layers": lambda: _map(_full() * 30),
    "400,000 corners": lambda: _map(_full(), _objects(_zigzag(400_000))),
    "long outlines": lambda: _map(_full(), _objects(_zigzag(40_000))),
    "heaped objects": lambda: _map(_full(), _objects(_box("section", 0, 0, SIDE, SIDE) * 9000)),
}


def _write(name: str, path: Path) -> None:
    path.write_text((ALLOWED | REFUSED)[name](), encoding="utf-8")


def measure(name: str) -> tuple[float, float]:
    """Return the seconds and megabytes that checking that map takes."""
    # A child's peak memory starts from its parent's, so the map is built in a process of its own.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as builder:
        path = Path(folder, "map.tmx")
        builder.submit(_write, name, path).result()
        output = subprocess.run([sys.executable, "-c", _CHILD, path], capture_output=True, check=True)
    seconds, memory, verdict = json.loads(output.stdout)
    if (verdict == "loads") != (name in ALLOWED):
        sys.exit(f"The map '{name}' got the wrong verdict: {verdict}")
    return seconds, memory / _RSS_PER_MEGABYTE


def table() -> Iterator[str]:
    quick = [name for name in REFUSED if name != "heaped objects"]
    groups = {
        "256 × 256, as one open deck or a thousand rooms": ["open deck", "thousand rooms"],
        "At every [limit](../making/map-reference.md#limits) at once": ["at every limit"],
        f"Refused: {len(quick)} maps past a limit of size, count or outline": quick,
        "Refused: 9,000 objects that each cover the whole map": ["heaped objects"],
    }
    yield heading("Map", "Most time", "Most memory")
    for label, names in groups.items():
        seconds, megabytes = zip(*map(measure, names), strict=True)
        yield row(label, f"{max(seconds):.1f} s", f"{max(megabytes):.0f} MB")


def main() -> None:
    write = argument_parser(__doc__).parse_args().write
    publish("developing/performance.md", "maps", table(), write)


if __name__ == "__main__":
    main()
