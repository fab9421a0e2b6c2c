"""Small scenarios for tests, on the ring of corridors. The squad stands on 1,2 to 5,2 and faces east."""

from msgspec.structs import replace

from derelict.board.layout import Objective
from derelict.content.squads import mission_setup, parse_squad
from derelict.mission import commands as cmd
from derelict.mission.game import MissionGame
from tests.mission.positions import deployed, ring_game

# This model stands in front, on 5,2.
FRONT = 5


def scenario_setup(squad="marines", **fields):
    layout = ring_game(Objective.BURN).setup.layout
    quiet = {"objective": None, "targets": (), "blips_start": 0, "blips_per_turn": 0}
    return mission_setup(replace(layout, **quiet | fields), [parse_squad(squad)])


def scenario(squad="marines", seed=0, **fields):
    return deployed(MissionGame.start(scenario_setup(squad, **fields), seed))


def play(game, *commands):
    """Return the events of those commands, and of the first legal answer to each question that they raise."""
    events = []
    for command in commands:
        events += game.apply(command)
        while game.decision and game.decision.kind != "act":
            events += game.apply(cmd.Pass() if cmd.Pass() in game.legal() else game.legal()[0])
    return events


def end_turns(game, count=1):
    return play(game, *2 * count * [cmd.EndPhase()])


def walk(game, *squares):
    return play(game, *(cmd.Step(FRONT, square) for square in squares))


def states(game):
    return {each.goal.name: each.state for each in game.view(None).objectives}


def result(game):
    return game.outcome and (game.outcome.winner, game.outcome.ending)
