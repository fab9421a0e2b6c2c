"""This module groups the swarm into threats, each with its ways to the squad."""

from collections.abc import Mapping
from functools import lru_cache, partial
from operator import attrgetter

from msgspec import Struct

from ....board.geometry import OPPOSITE, Facing, Square
from ....core.cached import LazyTable
from ....mission import move_rules
from ....mission.setup import Profile
from ....mission.view import Model
from .. import kill_odds, stealer_kinds
from ..distance_maps import Approach
from ..indexed_view import IndexedView
from ..masks import Masks

_AP = attrgetter("ap")
# This is the chance that a blip has a second stealer, and room to place it unseen on the way to the squad.
_HEAD_START = 0.5


class Threat(Struct, frozen=True, gc=False, eq=False):
    """A threat is `count` stealers, `delay` AP from `square`. Each takes `toughness` overwatch hits."""

    square: Square
    count: float
    delay: int
    approaches: Mapping[Square, Approach]
    kind: Profile
    toughness: float
    # Its kind has this many AP in a turn.
    ap: int
    # A blip that is revealed puts this many of them a step nearer.
    head_start: float = 0


class Way(Struct, frozen=True, gc=False):
    """A threat needs `ap` to attack a square from `side`. It steps on `squares`, whose mask is `path`."""

    ap: int
    threat: Threat
    side: Facing
    squares: tuple[Square, ...]
    path: int


# These are the odds of assaults by the id of the attacker's kind, and by whether it is faced.
Assaults = Mapping[str, list[kill_odds.Rounds]]


@lru_cache(32)
def _assault_tables(kinds: frozenset[Profile]) -> Mapping[Profile, Assaults]:
    """Return the odds by victim."""
    return LazyTable(
        lambda victim: {
            kind.id: [kill_odds.assault_chances(kind, victim, faced) for faced in (False, True)]
            for kind in kinds
        }
    )


class Swarm:
    """This holds the threats, for as long as no enemy, door or flame changes."""

    def __init__(self, indexed: IndexedView, wary: bool) -> None:
        self.threats = threats(indexed) if wary else []
        self.sources = {threat.square for threat in self.threats}
        self.basis = basis_of(indexed)
        self.assaults_on = _assault_tables(kinds := frozenset([threat.kind for threat in self.threats]))
        self.assaults_on_fixtures: Assaults = {
            kind.id: 2 * [kill_odds.duct_chances(indexed.rules, kind)] for kind in kinds if indexed.fixtures
        }
        # These are the ways by which the threats can get at each square, the quickest first.
        self.ways_to = LazyTable(partial(_ways_to, self.threats, indexed.distances.masks))


def _ways_to(swarm: list[Threat], masks: Masks, square: Square) -> list[Way]:
    ways = []
    for threat in swarm:
        if square in threat.approaches:
            approach = threat.approaches[square]
            squares = approach.path
            if not (path := approach.mask):
                path = approach.mask = masks.of(squares)
            if threat.delay:
                path = masks.cached(squares := attack_path(threat, approach, square))
            ways.append(Way(approach.ap + threat.delay, threat, approach.side, squares, path))
    if len(ways) > 1:
        ways.sort(key=_AP)
    return ways


def basis_of(indexed: IndexedView) -> object:
    """Return all that the threats depend on."""
    return (
        indexed.distances,
        indexed.swarm,
        indexed.closed,
        indexed.armoured,
        indexed.fixtures,
        indexed.flames,
    )


def attack_path(threat: Threat, way: Approach, victim: Square) -> tuple[Square, ...]:
    """Return the squares that the threat steps on. One that lurks must step on its entry first."""
    return (threat.square, *way.path) if threat.delay and victim != threat.square else way.path


def blip_size(indexed: IndexedView) -> float:
    return mean_blip_size(indexed.rules.bag)


@lru_cache(8)
def mean_blip_size(bag: tuple[int, ...]) -> float:
    return sum(size * count for size, count in enumerate(bag, 1)) / sum(bag)


def threats(indexed: IndexedView) -> list[Threat]:
    counts: dict[tuple[Square, int, Profile, float], float] = {}
    size = blip_size(indexed)
    for model in indexed.swarm:
        kind = stealer_kinds.expected_kind(indexed.view, model)
        toughness = stealer_kinds.against_overwatch(indexed.view, model)
        place = indexed.square_of(model), int(model.square is None), kind, toughness
        counts[place] = counts.get(place, 0.0) + (1.0 if model.stealer else size)
    walls, burning = indexed.armoured | indexed.fixtures, indexed.flames
    found = []
    for (at, delay, kind, toughness), count in counts.items():
        if delay and at in burning and not kind.fireproof:
            continue
        barred = walls if at in burning or kind.fireproof else walls | burning
        ways = indexed.distances.approaches(at, indexed.closed, barred)
        if delay and (inward := move_rules.entry_arrival(indexed.board, at, True).facing):
            # A model on the entry square is assaulted from behind the entry, without a step.
            ways = {**ways, at: Approach(-delay, OPPOSITE[inward], at, {at: None})}
        hidden = not delay and at not in indexed.stealers
        found.append(
            Threat(
                at,
                count,
                delay,
                ways,
                kind,
                toughness,
                indexed.rules.gaits[kind.gait].ap,
                _HEAD_START * hidden,
            )
        )
    return found


def back_turned(indexed: IndexedView, model: Model, swarm: list[Threat]) -> bool:
    """Return whether threats have a free way to the model in the coming phase, and it faces none of them."""
    sides = {
        way.side
        for threat in swarm
        if model.square
        and (way := threat.approaches.get(model.square))
        and way.ap + threat.delay < threat.ap
        and indexed.troopers.keys().isdisjoint(way.path)
    }
    return bool(sides) and model.facing not in sides
