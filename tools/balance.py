"""The balance and strength tables of docs/developing/mission-opponent.md.

    python -m tools.balance species --games 100
    python -m tools.balance levels --games 8
    python -m tools.balance models --games 60 --file results.jsonl
    python -m tools.balance sentries --games 30

Games are numbered from the seed, as in `derelict sim`, so each cell can be checked with that command.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from math import ceil, prod
from pathlib import Path

from derelict.ai.mission import player
from derelict.board.layout import Layout, Mode, Objective
from derelict.content.data import Species
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.squads import Squad, mission_data, mission_setup, parse_squad
from derelict.content.starter_map import load_random
from derelict.core.game import Command
from derelict.mission.commands import Cost, EndPhase, Pass, SetOverwatch, Unjam
from derelict.mission.game import MissionGame
from derelict.mission.setup import ENEMY, SQUAD
from derelict.mission.tasks import Ask
from derelict.mission.view import MissionView
from derelict.sim import batch
from derelict.sim.plan import BatchPlan
from derelict.sim.report import interval
from tools.doc_blocks import argument_parser, heading, publish, row
from tools.train.hulks import FIRST_TEST_HULK

MATCHES = ("easy", "normal"), ("normal", "normal"), ("hard", "normal"), ("normal", "easy"), ("normal", "hard")


@cache
def layout_of(name: str | int) -> Layout:
    """A number stands for the random hulk with that seed."""
    return (load_random(Mode.MISSION, name) if isinstance(name, int) else load_map(find_map(name))).layout


@dataclass(frozen=True)
class Experiment:
    maps: Sequence[str]
    games: int
    seed: int
    jobs: int
    # Each batch is kept here, so that a run goes on from where an earlier one stopped.
    file: Path | None = None

    def run(
        self, name: str | int, squad: Squad, squad_ai: str = "normal", enemy_ai: str = "normal"
    ) -> Counter[str]:
        key = [name, str(squad), squad_ai, enemy_ai, self.seed, self.games]
        lines = self.file.read_text("utf-8").splitlines() if self.file and self.file.exists() else []
        if kept := next((counts for each, counts in map(json.loads, lines) if each == key), None):
            return Counter(kept)
        plan = BatchPlan(
            layout_of(name), squads=(squad,), squad_ai=squad_ai, enemy_ai=enemy_ai, seed=self.seed
        )
        counts = batch.total(batch.games(plan, self.games, self.jobs)).counts
        if self.file:
            with self.file.open("a", encoding="utf-8") as out:
                print(json.dumps([key, counts]), file=out)
        return counts


def rate(counts: Counter[str], key: str = "squad_wins") -> str:
    low, high = interval(counts[key], counts["games"])
    return f"{counts[key] / counts['games']:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def species(experiment: Experiment) -> Iterator[str]:
    """Yield the squad's wins for each mission and species, at `normal` on both sides."""
    totals: dict[str, Counter[str]] = {name: Counter() for name in mission_data().species}
    yield heading("Mission", *(each.name for each in mission_data().species.values()), "Turns", "Unfinished")
    for name in experiment.maps:
        results = {each: experiment.run(name, parse_squad(each)) for each in totals}
        for each, counts in results.items():
            totals[each] += counts
        pooled = _pooled(results.values())
        yield row(
            name,
            *map(rate, results.values()),
            f"{pooled['turns'] / pooled['games']:.1f}",
            pooled["unfinished"],
        )
    yield row("All", *map(rate, totals.values()), "", "")


def levels(experiment: Experiment, matches: Sequence[Sequence[str]] = MATCHES) -> Iterator[str]:
    """Yield the squad's wins on the maps with each species, and in one game on as many test hulks."""
    squads = [parse_squad(each) for each in mission_data().species]
    pairs, once = list(product(experiment.maps, squads)), replace(experiment, games=1)
    # A hulk's games are played together, while its distances are cached.
    hulks = [
        [once.run(FIRST_TEST_HULK + number, squads[number % len(squads)], *match) for match in matches]
        for number in range(len(pairs) * experiment.games)
    ]
    yield heading("Squad", "Stealers", "Games in each", "Missions", "Test hulks", "Both", "Unfinished")
    for match, played in zip(matches, zip(*hulks, strict=True), strict=True):
        missions, unseen = _pooled(experiment.run(*pair, *match) for pair in pairs), _pooled(played)
        both = missions + unseen
        yield row(*match, missions["games"], rate(missions), rate(unseen), rate(both), both["unfinished"])


def legal_squads(species: Species) -> dict[Squad, Squad]:
    """Return each squad that a player can pick, with the first one that has the same models."""
    first: dict[tuple[str, ...], Squad] = {}
    picks = product(*(slot.options for slot in species.open_slots))
    return {
        (squad := Squad(species.id, pick)): first.setdefault(tuple(sorted(pick)), squad) for pick in picks
    }


