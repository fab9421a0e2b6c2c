"""Checks untuned random hulks, and has the computer play each to an end. It fails on any problem or warning.

With `--tuned`, it instead asks for hulks of each difficulty, and plays each again with fresh dice.
"""

import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import msgspec

from derelict.ai.players import DEFAULT_LEVEL, LEVELS
from derelict.board.layout import Mode
from derelict.content.checks.run import check_map
from derelict.content.hulk_request import Difficulty, HulkRequest
from derelict.content.squads import mission_data, parse_squad
from derelict.content.starter_map import load_hulk, write_random
from derelict.core.dice import derive_seed
from derelict.session.hulk_tuning import Tuning, next_trial, squad_wins
from derelict.sim.batch import play
from derelict.sim.plan import BatchPlan
from derelict.sim.report import headline
from tools.doc_blocks import argument_parser, heading, publish, row


def check_and_play(mode: Mode, seeds: int, level: str, folder: Path) -> Iterator[str]:
    squads = [parse_squad(species) for species in mission_data().species]
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(seeds):
        report = check_map(write_random(folder, mode, seed))
        if (layout := report.layout) is None or report.warnings:
            sys.exit(report.text())
        squad = squads[seed % len(squads)]
        played = play(BatchPlan(layout, squads=(squad,), squad_ai=level, enemy_ai=level, seed=seed), 1)
        totals[layout.objective or mode].update(
            played.counts,
            with_lock=bool(layout.consoles),
            with_stages=any(each.stage > 1 for each in layout.objectives),
            with_limit=bool(layout.turn_limit),
        )
    for name, counts in sorted(totals.items()):
        figures = (counts[key] for key in ("games", "with_lock", "with_stages", "with_limit", "unfinished"))
        yield row(name, *figures, "{} of {}".format(*headline(mode, counts)))


def table(missions: int, raids: int, level: str) -> Iterator[str]:
    yield heading("Hulk", "Maps", "With a lock", "In stages", "Timed", "Unfinished", "Won or extracted")
    with tempfile.TemporaryDirectory() as scratch:
        yield from check_and_play(Mode.MISSION, missions, level, Path(scratch))
        yield from check_and_play(Mode.RAID, raids, level, Path(scratch))


class Measured(msgspec.Struct):
    """`seconds` is the processor time of the tuning. `wins` are the squad's, in `games` with fresh dice."""

    tuning: Tuning
    seconds: float
    wins: int
    games: int


def measure(request: HulkRequest, games: int) -> Measured:
    tuning, began = Tuning(request), time.process_time()
    while tuning.games_left:
        tuning = next_trial(tuning)
    seconds, layout = time.process_time() - began, load_hulk(tuning.hulk).layout
    wins = sum(squad_wins(layout, number, derive_seed(request.seed, "fresh")) for number in range(games))
    return Measured(tuning, seconds, wins, games)


def measure_all(seeds: range, games: int, file: Path | None) -> Iterator[Measured]:
    """The difficulties take turns by seed. What is in `file` is not measured again, and the rest is added."""
    lines = file.read_bytes() if file and file.exists() else b""
    known = {(it.tuning.request, it.games): it for it in msgspec.json.Decoder(Measured).decode_lines(lines)}
    for seed in seeds:
        request = HulkRequest(seed, difficulty=list(Difficulty)[seed % len(Difficulty)])
        if (measured := known.get((request, games))) is None:
            measured = measure(request, games)
            if file:
                with file.open("ab") as out:
                    out.write(msgspec.json.encode(measured) + b"\n")
        yield measured


def tuned_table(measured: list[Measured]) -> Iterator[str]:
    yield heading(
        "Difficulty", "Hulks", "The squad won", "Hulks under a fifth", "Hulks over four fifths",
        "Games to tune, mean", "Seconds to tune, median", "Longest",
    )  # fmt: skip
    for difficulty in Difficulty:
        if hulks := [each for each in measured if each.tuning.request.difficulty is difficulty]:
            under = sum(5 * each.wins < each.games for each in hulks)
            over = sum(5 * each.wins > 4 * each.games for each in hulks)
            seconds = [each.seconds for each in hulks]
            yield row(
                difficulty,
                len(hulks),
                f"{mean(each.wins / each.games for each in hulks):.0%}",
                *(f"{count} ({count / len(hulks):.0%})" for count in (under, over)),
                f"{mean(len(each.tuning.trials) for each in hulks):.0f}",
                f"{median(seconds):.1f}",
                f"{max(seconds):.1f}",
            )


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--missions", type=int, default=100)
    parser.add_argument("--raids", type=int, default=20)
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL, help="for both sides")
    parser.add_argument("--tuned", type=int, metavar="N", help="measure N tuned hulks of each difficulty")
    parser.add_argument("--games", type=int, default=21, help="fresh games on each tuned hulk")
    parser.add_argument("--first", type=int, default=1_000_000, help="the first tuned hulk's seed")
    parser.add_argument("--file", type=Path, help="keeps the tuned hulks' results, so that a run can go on")
    options = parser.parse_args()
    if options.tuned:
        seeds = range(options.first, options.first + options.tuned * len(Difficulty))
        lines = tuned_table(list(measure_all(seeds, options.games, options.file)))
        publish("making/maps.md", "tuned-hulks", lines, options.write)
    else:
        publish(
            "making/maps.md",
            "random-hulks",
            table(options.missions, options.raids, options.level),
            options.write,
        )
