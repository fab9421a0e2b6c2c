"""The speed of the rules, of `sim --jobs 2`, and of saves.

python -m tools.bench_sim [rules] [jobs] [--write]
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from derelict.content.maps import list_maps, load_map
from derelict.content.squads import parse_squad
from derelict.session import saves
from derelict.session.modes import ruleset
from derelict.sim.batch import games
from derelict.sim.plan import BatchPlan
from tools.doc_blocks import heading, publish_chosen, row

SPECIES = "marines", "eldar", "orks"
JOBS_GAMES = 500, 100


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    """Return the median of five runs."""
    times = []
    for _ in range(5):
        began = process_time()
        work(*arguments)
        times.append(process_time() - began)
    return median(times)


@contextmanager
def recorded(name: str, plans: list[BatchPlan], count: int) -> Iterator[list[Path]]:
    """Provide replays of that many games of each plan."""
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for played in (played for plan in plans for played in games(plan, count, keep=True)):
            paths.append(saves.free_path(Path(folder), name))
            paths[-1].write_bytes(played.save)
        yield paths


def shipped_plans() -> Iterator[tuple[str, list[BatchPlan]]]:
    for entry in (entry for entry in list_maps() if entry.shipped):
        layout = load_map(entry.path).layout
        if entry.objective:
            yield entry.id, [BatchPlan(layout, squads=(parse_squad(name),)) for name in SPECIES]
        else:
            yield entry.id, [BatchPlan(layout, raiders=count) for count in (2, 4, 8)]


def apply_again(paths: list[Path]) -> tuple[int, float]:
    """Return how many commands the games have, and the CPU time that the rules alone take over them."""
    sessions = [saves.load(path) for path in paths]

    def work() -> None:
        for session in sessions:
            game = ruleset(session.mode).game.resume(session.setup, session.timeline.first)
            for step in session.timeline.steps:
                game.apply(step.command)
            assert game.outcome == session.outcome

    return sum(session.moves for session in sessions), cpu_seconds(work)


def bench_rules() -> Iterator[str]:
    missions, raids = [], []
    for name, plans in shipped_plans():
        with recorded(name, plans, 1) as paths:
            commands, seconds = apply_again(paths)
        if plans[0].layout.objective:
            missions.append(commands / seconds)
        else:
            raids.append(f"{round(commands / seconds, -2):,.0f} on {name}")
    span = " to ".join(f"{round(rate, -3):,.0f}" for rate in (min(missions), max(missions)))
    yield row("The rules alone, in missions", "10,000 commands a second", span)
    yield row("The rules alone, in raids", "15,000", ", ".join(raids))


def bench_saves() -> Iterator[str]:
    count, sizes, loads = 0, [], []
    for name, plans in shipped_plans():
        with recorded(name, plans, 2) as paths:
            count += len(paths)
            path = max(paths, key=lambda path: path.stat().st_size)
            sizes.append((path.stat().st_size, saves.load(path).turn))
            loads.append(cpu_seconds(saves.load, path))
    size, turns = max(sizes)
    yield row(
        f"The largest of {count} finished games' files ({turns} turns)", "1 MB", f"{size / 1000:.0f} kB"
    )
    yield row(
        "The slowest of the largest on each map to load", "Well under 1 s", f"{1000 * max(loads):.0f} ms"
    )


def bench_jobs() -> Iterator[str]:
    gains = ", ".join(f"{speed_up(count):.2f} over {count} games" for count in JOBS_GAMES)
    yield row("`--jobs 2` against `--jobs 1`, by the clock", "1.7 times as fast", gains)


def speed_up(count: int) -> float:
    """Compare two jobs with one by the clock, start-up included."""
    seconds, results = [], []
    for jobs in 1, 2:
        flags = ["--games", str(count), "--jobs", str(jobs), "--json"]
        began = perf_counter()
        printed = subprocess.check_output([sys.executable, "-m", "derelict", "sim", "mission-1", *flags])
        seconds.append(perf_counter() - began)
        results.append(json.loads(printed) | {"seconds": 0, "slowest_turn_ms": 0})
    if results[0] != results[1]:
        sys.exit("Two jobs gave other results than one.")
    return seconds[0] / seconds[1]


def main() -> None:
    head = [heading("", "Target", "Measured")]
    tables = {
        "rules": lambda: chain(head, bench_rules(), bench_saves()),
        "jobs": lambda: chain(head, bench_jobs()),
    }
    publish_chosen("developing/performance.md", tables, __doc__)


if __name__ == "__main__":
    main()
