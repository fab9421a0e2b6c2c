"""A raid's numbers as a player reads them."""

from ...raid.events import Step
from ...raid.odds import Odds
from ...raid.setup import NEVER

STEPS = {
    Step.HIT: "Hit",
    Step.WOUND: "Wound",
    Step.REROLL: "Re-roll",
    Step.SAVE: "Save",
    Step.FEEL_NO_PAIN: "No pain",
    Step.LAST_WOUND: "Last wound",
}


def inches(distance: float) -> str:
    return f'{distance:g}"'


def score(needed: int) -> str:
    return f"{needed}+" if 0 < needed < NEVER else "–"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def wounds_lost(odds: Odds) -> str:
    """On average."""
    mean = float(sum(wounds * share for wounds, share in enumerate(odds.lost)))
    return "<0.1 wounds" if 0 < mean < 0.05 else f"{mean:.1f} wounds"


def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
