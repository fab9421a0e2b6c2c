"""Computer players at a mission's table."""

from derelict.ai.players import make_player
from derelict.board.layout import Mode

THINKING = "easy", "normal", "hard"


def players(level, seed=0):
    return {seat: make_player(Mode.MISSION, seat, level, seed) for seat in ("squad", "enemy")}


def moves(game, level, seed=0):
    """Each command just before it is applied, up to the end of the game."""
    seated = players(level, seed)
    while decision := game.decision:
        command = seated[decision.seat].choose(game.view(decision.seat))
        yield command
        game.apply(command)


def play_out(game, level, seed=0):
    return list(moves(game, level, seed))
