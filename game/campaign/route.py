"""Moves a run through its campaign: the start, the choice of missions, the launch, retries and the ending."""

from contextlib import suppress

from msgspec.structs import replace

from ..board.layout import Layout, Mode
from ..content.campaigns import flags
from ..content.campaigns.campaign import Campaign, Ending, Mission
from ..content.campaigns.library import load_mission
from ..content.data import Species
from ..content.packs.active import campaign_in_force, mission_data_in_force
from ..content.squad_fit import best_of, default_squad, force_misfit, too_few_flames
from ..content.squads import Squad, mission_data, mission_setup, parse_squad
from ..core.errors import InputError
from ..mission.setup import SQUAD, Recruit, Setup
from . import squad
from .state import Run, Stage, require

_SEEDS = 2**48
# A campaign that passes its check has an ending of its own for every path.
_NO_ENDING = Ending("The run is over")


def species_of(campaign: Campaign) -> list[Species]:
    """List the species that a run may take, with the campaign's own."""
    with campaign_in_force(campaign.path):
        return list(mission_data().species.values())


def read_layouts(campaign: Campaign) -> dict[str, Layout]:
    """Check every map now, so that no run comes to a mission that it cannot play."""
    with campaign_in_force(campaign.path) as report:
        if report and report.problems:
            raise InputError("\n".join([f"{campaign.title} has problems:", *map(str, report.problems)]))
        layouts = {key: load_mission(mission).layout for key, mission in campaign.missions.items()}
    if raid := next((it for it in layouts.values() if it.mode is not Mode.MISSION), None):
        raise InputError(f"{raid.title} is a raid, and a campaign is made of missions.")
    return layouts


def species_matters(campaign: Campaign) -> bool:
    """Tell whether any mission uses the choice. A map's own problems are reported when the run begins."""
    if campaign.side != SQUAD:
        with suppress(InputError):
            limits = [layout.limits for layout in read_layouts(campaign).values()]
            return not all(each.fixed or len(each.species) == 1 for each in limits)
    return True


def new_run(
    campaign: Campaign,
    species: str,
    level: str,
    seed: int,
    ironman: bool = False,
    layouts: dict[str, Layout] | None = None,
) -> Run:
    """Start a run. An empty `species` means the first. Many runs may share one `read_layouts`."""
    layouts = layouts or read_layouts(campaign)
    with campaign_in_force(campaign.path):
        data, first = mission_data(), parse_squad(species or next(iter(mission_data().species)))
        members = first.members()
    run = Run(seed, campaign, layouts, data, first.species, level, ironman)
    run = replace(run, ground=campaign.ground, salvage=campaign.salvage)
    if run.has_roster:
        for model in members:
            run = squad.enlist(run, model)
        run = squad.refilled(squad.recruited(replace(run, squad=tuple(it.id for it in run.soldiers))))
    if (run := arrive(run)).ending:
        raise InputError(f"No mission of {campaign.title} is open to {run.faction.name}.")
    return run


def _open_to(run: Run, mission: Mission) -> bool:
    limits = run.layouts[mission.id].limits
    if not run.has_roster or limits.fixed:
        return True
    allowed = not limits.species or run.species in limits.species
    return allowed and squad.squad_size(replace(run, mission=mission.id)) > 0


def choices(run: Run) -> list[Mission]:
    """Return the missions on offer. One that the squad is not allowed into is left out."""
    if run.ending:
        return []
    return [it for it in flags.offered(run.campaign, run.step, run.flags) if _open_to(run, it)]


def ended(run: Run) -> Run:
    return replace(run, ending=flags.ending_for(run.campaign, run.flags) or _NO_ENDING)


def arrive(run: Run) -> Run:
    """Go on to the first step from here that offers a mission, or else to the ending."""
    for step in range(run.step, len(run.campaign.steps)):
        if choices(there := replace(run, step=step)):
            return there
    return ended(replace(run, step=len(run.campaign.steps) - 1))


def choose(run: Run, mission: str) -> Run:
    """Choose the next mission, or with an empty id go back to the choice. The squad is fitted to the map."""
    require("" if run.stage in (Stage.ROUTE, Stage.SQUAD) else "No mission can be chosen now.")
    require("" if mission in ("", *(it.id for it in choices(run))) else "That mission is not on offer.")
    return squad.refilled(replace(run, mission=mission))


def launch_refusal(run: Run) -> str:
    if run.stage is not Stage.SQUAD:
        return "A mission is under way." if run.launched else "Choose a mission first."
    missing = squad.squad_size(run) - len(run.squad)
    return f"Pick {missing} more for the squad." if missing > 0 else ""


def launch(run: Run) -> Run:
    require(launch_refusal(run))
    return replace(run, launched=True)


def mission_seed(run: Run) -> int:
    return run.dice("mission", run.step, run.mission, run.retries).below(_SEEDS)


def _computer_squad(run: Run, layout: Layout) -> Squad:
    own = best_of(layout, run.species)
    return default_squad(layout) if force_misfit(layout, [own] * len(layout.deployments)) else own


def setup_of(run: Run) -> Setup:
    """Return the chosen mission's setup. On a map for several squads, the others are plain strangers."""
    layout = run.layout
    with campaign_in_force(run.campaign.path), mission_data_in_force(run.data):
        if not squad.uses_roster(run):
            return mission_setup(layout, [_computer_squad(run, layout)])
        going = run.going
        own = Squad(run.species, fixed=tuple(soldier.model for soldier in going))
        others = [_computer_squad(run, layout)] * (len(layout.deployments) - 1)
        setup = mission_setup(layout, [own, *others])
    force = setup.forces[0]
    recruits = tuple(
        Recruit(soldier.model, soldier.name, usual.leader, soldier.traits, soldier.gear, soldier.portrait)
        for soldier, usual in zip(going, force.recruits, strict=True)
    )
    reserves = max(force.reserves, len(going) - run.faction.starters)
    # Bombs alone are no flame weapon, and nor is one with too few shots for the targets.
    charges = not any(squad.has_flames(run, it.model) for it in going) or bool(too_few_flames(layout, [own]))
    force = replace(force, recruits=recruits, reserves=reserves, charges=charges, permadeath=True)
    return replace(setup, forces=(force, *setup.forces[1:]))


def retry_refusal(run: Run) -> str:
    if run.ironman:
        return "An ironman run never goes back."
    lost = run.before and run.debrief and not run.debrief.result.won
    return (
        ""
        if lost or run.launched
        else "Only a mission that is under way or has just been lost can be retried."
    )


def retry(run: Run) -> Run:
    """Go back to picking the squad for the mission that is under way or was just lost. It has new dice."""
    require(retry_refusal(run))
    earlier = run.before or run
    return replace(earlier, launched=False, retries=earlier.retries + 1)


def close_debrief(run: Run) -> Run:
    """Accept the last mission's result for good."""
    return replace(run, debrief=None, before=None)
