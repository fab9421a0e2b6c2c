"""Records what Nurgle's training learns from: how raiders spent their turns, and who got out."""

from typing import NamedTuple, Self

from derelict.ai.raid.forecast.endings import Kind
from derelict.ai.raid.grid import grid_of
from derelict.board.geometry import Square
from derelict.core.game import Command
from derelict.raid.commands import Charge, EndPhase, EndTurn, Fight, Gait, Shoot
from derelict.raid.components import Fate, Phase
from derelict.raid.game import RaidGame
from derelict.raid.model import Model
from derelict.raid.tasks import AskTurn
from derelict.raid.view import RaidView


class Turn(NamedTuple):
    """After its move a raider stood on `square`, and attacked `target` or nobody. Those `exits` were open."""

    kind: Kind
    square: Square
    target: int | None
    exits: set[int]


class Raid:
    """A record has the position after each Nurgle phase, with the turns that raiders took next."""

    def __init__(self) -> None:
        self.rounds: list[tuple[RaidView, dict[int, Turn]]] = []
        self.out: set[int] = set()

    def play(self, game: RaidGame, command: Command) -> None:
        """Give the command, and record what it shows."""
        state = game.state
        if isinstance(command, EndPhase) and state.nurgle:
            self.rounds.append((game.view(None), {}))
        in_turn = isinstance(state.question, AskTurn) and state.phase is Phase.RAIDERS
        follows = bool(self.rounds) and self.rounds[-1][0].round == state.round - 1
        # A turn is recorded as its move ends.
        if in_turn and follows and isinstance(command, Shoot | Charge | Fight | EndTurn):
            self.rounds[-1][1].setdefault(command.model, _turn(game.view(None), command))
        game.apply(command)
        self.out = {one.id for one in state.characters if one.gone and one.gone.fate is Fate.EXTRACTED}

    def without_caches(self) -> Self:
        """Drop what the players worked out for each position, which would fill the memory of a long run."""
        self.rounds = [
            (RaidGame.rebuild_view(None, one.setup, one.entities), turns) for one, turns in self.rounds
        ]
        return self


def _turn(view: RaidView, command: Shoot | Charge | Fight | EndTurn) -> Turn:
    me, turn = view.models[command.model], view.turn_of(command.model)
    target = None
    if not isinstance(command, EndTurn):
        target = command.target if isinstance(command, Charge) else command.aims[0].target
    if turn.gait is Gait.ADVANCE or turn.jump:
        kind, target = Kind.RUN, None
    elif turn.gait is Gait.FALL_BACK and turn.spent:
        kind, target = Kind.FALL_BACK, None
    elif view.engaged(me.id):
        kind = Kind.FIGHT
    else:
        kind = Kind.MOVE_AND_ATTACK if target else Kind.WALK
    return Turn(kind, me.square, target, {one.index for one in view.open_exits})


def nearest_model(view: RaidView, raider: Model) -> Model:
    """Return the Nurgle model that stands in for the mover, since none is moving in a recorded position."""
    grid = grid_of(view)
    return min(view.nurgle, key=lambda foe: grid.walks(raider.square)[grid.number[foe.square]])
