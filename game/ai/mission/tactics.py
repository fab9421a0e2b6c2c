"""What sets the levels apart. No level has other dice, or knows more than its view."""

from msgspec import Struct


class SquadTactics(Struct, frozen=True):
    # Whether it weighs what the stealers can do next, and keeps CP to answer them.
    wary: bool = True
    # What a step towards the goal is worth, against the usual.
    haste: float = 1.25
    # What a dead stealer is worth, apart from the harm that it would have done.
    kill: float = 0.3
    # What a CP is worth in the stealers' phase, when they are near.
    reserve: float = 0.14
    # The most CP that an ordinary model's plan may count on.
    reach: int = 2
    retreat: bool = True
    blockade: int = 10


class SwarmTactics(Struct, frozen=True):
    # Whether it minds being seen and shot at.
    wary: bool = True
    # What a stealer is worth while the swarm gathers.
    life: float = 0.3
    # How many must have gathered before they charge a guarded lane.
    mass: int = 6
    # How many steps of detour it takes to avoid one square of overwatch.
    detour: float = 3.0
    # How many steps farther it goes for each point more that a prey is worth.
    lure: float = 2.0
    # How much an entry's nearness to the squad's goal counts, against its nearness to the squad.
    ambush: float = 0.8
    # The steps that each model already behind an entry adds to it.
    spread: float = 2.0
    # With the squad this many steps from its goal, nobody waits.
    last_steps: int = 7
    # The chance of being shot by a model that has first to walk up.
    foresight: float = 0.0
    # What a step along the scent is worth.
    step: float = 0.01
    intercept: int = 0
    interrupt: float = 0.35
    rehearsals: int = 0
    last_turns: int = 3


SQUAD_LEVELS = {
    "easy": SquadTactics(wary=False, kill=1.5, reach=0),
    "normal": SquadTactics(),
    "hard": SquadTactics(),
}
SWARM_LEVELS = {
    "easy": SwarmTactics(wary=False, mass=0, detour=0),
    "normal": SwarmTactics(),
    "hard": SwarmTactics(),
}
