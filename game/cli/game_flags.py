"""Turns the flags that `play` and `sim` share into a plan for games on a map."""

from argparse import Namespace

from ..board.layout import Layout, Mode
from ..content.squad_fit import checked_squads
from ..content.squads import parse_squad
from ..core.errors import InputError
from ..sim.plan import DEFAULT_RAIDERS, BatchPlan
from .output import printable

_ONLY_FOR = {Mode.MISSION: ("squad", "clock"), Mode.RAID: ("raiders", "character", "name", "gm", "army")}


def given(options: Namespace, *flags: str) -> list[str]:
    values = {flag: getattr(options, flag, None) for flag in flags}
    return [f"--{flag}" for flag, value in values.items() if value is not False and value not in (None, [])]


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
