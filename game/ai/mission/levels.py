"""These numbers set the levels apart. No level has other dice, or knows more than its view.

Values are in squad models. The defaults are the `normal` level.
"""

from msgspec import Struct


class SquadTactics(Struct, frozen=True):
    # A wary squad weighs what the stealers can do next, and keeps CP to answer them.
    wary: bool = True
    # This multiplies the value of a step towards the goal.
    haste: float = 1.0
    # This is what a step is worth to a model that can win the mission.
    dash: float = 0.3
    # Such a model gives up this share of that value for a step ahead of its escort.
    restraint: float = 0.5
    # This is what a dead stealer is worth, apart from the harm that it would have done.
    kill: float = 0.3
    # This is what the last spare shot of a template is worth; each one before it is cheaper.
    fuel: float = 0.35
    # This is what a CP is worth to the models that have yet to act, and in the stealers' phase when they are
    # near.
    shared_cp: float = 0.1
    reserve: float = 0.14
    # This is the most CP that an ordinary model's plan may count on.
    reach: int = 2
    # This is the weight of a threat that needs a second turn to arrive.
    later: float = 0.2
    # This is what is left of a threat that must first kill a model in its way, besides that model's odds.
    shield: float = 0.45
    # With this, it uses interrupts to step out of reach.
    dodges: bool = False
    # It counts at most this many threats to one square.
    threats: int = 4
    # This is what is left of a threat that flames hold off, when they hold up the squad as long.
    postponed: float = 0.6
    # It goes this many steps out of its way for an optional objective, if there is time.
    side_trip: int = 16
    # This multiplies the value of a kill while the squad holds a position, which a sally would give up.
    sally: float = 1.0
    # Each turn in a row without headway adds this much hurry.
    impatience: float = 0
    # A model that dies loses this share of the ground that it has just gained.
    forfeit: float = 0
    # This is what each stealer that gets at a model costs, even once the model is as good as dead.
    overrun: float = 0
    # With this, it plans whole volleys and what follows an attack, and fortifies what it has to hold.
    foresight: bool = False
    # This multiplies what a model that the mission needs is worth beyond any other.
    key_worth: float = 1
    # A model is worth this much more for each shot that its template has left.
    tank: float = 0
    # This is the cost of facing away from an attack, which leaves no shot or interrupt to answer it.
    back_turned: float = 0.3
    # A friend that has yet to act will partly look after itself, so its losses count for this much.
    unmoved: float = 0.4
    # This multiplies the odds of the stealers that can strike in the coming phase.
    fear: float = 1
    # By this turn a squad is twice as hasty: the swarm only grows.
    late_turn: float = 14
    # From this turn a squad that needs kills goes out for them. At 0 it waits for as long as it can.
    hunt_turn: float = 0
    # A squad with charges has no flames to hold a junction while it waits, and is this much hastier.
    charge_haste: float = 2.6
    # This multiplies the value of flames in an interrupt.
    flame_interrupt: float = 1
    # This multiplies the price of a CP to a model that the mission needs.
    key_cp: float = 1


class SwarmTactics(Struct, frozen=True):
    # A wary swarm avoids being seen and shot at.
    wary: bool = True
    # This is what a stealer is worth while the swarm gathers, and once it charges.
    life: float = 0.3
    charging: float = 0.005
    # This many must have gathered before they charge a guarded lane.
    mass: int = 6
    # This is what a step towards a target is worth.
    step: float = 0.01
    # It takes this many steps of detour to avoid one square of overwatch.
    detour: float = 3.0
    # It goes this many steps farther for each point more that a target is worth.
    value_detour: float = 2.0
    # It lies in wait this many steps ahead of a moving squad.
    intercept: int = 6
    # This is how much an entry's nearness to the squad's goal counts, against its nearness to the squad.
    ambush: float = 0.8
    # Each model already behind an entry adds this many steps to it.
    spread: float = 2.0
    # With the squad this many steps from its goal, or turns from holding out, nobody waits.
    last_steps: float = 7
    last_turns: float = 3
    # An entry gains this many steps for each stealer already bound for the same front.
    front: float = 0
    # This is how much more a stealer is worth when its death counts towards the squad's quota.
    quota_value: float = 0
    # It assumes this chance of dying on a square that the squad would see after a step or two.
    corners: float = 0
    # It gives up this many steps for each friend with whom it need not share one blast of flames.
    crowding: float = 0
    # This multiplies what a model that the mission needs is worth beyond any other.
    key_worth: float = 1
    # This many steps are added to an entry where a new blip would have to wait.
    guarded: float = 6
    # A lone stealer's blip goes up to this many steps out of its way, as a bluff.
    bluff: float = 10


SQUAD_LEVELS = {
    "easy": SquadTactics(wary=False, kill=1.5, reach=0, side_trip=4),
    "normal": SquadTactics(),
    "hard": SquadTactics(
        haste=1.4,
        dash=0.5,
        restraint=0.6,
        kill=0.75,
        fuel=0.5,
        shared_cp=0.17,
        reserve=0.18,
        reach=4,
        later=0.1,
        shield=0.85,
        sally=0.6,
        forfeit=0.8,
        overrun=0.15,
        impatience=0.6,
        dodges=True,
        threats=6,
        side_trip=24,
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
        value_detour=2.5,
        ambush=1.3,
        spread=4,
        last_steps=9,
        last_turns=6,
        front=1.2,
        quota_value=0.35,
        corners=0.4,
        crowding=2,
    ),
}