def _squad_results(experiment: Experiment, species: Species) -> dict[Squad, list[Counter[str]]]:
    """Return each different squad's results by mission. Those that end in one model share its games."""
    sharing = prod(len(slot.options) for slot in species.open_slots[:-1])
    share = replace(experiment, games=ceil(experiment.games / sharing))
    squads = dict.fromkeys(legal_squads(species).values())
    return {squad: [share.run(name, squad) for name in experiment.maps] for squad in squads}


def _pooled(counts: Iterable[Counter[str]]) -> Counter[str]:
    return sum(counts, Counter[str]())


def _share_won(counts: Counter[str]) -> float:
    return counts["squad_wins"] / counts["games"]


def _slot_rows(species: Species, results: dict[Squad, list[Counter[str]]]) -> Iterator[str]:
    """Yield a row for each model in each open slot, pooled over the picks for the other slots."""
    squads = legal_squads(species)
    for number, slot in enumerate(species.open_slots):
        cells = {}
        for model in slot.options:
            played = (results[same] for squad, same in squads.items() if squad.choices[number] == model)
            cells[model] = [_pooled(column) for column in zip(*played, strict=True)]
        best = [max(map(_share_won, column)) for column in zip(*cells.values(), strict=True)]
        for model, counts in cells.items():
            texts = (
                f"**{rate(each)}**" if _share_won(each) == most else rate(each)
                for each, most in zip(counts, best, strict=True)
            )
            yield row(f"{species.name} {number + 1}", mission_data().profiles[model].name, *texts)


def models(experiment: Experiment) -> Iterator[str]:
    """Yield the wins with each model that can be picked, and then from the same games each squad's."""
    found = [(each, _squad_results(experiment, each)) for each in mission_data().species.values()]
    yield heading("Pick", "Model", *experiment.maps)
    for each, results in found:
        yield from _slot_rows(each, results)
    yield ""
    yield heading("Squad", "Games a mission", *experiment.maps, "All")
    for _, results in found:
        for squad, counts in results.items():
            cells = (f"{_share_won(each):.0%}" for each in counts)
            yield row(f"`{squad}`", counts[0]["games"], *cells, rate(_pooled(counts)))


class Sentries:
    """A squad that never moves: it clears its jams and sets overwatch."""

    def __init__(self, seed: int) -> None:
        self._usual = player(SQUAD, "easy", seed)

    def choose(self, view: MissionView) -> Command:
        assert view.decision
        if view.decision.kind not in (Ask.ACT, Ask.INTERRUPT):
            return self._usual.choose(view)
        if view.decision.kind == Ask.INTERRUPT and not any(model.jammed for model in view.troopers):
            return Pass()
        game, cp = view.determinize(), view.decision.kind == Ask.INTERRUPT
        orders = (order(model.id, cp=cp) for model in view.troopers for order in (Unjam, SetOverwatch))
        return next(
            (order for order in orders if isinstance(game.check(order), Cost)), Pass() if cp else EndPhase()
        )


def sentries(experiment: Experiment) -> Iterator[str]:
    """Yield how a squad that only stands on overwatch fares against `hard` in the defend missions."""
    yield heading("Mission", "Squad", "Stealers win")
    for name, each in product(experiment.maps, mission_data().species):
        if layout_of(name).objective is not Objective.DEFEND:
            continue
        setup, counts = mission_setup(layout_of(name), [parse_squad(each)]), Counter(games=experiment.games)
        for seed in range(experiment.seed, experiment.seed + experiment.games):
            game, players = (
                MissionGame.start(setup, seed),
                {SQUAD: Sentries(seed), ENEMY: player(ENEMY, "hard", seed)},
            )
            while decision := game.decision:
                game.apply(players[decision.seat].choose(game.view(decision.seat)))
            counts["enemy_wins"] += game.outcome.winner == ENEMY
        yield row(name, each, rate(counts, "enemy_wins"))


TABLES: dict[str, Callable[[Experiment], Iterator[str]]] = {
    table.__name__: table for table in (species, levels, models, sentries)
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--maps", nargs="+", help="ids or paths; by default the shipped missions")
    parser.add_argument("--match", nargs=2, metavar=("SQUAD", "STEALERS"), help="for levels: only this row")
    parser.add_argument("--games", type=int, default=30, help="for each mission and squad")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--file", type=Path, help="keep results here, and skip those that it holds")
    options = parser.parse_args()
    maps = options.maps or [entry.id for entry in list_maps() if entry.shipped and entry.mode is Mode.MISSION]
    experiment = Experiment(maps, options.games, options.seed, options.jobs, options.file)
    lines = levels(experiment, [options.match]) if options.match else TABLES[options.table](experiment)
    publish(
        "developing/mission-opponent.md", "levels" if options.match else options.table, lines, options.write
    )


if __name__ == "__main__":
    main()
