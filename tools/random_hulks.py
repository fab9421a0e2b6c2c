"""Checks random hulks, and has the computer play each to an end. It fails on any problem or warning."""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from derelict.ai.players import DEFAULT_LEVEL, LEVELS
from derelict.board.layout import Mode
from derelict.content.checks.run import check_map
from derelict.content.squads import mission_data, parse_squad
from derelict.content.starter_map import write_random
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


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--missions", type=int, default=100)
    parser.add_argument("--raids", type=int, default=20)
    parser.add_argument("--level", choices=LEVELS, default=DEFAULT_LEVEL, help="for both sides")
    options = parser.parse_args()
    publish("maps.md", "random-hulks", table(options.missions, options.raids, options.level), options.write)
