"""Plays whole games of the computer against itself, in this process or on several."""

import os
import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from ..core.game import Event, Game, Seat
from ..session import savefile
from ..session.modes import ruleset
from ..session.seats import AiPlayers
from ..session.session import Session
from ..session.workers import Workers, reporting_killed_workers
from .plan import SIDES, BatchPlan, side_of

T = TypeVar("T")

# Windows allows a pool no more processes than this.
MOST_JOBS = 61


@dataclass(frozen=True)
class GameResult:
    """`slowest` is each side's longest turn in seconds. `save` is the replay, if one was wanted."""

    number: int
    counts: dict[str, int]
    slowest: dict[str, float]
    save: bytes


@dataclass
class Totals:
    counts: Counter[str] = field(default_factory=Counter)
    slowest: dict[str, float] = field(default_factory=lambda: dict.fromkeys(SIDES, 0.0))

    def add(self, played: GameResult) -> None:
        self.counts.update(played.counts)
        self.slowest = {side: max(seconds, played.slowest[side]) for side, seconds in self.slowest.items()}


class PlayedOut(NamedTuple):
    """`steps` has the events of each command. The rest is as in `GameResult`."""

    steps: list[list[Event]]
    slowest: dict[str, float]
    save: bytes


def play_out(game: Game[Any, Any], plan: BatchPlan, seed: int, keep: bool) -> PlayedOut:
    """Play to the end. A turn's time covers all of a seat's decisions in it, and the rules' work on them."""
    players = AiPlayers(plan.layout.mode, seed)
    levels = {seat: plan.level(seat) for seat in game.seats}
    session = Session.from_game(game, levels, plan.map) if keep else None
    apply = session.apply if session else game.apply
    spent: defaultdict[tuple[Seat, int], float] = defaultdict(float)
    steps = []
    while decision := game.decision:
        seat, turn, began = decision.seat, game.turn, perf_counter()
        steps.append(apply(players.command(game, seat, levels[seat])))
        spent[seat, turn] += perf_counter() - began
    slowest = dict.fromkeys(SIDES, 0.0)
    for (seat, _), seconds in spent.items():
        slowest[side_of(seat)] = max(slowest[side_of(seat)], seconds)
    return PlayedOut(steps, slowest, savefile.encode(session, "replay") if session else b"")


def play(plan: BatchPlan, number: int, keep: bool = False) -> GameResult:
    rules, seed = ruleset(plan.layout.mode), plan.game_seed(number)
    game = rules.game.start(plan.setup(seed), seed)
    steps, slowest, save = play_out(game, plan, seed, keep)
    counts = {"games": 1, "commands": len(steps), **rules.tally(game.view(None), steps)}
    return GameResult(number, counts, slowest, save)


_unpack = lru_cache(1)(pickle.loads)


def _play_packed(work: bytes, number: int) -> Any:
    """A worker's games share one plan, and so all that is cached about its maps."""
    return _unpack(work)(number)


def shared_out(work: Callable[[int], T], numbers: Sequence[int], jobs: int) -> Generator[T, None, None]:
    """Yield the work's result for each number as it ends. Closing the generator stops the workers at once."""
    jobs = len(numbers[: min(jobs, os.cpu_count() or 1, MOST_JOBS)])
    if jobs <= 1:
        yield from map(work, numbers)
        return
    packed, waiting = pickle.dumps(work), iter(numbers)
    with reporting_killed_workers(), closing(Workers(jobs)) as workers:
        running: set[Future[T]] = set()
        while True:
            wanted = islice(waiting, 4 * jobs - len(running))
            running |= {workers.submit(_play_packed, packed, number) for number in wanted}
            if not running:
                return
            # On Windows only a wait with a time limit lets Ctrl-C through.
            done, running = wait(running, 0.5, FIRST_COMPLETED)
            yield from (future.result() for future in done)


def games(
    plan: BatchPlan, count: int, jobs: int = 1, keep: bool = False
) -> Generator[GameResult, None, None]:
    """Yield games 1 to `count` as they end."""
    return shared_out(partial(play, plan, keep=keep), range(1, count + 1), jobs)


def total(played: Iterable[GameResult]) -> Totals:
    totals = Totals()
    for each in played:
        totals.add(each)
    return totals
