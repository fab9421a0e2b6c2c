"""Measures online play through a proxy on this machine's loopback.

Each game with kills is added to the --record file as it ends, so a run that is stopped goes on from there.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.doc_blocks import argument_parser, heading, publish, row

from .games import play

RAID = "the-kennel"
# The games with kills take these flags in turn, each with its number of players.
SHORT_GAMES = [(["mission-1"], 2)] * 3 + [([RAID, "--raiders", 2], 2)]
BLOWS = 4


def _answers() -> Iterator[str]:
    from .delay import answer_times

    for name, flags in ("Mission 1", ["mission-1"]), ("a raid", ["baccillum-dulcis", "--raiders", 2]):
        count, median, slow = answer_times([*flags, "--seed", 1])
        measured = f"{median:.1f} ms; 95% within {slow:.1f} ms, of {count}"
        yield row(f"The median answer to a command in {name}", "20 ms", measured)


def _trips() -> Iterator[str]:
    from .delay import round_trips

    for label, count, trips in round_trips():
        yield row(f"{label}, at 200 ms", "", f"{count}, in {trips} round trip{'s' * (trips != 1)}")


def _raid() -> Iterator[str]:
    game = play(["baccillum-dulcis", "--raiders", 8, "--gm", "person"], 9, seed=1, level="normal")
    measured = game["fault"] or f"All nine agree, after {game['commands']} commands"
    yield row("Eight raiders and a GM", "They finish", measured)


def _kills(games: int, jobs: int, record: Path) -> Iterator[str]:
    record.parent.mkdir(parents=True, exist_ok=True)
    record.touch()
    done = {game["seed"]: game for game in map(json.loads, record.read_text().splitlines())}

    def play_one(seed: int) -> None:
        done[seed] = game = play(*SHORT_GAMES[seed % len(SHORT_GAMES)], seed, BLOWS)
        with record.open("a") as file:
            file.write(f"{json.dumps(game)}\n")
        print(game, file=sys.stderr, flush=True)

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(play_one, [seed for seed in range(games) if seed not in done]))
    total: Counter[str] = Counter()
    for seed in range(games):
        total.update({kind: done[seed].get(kind, 0) for kind in ("hosts", "guests", "cuts")})
        total["agreed"] += not done[seed]["fault"]
    blows = f"{total['hosts']} hosts killed, {total['guests']} guests killed and {total['cuts']} cuts"
    yield row(
        "Games in which every seat agrees on the outcome",
        "All",
        f"{total['agreed']} of {games}, with {blows}",
    )


def main() -> None:
    parser = argument_parser(__doc__)
    names = ["answers", "trips", "raid", "kills"]
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="these measures")
    parser.add_argument("--games", type=int, default=100, help="games with kills")
    parser.add_argument("--jobs", type=int, default=2, help="of those at once")
    parser.add_argument(
        "--record", type=Path, default=Path("build/net-games.jsonl"), help="delete it to start afresh"
    )
    options = parser.parse_args()
    measures = _answers(), _trips(), _raid(), _kills(options.games, options.jobs, options.record)

    def lines() -> Iterator[str]:
        yield heading("", "Target", "Measured")
        for name, measure in zip(names, measures, strict=True):
            if name in options.only:
                yield from measure

    publish("developing/performance.md", "online", lines(), options.write)


if __name__ == "__main__":
    main()
