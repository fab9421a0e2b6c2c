"""Tests whether a squad that is asked about fewer interrupts loses more games.

`hard` plays both sides. In each pair of games on one seed, the squad may interrupt only at the prompts of the
default setting, and then at every chance. The prompts are counted for a player who keeps CP and passes on
every one, in each stealer turn in which the rules offer an interrupt.
"""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from derelict.content.maps import find_map, load_map
from derelict.mission.commands import Pass
from derelict.mission.game import MissionGame
from derelict.mission.setup import SQUAD
from derelict.mission.tasks import Ask
from derelict.session import interrupts
from derelict.session.seats import AiPlayers
from derelict.session.settings import Settings, When
from derelict.session.standing_order import StandingOrder
from derelict.sim.plan import BatchPlan

from .bench_pace.prompts import spread
from .doc_blocks import argument_parser, heading, publish, row

MISSIONS = ("mission-4", "mission-6")
LEVEL = "hard"


class Played(NamedTuple):
    won: bool
    # This has a count for each stealer turn with contact.
    prompts: list[int]


def play(plan: BatchPlan, number: int, when: When) -> Played:
    """Play a game in which the squad is asked just what the screen would ask a person."""
    seed = plan.game_seed(number)
    game, players = MissionGame.start(plan.setup(seed), seed), AiPlayers(plan.layout.mode, seed)
    prompts: Counter[int] = Counter()
    orders: dict[int, StandingOrder] = {}
    passing: dict[int, StandingOrder] = {}
    while decision := game.decision:
        if decision.kind != Ask.INTERRUPT:
            game.apply(players.command(game, decision.seat, LEVEL))
            continue
        view, order = game.view(SQUAD), orders.get(game.turn, StandingOrder(when))
        command = interrupts.automatic(view, order, watched=False)
        idle = passing.get(game.turn, StandingOrder(when))
        prompts[game.turn] += (asked := interrupts.prompts(view, idle))
        if asked:
            passing[game.turn] = interrupts.answered(view, idle, Pass())
        if command is None:
            command = players.command(game, SQUAD, LEVEL)
            orders[game.turn] = interrupts.answered(view, order, command)
        game.apply(command)
    outcome = game.view(None).outcome
    return Played(outcome is not None and outcome.winner == SQUAD, list(prompts.values()))


def series(mission: str, games: int, when: When) -> list[Played]:
    plan = BatchPlan(load_map(find_map(mission)).layout)
    return [play(plan, number, when) for number in range(1, games + 1)]


def _compared(name: str, few: list[Played], every: list[Played]) -> str:
    gains = [100 * (one.won - other.won) for one, other in zip(few, every, strict=True)]
    return row(
        name,
        len(gains),
        *(sum(game.won for game in games) for games in (few, every)),
        f"{fmean(gains):+.0f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.0f}",
        *("{:g}, {}".format(*spread([n for game in games for n in game.prompts])) for games in (few, every)),
    )


def table(pairs: int) -> Iterator[str]:
    yield heading(
        "Mission",
        "Pairs",
        "Wins",
        "If always asked",
        "Difference in points (95% interval)",
        "Prompts if all are passed (median, 95th percentile)",
        "If always asked",
    )
    all_few, all_every = [], []
    for mission in MISSIONS:
        few, every = series(mission, pairs, Settings().interrupts), series(mission, pairs, "always")
        all_few += few
        all_every += every
        yield _compared(mission, few, every)
    yield _compared("Both", all_few, all_every)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--pairs", type=int, default=75, help="pairs of games on each mission, at least 2")
    options = parser.parse_args()
    if options.pairs < 2:
        parser.error("an interval needs at least 2 pairs")
    publish("developing/mission-opponent.md", "interrupts", table(options.pairs), options.write)


if __name__ == "__main__":
    main()
