"""Implements the `sim` command."""

from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from time import perf_counter

from tqdm import tqdm

from ..ai.players import parse_level
from ..content.campaigns.library import named_campaign
from ..content.maps import find_map, load_map
from ..content.packs.active import campaign_in_force
from ..content.packs.files import campaign_holding
from ..session.map_source import map_key
from ..session.saves import free_path
from ..session.store import write_atomically
from ..session.workers import WorkerKilledError
from ..sim.batch import Totals, games
from ..sim.plan import BatchPlan
from ..sim.report import result_lines, speed_line, summary
from .game_flags import plan_for
from .output import print_json, printable
from .sim_campaign import sim_campaign


def _print_text(plan: BatchPlan, totals: Totals, seconds: float) -> None:
    print(f"{printable(plan.layout.full_title)}: {plan.squad_ai} against {plan.enemy_ai}, seed {plan.seed}.")
    print(*result_lines(plan.layout.mode, totals.counts), speed_line(totals, seconds), sep="\n")


def sim(options: Namespace) -> None:
    squad_ai, enemy_ai = parse_level(options.squad_ai), parse_level(options.enemy_ai)
    if path := named_campaign(options.map):
        sim_campaign(path, squad_ai, enemy_ai, options)
        return
    loaded = load_map(find_map(options.map))
    with campaign_in_force(campaign_holding(loaded.path)):
        plan = plan_for(loaded.layout, options)
        plan = replace(
            plan, map=map_key(loaded.path), squad_ai=squad_ai, enemy_ai=enemy_ai, seed=options.seed
        )
        # Forces that do not suit the map are refused here, before any worker starts.
        plan.setup(plan.seed)
    totals, began = Totals(), perf_counter()
    try:
        with (
            closing(games(plan, options.games, options.jobs, keep=options.save_dir is not None)) as batch,
            tqdm(total=options.games, unit="game", leave=False, disable=None) as progress,
        ):
            for played in batch:
                if played.save:
                    stem = f"{loaded.path.stem}-{played.number:0{len(str(options.games))}}"
                    write_atomically(free_path(options.save_dir, stem), played.save)
                totals.add(played)
                progress.update()
    except (KeyboardInterrupt, WorkerKilledError):
        if totals.counts and not options.json:
            _print_text(plan, totals, perf_counter() - began)
        raise
    if options.json:
        terms = {"seed": plan.seed, "classic": plan.layout.classic}
        print_json(summary(plan.layout.mode, totals, perf_counter() - began) | terms)
    else:
        _print_text(plan, totals, perf_counter() - began)
