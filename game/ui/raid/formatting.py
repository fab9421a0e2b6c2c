"""Formats a raid's numbers for the player."""

from ...raid.events import Attacked
from ...raid.model import Model
from ...raid.odds import Odds
from ...raid.throws import AttackStep

STEPS = {
    AttackStep.HIT: "Hit",
    AttackStep.HIT_REROLL: "Re-roll",
    AttackStep.WOUND: "Wound",
    AttackStep.WOUND_REROLL: "Re-roll",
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


def lethal_hits(attacker: Model, attack: Attacked) -> int:
    """Count the hits that wounded without a roll, which no row of dice shows."""
    if attack.lethal:
        return attack.lethal
    # The attacks in a version 1 save hold no count.
    lethal = any(weapon.lethal_hits for weapon in attacker.profile.weapons if weapon.label == attack.weapon)
    return sum(throw.dice.count(6) for throw in attack.throws if lethal and throw.step is AttackStep.HIT)
