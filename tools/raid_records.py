"""Plays one raid for `tools.raid_balance`, and records what the figures need."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from time import process_time
from typing import Any

from msgspec import Struct

from derelict.ai.raid import planning_raider
from derelict.ai.raid.forbidden import Act, Forbidden
from derelict.board.layout import Layout, Mode
from derelict.content.maps import find_map, load_map
from derelict.content.raids import raid_setup, random_rivals
from derelict.core.dice import Dice, derive_seed
from derelict.core.game import Event, Player, Seat, Snapshot
from derelict.raid.components import Result
from derelict.raid.game import RaidGame
from derelict.raid.setup import ENEMY, raider_seat
from derelict.raid.tasks import AskTurn
from derelict.session.modes import ruleset
from derelict.session.seats import AiPlayers

# Besides the acts, a raid's variant is one of these: nothing forbidden, or the same with `easy` raiders.
BASELINE, EASY = "baseline", "easy"
NURGLE_LEVEL = "normal"
CHEAP = frozenset({"poxwalker", "cultist", "chaos_cultist", "plaguebearer", "nurglings"})
HELD_TURNS = 3
# The first this many robbers of a raid each have its rest played again.
_MOST_ROBBERS = 2
_ROBBERY = Forbidden({Act.ROB})


class Job(Struct, frozen=True):
    ship: str
    level: str
    seed: int
    variant: str


class RaidRecord(Struct):
    """`held` counts the characters held by cheap models. `unrobbed` is each robber's haul if it may not."""

    job: Job
    banned: list[Seat]
    results: tuple[Result, ...]
    held: int
    counts: dict[str, int]
    unrobbed: dict[Seat, int]
    seconds: float


def haul(results: tuple[Result, ...], seat: Seat) -> int:
    """Return what a seat brought out, with all its characters."""
    return sum(result.archeotech for result in results if result.seat == seat)


@cache
def layout_of(ship: str) -> Layout:
    return load_map(find_map(ship)).layout


class WatchedRaid:
    """This plays a raid to its end, and fails if a seat does what it is forbidden."""

    def __init__(self, game: RaidGame, level: str, seed: int, bans: Mapping[Seat, Act]) -> None:
        self.game, self.steps, self.held = game, list[list[Event]](), set[int]()
        # Each robber is listed with the game as it was before it set about its first robbery.
        self.robbers: dict[Seat, Snapshot] = {}
        self._level, self._usual = level, AiPlayers(Mode.RAID, seed)
        self._bans = {seat: Forbidden({act}) for seat, act in bans.items()}
        self._banned = {
            seat: planning_raider(level, derive_seed(seed, seat), ban) for seat, ban in self._bans.items()
        }
        self._last_turn, self._held_turns = dict[int, int](), Counter[int]()

    def play(self) -> tuple[Result, ...]:
        game, seat, before = self.game, "", self.game.snapshot()
        while decision := game.decision:
            if decision.seat != seat:
                seat, before = decision.seat, game.snapshot()
            self._note_holds()
            view = game.view(seat)
            command = self._player(seat).choose(view)
            if seat in self._bans and self._bans[seat].bars(view, command):
                raise RuntimeError(f"{seat} chose {command}, though forbidden to {set(self._bans[seat])}.")
            if seat != ENEMY and _ROBBERY.bars(view, command):
                self.robbers.setdefault(seat, before)
            self.steps.append(game.apply(command))
        assert game.outcome
        return game.outcome.results

    def _player(self, seat: Seat) -> Player[Any]:
        return self._banned.get(seat) or self._usual[seat, NURGLE_LEVEL if seat == ENEMY else self._level]

    def _note_holds(self) -> None:
        state = self.game.state
        if not isinstance(question := state.question, AskTurn) or not state.models[question.model].raider:
            return
        if self._last_turn.get(model := question.model) != state.round:
            self._last_turn[model], foes = state.round, state.engaged(model)
            cheap = foes and all(foe.profile.id in CHEAP for foe in foes)
            self._held_turns[model] = self._held_turns[model] + 1 if cheap else 0
            if self._held_turns[model] >= HELD_TURNS:
                self.held.add(model)


def play(job: Job, robberies: bool) -> RaidRecord:
    """Play the raid. An act is forbidden to half the seats, and `robberies` replays the baseline's."""
    began, layout = process_time(), layout_of(job.ship)
    seed = derive_seed(job.seed, job.ship)
    setup = raid_setup(layout, random_rivals(layout.raiders, seed))
    bans = {}
    if job.variant not in (BASELINE, EASY):
        slots = Dice(derive_seed(seed, job.variant)).shuffled(range(layout.raiders))
        bans = {raider_seat(slot): Act(job.variant) for slot in slots[: max(1, layout.raiders // 2)]}
    raid = WatchedRaid(RaidGame.start(setup, seed), EASY if job.variant == EASY else job.level, seed, bans)
    results, unrobbed = raid.play(), {}
    if robberies and job.variant == BASELINE:
        for seat, before in list(raid.robbers.items())[:_MOST_ROBBERS]:
            again = WatchedRaid(RaidGame.resume(setup, before), job.level, seed, {seat: Act.ROB})
            unrobbed[seat] = haul(again.play(), seat)
    counts = ruleset(Mode.RAID).tally(raid.game.view(None), raid.steps)
    return RaidRecord(job, list(bans), results, len(raid.held), counts, unrobbed, process_time() - began)
