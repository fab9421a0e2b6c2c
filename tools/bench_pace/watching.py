"""How long a stealer turn with a crowd takes to watch. The computer answers for the squad, at once."""

from collections.abc import Iterator
from statistics import median, quantiles

from derelict.mission.components import Phase
from derelict.mission.tasks import Ask
from derelict.ui.app import App

from .harness import Figure, first_turn

FRAME = 1 / 60
CROWD = 15
# A game takes seconds to watch even without drawing, so fewer are played than for other measures.
MOST_GAMES = 6


def turns(app: App, mission: str, seed: int) -> Iterator[tuple[int, float]]:
    """Yield the most stealers and blips in play, and the seconds, for each whole stealer turn."""
    scene = first_turn(app, mission, seed)
    models = frames = 0
    while scene.client.decision:
        if scene.flow.settled:
            scene.flow.delegate(list(Ask))
        scene.update(FRAME)
        shown = scene.display.shown
        if shown.phase is not Phase.SQUAD:
            models, frames = max(models, len(shown.stealers) + len(shown.blips)), frames + 1
        elif frames:
            yield models, frames * FRAME
            models = frames = 0


def measure(app: App, mission: str, games: int) -> list[Figure]:
    seen = [turn for seed in range(min(games, MOST_GAMES)) for turn in turns(app, mission, seed)]
    # If too few turns have such a crowd, the fullest stand in for them.
    least = min(CROWD, sorted(models for models, _ in seen)[-2])
    seconds = [time for models, time in seen if models >= least]
    label = f"Seconds to watch a stealer turn with {CROWD} models or more"
    slow = quantiles(seconds, n=10, method="inclusive")[-1]
    return [
        Figure("watch_seconds", f"{label}: median", "Under 8", round(median(seconds), 1)),
        Figure("watch_seconds_90", "The same: 90th percentile", "", round(slow, 1)),
    ]
