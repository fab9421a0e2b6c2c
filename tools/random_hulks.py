"""Checks random hulks, and has the computer play each to an end.

python -m tools.random_hulks [SEEDS]
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from derelict.board.layout import Mode
from derelict.content.maps import load_map
from derelict.content.squads import mission_data, parse_squad
from derelict.content.starter_map import write_random
from derelict.sim.batch import play
from derelict.sim.plan import BatchPlan
from derelict.sim.report import headline


def check_and_play(mode: Mode, seeds: int, folder: Path) -> None:
    squads = [parse_squad(species) for species in mission_data().species]
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for seed in range(seeds):
        loaded = load_map(write_random(folder, mode, seed))
        played = play(BatchPlan(loaded.layout, squads=(squads[seed % len(squads)],), seed=seed), 1)
        totals[loaded.layout.objective or mode].update(played.counts, warnings=len(loaded.warnings))
    for name, counts in sorted(totals.items()):
        successes, trials = headline(mode, counts)
        print(
            f"{name:12} {counts['games']:4} maps  {counts['warnings']} warnings"
            f"  {counts['unfinished']} at the turn limit  {successes} of {trials} won or extracted"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in Mode:
            check_and_play(each, int(sys.argv[1]) if sys.argv[1:] else 100, Path(scratch))
