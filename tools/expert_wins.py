"""Measures how much more often `expert` wins than `hard` does, and how it fares in the classic missions.

Both levels play each seed, and the species rotate. The test hulks are the random ones from seed 1,000,000 up
on which the `hard` squad wins two to eight of ten other games against `hard`. Nothing is tuned on them.

The figures grow in proportion, so a run may stop at any time. With --file it goes on from there, and
`--minutes 0 --write` publishes what has been played. Start a new file whenever play has changed.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from math import inf, sqrt
from pathlib import Path
from statistics import fmean, stdev
from time import monotonic
from typing import NamedTuple

from derelict.board.layout import Layout, Mode
from derelict.content.maps import find_map, load_map
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.content.starter_map import load_random
from derelict.core.game import Seat
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from derelict.session.seats import AiPlayers
from derelict.sim.report import interval
from tools.doc_blocks import argument_parser, heading, publish, row
from tools.train.hulks import FIRST_TEST_HULK

PAIRS = 400
CLASSIC_GAMES = 30
SCREENING_SEEDS = range(500, 510)
# The squad must win this many of the screening games, and fail to win as many.
SCREENING_WINS = 2
# Each species plays a test hulk once.
PAIRS_ON_A_HULK = 3
# The dice of the measured games are as new to the players as the hulks are.
FIRST_SEED = FIRST_TEST_HULK
MISSIONS = [f"mission-{number}" for number in range(1, 7)]
HULKS, SIX, BOTH = "Test hulks", "The six missions", "Both kinds"
SIDES = {SQUAD: "Squad", ENEMY: "Stealers"}
# A place is a mission's name, or a random hulk's seed.
Place = str | int


class Match(NamedTuple):
    place: Place
    seed: int
    squad: str = "hard"
    stealers: str = "hard"
    classic: bool = False


class Figure(NamedTuple):
    """A figure is one row. In a classic mission, `maps` names it and `expert` plays alone."""

    side: Seat
    opponent: str
    maps: str
    size: int
    target: str

    @property
    def classic(self) -> bool:
        return self.maps in MISSIONS


def figures(pairs: int) -> list[Figure]:
    fewer, classic = max(1, pairs // 4), max(1, pairs * CLASSIC_GAMES // PAIRS)
    found = []
    for side, on_hulks, on_missions in (SQUAD, 20, 15), (ENEMY, 15, 10):
        found += [
            Figure(side, "hard", HULKS, pairs, f"+{on_hulks}"),
            Figure(side, "hard", SIX, fewer, f"+{on_missions}"),
            Figure(side, "normal", BOTH, fewer, "Half of those"),
        ]
    return found + [Figure(SQUAD, "hard", name, classic, "20–80%") for name in MISSIONS]


def schedule(wanted: list[Figure]) -> list[tuple[Figure, int]]:
    """List each figure's pairs by number, in an order that keeps all figures equally far along."""
    steps = [(figure, number) for figure in wanted for number in range(figure.size)]
    return sorted(steps, key=lambda step: step[1] / step[0].size)


@lru_cache(32)
def _layout(place: Place) -> Layout:
    return (load_map(find_map(place)) if isinstance(place, str) else load_random(Mode.MISSION, place)).layout


def play(match: Match) -> Seat | None:
    """Return the winner, if there is one."""
    species = list(mission_data().species)
    squad = parse_squad(species[match.seed % len(species)])
    game = MissionGame.start(
        mission_setup(_layout(match.place).played_as(match.classic), (squad,)), match.seed
    )
    players, levels = AiPlayers(Mode.MISSION, match.seed), {SQUAD: match.squad, ENEMY: match.stealers}
    while decision := game.decision:
        game.apply(players.command(game, decision.seat, levels[decision.seat]))
    assert game.outcome
    return game.outcome.winner


class OutOfTimeError(Exception):
    """A game is wanted that has not been played, and the time is up."""


