"""Measures how much more often `expert` wins than `hard` does, as one side against `hard`.

Both play each seed, and the species rotate. The test hulks are the random ones from seed 1,000,000 up on
which `hard` wins one to four of five other games against itself. Nothing is tuned on them.
"""

import json
from collections.abc import Iterator
from itertools import count, cycle, islice
from math import sqrt
from pathlib import Path
from statistics import fmean, median, stdev
from time import process_time

from derelict.board.layout import Layout, Mode
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.content.starter_map import load_random
from derelict.core.game import Seat
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from derelict.session.seats import AiPlayers
from tools.doc_blocks import argument_parser, heading, publish, row

FIRST_TEST_HULK = 1_000_000
SCREENING_SEEDS = range(500, 505)
PAIRS_ON_A_HULK = 3
# Whether the side won, and the processor time of each of its turns.
Result = tuple[bool, list[float]]
# A mission's name, or a random hulk's seed.
Place = str | int


def play(layout: Layout, side: Seat, level: str, seed: int) -> Result:
    species = list(mission_data().species)
    game = MissionGame.start(mission_setup(layout, (parse_squad(species[seed % len(species)]),)), seed)
    players, levels = AiPlayers(Mode.MISSION, seed), {SQUAD: "hard", ENEMY: "hard", side: level}
    seconds: dict[int, float] = {}
    while decision := game.decision:
        turn, began = game.turn, process_time()
        game.apply(players[decision.seat, levels[decision.seat]].choose(game.view(decision.seat)))
        if turn and decision.seat == side:
            seconds[turn] = seconds.get(turn, 0) + process_time() - began
    return bool(game.outcome and game.outcome.winner == side), list(seconds.values())


class Games:
    """This plays each game once. With a file, a run goes on from where an earlier one stopped."""

    def __init__(self, file: Path | None, side: Seat = SQUAD) -> None:
        lines = file.read_text("utf-8").splitlines() if file and file.exists() else []
        self._file, self._side = file, side
        self._results: dict[tuple[Place, str, int], Result] = {
            (place, level, seed): (won, times) for place, level, seed, won, times in map(json.loads, lines)
        }
        self._layouts: dict[Place, Layout] = {}

    def result(self, place: Place, level: str, seed: int) -> Result:
        key = place, level if self._side == SQUAD else f"{level} stealers", seed
        if key not in self._results:
            if place not in self._layouts:
                found = (
                    load_map(find_map(place)) if isinstance(place, str) else load_random(Mode.MISSION, place)
                )
                self._layouts[place] = found.layout
            self._results[key] = play(self._layouts[place], self._side, level, seed)
            if self._file:
                with self._file.open("a", encoding="utf-8") as out:
                    print(json.dumps([*key, *self._results[key]]), file=out)
        return self._results[key]


def mission_games() -> Iterator[tuple[Place, int]]:
    for lap in count():
        yield from ((f"mission-{number}", 7 * lap + number) for number in range(1, 7))


def hulk_games(games: Games) -> Iterator[tuple[Place, int]]:
    seeds = count()
    for hulk in count(FIRST_TEST_HULK):
        wins = (games.result(hulk, "hard", seed)[0] for seed in SCREENING_SEEDS)
        first = next(wins)
        if any(won != first for won in wins):
            yield from ((hulk, seed) for seed in islice(seeds, PAIRS_ON_A_HULK))


def summary(name: str, pairs: list[tuple[Result, Result]]) -> str:
    gains = [100 * (expert[0] - hard[0]) for hard, expert in pairs]
    margin = 1.96 * stdev(gains) / sqrt(len(gains))
    times = [seconds for _, expert in pairs for seconds in expert[1]]
    wins = (sum(result[0] for result in side) for side in zip(*pairs, strict=True))
    speed = f"{median(times):.1f} s, {max(times):.1f} s"
    return row(name, len(pairs), *wins, f"{fmean(gains):+.0f} ± {margin:.0f}", speed)


def table(count_each: int, games: Games) -> Iterator[str]:
    yield heading("Maps", "Pairs", "`hard` wins", "`expert` wins", "Gain in points", "A turn (median, worst)")
    sources = {"The six missions": mission_games(), "Test hulks": hulk_games(games)}
    pairs: dict[str, list[tuple[Result, Result]]] = {name: [] for name in sources}
    for name in islice(cycle(sources), count_each * len(sources)):
        place, seed = next(sources[name])
        pairs[name].append((games.result(place, "hard", seed), games.result(place, "expert", seed)))
    yield from (summary(name, played) for name, played in pairs.items())
    yield summary("Both", [pair for played in pairs.values() for pair in played])


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--pairs", type=int, default=100, help="on the missions, and as many on test hulks")
    parser.add_argument(
        "--file", type=Path, help="keep each game's result here, and skip those that it holds"
    )
    parser.add_argument("--stealers", action="store_true", help="measure the stealers, not the squad")
    options = parser.parse_args()
    block, side = ("expert-stealers", ENEMY) if options.stealers else ("expert-squad", SQUAD)
    publish("opponent.md", block, table(options.pairs, Games(options.file, side)), options.write)
