"""This module estimates what a raider brings out by each route: one or two stops, and then an exit."""

from typing import NamedTuple

import numpy as np

from ....raid.components import Phase
from ....raid.model import Model
from ....raid.systems.movement import walking_speed
from ....raid.view import RaidView
from ..distance_maps import FAR
from ..escape import rounds_running, rounds_walking
from ..exit_odds import ExitOdds
from ..grid import Array, Walks, exit_walks, grid_of
from ..network import capped
from ..prey import CHARGE
from .endings import Endings
from .enemies import Enemies, Threats
from .loot import Loot
from .stops import Kind, Stop, watchers

_MOST_EXITS = 4
# Something delays the way out from a stop by this many rounds, on average.
_MARGIN = 0.25
# What hinders the way to the second exit counts for this share of what hinders the way to the first.
_SECOND_EXIT = 0.25
# Each round of the way costs this share, so that nearer is better where the chances are level or lost.
_HASTE, _LAST_HOPE = 0.012, 0.02
# A garrison that hunts the raider comes this share of the way itself.
_COMES = 0.6
# A guard in hearing adds this much to the odds against a search.
_INTERRUPTED = 5
# A rival who can be at a stop of each kind first takes it with this probability.
_BEATEN = np.array([0.35, 0.5, 0.25, 0])
# Going quiet for a vault after a fight takes this many rounds.
_QUIETENING = 1.8
# An engaged raider loses these inches of an advance, or these rounds on the way to a search.
_HELD_INCHES, _HELD_ROUNDS = 3.5, 0.8
# An enemy in the way costs `_IN_THE_OPEN` of the time to kill it, and `_IN_A_PASSAGE` more in a passage.
_IN_THE_OPEN, _IN_A_PASSAGE, _LONGEST_BLOCK = 0.12, 0.55, 3
# Passing enemies whose attacks would take all its wounds adds this much to the odds against the raider.
_AMBUSH = 0.8
# A hunter with a longer walk than this does not catch up.
_GIVES_UP = 24


class Routes(NamedTuple):
    """Each array has a row for each goal. The first is to leave, and the rest are the first stops."""

    # The raider gets out with this probability, and with this much more than it has at stake.
    out: Array
    gain: Array
    inches: Array
    arrival: Array
    blocked: Array
    ambush: Array
    first_gain: Array
    share: Array
    fight: Array
    safety: Array
    watch: Array
    # This many of the stop's foes and guards hunt the raider.
    drawn: Array
    escape: Array


def _fight_safety(harm: Array) -> Array:
    safety: Array = 1 / (1 + 1.5 * harm * np.sqrt(harm))
    return safety


def _hastened(chance: Array, rounds: Array) -> Array:
    hastened: Array = (chance * (1 - _LAST_HOPE) + _LAST_HOPE / (1 + rounds)) / (1 + _HASTE * rounds)
    return hastened


