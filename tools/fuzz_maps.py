"""Damages map files at random and checks them: python -m tools.fuzz_maps ROUNDS [SEED]

Each must load or be refused with a message. Anything raised ends the run, and the damaged files are kept.
"""

import random
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from derelict.board.layout import Mode
from derelict.content.checks.report import Report
from derelict.content.checks.run import check_map
from derelict.content.starter_map import write_random, write_starter
from derelict.content.tiled.schema import KINDS, MAP_FIELDS
from derelict.ui.map_check import image_decodes
from derelict.ui.map_picture import picture

SAMPLES = Path(__file__).parent.parent / "tests" / "content" / "tiled"
_VALUE = re.compile(rb'(?<==")[^"]*|(?<=":)\s*(?:"[^"]*"|[-\w.]+)|(?<=,)\d+')
_ODD = (
    *("", " ", "0", "-1", "1", "3", "0.0001", "1e-320", "255", "4294967295", "-4e9", "9" * 5000),
    *("nan", "inf", "null", "true", "[]", "{}", "[1]", "[{}]", '""', '"\\u0000"', '"\\ud800"'),
    *(".", "..", "#ff", "Ж", "²"),
)
_WORDS = (*KINDS, *(word for field in MAP_FIELDS for word in (field.name, *field.choices)))


def mutate(data: bytes, rng: random.Random) -> bytes:
    """Prefer changes that leave the file well formed, as those reach furthest."""
    values, lines = list(_VALUE.finditer(data)), data.splitlines(keepends=True)
    way, at = rng.random(), rng.randrange(len(data) + 1)
    if way < 0.65 and values:
        old = rng.choice(values)
        new = rng.choice([rng.choice(_ODD).encode(), rng.choice(_WORDS).encode(), rng.choice(values)[0]])
        return data[: old.start()] + new + data[old.end() :]
    if way < 0.9 and lines:
        lines[rng.randrange(len(lines))] = rng.choice([b"", rng.choice(lines), rng.choice(lines) * 2])
        return b"".join(lines)
    at = at if rng.random() < 0.5 else at % 40
    return rng.choice([data[:at], data[:at] + rng.randbytes(4) + data[at + 4 :]])


def damaged_reports(folder: Path, rounds: int, seed: int) -> Iterator[Report]:
    """`folder` is filled with copies to damage."""
    for name in ("same", "scenery", "exported", "scenario"):
        shutil.copytree(SAMPLES / name, folder / name)
    write_starter(folder / "raid", Mode.RAID)
    for number in range(4):
        write_random(folder / "random", Mode.MISSION, number)
    rng, maps = random.Random(seed), sorted(folder.glob("*/*.tm[xj]"))
    sources = {path: [file for file, _ in check_map(path).sources.versions if file.exists()] for path in maps}
    for _ in range(rounds):
        path = rng.choice(maps)
        victim = path if rng.random() < 0.75 else rng.choice(sources[path])
        data = whole = victim.read_bytes()
        for _ in range(rng.randint(1, 4)):
            data = mutate(data, rng)
        victim.write_bytes(data)
        yield check_map(path, image_decodes)
        victim.write_bytes(whole)


def main(rounds: int, seed: int = 0) -> None:
    folder, loaded, slowest = Path(tempfile.mkdtemp()), 0, 0.0
    print(f"Working in {folder}", flush=True)
    before = time.process_time()
    for number, report in enumerate(damaged_reports(folder, rounds, seed)):
        report.text().encode()
        if number % 5 == 0:
            picture(report, (400, 300))
        loaded += report.ok
        now = time.process_time()
        before, slowest = now, max(slowest, now - before) if number else 0
    print(f"{loaded} loaded, {rounds - loaded} refused; the slowest took {slowest:.2f} s of CPU")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
