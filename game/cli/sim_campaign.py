"""Implements the `sim` command for a campaign."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path
from time import perf_counter

from tqdm import tqdm

from ..campaign.route import read_layouts
from ..content.campaigns.library import load_campaign
from ..session.saves import free_path
from ..session.store import write_atomically
from ..session.workers import WorkerKilledError
from ..sim.campaign import CampaignPlan, RunResult, runs
from ..sim.campaign_report import CampaignTotals, result_lines, summary, table_rows
from .game_flags import campaign_species
from .output import print_json, print_table, printable


def _print_text(plan: CampaignPlan, species: str, totals: CampaignTotals) -> None:
    levels = f"{plan.squad_ai} against {plan.enemy_ai}"
    for line in f"{plan.campaign.title}: {species}, {levels}, seed {plan.seed}.", *result_lines(totals):
        print(printable(line))
    print_table(table_rows(totals))


def _save_replays(run: RunResult, stem: str, options: Namespace) -> None:
    for place, mission in enumerate(run.missions, 1):
        name = f"{stem}-{run.number:0{len(str(options.games))}}-{place:02}-{mission.mission}"
        write_atomically(free_path(options.save_dir, name), mission.save)


def sim_campaign(path: Path, squad_ai: str, enemy_ai: str, options: Namespace) -> None:
    campaign = load_campaign(path)
    plan = CampaignPlan(
        campaign,
        read_layouts(campaign),
        campaign_species(campaign, options),
        squad_ai,
        enemy_ai,
        options.seed,
    )
    # A species that cannot play is refused here, before any worker starts.
    species = plan.start(1).species
    totals, began, keep = CampaignTotals(campaign), perf_counter(), options.save_dir is not None
    try:
        with closing(runs(plan, range(1, options.games + 1), options.jobs, keep)) as batch:
            for run in tqdm(batch, total=options.games, unit="run", leave=False, disable=None):
                if keep:
                    _save_replays(run, path.stem, options)
                totals.add(run)
    except (KeyboardInterrupt, WorkerKilledError):
        if totals.games and not options.json:
            _print_text(plan, species, totals)
        raise
    if options.json:
        terms = {"side": campaign.side, "squad": species, "seed": plan.seed}
        print_json(summary(totals) | terms | {"seconds": round(perf_counter() - began, 3)})
    else:
        _print_text(plan, species, totals)
