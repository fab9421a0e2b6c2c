"""Measures what each act pays in a raid, and how each ship plays: python -m tools.raid_balance

Each seed is played with nothing forbidden, and again for each of --parts. A raid is added to --file as it
ends. The same command then goes on from there, and --raids 0 only reports. Use a new file after a change to
the game.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path

from msgspec import json
from tqdm import tqdm

from derelict.ai.raid.forbidden import Act
from derelict.content.maps import list_maps
from derelict.session.workers import Workers
from tools.doc_blocks import argument_parser, publish
from tools.raid_figures import report
from tools.raid_records import BASELINE, EASY, Job, RaidRecord, play

PARTS = [*map(str, Act), EASY]
# Only one seed in this many is played with `easy` raiders, whose figure need not be exact.
_EASY_EVERY = 4


def schedule(ships: Sequence[str], level: str, parts: Sequence[str], first_seed: int) -> Iterator[Job]:
    """Yield jobs without end, in an order that keeps the ships level wherever it is cut off."""
    variants = [BASELINE, *[part for part in PARTS if part in parts and part != Act.ROB]]
    for seed in count(first_seed):
        for ship in ships:
            for variant in variants:
                if variant != EASY or (seed - first_seed) % _EASY_EVERY == 0:
                    yield Job(ship, level, seed, variant)


def read(path: Path) -> list[RaidRecord]:
    return json.Decoder(RaidRecord).decode_lines(path.read_bytes()) if path.exists() else []


def _played(jobs: Sequence[Job], robberies: bool, processes: int) -> Iterator[RaidRecord]:
    if processes <= 1:
        yield from (play(job, robberies) for job in jobs)
        return
    with closing(Workers(processes)) as workers:
        for future in as_completed([workers.submit(play, job, robberies) for job in jobs]):
            yield future.result()


def run(jobs: Sequence[Job], path: Path, robberies: bool, processes: int = 1) -> None:
    """Play the jobs that the file lacks, and add each to it."""
    done = {record.job for record in read(path)}
    left = [job for job in jobs if job not in done]
    with path.open("ab", buffering=0) as file:
        for record in tqdm(_played(left, robberies, processes), total=len(left), leave=False, disable=None):
            file.write(json.encode(record) + b"\n")


def main() -> None:
    shipped = [entry.id for entry in list_maps() if entry.shipped and not entry.objective]
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--level", choices=["normal", "hard", "expert"], default="hard", help="of the raiders"
    )
    parser.add_argument("--ships", nargs="+", default=shipped, help="ids or paths; by default, all shipped")
    parser.add_argument("--raids", type=int, default=1500, help="in all, over the ships and the parts")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS, help="name none for the baseline")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--seed", type=int, default=5000, help="the first; tune on others than the default")
    parser.add_argument("--file", type=Path, help="by default, a new temporary file")
    options = parser.parse_args()
    path = options.file or Path(tempfile.mkdtemp()) / "raids.jsonl"
    print(f"The raids are kept in {path}.", file=sys.stderr)
    jobs = islice(schedule(options.ships, options.level, options.parts, options.seed), max(0, options.raids))
    with suppress(KeyboardInterrupt):
        run(list(jobs), path, Act.ROB in options.parts, options.jobs)
    records = [one for one in read(path) if one.job.level == options.level and one.job.ship in options.ships]
    if not any(record.job.variant == BASELINE for record in records):
        sys.exit(f"{path} has no raid of {options.level} raiders on those ships.")
    records.sort(key=lambda one: (one.job.seed, one.job.ship, one.job.variant))
    publish("developing/raid-opponent.md", "strength", report(records), options.write)


if __name__ == "__main__":
    main()
