"""The `expert` squad chooses a style for each turn by portfolio search.

Each style is played through the stealers' reply, on games whose secrets and dice are made up. All styles
meet the same games (common random numbers), and the worse half is dropped each round (successive halving).
"""

from copy import copy
from math import fsum

from msgspec import Struct

from ....core.dice import Dice
from ....core.game import Command, Refusal
from ....mission.commands import EndPhase
from ....mission.game import MissionGame
from ....mission.setup import ENEMY, SQUAD
from ....mission.tasks import Ask
from ....mission.view import MissionView
from ..base_player import MissionPlayer
from ..indexed_view import IndexedView
from ..levels import SWARM_LEVELS
from ..swarm.player import SwarmPlayer
from .player import SquadPlayer
from .styles import STYLES, Style
from .value import win_chance

# A round begins no more games once it has played this many commands, or this many games for each style.
ROUND_COMMANDS = 450
_ROUND_GAMES = 6
# Three rounds bring eight styles down to one. Where turns are so long that the first would cost as much as
# all three, the last styles go untried.
_ROUNDS = 3
# The made-up stealers take turns at these levels, so that no plan counts on one opponent's habits.
_REPLIES = SWARM_LEVELS["hard"], SWARM_LEVELS["normal"]


class Rollout(Struct, frozen=True):
    chance: float
    # These are the squad's commands in its own phase.
    line: tuple[Command, ...]
    commands: int


class ExpertSquadPlayer(SquadPlayer):
    def __init__(self, seed: int, round_commands: int = ROUND_COMMANDS) -> None:
        super().__init__(STYLES[0].tactics, seed)
        self._round_commands = round_commands
        self._in_rollout = False
        # This says why the turn is played as it is.
        self.reason = ""

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        # A model that joins the squad begins the phase anew, even within a rollout.
        if indexed.view.troopers and not self._in_rollout:
            style, self.reason = self._search(indexed.view)
            self.tactics = style.tactics

    def _search(self, view: MissionView) -> tuple[Style, str]:
        game, base = MissionGame(view.setup, Dice(0)), self.dice.below(1 << 48)
        chances: dict[Style, list[float]] = {}
        lines: set[tuple[Command, ...]] = set()
        spent = 0
        for style in STYLES:
            if spent > _ROUNDS * self._round_commands:
                break
            # A style that plays the first game as an earlier one does is not worth more games.
            if rollout := self._roll_out(game, view, style, base, lines):
                lines.add(rollout.line)
                chances[style], spent = [rollout.chance], spent + rollout.commands
        left, played = list(chances), 1
        while len(left) > 1:
            last = played + _ROUND_GAMES
            while spent < self._round_commands and played < last:
                for style in left:
                    rollout = self._roll_out(game, view, style, base + played, set())
                    assert rollout
                    chances[style].append(rollout.chance)
                    spent += rollout.commands
                played += 1
            left.sort(key=lambda style: -fsum(chances[style]))
            # A round that overspends takes from the next.
            left, spent = left[: (len(left) + 1) // 2], max(0, spent - self._round_commands)
        if len(chances) == 1:
            return left[0], "No other plan that was tried for this turn played it differently."
        return left[
            0
        ], f"Of {len(chances)} plans tried through the stealers' reply, {left[0].advice} did best."

    def _roll_out(
        self, game: MissionGame, view: MissionView, style: Style, seed: int, known: set[tuple[Command, ...]]
    ) -> Rollout | None:
        """Play up to the squad's next phase. Return None if the squad's commands are among the `known`."""
        game.load_view(view, seed)
        squad = copy(self)
        squad.tactics, squad.dice, squad.finished = style.tactics, Dice(seed), set()
        squad._in_rollout = True
        players: dict[str, MissionPlayer] = {
            SQUAD: squad,
            ENEMY: SwarmPlayer(_REPLIES[seed % len(_REPLIES)], seed),
        }
        line: list[Command] = []
        replying, commands = False, 0
        while decision := game.decision:
            seen = game.view(decision.seat)
            if seen.turn > view.turn and decision.seat == SQUAD and decision.kind == Ask.ACT:
                break
            command = players[decision.seat].choose(seen)
            if not replying and decision.seat == SQUAD:
                line.append(command)
                if isinstance(command, EndPhase):
                    if tuple(line) in known:
                        return None
                    # However many dice a style has rolled, it meets the same blips.
                    replying = True
                    game.dice.reset(~seed)
            verdict = game.check(command)
            if isinstance(verdict, Refusal):
                break
            game.perform(command, verdict)
            commands += 1
        return Rollout(win_chance(game.view(SQUAD)), tuple(line), commands)
