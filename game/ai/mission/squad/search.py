"""The `expert` squad chooses how to play its phase by portfolio search.

Each style plays the phase on a game whose secrets and dice are made up, and then variations on the best do.
The leaders play on, through the stealers' reply and their own next phase. They all meet the same games
(common random numbers), and the worse half is dropped after each (successive halving).
"""

from collections.abc import Hashable, Mapping
from math import fsum
from typing import Self

from ....core.game import Command
from ..indexed_view import IndexedView
from ..levels import SquadTactics
from ..plan import Plan
from . import luck, switches
from .orders import Orders
from .rollout import Rollout, Simulator
from .stall import Stall
from .styled_player import StyledPlayer
from .styles import Style, cross, styles_for, with_a_role
from .value import win_chance

# A phase's search begins no more games once it has done the work of about this many commands.
COMMANDS = 1500
# The styles may take this share of the work, and variations may take it up to this.
_STYLES_SHARE, _VARIATIONS_SHARE = 0.3, 0.38
# The leaders' first replies may take it up to this.
_FIRST_REPLIES_SHARE = 0.75
# After the best two styles have been crossed, at most this many roles are tried.
_ROLES = 5
# This many styles play on, if they are at most this far behind in their chance to win.
_LEADERS, _BEHIND = 6, 0.12
# In a style's score, the estimate before any reply has the weight of this many replies.
_REPLIES_EQUAL = 1.6
# A style is dropped once it trails the best by this much, divided by the number of replies so far.
_CLEAR_LEAD = 0.11
# With a chance p to win, a search gets the share `_LEAST_SHARE` + `_DOUBT_SHARE` * p * (1 - p) of the work.
_LEAST_SHARE, _DOUBT_SHARE = 0.35, 3.2
# A mission that is this near to won or lost is not worth more than one game of each style.
_DECIDED = 0.01
# The dice may call for another style, so it looks again once, with this share of the work and no replies.
_REVIEW_SHARE = 0.08
# The style in force is kept unless another gains this much in log-odds. A squad at its posts asks for more,
# or it would leave them for small gains, and so does a review, which knows less than the search did.
_MARGIN, _POSTED_MARGIN, _REVIEW_MARGIN = 0.025, 0.06, 0.15


class _Trial:
    """This holds the games that one style has played. Each chance is without what it owes to luck."""

    def __init__(self, style: Style, bonus: float = 0) -> None:
        # The bonus is in log-odds.
        self.style, self.bonus = style, bonus
        self.phases: list[Rollout] = []
        self.chances: list[float] = []
        # This is how much each reply, with the squad's next phase, changed the chance.
        self.changes: list[float] = []

    def score(self) -> float:
        mean = fsum(self.chances) / len(self.chances)
        return (
            mean + mean * (1 - mean) * self.bonus + fsum(self.changes) / (len(self.changes) + _REPLIES_EQUAL)
        )


