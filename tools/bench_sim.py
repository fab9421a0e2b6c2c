"""The speed of the rules, of `sim --jobs 2`, and of saves.

python -m tools.bench_sim [rules] [jobs] [saves]
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from derelict.content.maps import list_maps, load_map
from derelict.content.squads import parse_squad
from derelict.session import saves
from derelict.session.modes import ruleset
from derelict.session.replay import Replay
from derelict.sim.batch import games
from derelict.sim.plan import BatchPlan

SPECIES = "marines", "eldar", "orks"
JOBS_GAMES = 100, 500


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    """The median of five runs."""
    times = []
    for _ in range(5):
        began = process_time()
        work(*arguments)
        times.append(process_time() - began)
    return median(times)


@contextmanager
def recorded(name: str, plans: list[BatchPlan], count: int) -> Iterator[list[Path]]:
    """Replays of that many games of each plan."""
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
    """How many commands the games have, and the CPU time that the rules alone take over them."""
    sessions = [saves.load(path) for path in paths]

    def work() -> None:
        for session in sessions:
            game = ruleset(session.mode).game.resume(session.setup, session.timeline.first)
            for step in session.timeline.steps:
                game.apply(step.command)
            assert game.outcome == session.outcome

    return sum(session.moves for session in sessions), cpu_seconds(work)


def bench_rules() -> None:
    print("The rules alone, on the commands of `normal` games")
    for name, plans in shipped_plans():
        with recorded(name, plans, 1) as paths:
            commands, seconds = apply_again(paths)
        print(f"  {name:18} {commands / seconds:8,.0f} commands a second")


def bench_saves() -> None:
    print("The largest replay of six `normal` games")
    for name, plans in shipped_plans():
        with recorded(name, plans, 2) as paths:
            path = max(paths, key=lambda path: path.stat().st_size)
            session = saves.load(path)
            load, save = cpu_seconds(saves.load, path), cpu_seconds(saves.save, session, path)
            size = path.stat().st_size / 1000
            scrub = cpu_seconds(Replay(session).view, session.moves - 1, None)
            print(
                f"  {name:18} {session.turn:2} turns {session.moves:5} commands {size:4.0f} kB"
                f"  load {1000 * load:3.0f} ms  save {1000 * save:3.0f} ms  scrub {1000 * scrub:.1f} ms"
            )


def bench_jobs() -> None:
    for count in JOBS_GAMES:
        compare_jobs(count)


def compare_jobs(count: int) -> None:
    print(f"`derelict sim mission-1 --games {count}`, by the wall clock, start-up included")
    seconds, results = [], []
    for jobs in 1, 2:
        flags = ["--games", str(count), "--jobs", str(jobs), "--json"]
        began = perf_counter()
        printed = subprocess.check_output([sys.executable, "-m", "derelict", "sim", "mission-1", *flags])
        seconds.append(perf_counter() - began)
        results.append(json.loads(printed) | {"seconds": 0, "slowest_turn_ms": 0})
        print(f"  --jobs {jobs}  {seconds[-1]:.1f} s")
    same = "the same" if results[0] == results[1] else "DIFFERENT"
    print(f"  {seconds[0] / seconds[1]:.2f} times as fast, with {same} results")


if __name__ == "__main__":
    benches = {"rules": bench_rules, "jobs": bench_jobs, "saves": bench_saves}
    for wanted in sys.argv[1:] or benches:
        benches[wanted]()
