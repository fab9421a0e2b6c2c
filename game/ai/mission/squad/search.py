"""The `expert` squad chooses how to play its phase by portfolio search.

Each style plays the phase on a game whose secrets and dice are made up, and then variations on the best do.
The leaders play more games, the same for all (common random numbers), and the worse half is dropped each
round (successive halving).
"""

from collections.abc import Hashable, Mapping
from copy import copy
from math import fsum

from ....core.dice import Dice
from ....core.game import Command
from ....mission.game import MissionGame
from ....mission.view import MissionView
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from ..plan import Plan
from .rollout import Rollout, play_phase, without_surprises
from .styles import Style, StyledPlayer, styles_for, vary
from .value import win_chance

# A phase's first search begins no more games once it has played about this many commands.
COMMANDS = 800
# Each game costs this many commands more, for setting it up and judging it.
_OVERHEAD = 6
# The first games of the styles may take this share of the commands, and variations may take it up to this.
_STYLES_SHARE, _VARIATIONS_SHARE = 0.5, 0.65
# Variations stop after this many in a row have found nothing new.
_REPEATS = 4
# This many styles go on to more games, and a round plays at most this many of each.
_LEADERS, _ROUND_GAMES = 6, 4
# The dice may call for another style, so it searches again this often, with this share of the commands.
_REVIEWS, _REVIEW_SHARE = 2, 0.3
# A hit that the odds did not promise adds this much to the log-odds of winning.
_HIT_WORTH = 0.25
# The style in force is kept unless another gains this much in log-odds, since the estimate is rough. A
# squad at its posts asks for more, or it would leave them for small gains.
_LOYALTY, _POSTED_LOYALTY = 0.025, 0.07
# A mission that is this near to won or lost is not worth more than one game of each style.
_DECIDED = 0.005


class _Trial:
    """This holds the games that one style has played."""

    def __init__(self, style: Style, bonus: float = 0) -> None:
        self.style, self._bonus = style, bonus
        self._chances: list[float] = []
        self._luck = 0.0
        self.sure = False

    def add(self, rollout: Rollout, chance: float) -> None:
        self._chances.append(chance)
        self._luck += rollout.luck
        self.sure = rollout.sure

    def score(self) -> float:
        """Return the mean chance to win, less what it owes to lucky shots (a control variate)."""
        games = len(self._chances)
        mean = fsum(self._chances) / games
        return mean + mean * (1 - mean) * (self._bonus - _HIT_WORTH * self._luck / games)


class _Search:
    def __init__(self, player: "ExpertSquadPlayer", view: MissionView, commands: float) -> None:
        self._player, self._view, self._budget, self._spent = player, view, commands, 0
        self._game = MissionGame(without_surprises(view.setup), Dice(0))
        self._seed = player.dice.below(1 << 48)
        self._chances: dict[Hashable, float] = {}
        self._trials: list[_Trial] = []

    def best(self, styles: tuple[Style, ...]) -> Style:
        """The first of the styles is the one in force."""
        trials, repeats = self._trials, 0
        posted = any(order.lane for order in self._player.usual_orders.values())
        self._enter(_Trial(styles[0], _POSTED_LOYALTY if posted else _LOYALTY))
        for style in styles[1:]:
            if self._spent < _STYLES_SHARE * self._budget:
                self._enter(_Trial(style))
        best = max(trials, key=_Trial.score)
        if best.score() < _DECIDED or (best.sure and best.score() > 1 - _DECIDED):
            return best.style
        while self._spent < _VARIATIONS_SHARE * self._budget and repeats < _REPEATS and len(trials) > 1:
            varied = vary(max(trials, key=_Trial.score).style, self._player.dice)
            repeats = 0 if self._enter(_Trial(varied)) else repeats + 1
        trials.sort(key=_Trial.score, reverse=True)
        del trials[_LEADERS:]
        while len(trials) > 1:
            self._play_round((self._budget - self._spent) / (len(trials) - 1).bit_length())
            trials.sort(key=_Trial.score, reverse=True)
            del trials[(len(trials) + 1) // 2 :]
        return trials[0].style

    def _enter(self, trial: _Trial) -> bool:
        """A style that plays the first game as an earlier one does is not worth more games."""
        known = len(self._chances)
        self._play(trial)
        if new := len(self._chances) > known:
            self._trials.append(trial)
        return new

    def _play_round(self, commands: float) -> None:
        until = self._spent + commands
        for _ in range(_ROUND_GAMES):
            if self._spent < until:
                self._seed += 1
                for trial in (each for each in self._trials if not each.sure):
                    self._play(trial)

    def _play(self, trial: _Trial) -> None:
        rollout = play_phase(self._game, self._view, self._player.double(trial.style), self._seed)
        if (position := rollout.position) not in self._chances:
            self._chances[position] = win_chance(rollout.end, self._player.usual_orders)
        trial.add(rollout, self._chances[position])
        self._spent += rollout.commands + _OVERHEAD


class ExpertSquadPlayer(StyledPlayer):
    def __init__(
        self, seed: int, commands: int = COMMANDS, by_task: Mapping[str, SquadTactics] | None = None
    ) -> None:
        super().__init__(seed, by_task)
        self._commands, self._searches = commands, 0
        # These are the enemies, and the squad's numbers, as they stood at the last search.
        self._searched: object = None

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        self._searches, self._searched = 0, None

    def act(self, indexed: IndexedView) -> Plan | Command:
        view = indexed.view
        standing = indexed.enemy_squares, len(view.troopers)
        if self._commands and self._searches <= _REVIEWS and standing != self._searched and view.troopers:
            commands = self._commands * (_REVIEW_SHARE if self._searches else 1)
            styles = dict.fromkeys((self.style, *styles_for(indexed)))
            self.adopt(_Search(self, view, commands).best(tuple(styles)))
            self._searches, self._searched = self._searches + 1, standing
        return super().act(indexed)

    def double(self, style: Style) -> StyledPlayer:
        """Return a player that goes on from here in that style, and never searches."""
        double = copy(self)
        double.finished, double.dice, double._commands = set(self.finished), Dice(0), 0
        double.adopt(style)
        return double
