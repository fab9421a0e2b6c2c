"""Formats a batch's totals as text and as JSON."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

from ..board.layout import Mode
from .batch import Totals

_Z = NormalDist().inv_cdf(0.975)


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Return Wilson's 95% interval, which stays sound for few trials and for rates near 0 or 1."""
    middle = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (middle - spread) / (trials + _Z**2)), min(1.0, (middle + spread) / (trials + _Z**2))


def headline(mode: Mode, counts: Counter[str]) -> tuple[int, int]:
    """Return the squad side's successes and the number of trials."""
    if mode is Mode.RAID:
        return counts["extracted"], counts["raiders"]
    return counts["squad_wins"], counts["games"]


def rate_text(successes: int, trials: int) -> str:
    low, high = interval(successes, trials)
    return f"{successes} of {trials}: {successes / trials:.0%} (95% interval {low:.0%} to {high:.0%})"


def result_lines(mode: Mode, counts: Counter[str]) -> list[str]:
    rate, games = rate_text(*headline(mode, counts)), counts["games"]
    if mode is Mode.RAID:
        return [
            f"Characters extracted: {rate}.",
            f"Died: {counts['deaths']}. Lost aboard: {counts['lost']}.",
            f"A raid lasted {counts['rounds'] / games:.1f} rounds"
            f" and brought out {counts['archeotech'] / games:.1f} archeotech, on average.",
        ]
    return [
        f"The squad won {rate}.",
        f"Defeats: {counts['enemy_wins']}. Draws: {counts['draws']}. Out of turns: {counts['unfinished']}.",
        f"A game lasted {counts['turns'] / games:.1f} turns on average.",
    ]


def speed_line(totals: Totals, seconds: float) -> str:
    slowest = ", ".join(f"{side} {1000 * took:.0f} ms" for side, took in totals.slowest.items())
    pace = f"{totals.counts['games'] / seconds:.1f} games a second"
    return f"{totals.counts['commands']:,} commands in {seconds:.1f} s, {pace}. Slowest turn: {slowest}."


def summary(mode: Mode, totals: Totals, seconds: float) -> dict[str, object]:
    successes, trials = headline(mode, totals.counts)
    return {
        **totals.counts,
        "rate": round(successes / trials, 4),
        "interval": [round(end, 4) for end in interval(successes, trials)],
        "seconds": round(seconds, 3),
        "slowest_turn_ms": {side: round(1000 * took, 1) for side, took in totals.slowest.items()},
    }
