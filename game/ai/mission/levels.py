"""What sets the levels apart. No level has other dice, or knows more than its view.

Values are in squad models. The defaults are the `normal` level.
"""

from msgspec import Struct


class SquadTactics(Struct, frozen=True):
    # Whether it weighs what the stealers can do next, and keeps CP to answer them.
    wary: bool = True
    # What a step towards the goal is worth, against the usual.
    haste: float = 1.0
    # What a step is worth to a model that can win the mission.
    dash: float = 0.3
    # How much of that it gives up for a step ahead of its escort.
    restraint: float = 0.5
    # What a dead stealer is worth, apart from the harm that it would have done.
    kill: float = 0.3
    # What the last spare shot of a template is worth; each one before it is cheaper.
    fuel: float = 0.35
    # What a CP is worth to the models that have yet to act, and in the stealers' phase when they are near.
    shared_cp: float = 0.1
    reserve: float = 0.14
    # The most CP that an ordinary model's plan may count on.
    reach: int = 2
    # How much a threat counts that needs a second turn to arrive.
    later: float = 0.2
    # What is left of a threat that must first kill a model in its way, besides that model's odds.
    shield: float = 0.45
    # Whether it uses interrupts to step out of reach.
    footwork: bool = False
    # How many threats to one square it counts.
    threats: int = 4
    # What is left of a threat that flames hold off, when they hold up the squad as long.
    postponed: float = 0.6


class SwarmTactics(Struct, frozen=True):
    # Whether it minds being seen and shot at.
    wary: bool = True
    # What a stealer is worth while the swarm gathers, and once it charges.
    life: float = 0.3
    charging: float = 0.005
    # How many must have gathered before they charge a guarded lane.
    mass: int = 6
    # What a step along the scent is worth.
    step: float = 0.01
    # How many steps of detour it takes to avoid one square of overwatch.
    detour: float = 3.0
    # How many steps farther it goes for each point more that a prey is worth.
    lure: float = 2.0
    # How many steps ahead of a moving squad it lies in wait.
    intercept: int = 6
    # How much an entry's nearness to the squad's goal counts, against its nearness to the squad.
    ambush: float = 0.8
    # The steps that each model already behind an entry adds to it.
    spread: float = 2.0
    # With the squad this many steps from its goal, or turns from holding out, nobody waits.
    last_steps: int = 7
    last_turns: int = 3
    # The steps that an entry gains for each stealer already bound for the same front.
    front: float = 0
    # How much more a stealer is worth when its death counts towards the squad's quota.
    tally: float = 0
    # The chance of dying that it gives a square which the squad would see after a step or two.
    corners: float = 0
    # The steps that it gives up for each friend with whom it need not share one blast of flames.
    herd: float = 0


SQUAD_LEVELS = {
    "easy": SquadTactics(wary=False, kill=1.5, reach=0),
    "normal": SquadTactics(),
    "hard": SquadTactics(
        haste=0.9,
        dash=0.45,
        restraint=0.75,
        kill=0.8,
        fuel=0.6,
        shared_cp=0.15,
        reach=4,
        later=0.1,
        shield=0.85,
        footwork=True,
        threats=6,
    ),
}
SWARM_LEVELS = {
    "easy": SwarmTactics(wary=False, mass=0, detour=0, intercept=0),
    "normal": SwarmTactics(),
    "hard": SwarmTactics(
        life=0.18,
        mass=7,
        step=0.022,
        detour=2,
        lure=2.5,
        ambush=1.3,
        spread=4,
        last_steps=9,
        last_turns=6,
        front=1.2,
        tally=0.35,
        corners=0.4,
        herd=2,
    ),
}
