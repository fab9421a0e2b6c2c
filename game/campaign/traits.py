"""Gives survivors the traits that they earn."""

from msgspec.structs import replace

from ..content.shipped_file import shipped_file
from ..mission.abilities import MOST_TRAITS, suits
from .state import Run, Soldier, busy, require

_CHOICES = 2


def _thresholds() -> list[int]:
    return list(shipped_file("campaign_rules")["trait_missions"][:MOST_TRAITS])


def missions_to_next_trait(soldier: Soldier) -> int | None:
    """Return how many more missions the soldier must survive for a trait, or None if all are earned."""
    return next((needed - soldier.missions for needed in _thresholds() if needed > soldier.missions), None)


def with_offer(run: Run, soldier: Soldier) -> Soldier:
    """Return the soldier with a choice of traits, if one is due."""
    earned = sum(soldier.missions >= needed for needed in _thresholds())
    if soldier.offered or len(soldier.traits) >= earned:
        return soldier
    profile = run.data.profiles[soldier.model]
    open_to = [
        key
        for key, trait in run.data.traits.items()
        if key not in soldier.traits and suits(trait, profile, run.data.weapons)
    ]
    drawn = run.dice("trait", soldier.id, len(soldier.traits)).shuffled(open_to)
    return replace(soldier, offered=tuple(drawn[:_CHOICES]))


def choose_trait(run: Run, soldier: int, trait: str) -> Run:
    """Give a soldier one of the traits on offer. An offer stands until it is taken."""
    chooser = run.soldier(soldier)
    require(busy(run) or ("" if trait in chooser.offered else "That trait is not on offer."))
    return run.with_soldier(with_offer(run, replace(chooser, traits=(*chooser.traits, trait), offered=())))
