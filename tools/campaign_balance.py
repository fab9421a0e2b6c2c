"""The balance of a shipped campaign for each species, for docs/making/writing-campaigns.md.

    python -m tools.campaign_balance --games 100 --file runs.jsonl --write
    python -m tools.campaign_balance brood --games 40

Runs are numbered from the seed, as in `derelict sim`, so each column can be checked with that command.
Each run is kept in the file under a digest of the campaign's files, so an edit there starts afresh. After a
change to the rules or the AI, delete the file.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from derelict.campaign.route import read_layouts, species_matters
from derelict.content.campaigns.campaign import Campaign
from derelict.content.campaigns.library import load_campaign
from derelict.content.packs.merge import shipped_content
from derelict.sim.campaign import CampaignPlan, RunResult, runs
from derelict.sim.campaign_report import CampaignTotals
from derelict.sim.report import interval
from tools.doc_blocks import argument_parser, heading, publish, row

_LINE = msgspec.json.Decoder(tuple[str, RunResult])


def _key(plan: CampaignPlan) -> str:
    campaign = plan.campaign
    missions = [msgspec.structs.replace(it, map="") for it in campaign.missions.values()]
    rules = (
        msgspec.structs.replace(campaign, path="", missions={}),
        missions,
        plan.layouts,
        plan.start(1).data,
    )
    digest = hashlib.sha256(msgspec.json.encode(rules)).hexdigest()[:12]
    return f"{campaign.id} {digest} {plan.species} {plan.squad_ai} {plan.enemy_ai} {plan.seed}"


def measure(plan: CampaignPlan, games: int, jobs: int = 1, file: Path | None = None) -> list[RunResult]:
    """Return runs 1 to `games`, and play only those that the file lacks."""
    key, lines = _key(plan), file.read_bytes().splitlines() if file and file.exists() else []
    done = {run.number: run for each, run in map(_LINE.decode, lines) if each == key}
    for run in runs(plan, [number for number in range(1, games + 1) if number not in done], jobs):
        done[run.number] = run
        if file:
            with file.open("ab") as out:
                out.write(msgspec.json.encode((key, run)) + b"\n")
    return [done[number] for number in range(1, games + 1)]


def _share(counts: Counter[str]) -> str:
    return f"{counts['won'] / counts['reached']:.0%} of {counts['reached']}" if counts["reached"] else "never"


def _runs_won(totals: CampaignTotals) -> str:
    low, high = interval(totals.won, totals.games)
    return f"{totals.won / totals.games:.0%} of {totals.games} ({100 * low:.0f}–{100 * high:.0f})"


def table(campaign: Campaign, played: dict[str, list[RunResult]]) -> Iterator[str]:
    """Yield a column for each name in `played`, and one for them all."""
    everything = [run for each in played.values() for run in each]
    named = (played if len(played) > 1 else {}) | {"All": everything}
    columns = [CampaignTotals(campaign, each) for each in named.values()]
    yield heading("Won", *named)
    yield row("**Whole runs** (95% interval)", *map(_runs_won, columns))
    for act in campaign.acts:
        yield row(f"**{act or 'All missions'}**", *(_share(it.acts[act]) for it in columns))
        for key, mission in campaign.missions.items():
            if campaign.act_of(key) == act:
                yield row(mission.title, *(_share(it.missions[key]) for it in columns))
    for title in columns[-1].endings:
        yield row(f"Ending: {title}", *(it.endings[title] for it in columns))
    yield row("Missions in a run", *(f"{it.whole['reached'] / it.games:.1f}" for it in columns))
    if columns[-1].whole["deaths"]:
        yield row("Deaths in a run", *(f"{it.whole['deaths'] / it.games:.1f}" for it in columns))
    yield row("Missions out of turns", *(it.whole["unfinished"] for it in columns))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("campaign", nargs="?", default="late-harvest", help="an id or a path")
    parser.add_argument("--games", type=int, default=30, help="runs for each species")
    parser.add_argument("--level", default="hard", help="for both sides")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--file", type=Path, help="keep runs here, and skip those that it holds")
    options = parser.parse_args()
    campaign = load_campaign(options.campaign)
    layouts, played = read_layouts(campaign), {}
    every = list(shipped_content().mission.species.values())
    for species in every if species_matters(campaign) else every[:1]:
        plan = CampaignPlan(campaign, layouts, species.id, options.level, options.level, options.seed)
        played[species.name] = measure(plan, options.games, options.jobs, options.file)
    publish("making/writing-campaigns.md", campaign.id, table(campaign, played), options.write)


if __name__ == "__main__":
    main()
