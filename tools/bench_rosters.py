"""Times the reading of a large roster and of files at and past the limits, each in a process of its own.

Run `python -m tools.bench_rosters [ROSTER ...]` on Linux. Any rosters given are timed too.
"""

import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path

from derelict.content.rosters.document import MOST_MEGABYTES, MOST_VALUES
from derelict.content.rosters.raiders import roster_characters
from derelict.content.rosters.units import MOST_MODELS, read_roster
from derelict.core.errors import InputError
from tests.content.rosters import ability, gun, hero, selection, write_roster

SIZE = MOST_MEGABYTES * 2**20


def samples(folder: Path) -> Iterator[Path]:
    def armed(number: int) -> dict[str, object]:
        return hero(*(gun(f"Gun {i}") for i in range(5)), ability("Tale", f"{number} word" * 200))

    yield write_roster(folder / "large.rosz", *map(armed, range(50)))
    yield write_roster(folder / "most-models.json", *map(armed, range(MOST_MODELS)))
    yield write_roster(folder / "too-many-models.ros", *[selection("Hand", kind="model")] * 9000)
    attributes = b" ".join(b'a%d="xx"' % i for i in range(MOST_VALUES - 1))
    for name, data in {
        "too-large.ros": b" " * (SIZE + 1),
        "deep.ros": b"<a>" * (SIZE // 3),
        "deep.json": b"[" * (MOST_VALUES - 1),
        "wide.ros": b"<a>" + b"<b/>" * (SIZE // 5),
        "wide.json": b"[" + b"{}," * (MOST_VALUES // 2 - 2) + b"{}]",
        "attributes.ros": b"<a " + attributes + b"/>",
        "references.ros": b"<a>" + b"&lt;" * (SIZE // 5) + b"</a>",
        "entities.ros": b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    }.items():
        (folder / name).write_bytes(data)
        yield folder / name
    with zipfile.ZipFile(folder / "unpacks.rosz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", b" " * 4 * SIZE)
    yield folder / "unpacks.rosz"


def measure(path: Path) -> str:
    start = time.perf_counter()
    try:
        result = f"{len(roster_characters(read_roster(path)))} Characters"
    except InputError as error:
        result = str(error).partition(": ")[2][:60]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{path.name:30} {time.perf_counter() - start:5.2f} s {megabytes:4.0f} MB  {result}"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        get_context("forkserver").Pool(1, maxtasksperchild=1) as pool,
    ):
        for path in (*samples(Path(folder)), *map(Path, sys.argv[1:])):
            print(pool.apply(measure, (path,)))


if __name__ == "__main__":
    main()
