"""Plays whole campaigns, in which the computer also picks the route, the traits and what to buy."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec import Struct

from ..ai.campaign import prepare
from ..ai.players import DEFAULT_LEVEL
from ..board.layout import Layout
from ..campaign import route
from ..campaign.results import after_mission
from ..campaign.state import Run
from ..content.campaigns.campaign import Campaign
from ..core.dice import derive_seed
from ..mission.game import MissionGame
from ..session.map_source import map_key
from .batch import play_out, shared_out
from .plan import SQUAD_SIDE, BatchPlan


@dataclass(frozen=True)
class CampaignPlan:
    campaign: Campaign
    layouts: dict[str, Layout]
    # Without one, the first species plays.
    species: str = ""
    squad_ai: str = DEFAULT_LEVEL
    enemy_ai: str = DEFAULT_LEVEL
    seed: int = 1

    def start(self, number: int) -> Run:
        opponent = self.enemy_ai if self.campaign.side == SQUAD_SIDE else self.squad_ai
        seed = derive_seed(self.seed, number)
        return route.new_run(self.campaign, self.species, opponent, seed, ironman=True, layouts=self.layouts)


class MissionResult(Struct, frozen=True):
    """`won` is for the campaign's side. `deaths` counts the run's own soldiers."""

    mission: str
    won: bool
    turns: int
    deaths: int
    unfinished: bool
    # This is the replay, if one was wanted.
    save: bytes = b""


class RunResult(Struct, frozen=True):
    number: int
    won: bool
    # This is the ending's title.
    ending: str
    missions: tuple[MissionResult, ...]


def play_run(plan: CampaignPlan, number: int, keep: bool = False) -> RunResult:
    run, missions = plan.start(number), []
    while not run.ending:
        run = prepare(run)
        setup, seed = route.setup_of(run), route.mission_seed(run)
        game, key = MissionGame.start(setup, seed), map_key(Path(run.chosen.map)) if keep else ""
        levels = BatchPlan(setup.layout, key, squad_ai=plan.squad_ai, enemy_ai=plan.enemy_ai)
        played = play_out(game, levels, seed, keep)
        run = after_mission(run, game.view(None), [*chain.from_iterable(played.steps)])
        assert run.debrief
        result, deaths = run.debrief.result, len(run.debrief.fallen)
        missions.append(
            MissionResult(result.mission, result.won, result.turns, deaths, result.stalled, played.save)
        )
    return RunResult(number, run.ending.won, run.ending.title, tuple(missions))


def runs(
    plan: CampaignPlan, numbers: Sequence[int], jobs: int = 1, keep: bool = False
) -> Generator[RunResult, None, None]:
    """Yield the runs with those numbers as they end. A run depends only on the plan and its number."""
    return shared_out(partial(play_run, plan, keep=keep), numbers, jobs)
