"""Formats a raid's numbers for the player."""

from ...raid.events import AttackStep
from ...raid.odds import Odds

STEPS = {
    AttackStep.HIT: "Hit",
    AttackStep.WOUND: "Wound",
    AttackStep.REROLL: "Re-roll",
    AttackStep.SAVE: "Save",
    AttackStep.FEEL_NO_PAIN: "No pain",
    AttackStep.LAST_WOUND: "Last wound",
}


def inches(distance: float) -> str:
    return f'{distance:g}"'


def wounds_lost(odds: Odds) -> str:
    """Describe the mean number of wounds lost."""
    mean = odds.mean_lost
    return "<0.1 wounds" if 0 < mean < 0.05 else f"{mean:.1f} wounds"
