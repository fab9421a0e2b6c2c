"""These games are played at random on a cramped ship, where every rule comes up often."""

import random
from functools import cache

from msgspec.structs import replace

from derelict.board import scenario
from derelict.board.layout import Crate, DoorSpot, Exit, Garrison, Layout, Mode
from derelict.content.raid_data import raid_data
from derelict.content.raids import raid_setup
from derelict.raid.commands import EndPhase, Pass
from derelict.raid.game import RaidGame
from derelict.raid.setup import Amount


def block(left, top, width, height):
    return tuple((x, y) for y in range(top, top + height) for x in range(left, left + width))


# Two doors and a bulkhead join two rooms, each of which has a gangway of exits beyond a door.
SHIP = Layout(
    "Brawl",
    (
        (*block(0, 2, 6, 6), (6, 3), (6, 5), (6, 7)),
        block(7, 2, 6, 6),
        (*block(0, 0, 13, 1), (2, 1), (10, 1)),
        (*block(0, 9, 30, 1), (2, 8), (10, 8)),
    ),
    Mode.RAID,
    doors=(
        *map(DoorSpot, ((6, 3), (2, 1), (10, 1), (2, 8))),
        DoorSpot((6, 5), open=True),
        DoorSpot((6, 7), bulkhead=True),
    ),
    exits=tuple(Exit((square,)) for square in ((0, 0), (6, 0), (12, 0), (0, 9), (6, 9), (12, 9))),
    crates=(Crate((3, 4)), Crate((9, 5), "green"), Crate((12, 2), "blue")),
)

MORTAL = {"mortal_wounds": Amount(1), "mortal_wounds_on": 2, "mortal_wounds_when": "ranged"}
GATE = ((6, 3),)
OPENING = scenario.ShowText("Beep."), scenario.Burn(((0, 0),)), scenario.AddObjective("last")
SCENARIO = {
    "consoles": tuple(scenario.Console(at, GATE) for at in ((1, 3), (4, 3), (1, 6), (4, 6), (8, 6), (11, 6))),
    "objectives": (scenario.Survive("last", hidden=True),),
    "triggers": (
        scenario.Trigger(scenario.When.TURN, (scenario.Lock(GATE),), once=False),
        scenario.Trigger(scenario.When.CONSOLE, OPENING),
    ),
}


def small_raid(seed):
    """Over five seeds, every shipped model appears."""
    raiders, nurgle = list(raid_data().raiders.values()), list(raid_data().nurgle)
    guards = tuple(nurgle[(3 * seed + i) % len(nurgle)] for i in range(3))
    lookout = Garrison(((22, 9),), ("cultist",), guard=True)
    layout = replace(SHIP, garrisons=(Garrison(block(7, 2, 4, 2), guards, bonus=1), lookout))
    entrants = [(f"Raider {i}", raiders[(3 * seed + i) % len(raiders)]) for i in range(3)]
    if seed == 14:
        # No shipped character deals mortal wounds.
        entrants = [(name, replace(each, traits=replace(each.traits, **MORTAL))) for name, each in entrants]
    if seed == 16:
        layout = replace(layout, **SCENARIO)
    return RaidGame.start(raid_setup(layout, entrants, seed % 4 == 3, 2 if seed % 8 == 3 else 1), seed)


@cache
def _steps(seed):
    """Each kind of command is as likely as any other, or the many moves would crowd out the rest."""
    game, rng, steps = small_raid(seed), random.Random(seed), []
    while game.decision and len(steps) < 120:
        legal, kinds = game.legal(), {}
        for command in legal:
            kinds.setdefault(type(command), []).append(command)
        weights = [0.25 if kind in (EndPhase, Pass) else 1 for kind in kinds]
        command = rng.choice(rng.choices(list(kinds.values()), weights)[0])
        steps.append((legal, command))
        game.apply(command)
    return steps


def random_play(seed):
    """Yield the game, its legal commands and the one about to be applied."""
    game = small_raid(seed)
    for legal, command in _steps(seed):
        yield game, legal, command
        game.apply(command)
