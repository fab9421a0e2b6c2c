"""How often a stealer turn stops for an interrupt. The `hard` squad player answers each prompt on the screen.

A turn has contact if the rules offer an interrupt in it.
"""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from statistics import median

from derelict.ai.mission import player
from derelict.mission.setup import SQUAD
from derelict.mission.tasks import Ask
from derelict.ui.app import App
from derelict.ui.mission.controls import MissionControls

from .harness import Figure, first_turn


def turns(app: App, mission: str, seed: int) -> list[int]:
    """Return the number of prompts in each stealer turn with contact."""
    scene, squad = first_turn(app, mission, seed), player(SQUAD, "hard", seed)
    flow, client, controls = scene.flow, scene.client, scene.controls
    assert isinstance(controls, MissionControls)
    prompts: Counter[int] = Counter()
    while decision := client.decision:
        if decision.kind == Ask.INTERRUPT:
            prompts[client.turn] += flow.listening
        if flow.listening:
            command = squad.choose(client.view(SQUAD))
            controls.interrupts.note_answer(command)
            flow.order([command])
        else:
            flow.turn_driver.step()
        scene.board.skip()
    return list(prompts.values())


def spread(counts: Sequence[int]) -> tuple[float, int]:
    """Return the median and the 95th percentile."""
    ordered = sorted(counts) or [0]
    return median(ordered), ordered[ceil(0.95 * len(ordered)) - 1]


def measure(app: App, mission: str, games: int) -> list[Figure]:
    middle, high = spread([count for seed in range(games) for count in turns(app, mission, seed)])
    return [
        Figure(
            "prompts_median", "Interrupt prompts in a stealer turn with contact: median", "2 at most", middle
        ),
        Figure("prompts_95", "The same: 95th percentile", "5 at most", high),
    ]
