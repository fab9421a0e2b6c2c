"""Runs the menus' quick test of a map's balance."""

from collections import Counter

from ..board.layout import Layout, Mode
from ..content.squads import mission_data, parse_squad
from .batch import games, total
from .plan import BatchPlan
from .report import headline, interval, result_lines

# Shipped maps aim for this rate of success for the squad side.
FAIR = {Mode.MISSION: (0.3, 0.7), Mode.RAID: (0.35, 0.7)}


def _verdict(mode: Mode, counts: Counter[str]) -> str:
    successes, trials = headline(mode, counts)
    (least, most), (low, high) = FAIR[mode], interval(successes, trials)
    if least <= successes / trials <= most:
        return "That looks fair."
    verb = "is" if high < least or low > most else "may be"
    difficulty = "hard" if successes / trials < least else "easy"
    return f"The map {verb} too {difficulty} for the {'raiders' if mode is Mode.RAID else 'squad'}."


def balance(layout: Layout, count: int) -> str:
    """Play and sum up that many games at the default levels. The species share a mission's games."""
    lines: list[str] = []
    counts: Counter[str] = Counter()
    if layout.mode is Mode.RAID:
        counts = total(games(BatchPlan(layout), count)).counts
    else:
        all_species = list(mission_data().species.values())
        for place, species in enumerate(all_species[:count]):
            share = len(range(place, count, len(all_species)))
            own = total(games(BatchPlan(layout, squads=(parse_squad(species.id),), seed=place), share)).counts
            lines.append(f"{species.name} won {own['squad_wins']} of {share}.")
            counts.update(own)
    verdict = f"{_verdict(layout.mode, counts)} This is the computer against itself; people play differently."
    return "\n".join(filter(None, [*result_lines(layout.mode, counts), " ".join(lines), verdict]))
