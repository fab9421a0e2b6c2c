"""Fits what the `expert` players learn, on random hulks, and writes it to `assets/data`.

Every game is seeded, so the same code gives the same files.
"""

import argparse
from time import process_time

from tools.train import squad, stealers

SIDES = {"stealers": stealers, "squad": squad}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("side", nargs="?", choices=SIDES, help="train only this side")
    parser.add_argument("--pairs", type=int, help="of games, in place of each side's own number")
    options = parser.parse_args()
    if options.pairs is not None and options.pairs < 1:
        parser.error("--pairs must be 1 or more")
    for name in [options.side] if options.side else SIDES:
        began = process_time()
        summary = SIDES[name].train(options.pairs or SIDES[name].PAIRS)
        print(f"{name}: {summary} It took {process_time() - began:.0f} s of processor time.")


if __name__ == "__main__":
    main()