class _Search:
    def __init__(
        self, player: "ExpertSquadPlayer", indexed: IndexedView, orders: Orders, commands: float
    ) -> None:
        self._player, self._indexed, self._budget, self._spent = player, indexed, commands, 0.0
        self._simulator, self._orders = Simulator(indexed.view.setup), orders
        self._seed = player.dice.below(1 << 48)
        self._chances: dict[Hashable, float] = {}
        self._trials: list[_Trial] = []

    def choose(self) -> Style:
        posted = any(order.lane for order in self._orders.values())
        self._try_styles(_POSTED_MARGIN if posted else _MARGIN, _STYLES_SHARE)
        best = self._trials[0]
        chance = best.score()
        if chance < _DECIDED or (chance >= 1 - _DECIDED and best.phases[0].sure):
            return best.style
        self._vary()
        self._budget *= min(1, _LEAST_SHARE + _DOUBT_SHARE * max(0, chance * (1 - chance)))
        self._race()
        return self._trials[0].style

    def review(self) -> Style:
        self._try_styles(_REVIEW_MARGIN, 1)
        return self._trials[0].style

    def _try_styles(self, margin: float, share: float) -> None:
        kept = self._player.style
        self._enter(_Trial(kept, margin))
        for style in styles_for(self._indexed):
            if style != kept and self._spent < share * self._budget:
                self._enter(_Trial(style))

    def _vary(self) -> None:
        trials, until = self._trials, _VARIATIONS_SHARE * self._budget
        if self._spent < until and len(trials) > 1:
            self._enter(_Trial(cross(trials[0].style, trials[1].style)))
        for _ in range(_ROLES):
            if self._spent < until and len(trials) > 1:
                self._enter(_Trial(with_a_role(trials[0].style, self._indexed, self._player.dice)))

    def _race(self) -> None:
        least = self._trials[0].score() - _BEHIND
        trials = self._trials = [trial for trial in self._trials[:_LEADERS] if trial.score() >= least]
        for number, trial in enumerate(trials if len(trials) > 1 else ()):
            if number >= 2 and self._spent >= _FIRST_REPLIES_SHARE * self._budget:
                del trials[number:]
                break
            self._play_reply(trial)
        while len(trials) > 1:
            trials.sort(key=_Trial.score, reverse=True)
            least = trials[0].score() - _CLEAR_LEAD / len(trials[0].changes)
            trials[:] = [
                trial for trial in trials[: max(2, (len(trials) + 1) // 2)] if trial.score() >= least
            ]
            if self._spent >= self._budget or len(trials) == 1:
                return
            self._seed += 1
            for trial in trials:
                if not trial.phases[0].sure:
                    self._play_phase(trial)
                self._play_reply(trial)

    def _enter(self, trial: _Trial) -> None:
        """A style that plays the first game as an earlier one does is not worth more games."""
        known = len(self._chances)
        self._play_phase(trial)
        if len(self._chances) > known:
            trial.bonus += self._player.stall.bonus(trial.phases[0].end)
            self._trials.append(trial)
            self._trials.sort(key=_Trial.score, reverse=True)

    def _play_phase(self, trial: _Trial) -> None:
        squad = self._player.clone()
        squad.adopt(trial.style, self._indexed, self._orders)
        phase = self._simulator.rest_of_phase(self._indexed.view, squad, self._seed)
        if phase.position not in self._chances:
            self._chances[phase.position] = win_chance(phase.end, squad.usual_orders)
        chance = self._chances[phase.position]
        trial.phases.append(phase)
        trial.chances.append(chance - luck.worth(phase.luck, chance))
        self._spent += phase.work

    def _play_reply(self, trial: _Trial) -> None:
        phase = trial.phases[-1]
        reply, chance = self._simulator.next_turn(phase, self._seed), self._chances[phase.position]
        later = win_chance(reply.end, reply.squad.usual_orders)
        trial.changes.append(later - chance - luck.worth(reply.luck, chance))
        self._spent += reply.work


class ExpertSquadPlayer(StyledPlayer):
    def __init__(
        self, seed: int, commands: int = COMMANDS, by_task: Mapping[str, SquadTactics] | None = None
    ) -> None:
        super().__init__(seed, by_task)
        self._commands, self._finished_searching, self.stall = commands, False, Stall()
        # These are the enemies, and the squad's numbers, as they stood at this phase's search.
        self._searched: object = None

    def begin(self, indexed: IndexedView) -> None:
        super().begin(indexed)
        # The estimate sees no way through a switch's doors, so a search would give the mission up for lost.
        self._finished_searching, self._searched = switches.any_works(indexed), None
        if self._commands:
            self.stall = self.stall.after(indexed)

    def act(self, indexed: IndexedView) -> Plan | Command:
        standing = indexed.enemy_squares, len(indexed.view.troopers)
        may_search = self._commands and not self._finished_searching and indexed.view.troopers
        if may_search and standing != self._searched:
            orders = self.plain_orders(indexed)
            if self._searched:
                style = _Search(self, indexed, orders, self._commands * _REVIEW_SHARE).review()
                self._finished_searching = True
            else:
                style, self._searched = _Search(self, indexed, orders, self._commands).choose(), standing
            self.adopt(style, indexed, orders)
        return super().act(indexed)

    def clone(self) -> Self:
        """A clone never searches."""
        clone = super().clone()
        clone._commands = 0
        return clone
