"""Small missions for tests: a case's position with an objective, and a whole game on a ring of corridors."""

import random

from msgspec.structs import replace

from derelict.board.geometry import Facing
from derelict.board.layout import Deployment, Exit, Objective
from derelict.content.squads import mission_data, mission_setup, parse_squad
from derelict.core.dice import Dice, ScriptedDice
from derelict.mission.game import MissionGame
from tools.cases.mission import Play
from tools.cases.position import draw_layout

RING = {
    "board": [
        "######.#######",
        "######.###...#",
        "......./.+....",
        "######.###...#",
        "######=####.##",
        "#####...###.##",
        "....+........#",
        "#####...######",
    ],
    "sections": [
        "######2#######",
        "######2###444#",
        "11111123334444",
        "######2###444#",
        "######2####6##",
        "#####555###6##",
        "7777755566666#",
        "#####555######",
    ],
}
GOALS = {
    Objective.BURN: {"targets": ((11, 2),)},
    Objective.EXTERMINATE: {"kills": 12},
    Objective.ESCORT: {"exits": (Exit(((12, 6),)),)},
    Objective.ESCAPE: {"exits": (Exit(((12, 6),)),)},
    Objective.DEFEND: {"ducts": ((6, 6),), "turns": 5},
}
SQUADS = [
    "marines",
    "marines:cannon_marine",
    "eldar:striking_scorpion,warp_spider",
    "eldar:dark_reaper",
    "orks",
]


def position(board, models, *, lines=(), case=None, **layout):
    play = Play({"board": board, "models": models, **(case or {})}, **layout)
    for line in lines:
        play.line(line)
    return play


def ring_game(objective=Objective.BURN, squad="marines", seed=0, **changes):
    start = Deployment(tuple(((x, 2), Facing.EAST) for x in range(1, 6)), (0, 2), Facing.EAST)
    fields = {"entries": ((6, 0), (13, 2), (0, 6)), "blips_start": 2, "blips_per_turn": 2, **GOALS[objective]}
    layout = replace(draw_layout(RING), objective=objective, deployments=(start,), **fields | changes)
    return MissionGame.start(mission_setup(layout, [parse_squad(squad)]), seed)


def deployed(game):
    """The game at its first action, after the first legal answer to everything before."""
    while game.decision.kind != "act":
        game.apply(game.legal()[0])
    return game


def random_play(seed, commands=150):
    """A game at each of its decisions, with its legal commands and the one that is about to be applied."""
    rng = random.Random(seed)
    game = ring_game(list(GOALS)[seed % 5], SQUADS[seed // 5 % 5], seed)
    for _ in range(commands):
        if game.decision is None:
            return
        legal = game.legal()
        # By kind first, or the many squares that a blast can target would crowd out all else.
        kinds = sorted({type(command).__name__ for command in legal})
        kind = rng.choices(kinds, [{"Detonate": 0.05, "Step": 4}.get(kind, 1) for kind in kinds])[0]
        command = rng.choice([command for command in legal if type(command).__name__ == kind])
        yield game, legal, command
        game.apply(command)


def equipped(game, traits=(), gear=(), only=None, dice=()):
    """The same position, in which every squad model, or only the one of that name, has those abilities."""
    data, force = mission_data(), game.setup.forces[0]
    recruits = [
        replace(it, traits=traits, gear=gear) if only in (None, it.name) else it for it in force.recruits
    ]
    forces = (replace(force, recruits=tuple(recruits)),)
    setup = replace(game.setup, forces=forces, abilities=data.traits | data.gear)
    copy = MissionGame(setup, ScriptedDice(list(dice)) if dice else Dice(0))
    copy.restore(game.snapshot())
    return copy
