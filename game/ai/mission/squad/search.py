"""The `expert` squad chooses a style for each turn by portfolio search.

The likeliest styles are played through the stealers' reply, on games whose secrets and dice are made up.
All meet the same games (common random numbers), and the worse half is dropped each round (successive
halving).
"""

from copy import copy
from math import fsum

from ....core.dice import Dice
from ....mission.game import MissionGame
from ....mission.view import MissionView
from ..indexed_view import IndexedView
from ..levels import SWARM_LEVELS
from ..swarm.player import SwarmPlayer
from .features import features
from .priors import style_facts, style_gains
from .rollout import Rollout, without_surprises
from .styles import Style, StyledPlayer, task_of
from .value import win_chance

# A search begins no more games once it has played about this many commands.
COMMANDS = 1800
# The first game of each style may take this share of them. Where turns are longer, the last go untried.
_FIRST_SHARE = 0.6
# A round plays at most this many games of each style.
_ROUND_GAMES = 6
# A mission that is this near to won or lost is not worth more than one game of each style.
_DECIDED = 0.003
# This many styles are tried.
_CANDIDATES = 4
# A few games are mostly luck, so a style's predicted gain counts for as much as this many.
_PRIOR_GAMES = 5
# A hit that the odds did not promise adds this much to the log-odds of winning.
_HIT_WORTH = 0.3
# The made-up stealers take turns at these levels, so that no plan counts on one opponent's habits.
_REPLIES = SWARM_LEVELS["hard"], SWARM_LEVELS["normal"], SWARM_LEVELS["hard"]


class _Trial:
    """This holds the games that one style has played."""

    def __init__(self, style: Style, predicted_gain: float = 0) -> None:
        self.style, self._predicted_gain = style, predicted_gain
        self._chances: list[float] = []
        self._luck = 0.0

    def finish(self, rollout: Rollout) -> None:
        self._chances.append(win_chance(rollout.play_reply()))
        self._luck += rollout.luck

    def score(self) -> float:
        """Return the mean chance to win, less what it owes to lucky shots (a control variate)."""
        games = len(self._chances)
        mean = fsum(self._chances) / games
        luck = mean * (1 - mean) * _HIT_WORTH * self._luck
        return mean + (_PRIOR_GAMES * self._predicted_gain - luck) / games


class ExpertSquadPlayer(StyledPlayer):
    def __init__(self, seed: int, commands: int = COMMANDS) -> None:
        super().__init__(seed)
        self._commands = commands
        self._in_rollout = False

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        # A model that joins the squad begins the phase anew, even within a rollout.
        if indexed.view.troopers and not self._in_rollout:
            self.adopt(self._search(indexed))

    def _search(self, indexed: IndexedView) -> Style:
        view = indexed.view
        gains = style_gains(task_of(indexed), style_facts(features(view), view.cp or 0))
        game = MissionGame(without_surprises(view.setup), Dice(0))
        seed = len(_REPLIES) * self.dice.below(1 << 48)
        chance = win_chance(view)
        trials: list[_Trial] = []
        endings, left = set(), self._commands
        for style, gain in gains.items():
            rollout = self._rollout(game, view, style, seed)
            # A style that plays the first game as an earlier one does is not worth more games.
            if (ending := rollout.play_phase()) not in endings:
                endings.add(ending)
                trials.append(_Trial(style, chance * (1 - chance) * gain))
                trials[-1].finish(rollout)
            left -= rollout.commands
            if len(trials) == _CANDIDATES or left < (1 - _FIRST_SHARE) * self._commands:
                break
        trials.sort(key=_Trial.score, reverse=True)
        if trials[0].score() < _DECIDED or trials[-1].score() > 1 - _DECIDED:
            return trials[0].style
        while len(trials) > 1:
            kept = left - left // (len(trials) - 1).bit_length()
            for _ in range(_ROUND_GAMES):
                if left <= max(0, kept):
                    break
                seed += 1
                for trial in trials:
                    rollout = self._rollout(game, view, trial.style, seed)
                    rollout.play_phase()
                    trial.finish(rollout)
                    left -= rollout.commands
            trials.sort(key=_Trial.score, reverse=True)
            del trials[(len(trials) + 1) // 2 :]
        return trials[0].style

    def _rollout(self, game: MissionGame, view: MissionView, style: Style, seed: int) -> Rollout:
        squad = copy(self)
        squad.adopt(style)
        squad.dice, squad.finished, squad._in_rollout = Dice(seed), set(), True
        return Rollout(game, view, squad, SwarmPlayer(_REPLIES[seed % len(_REPLIES)], seed), seed)
