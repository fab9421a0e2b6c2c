"""Fits what the `expert` players learn, on random hulks, and writes it to `assets/data`.

Every game is seeded, so the same code gives the same files.
"""

import argparse
from time import process_time

from tools.train import squad, stealers

# The squad comes last, as its fit rests on how the stealers play.
SIDES = {"stealers": stealers, "squad": squad}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("side", nargs="?", choices=SIDES, help="train only this side")
    parser.add_argument("--hulks", type=int, help="play on this many, in place of each side's own number")
    options = parser.parse_args()
    if options.hulks is not None and options.hulks < 1:
        parser.error("--hulks must be 1 or more")
    for name in [options.side] if options.side else SIDES:
        began = process_time()
        summary = SIDES[name].train(options.hulks or SIDES[name].HULKS)
        print(f"{name}: {summary} It took {process_time() - began:.0f} s of processor time.")


if __name__ == "__main__":
    main()
