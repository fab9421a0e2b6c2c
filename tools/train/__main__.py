"""Fits what the `expert` players learn, on generated maps, and writes it to `assets/data`.

Every game is seeded, so the same code gives the same files.
"""

import argparse
from time import process_time

from tools.train import raid_nurgle, raid_raiders, squad, stealers

# The raiders come after Nurgle, as they train against it.
SIDES = {"squad": squad, "stealers": stealers, "nurgle": raid_nurgle, "raiders": raid_raiders}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("side", nargs="?", choices=SIDES, help="train only this side")
    parser.add_argument("--games", type=int, help="play this many, in place of each side's own number")
    options = parser.parse_args()
    if options.games is not None and options.games < 1:
        parser.error("--games must be 1 or more")
    for name in [options.side] if options.side else SIDES:
        began = process_time()
        summary = SIDES[name].train(options.games or SIDES[name].GAMES)
        print(f"{name}: {summary} It took {process_time() - began:.0f} s of processor time.")


if __name__ == "__main__":
    main()
