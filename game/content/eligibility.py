"""The rules on who may be a raider."""

from collections.abc import Iterable

from ..raid.setup import NEVER, Profile
from .data import RaidData
from .profile_fields import key_of


def raider_faults(
    data: RaidData, name: str, wounds: int, keywords: Iterable[str], models: int
) -> dict[str, str]:
    """Return each rule of eligibility that is broken, as a sentence, with the rule's short name."""
    found = {}
    if wounds > data.rules.most_wounds:
        found[f"A raider has {data.rules.most_wounds} wounds or fewer, but W is {wounds}."] = "wounds"
    if models > 1:
        found[f"A raider is one model, not a multi-model unit, but this has {models} models."] = (
            "several models"
        )
    # The ship's own daemons name no god among their keywords.
    marks = [f"_{key_of(mark)}_" for mark in (*keywords, "Nurgle" * (key_of(name) in data.nurgle))]
    for word, what in data.words.barred.items():
        if any(f"_{key_of(word)}_" in mark for mark in marks):
            found[f"A raider may not be {what}."] = "epic hero" if word.startswith("Epic") else "nurgle"
    return found


def broken_rules(data: RaidData, profile: Profile, models: int = 1, epic: bool = False) -> list[str]:
    """Return the rules of eligibility that it breaks."""
    marks = (profile.faction, *profile.keywords, "Epic Hero" * epic, "Nurgle" * (profile.loot_on < NEVER))
    found = list(raider_faults(data, profile.name, profile.wounds, marks, models))
    if "Character" not in profile.keywords:
        found.append("A raider is a Character, but that is not among its keywords.")
    return found
