"""A turn's score is the archeotech that the raider should bring out.

That is the evaluation of the square where it ends, with what it may search there, times the probability of
surviving the noise that it makes.
"""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from ...board.geometry import Square
from ...raid.commands import Gait
from ...raid.model import Model
from ...raid.systems.loot import SearchBar
from ...raid.systems.sound import level_after
from ...raid.view import RaidView
from .chasers import Chasers
from .danger import Danger
from .distance_maps import FAR, distance_maps_of
from .estimates import NO_DAMAGE, DamageEstimate
from .evaluation import Evaluator
from .forbidden import Forbidden
from .prey import body_worth, garrison_of

# Each sound level costs a share of the score, and more if one sneak will not shed it.
_SOUND_COST, _LASTING_SOUND_COST = 0.005, 0.025
# Each level costs this share if the raider is caught before it can sneak.
_CAUGHT_COST = 0.08
# Killing an enemy within `_IN_THE_WAY` inches adds the share `_CLEARING` to the score.
_CLEARING, _IN_THE_WAY = 0.04, 4
# This is the probability that a body is fetched if it cannot be searched this round.
_FETCHED = 0.5
_EVERYTHING = -1


class Manner(NamedTuple):
    """The rest of a turn makes this much noise, and its move is of this kind."""

    noise: int
    gait: Gait
    jump: bool = False

    def louder(self, noise: int) -> "Manner":
        return Manner(self.noise + noise, self.gait, self.jump)


class TurnOutcome(NamedTuple):
    """This is one way in which a turn can come out. The raider may search `things` if it is unengaged."""

    square: Square
    level: int
    things: int = 0
    foe: int = 0
    kill: float = 0


class TurnEstimate(NamedTuple):
    score: float
    # Each outcome is paired with its probability.
    outcomes: tuple[tuple[float, TurnOutcome], ...]


def either(*cases: tuple[float, TurnEstimate]) -> TurnEstimate:
    return TurnEstimate(
        sum([odds * case.score for odds, case in cases]),
        tuple([(odds * share, outcome) for odds, case in cases for share, outcome in case.outcomes]),
    )


def move_bars_search(view: RaidView, me: Model, gait: Gait, jump: bool) -> bool:
    return view.search_bar(me.id, me.square, gait, jump) not in (None, SearchBar.ENGAGED)


class TurnScorer:
    def __init__(
        self,
        view: RaidView,
        me: Model,
        danger: Danger,
        chasers: Chasers,
        evaluator: Evaluator,
        forbidden: Forbidden,
    ) -> None:
        self._view, self._me, self._danger, self._chasers = view, me, danger, chasers
        self._evaluator, self._loot, self._sneak_noise = (
            evaluator,
            evaluator.loot,
            forbidden.sneak_noise(view),
        )
        self._maps = distance_maps_of(view)
        self._scores: dict[tuple[Square, int, int, int], float] = {}

    def estimate(
        self, square: Square, manner: Manner, foe: Model | None = None, damage: DamageEstimate = NO_DAMAGE
    ) -> TurnEstimate:
        level, searchable = self._level(manner), self._searchable(manner)
        things, kill = self._loot.covered.get(square, 0) & searchable, damage.kill
        score = self._score(square, level, searchable)
        if foe is None:
            return TurnEstimate(score, ((1, TurnOutcome(square, level, things)),))
        if foe.profile.traits.revive_once_on and not foe.spent.revival:
            kill *= 0.4
        score += kill * (self._score(square, level, searchable, foe) - score)
        return TurnEstimate(score, ((1, TurnOutcome(square, level, things, foe.id, kill)),))

    def ranked(self, squares: Iterable[Square], manner: Manner) -> list[Square]:
        searchable, bound = self._searchable(manner), self._evaluator.upper_bound
        return sorted(squares, key=lambda square: bound(square, searchable), reverse=True)

    def best_square(self, squares: Iterable[Square], manner: Manner, most: int) -> TurnEstimate:
        """Find the best square by branch and bound. Danger only lowers a score, so the bound is safe."""
        level, searchable = self._level(manner), self._searchable(manner)
        best, best_score, sound_factor = None, -1.0, self._sound_factor(level)
        ranked = self.ranked(squares, manner)
        # The best squares may all be in a guard's hearing, so a few of the rest are weighed too.
        for square in ranked[:most] + ranked[most :: 1 + len(ranked) // 8]:
            if self._evaluator.upper_bound(square, searchable) * sound_factor <= best_score:
                break
            if (score := self._score(square, level, searchable)) > best_score:
                best, best_score = square, score
        if best is None:
            return TurnEstimate(-1, ((1, TurnOutcome(self._me.square, level)),))
        return self.estimate(best, manner)

    def _level(self, manner: Manner) -> int:
        return level_after(self._view, self._me.sound, manner.noise)

    def _searchable(self, manner: Manner) -> int:
        """Return the things that the rules let a raider search after such a turn, if it is unengaged."""
        view = self._view
        if move_bars_search(view, self._me, manner.gait, manner.jump):
            return 0
        return _EVERYTHING if view.opens_vaults(manner.gait, self._level(manner)) else ~self._loot.vaults

    def _score(self, square: Square, level: int, searchable: int, slain: Model | None = None) -> float:
        """Score a turn that ends there, having killed `slain` or nobody."""
        target, kill = (slain.id, 1) if slain else (0, 0)
        if (key := (square, level, searchable, target)) in self._scores:
            return self._scores[key]
        view, evaluate = self._view, self._evaluator.value
        chasers = self._chasers.following(square, level, target, kill)
        caught = self._danger.caught(square, level, target, kill)
        things = self._loot.covered.get(square, 0) & searchable
        if things and not slain:
            things &= self._loot.unbarred(square)
        bonus, body = self._spoils(slain, square, bool(searchable)) if slain else (0, 0)
        bounty = self._loot.bounty(target) if slain else 0
        value = evaluate(square, chasers, things, bonus + body, bounty)
        if (things or body) and view.rules.search_bars.engaged:
            held_up = 1 if any(foe.id != target for foe in view.engaged(self._me.id, square)) else caught
            if held_up:
                value += held_up * (evaluate(square, chasers, 0, bonus + body * _FETCHED, bounty) - value)
        if self._sneak_noise and square not in view.extraction_squares:
            # Noise is cheap only if the raider is free to sneak next turn.
            value *= 1 - caught * (1 - (1 - _CAUGHT_COST) ** (level - view.rules.quietest))
        cleared = _CLEARING if slain and dist(square, slain.square) <= _IN_THE_WAY else 0
        value *= self._danger.survival(square, level, target, kill) * (self._sound_factor(level) + cleared)
        return self._scores.setdefault(key, value)

    def _sound_factor(self, level: int) -> float:
        lasting = max(0, level + self._sneak_noise - self._view.rules.quietest)
        return 1 - _SOUND_COST * level - _LASTING_SOUND_COST * lasting

    def _spoils(self, foe: Model, square: Square, may_search: bool) -> tuple[float, float]:
        """Return what killing the foe brings at once, and what its body should."""
        view = self._view
        near = self._maps.near(foe.square).get(square, FAR) <= view.rules.loot_range
        garrison, bonus = garrison_of(view, foe)
        share = 1 if near and may_search else _FETCHED
        return bonus / len(garrison) ** 2, body_worth(view, foe) * share
