"""Fits what the `expert` players learn, on generated maps, and writes it to `assets/data`.

Every game is seeded, so the same code gives the same files. The missions and the raid train side by side.
"""

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import process_time

from threadpoolctl import threadpool_limits

from tools.train import raid_nurgle, raid_raiders, squad, stealers

SIDES = {"squad": squad, "stealers": stealers, "nurgle": raid_nurgle, "raiders": raid_raiders}
# Neither mode reads the other's files. The raiders come after Nurgle, as they train against it.
MODES = ("squad", "stealers"), ("nurgle", "raiders")


def train(games: int | None, sides: Sequence[str]) -> None:
    # Each mode has one core, and more threads would only wait for the other's.
    threadpool_limits(1, "blas")
    for name in sides:
        began = process_time()
        summary = SIDES[name].train(games or SIDES[name].GAMES)
        print(f"{name}: {summary} It took {process_time() - began:.0f} s of processor time.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("side", nargs="?", choices=SIDES, help="train only this side")
    parser.add_argument("--games", type=int, help="play this many, in place of each side's own number")
    options = parser.parse_args()
    if options.games is not None and options.games < 1:
        parser.error("--games must be 1 or more")
    if options.side:
        train(options.games, [options.side])
    else:
        with ProcessPoolExecutor(len(MODES)) as pool:
            list(pool.map(partial(train, options.games), MODES))


if __name__ == "__main__":
    main()
