"""python -m tools.cases FILE..."""

import argparse
import sys
from pathlib import Path

from .runner import failure_of, read


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.cases", description="Run files of rule cases.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    passed = failed = 0
    for path in parser.parse_args().files:
        try:
            cases = read(path)
        except (OSError, ValueError) as error:
            print(f"FAIL {path}: {error}")
            failed += 1
            continue
        for case in cases:
            if reason := failure_of(case):
                print(f"FAIL {path}: {case.get('name', 'unnamed case')}: {reason}")
                failed += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