class Games:
    """This plays each game once. Several runs may share a file, to which each game adds a line."""

    def __init__(self, file: Path | None, minutes: float = inf) -> None:
        self._file, self._until = file, monotonic() + 60 * minutes
        self._winners: dict[Match, Seat | None] = {}
        self._hulks: list[int] = []
        self._candidate = FIRST_TEST_HULK
        self._read()

    def stop(self) -> None:
        """Play no more games."""
        self._until = -inf
        self._read()

    def winner(self, match: Match) -> Seat | None:
        if match not in self._winners and monotonic() < self._until:
            self._read()
            if match not in self._winners:
                self._winners[match] = play(match)
                self._append(match)
        if match not in self._winners:
            raise OutOfTimeError
        return self._winners[match]

    def test_hulk(self, number: int) -> int:
        """Return the seed of the test hulk with that number, counted from 0."""
        while len(self._hulks) <= number:
            if self._is_balanced(self._candidate):
                self._hulks.append(self._candidate)
            self._candidate += 1
        return self._hulks[number]

    def wins(self, figure: Figure, number: int) -> list[bool]:
        """Return whether the side wins that pair at `hard` and at `expert`, or a classic game at `expert`."""
        place, seed = self._place(figure.maps, number)
        won = []
        for level in ("expert",) if figure.classic else ("hard", "expert"):
            levels = (level, figure.opponent) if figure.side == SQUAD else (figure.opponent, level)
            won.append(self.winner(Match(place, seed, *levels, figure.classic)) == figure.side)
        return won

    def _place(self, maps: str, number: int) -> tuple[Place, int]:
        if maps == BOTH:
            return self._place((HULKS, SIX)[number % 2], number // 2)
        if maps == HULKS:
            return self.test_hulk(number // PAIRS_ON_A_HULK), FIRST_SEED + number
        if maps == SIX:
            # The extra seed in each lap gives every mission the next species.
            lap, mission = divmod(number, len(MISSIONS))
            return MISSIONS[mission], FIRST_SEED + number + lap
        return maps, FIRST_SEED + number

    def _is_balanced(self, hulk: int) -> bool:
        """Stop as soon as the games left cannot change the answer."""
        won: list[bool] = []
        for seed in SCREENING_SEEDS:
            won.append(self.winner(Match(hulk, seed)) == SQUAD)
            short = SCREENING_WINS - min(won.count(True), won.count(False))
            if not 0 < short <= len(SCREENING_SEEDS) - len(won):
                break
        return short <= 0

    def _read(self) -> None:
        if self._file and self._file.exists():
            # What follows the last line break is still being written.
            for *match, winner in map(json.loads, self._file.read_text("utf-8").split("\n")[:-1]):
                self._winners[Match(*match)] = winner

    def _append(self, match: Match) -> None:
        if self._file:
            with self._file.open("a", encoding="utf-8") as out:
                out.write(json.dumps([*match, self._winners[match]]) + "\n")


def gain_row(figure: Figure, pairs: list[list[bool]]) -> str:
    gains = [100 * (expert - hard) for hard, expert in pairs]
    # Pairs that all went alike give no measure of the spread.
    gain = (
        f"{fmean(gains):+.0f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.0f}" if len(set(gains)) > 1 else "–"
    )
    wins = (sum(pair[level] for pair in pairs) for level in range(2))
    return row(
        SIDES[figure.side], f"`{figure.opponent}`", figure.maps, len(pairs), *wins, gain, figure.target
    )


def classic_row(figure: Figure, games: list[list[bool]]) -> str:
    wins, rate = sum(won for (won,) in games), "–"
    if games:
        low, high = interval(wins, len(games))
        rate = f"{wins / len(games):.0%} ({100 * low:.0f}–{100 * high:.0f})"
    return row(figure.maps, len(games), rate, figure.target)


def table(wanted: list[Figure], games: Games) -> Iterator[str]:
    """Tabulate the games that have been played. A pair counts only once both of its games have."""
    games.stop()
    played: defaultdict[Figure, list[list[bool]]] = defaultdict(list)
    for figure, number in schedule(wanted):
        with suppress(OutOfTimeError):
            played[figure].append(games.wins(figure, number))
    yield heading(
        "Side", "Against", "Maps", "Pairs", "`hard` wins", "`expert` wins", "Gain in points", "Target"
    )
    yield from (gain_row(figure, played[figure]) for figure in wanted if not figure.classic)
    yield ""
    yield heading("Classic mission", "Games", "`expert` squad wins against `hard`", "Target")
    yield from (classic_row(figure, played[figure]) for figure in wanted if figure.classic)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--pairs", type=int, default=PAIRS, help="on test hulks; the other figures scale with it"
    )
    parser.add_argument(
        "--file", type=Path, help="keep each game's result here, and skip those that it holds"
    )
    parser.add_argument("--minutes", type=float, default=inf, help="begin no game after this long")
    parser.add_argument(
        "--part",
        type=int,
        nargs=2,
        default=(1, 1),
        metavar=("K", "N"),
        help="be run K of N that share a file",
    )
    options = parser.parse_args()
    wanted, games, (part, parts) = figures(options.pairs), Games(options.file, options.minutes), options.part
    with suppress(OutOfTimeError, KeyboardInterrupt):
        for figure, number in islice(schedule(wanted), part - 1, None, parts):
            games.wins(figure, number)
    # The other options do not change which games are played, and the file's path is of this machine.
    sys.argv[1:] = ["--pairs", str(options.pairs), "--write"]
    publish("developing/mission-opponent.md", "expert", table(wanted, games), options.write)


if __name__ == "__main__":
    main()