class Router:
    def __init__(
        self, view: RaidView, me: Model, loot: Loot, enemies: Enemies, odds: ExitOdds, stops: list[Stop]
    ) -> None:
        self._view, self._me, self._enemies, self._grid = view, me, enemies, grid_of(view)
        grid, self._move = self._grid, walking_speed(view.rules, me.profile)
        exits = exit_walks(view, me.square, _MOST_EXITS)
        self._exits, squares = len(exits), grid.numbers([stop.square for stop in stops])
        self._odds, self._squares = odds, squares
        self._walks = Walks(view, me.square, exits + [grid.walks(stop.square) for stop in stops])
        self.kind = np.array([stop.kind for stop in stops], np.intp)[:, None]
        self._fights, self._vault = self.kind >= Kind.GARRISON, self.kind == Kind.VAULT
        self._things = np.zeros((len(stops), len(loot.worth)), bool)
        # These have a column for each enemy, and one more for nobody.
        self._foes, self._watch = np.zeros((2, len(stops), len(enemies.models) + 1))
        for row, stop in enumerate(stops):
            self._things[row, list(stop.things)], self._foes[row, list(stop.foes)] = True, 1
        self._watch[:, :-1] = (watchers(view, enemies, squares) * ~self._fights.T).T
        self._rounds, self._blows = np.append(enemies.rounds, 0), np.append(enemies.blow, 0) / me.wounds
        self._worth = (self._things * loot.worth).sum(1)[:, None]
        self._prize = np.array([stop.prize for stop in stops], float)[:, None]
        from_enemies = self._walks.plain[:, enemies.squares].T
        from_enemies[:, self._exits :] += FAR * self._foes[:, :-1].T
        self._from_enemies = from_enemies.astype(np.float32)[:, :, None]
        walks = enemies.walks.plain[:, squares] - CHARGE * self._fights.T
        rivals = (
            rounds_walking(view.rules.walk, walks) - enemies.to_move + enemies.busy + FAR * enemies.nurgle
        )
        self._rivals = np.sort(np.vstack([rivals, np.full((2, len(stops)), FAR)]), 0)[:2, :, None]
        between = self._walks.to(squares)
        self._pair(between[self._exits :].T)
        self.surroundings = self._surroundings(between[: self._exits].min(0) - view.rules.exit_range)

    def _surroundings(self, way_out: Array) -> dict[str, Array]:
        """Describe each goal's foes and neighbours to the network."""
        enemies, foes = self._enemies, self._foes[:, :-1].T
        close = np.maximum(1 - enemies.walks.plain[:, self._squares] / _GIVES_UP, 0) * (1 - foes)
        nurgle = close * enemies.nurgle
        to_exit = self._walks.plain[: self._exits, enemies.squares].min(0)[:, None]
        inputs = {
            "way_out": capped(np.maximum(way_out, 0), 24),
            "at_an_exit": way_out <= 0,
            "killers": capped((close * enemies.rival * enemies.assault_kill).sum(0), 1),
            "first_rival": capped(self._rivals[0, :, 0], 4),
            "crowd": capped((nurgle * enemies.rounds).sum(0), 8),
            "crowd_harm": capped((nurgle * close * enemies.assault).sum(0) / self._me.wounds, 1),
            "crowd_lured": capped((nurgle * close * (enemies.lure < FAR)).sum(0), 2),
            "foes": capped(foes.sum(0), 3),
            "foes_killed": np.where(foes, enemies.my_kill, 1).prod(0),
            "foes_kill": capped((foes * enemies.assault_kill).sum(0), 1),
            "foes_haul": capped((foes * enemies.haul).sum(0), 6),
            "foes_busy": capped((foes * enemies.busy).sum(0), 1),
            "foes_lured": capped((foes * (enemies.lure < FAR)).sum(0), 1),
            "foes_to_move": (foes * enemies.to_move).sum(0),
            "foes_leaving": (foes * (enemies.haul > 0) * np.maximum(1 - to_exit / 24, 0)).sum(0),
        }
        columns = np.zeros((len(inputs), len(way_out) + 1, 1))
        columns[:, 1:, 0] = list(inputs.values())
        return dict(zip(inputs, columns, strict=True))

    def _pair(self, inches: Array) -> None:
        """Work out the legs, with a row for each first stop and a column for each second."""
        self._legs = rounds_walking(self._move, inches - CHARGE * self._fights.T)
        self._legs = np.maximum(self._legs, _QUIETENING * (self._fights & self._vault.T))[:, :, None]
        overlap = (self._things[:, None] & self._things).any(2) | np.eye(len(inches), dtype=bool)
        self._apart = (~overlap & (self.kind.T != Kind.RIVAL))[:, :, None]
        # Guards that were killed at the first stop do not watch the second.
        unwatched = 1 / (1 + _INTERRUPTED * ((1 - self._foes[:, None]) * self._watch).sum(2))
        self._unwatched = unwatched[:, :, None]

    def routes(
        self, endings: Endings, threats: Threats, stake: Array, found: Array, leaving: Array
    ) -> Routes:
        """`stake` is what the raider has to bring out, and `found` is what it takes of each thing now."""
        view, exits, walks = self._view, self._exits, self._walks.to(endings.squares)
        blocked, ambush = self._in_the_way(endings, threats, walks)
        move, out = self._me.profile.move, walks[:exits] - view.rules.exit_range
        trips = rounds_running(move, out + _HELD_INCHES * threats.caught) + blocked[:exits]
        delays = np.sort(trips, 0)[:2] - np.sort(rounds_running(move, out), 0)[:2]
        delay = (delays[0] + _SECOND_EXIT * (delays[-1] - delays[0])) * (1 - leaving)
        trip, waiting = trips.min(0) * (1 - leaving), view.phase is Phase.END
        escape = np.maximum(_hastened(self._odds.chance(endings.squares, delay + waiting), trip), leaving)
        met = np.take_along_axis(ambush, trips.argmin(0)[None], 0)[0] * (1 - leaving)
        nothing, whole = np.zeros_like(stake), np.ones_like(stake)
        leave = escape / (1 + _AMBUSH * met), nothing, walks[:exits].min(0), trip, delay, met, nothing
        rows = zip(
            (*leave, whole, nothing, whole, nothing, nothing, escape),
            self._by_stops(endings, threats, stake, found, walks[exits:], (blocked[exits:], ambush[exits:])),
            strict=True,
        )
        return Routes(*[np.concatenate([first[None], rest]) for first, rest in rows])

    def _in_the_way(self, endings: Endings, threats: Threats, walks: Array) -> tuple[Array, Array]:
        """Estimate the rounds that enemies add to the way to each exit and stop, and their harm."""
        enemies, narrow = self._enemies, self._grid.narrow
        coming = threats.hunting * np.maximum(1 - threats.walk / _GIVES_UP, 0)
        near = np.maximum(1 - threats.walk / _GIVES_UP, 0) * endings.alive * (1 - enemies.rival / 2)
        passage = np.maximum(narrow[enemies.squares, None] * near, narrow[endings.squares] * coming)
        rounds = np.minimum(1 + (enemies.rounds - 1) * endings.health, _LONGEST_BLOCK)
        cost = rounds * (_IN_THE_OPEN * np.maximum(coming, near / 2) + _IN_A_PASSAGE * passage)
        # A hunter that comes from the side gets in the way too.
        slack = np.where(coming > 0, np.maximum(2 * threats.walk - 3, 0.5), 0.5)
        beyond = (threats.walk - slack).astype(np.float32)[:, None]
        ahead = self._from_enemies + beyond <= walks.astype(np.float32)
        harm = enemies.assault / self._me.wounds * near
        blocked, ambush = ((ahead * one.astype(np.float32)[:, None]).sum(0) for one in (cost, harm))
        return blocked.astype(float), ambush.astype(float)

    def _by_stops(
        self,
        endings: Endings,
        threats: Threats,
        stake: Array,
        found: Array,
        inches: Array,
        in_the_way: tuple[Array, Array],
    ) -> Routes:
        blocked, ambush = in_the_way
        foe, slain, fights = endings.foe, endings.slain, self._fights
        mine = self._foes[:, foe]
        cut = np.where(slain, self._rounds[foe], (self._rounds[foe] - 1) * (1 - endings.left))
        to_kill = (self._foes * self._rounds).sum(1)[:, None] - mine * cut
        fight = np.maximum(to_kill - 1, 0) * np.where(self.kind == Kind.RIVAL, 0.3, 1)
        watching = self._watch[:, foe] * slain
        watch = np.maximum(self._watch.sum(1)[:, None] - watching, 0)
        blows = ((self._foes + self._watch) * self._blows).sum(1)[:, None]
        blows = np.maximum(blows - (mine * slain + watching) * self._blows[foe], 0)
        safety = _fight_safety(blows * np.where(fights, 0.85 * fight, 1)) / (1 + 0.1 * watch)
        taken = (self._things[:, :, None] * found).sum(1) if found.any() else 0
        # A rival is the surer prey for its wounds.
        surer = np.where(self.kind == Kind.RIVAL, 1 + mine * cut / self._rounds[foe].clip(1), 1)
        worth = self._worth - taken + self._prize * surer * (to_kill > 0.01)
        held = _HELD_ROUNDS * threats.caught * np.where(fights, inches > CHARGE, 1)
        quiet = np.ceil((endings.level - 1) / 2) * self._vault
        hunting = threats.hunting[None]
        coming, drawn = ((one[:, :-1, None] * hunting).sum(1) for one in (self._foes, self._watch))
        walking = rounds_walking(self._move, inches * (1 - _COMES * np.minimum(coming, 1)) - CHARGE * fights)
        arrival = np.maximum(walking, quiet) + 0.2 * np.minimum(walking - 1, quiet) + held + blocked
        share, get, done = self._share(arrival), 1 / (1 + _INTERRUPTED * watch), arrival + fight
        gain, escape = worth * share * get, self._escape(np.arange(len(inches))[:, None], done)
        value = (stake + gain) * escape
        if len(inches):
            later = worth * self._share(done.min(1)[:, None] + self._legs[:, :, 0], True)[:, :, None]
            later *= np.maximum(get, self._unwatched) * self._apart
            second = np.arange(len(inches))[None, :, None]
            onward = self._escape(second, done[:, None] + self._legs + fight)
            onward *= np.where(fights | (self._unwatched < 1), safety, 1)
            both = ((stake + gain)[:, None] + later) * onward
            value = np.maximum(value, both.max(1))
        # A second stop counts as a gain at the first, by as much as it adds to the value.
        worth = escape * safety / (1 + _AMBUSH * ambush), np.maximum(value / escape - stake, 0)
        return Routes(
            *worth,
            inches,
            arrival,
            blocked,
            ambush,
            gain,
            share,
            fight,
            safety,
            watch,
            coming + drawn,
            escape,
        )

    def _share(self, rounds: Array, second: bool = False) -> Array:
        """Return the probability that no rival has taken a stop by then."""
        first, next_one = self._rivals.transpose(0, 2, 1) if second else self._rivals
        beaten = _BEATEN[self.kind.T if second else self.kind]
        share = np.ones_like(rounds)
        for rival in first, next_one:
            share *= 1 - beaten * np.minimum(np.maximum(0.4 + (rounds - rival) / 2, 0), 1)
        return share

    def _escape(self, stops: Array, rounds: Array) -> Array:
        return _hastened(self._odds.chance(self._squares[stops], rounds + _MARGIN), rounds)
