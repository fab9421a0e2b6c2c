"""Times a command from its start to the title on a virtual screen. It needs Xvfb.

python -m tools.bench_start Derelict/derelict
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

PATIENCE_SECONDS = 60
# Xvfb keeps its screen in a file. A new window is black, and this much of the file is its middle rows.
SAMPLE_BYTES = 100_000
FEWEST_SHADES = 16


def _shows_picture(screen: Path) -> bool:
    with screen.open("rb") as file:
        file.seek(screen.stat().st_size // 2)
        return len(set(file.read(SAMPLE_BYTES)[::5])) >= FEWEST_SHADES


def time_start(command: list[str]) -> tuple[float, float]:
    """Return the seconds by the clock, and those of the processor. Each start has a new user folder."""
    with tempfile.TemporaryDirectory() as scratch:
        flags = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-fbdir", scratch]
        with subprocess.Popen(
            ["Xvfb", *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            display = f":{server.stdout.readline().strip()}"
            settings = {"DISPLAY": display, "DERELICT_HOME": f"{scratch}/home", "SDL_AUDIODRIVER": "dummy"}
            began = time.perf_counter()
            game = psutil.Popen(command, env=os.environ | settings)
            try:
                while not _shows_picture(Path(scratch, "Xvfb_screen0")):
                    if game.poll() is not None or time.perf_counter() - began > PATIENCE_SECONDS:
                        raise SystemExit("The title did not appear.")
                    time.sleep(0.02)
                return time.perf_counter() - began, sum(game.cpu_times()[:4])
            finally:
                if game.poll() is None:
                    game.terminate()
                    game.wait()
                server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    starts = [time_start(options.command) for _ in range(options.starts)]
    clock, processor = (statistics.median(column) for column in zip(*starts, strict=True))
    print(f"The median of {len(starts)} starts is {clock:.2f} s, with {processor:.2f} s of processor time.")


if __name__ == "__main__":
    main()
