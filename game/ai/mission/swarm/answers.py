"""The swarm's answers outside its models' actions: entries, reveals and the scattered deployment."""

from collections import Counter

from ....board.geometry import FACINGS, Facing, Square, ahead, distance, lead, reading_order
from ....core.dice import Dice
from ....mission.commands import Deploy
from ....mission.entries import guard_zone
from ....mission.tasks import AskDeploy
from ....mission.view import Model
from .. import model_values
from ..distance_maps import NO_WAY
from ..indexed_view import IndexedView
from .analysis import SquadAnalysis

# A squad model this many steps from the goal holds it.
_HELD = 10
# The steps added to an entry where a new blip would have to wait.
_GUARDED = 6


def hidden_spaces(indexed: IndexedView, origin: Square) -> list[Square]:
    """Where the rest of a blip that is revealed by choice may stand."""
    free, clear = indexed.spaces(origin), indexed.board.sight.clear
    for square, model in indexed.troopers.items():
        assert model.facing
        if not indexed.board.sight.field(square).isdisjoint(free):
            blockers = indexed.blockers(model)
            free = [
                to for to in free if lead(square, model.facing, to) < 0 or not clear(square, to, blockers)
            ]
    return free


def place(indexed: IndexedView, hunt: SquadAnalysis, origin: Square) -> Square:
    return min(hidden_spaces(indexed, origin), key=lambda to: (hunt.scent.get(to, NO_WAY), reading_order(to)))


def face(indexed: IndexedView, hunt: SquadAnalysis, square: Square) -> Facing:
    """At a prey beside it, or else along the scent."""
    onward = indexed.distances.descent(hunt.scent, square, 1)

    def merit(facing: Facing) -> tuple[float, bool, float]:
        prey = hunt.prey.get((square, facing))
        in_front = bool(onward) and lead(square, facing, onward[0]) > 0
        return prey.worth if prey else 0, in_front, -hunt.scent.get(ahead(square, facing), NO_WAY)

    return max(FACINGS, key=merit)


def _front(indexed: IndexedView, hunt: SquadAnalysis, square: Square) -> Square:
    """Where the scent from there ends."""
    return [square, *indexed.distances.descent(hunt.scent, square, len(hunt.scent))][-1]


def entry(indexed: IndexedView, hunt: SquadAnalysis, blip: Model, dice: Dice) -> Square:
    """Near the squad and, for a wary swarm, across its way. A weak blip may go elsewhere as a bluff."""
    rules, waiting = indexed.rules, [model.entry for model in indexed.view.blips]
    tactics, wary = hunt.tactics, hunt.tactics.wary
    goals = model_values.goal_squares(indexed)
    onward = indexed.field(goals) if wary and goals else None
    # An ambush is of little use where an escort already holds the exit.
    held = onward and min((onward.get(at, NO_WAY) for at in indexed.troopers), default=NO_WAY) <= _HELD
    ambush = tactics.ambush / 3 if held and indexed.probe else tactics.ambush
    whim = 10 if wary and blip.value == 1 else 4
    fronts: Counter[Square] = Counter()
    for model in indexed.swarm if tactics.front else ():
        fronts[_front(indexed, hunt, indexed.whereabouts(model))] += model.value or 1

    def cost(square: Square) -> float:
        steps = hunt.scent.get(square, NO_WAY) + dice.below(whim)
        if not wary:
            return steps
        guarded = not guard_zone(indexed.board, square, rules.guard_range).isdisjoint(indexed.troopers)
        queue = sum(model.entry == square for model in indexed.swarm)
        if fronts:
            steps += tactics.front * fronts[_front(indexed, hunt, square)]
        if onward:
            steps += ambush * onward.get(square, NO_WAY)
        return steps + _GUARDED * guarded + tactics.spread * queue

    return min((at for at in indexed.layout.entries if waiting.count(at) < rules.entry_capacity), key=cost)


def scatter(indexed: IndexedView, question: AskDeploy) -> Deploy:
    """Put a squad model that is still to be placed on the loneliest starting square."""
    waiting = [
        model
        for model in indexed.view.troopers
        if model.trooper and model.trooper.squad == question.squad and not model.square and not model.reserve
    ]
    starts = indexed.layout.deployments[question.squad].squares
    free = [at for at, _ in starts if at not in indexed.at and at not in indexed.closed | indexed.fixtures]
    model = min(
        waiting,
        key=lambda model: (indexed.gun(model) is not None, indexed.view.profile(model).assault_bonus),
    )
    return Deploy(model.id, max(free, key=lambda at: sum(distance(at, other) for other in indexed.troopers)))
