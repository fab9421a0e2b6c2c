"""Turns the flags that `play` and `sim` share into a plan for games on a map."""

from argparse import Namespace

from ..board.layout import Layout, Mode
from ..content.campaigns.campaign import Campaign
from ..content.packs.active import campaign_in_force
from ..content.squad_fit import checked_squads
from ..content.squads import parse_squad
from ..core.errors import InputError
from ..sim.plan import DEFAULT_RAIDERS, BatchPlan
from .output import printable

_ONLY_FOR = {Mode.MISSION: ("squad", "clock"), Mode.RAID: ("raiders", "character", "name", "gm", "army")}


def given(options: Namespace, *flags: str) -> list[str]:
    values = {flag: getattr(options, flag, None) for flag in flags}
    return [f"--{flag}" for flag, value in values.items() if value is not False and value not in (None, [])]


def campaign_species(campaign: Campaign, options: Namespace) -> str:
    """Return the species that `--squad` names for a run, or nothing. Flags for a single map are refused."""
    if flags := given(options, *_ONLY_FOR[Mode.RAID], "clock", "classic", "hotseat", "side"):
        raise InputError(f"{flags[0]} is for a single map, not a campaign.")
    if len(options.squad) > 1 or any(":" in squad for squad in options.squad):
        raise InputError("A run starts with a species' usual squad, so give one --squad, such as orks.")
    with campaign_in_force(campaign.path):
        return parse_squad(options.squad[0]).species if options.squad else ""


def plan_for(layout: Layout, options: Namespace, raiders: int = DEFAULT_RAIDERS) -> BatchPlan:
    for mode, flags in _ONLY_FOR.items():
        if mode is not layout.mode and (wrong := given(options, *flags)):
            raise InputError(f"{wrong[0]} is for {mode}s, and {printable(layout.title)} is a {layout.mode}.")
    if layout.mode is Mode.MISSION:
        layout = layout.played_as(options.classic)
        return BatchPlan(layout, squads=checked_squads(layout, [*map(parse_squad, options.squad)]))
    from ..content.raids import find_character

    characters = tuple(map(find_character, options.character))
    count = max(raiders, len(characters)) if options.raiders is None else options.raiders
    if 0 < count < len(characters):
        raise InputError(f"--character is given {len(characters)} times, but --raiders is {count}.")
    return BatchPlan(layout, raiders=count, characters=characters)
