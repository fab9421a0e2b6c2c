"""Measures the raid's computer players: python -m tools.raid_balance [--games N] [MATCH]...

A match is RAIDERS:NURGLE, such as hard:normal. Raiders have two more levels: `loud` is `normal` that
never sneaks and makes no plans to, and `heedless` is `loud` that also takes its own actions to be silent.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from msgspec.structs import replace

from derelict.ai.players import make_player
from derelict.ai.raid.raider import RAIDER_TACTICS, RaiderPlayer
from derelict.board.layout import Layout, Mode
from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.core.game import Command, Player
from derelict.raid.components import Fate, Outcome
from derelict.raid.game import RaidGame
from derelict.raid.setup import ENEMY, Noise
from derelict.raid.view import RaidView
from tools.doc_blocks import argument_parser, heading, publish, row

MAPS = ("baccillum-dulcis", "bilge-deck")
MATCHES = (
    "normal:normal",
    "easy:normal",
    "hard:normal",
    "loud:normal",
    "heedless:normal",
    "normal:easy",
    "normal:hard",
)
USUAL_GAMES = 100
# These matches differ by only a few points, so they need more raids to tell apart.
CLOSE_MATCHES = ("normal:normal", "loud:normal", "normal:hard")
CLOSE_GAMES = {"baccillum-dulcis": 350, "bilge-deck": 600}
HEADINGS = ("Map", "Raiders", "Nurgle", "Raids", "Extracted", "Died", "Archeotech a raid", "Slowest turn, ms")


class Heedless(RaiderPlayer):
    def choose(self, view: RaidView) -> Command:
        rules = replace(view.rules, noise=Noise(*[0] * len(Noise.__struct_fields__)))
        return super().choose(
            view.game_type.rebuild_view(view.seat, replace(view.setup, rules=rules), view.entities)
        )


def _player(seat: str, level: str, seed: int) -> Player[Any]:
    if level in ("loud", "heedless"):
        normal = RAIDER_TACTICS["normal"]
        tactics = normal._replace(breadth=normal.breadth._replace(sneaks=False))
        return (RaiderPlayer if level == "loud" else Heedless)(tactics, seed)
    return make_player(Mode.RAID, seat, level, seed)


def play(
    layout: Layout, raiders: str, nurgle: str, seed: int, count: int = 4
) -> tuple[Outcome, dict[tuple[str, int], float]]:
    """Return one raid's outcome, and the CPU seconds that each seat took in each round, rules included."""
    game = RaidGame.start(raid_setup(layout, random_rivals(count, seed)), seed)
    players = {
        seat: _player(seat, nurgle if seat == ENEMY else raiders, seed * 16 + i)
        for i, seat in enumerate(game.seats)
    }
    spent: dict[tuple[str, int], float] = defaultdict(float)
    while decision := game.decision:
        started, key = time.process_time(), (decision.seat, game.turn)
        game.apply(players[decision.seat].choose(game.view(decision.seat)))
        spent[key] += time.process_time() - started
    assert game.outcome
    return game.outcome, spent


def _share(count: int, total: int) -> str:
    share = count / total
    return f"{share:.0%} ± {196 * sqrt(share * (1 - share) / total):.0f}"


def measure(name: str, match: str, games: int, first_seed: int) -> list[str]:
    layout, (raiders, nurgle) = load_map(find_map(name)).layout, match.split(":")
    played = [play(layout, raiders, nurgle, seed) for seed in range(first_seed, first_seed + games)]
    fates = Counter(result.fate for outcome, _ in played for result in outcome.results)
    hauls = [sum(result.archeotech for result in outcome.results) for outcome, _ in played]
    slowest = [
        max(
            (
                seconds
                for _, spent in played
                for (seat, _), seconds in spent.items()
                if (seat == ENEMY) == side
            ),
            default=0,
        )
        for side in (False, True)
    ]
    return [
        *(name, raiders, nurgle, str(games)),
        *(_share(fates[fate], fates.total()) for fate in (Fate.EXTRACTED, Fate.DEAD)),
        f"{fmean(hauls):.1f} ± {1.96 * stdev(hauls) / sqrt(games):.1f}",
        " / ".join(f"{1000 * seconds:.0f}" for seconds in slowest),
    ]


def table(maps: Sequence[str], matches: Sequence[str], games: int | None, seed: int) -> Iterator[str]:
    yield heading(*HEADINGS)
    for name in maps:
        for match in matches:
            usual = CLOSE_GAMES.get(name, USUAL_GAMES) if match in CLOSE_MATCHES else USUAL_GAMES
            yield row(*measure(name, match, max(2, games or usual), seed))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("matches", nargs="*", default=MATCHES, metavar="MATCH")
    parser.add_argument("--map", action="append", help="an id or a path; by default, both shipped raids")
    parser.add_argument("--games", type=int, help="for each row; by default, as in the docs")
    parser.add_argument("--seed", type=int, default=5000, help="the default was not used for tuning")
    options = parser.parse_args()
    lines = table(options.map or MAPS, options.matches, options.games, options.seed)
    publish("raid-opponent.md", "strength", lines, options.write)


if __name__ == "__main__":
    main()
