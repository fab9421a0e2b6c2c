"""The balance and strength tables of docs/opponent.md.

    python -m tools.balance species --games 100
    python -m tools.balance levels --games 30
    python -m tools.balance models --games 30
    python -m tools.balance escort --games 300
    python -m tools.balance sentries --games 30

Games are numbered from the seed, as in `derelict sim`, so each cell can be checked with that command.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from derelict.ai.mission import player
from derelict.board.layout import Layout, Mode, Objective
from derelict.content.maps import find_map, list_maps, load_map
from derelict.content.squads import Squad, mission_data, mission_setup, parse_squad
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

MATCHES = ("easy", "normal"), ("normal", "normal"), ("hard", "normal"), ("normal", "easy"), ("normal", "hard")


@cache
def layout_of(name: str) -> Layout:
    return load_map(find_map(name)).layout


@dataclass(frozen=True)
class Experiment:
    maps: Sequence[str]
    games: int
    seed: int
    jobs: int

    def run(
        self, name: str, squad: Squad, squad_ai: str = "normal", enemy_ai: str = "normal"
    ) -> Counter[str]:
        plan = BatchPlan(
            layout_of(name), squads=(squad,), squad_ai=squad_ai, enemy_ai=enemy_ai, seed=self.seed
        )
        return batch.total(batch.games(plan, self.games, self.jobs)).counts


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
        pooled = sum(results.values(), Counter[str]())
        yield row(
            name,
            *map(rate, results.values()),
            f"{pooled['turns'] / pooled['games']:.1f}",
            pooled["unfinished"],
        )
    yield row("All", *map(rate, totals.values()), "", "")


def levels(experiment: Experiment, matches: Sequence[Sequence[str]] = MATCHES) -> Iterator[str]:
    """Yield each level's wins against `normal`, pooled over the missions and species."""
    yield heading("Squad", "Stealers", "Games", "Squad wins", "Stealers win", "Draws", "Unfinished")
    for squad_ai, enemy_ai in matches:
        pairs = product(experiment.maps, mission_data().species)
        counts = sum(
            (experiment.run(name, parse_squad(each), squad_ai, enemy_ai) for name, each in pairs),
            Counter[str](),
        )
        wins = rate(counts), rate(counts, "enemy_wins")
        yield row(squad_ai, enemy_ai, counts["games"], *wins, counts["draws"], counts["unfinished"])


def _choices() -> Iterator[Squad]:
    """Yield the plainest squad of each species with a choice, then that squad with each optional model."""
    for each in mission_data().species.values():
        plain = tuple(slot.options[0] for slot in each.open_slots)
        offered = {model: i for i, slot in enumerate(each.open_slots) for model in slot.options[1:]}
        if offered:
            yield Squad(each.id, plain)
            yield from (Squad(each.id, (*plain[:i], model, *plain[i + 1 :])) for model, i in offered.items())


def models(experiment: Experiment) -> Iterator[str]:
    """Yield the squad's wins with each optional model in place of a plain one."""
    yield heading("Squad", *experiment.maps)
    for squad in _choices():
        yield row(f"`{squad}`", *(rate(experiment.run(name, squad)) for name in experiment.maps))


def escort(experiment: Experiment) -> Iterator[str]:
    """Yield the wins of the squads of `models` on the escort mission alone, which allows many more games."""
    yield heading("Squad", "mission-3")
    for squad in _choices():
        yield row(f"`{squad}`", rate(experiment.run("mission-3", squad)))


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
    table.__name__: table for table in (species, levels, models, escort, sentries)
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--maps", nargs="+", help="ids or paths; by default the shipped missions")
    parser.add_argument("--match", nargs=2, metavar=("SQUAD", "STEALERS"), help="for levels: only this row")
    parser.add_argument("--games", type=int, default=30, help="for each mission and squad")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    maps = options.maps or [entry.id for entry in list_maps() if entry.shipped and entry.mode is Mode.MISSION]
    experiment = Experiment(maps, options.games, options.seed, options.jobs)
    lines = levels(experiment, [options.match]) if options.match else TABLES[options.table](experiment)
    publish("opponent.md", "levels" if options.match else options.table, lines, options.write)


if __name__ == "__main__":
    main()
