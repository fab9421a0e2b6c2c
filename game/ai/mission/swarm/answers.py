"""The swarm's answers outside its models' actions: entries, reveals and the scattered deployment."""

from collections import Counter

from ....board.geometry import FACINGS, Facing, Square, ahead, distance, lead, reading_order
from ....core.dice import Dice
from ....mission.agenda import AskDeploy
from ....mission.commands import Deploy
from ....mission.entries import guard_zone
from ....mission.view import Model
from .. import stakes
from ..chart import NO_WAY
from ..situation import Situation
from .hunt import Hunt

# A squad model this many steps from the goal holds it.
_HELD = 10
# The steps added to an entry where a new blip would have to wait.
_GUARDED = 6


def hidden_spaces(situation: Situation, origin: Square) -> list[Square]:
    """Where the rest of a blip that is revealed by choice may stand."""
    free, clear = situation.spaces(origin), situation.board.sight.clear
    for square, model in situation.troopers.items():
        assert model.facing
        if not situation.board.sight.field(square).isdisjoint(free):
            blockers = situation.blockers(model)
            free = [
                to for to in free if lead(square, model.facing, to) < 0 or not clear(square, to, blockers)
            ]
    return free


def place(situation: Situation, hunt: Hunt, origin: Square) -> Square:
    return min(
        hidden_spaces(situation, origin), key=lambda to: (hunt.scent.get(to, NO_WAY), reading_order(to))
    )


def face(situation: Situation, hunt: Hunt, square: Square) -> Facing:
    """At a prey beside it, or else along the scent."""
    onward = situation.chart.descent(hunt.scent, square, 1)

    def merit(facing: Facing) -> tuple[float, bool, float]:
        prey = hunt.prey.get((square, facing))
        in_front = bool(onward) and lead(square, facing, onward[0]) > 0
        return prey.worth if prey else 0, in_front, -hunt.scent.get(ahead(square, facing), NO_WAY)

    return max(FACINGS, key=merit)


def _front(situation: Situation, hunt: Hunt, square: Square) -> Square:
    """Where the scent from there ends."""
    return [square, *situation.chart.descent(hunt.scent, square, len(hunt.scent))][-1]


def entry(situation: Situation, hunt: Hunt, blip: Model, dice: Dice) -> Square:
    """Near the squad and, for a wary swarm, across its way. A weak blip may go elsewhere as a bluff."""
    rules, waiting = situation.rules, [model.entry for model in situation.view.blips]
    tactics, wary = hunt.tactics, hunt.tactics.wary
    goals = stakes.goal_squares(situation)
    onward = situation.field(goals) if wary and goals else None
    # An ambush is of little use where an escort already holds the exit.
    held = onward and min((onward.get(at, NO_WAY) for at in situation.troopers), default=NO_WAY) <= _HELD
    ambush = tactics.ambush / 3 if held and situation.probe else tactics.ambush
    whim = 10 if wary and blip.value == 1 else 4
    fronts: Counter[Square] = Counter()
    for model in situation.swarm if tactics.front else ():
        fronts[_front(situation, hunt, situation.whereabouts(model))] += model.value or 1

    def cost(square: Square) -> float:
        steps = hunt.scent.get(square, NO_WAY) + dice.below(whim)
        if not wary:
            return steps
        guarded = not guard_zone(situation.board, square, rules.guard_range).isdisjoint(situation.troopers)
        queue = sum(model.entry == square for model in situation.swarm)
        if fronts:
            steps += tactics.front * fronts[_front(situation, hunt, square)]
        if onward:
            steps += ambush * onward.get(square, NO_WAY)
        return steps + _GUARDED * guarded + tactics.spread * queue

    return min((at for at in situation.layout.entries if waiting.count(at) < rules.entry_capacity), key=cost)


def scatter(situation: Situation, question: AskDeploy) -> Deploy:
    """Put a squad model that is still to be placed on the loneliest starting square."""
    waiting = [
        model
        for model in situation.view.troopers
        if model.trooper and model.trooper.squad == question.squad and not model.square and not model.reserve
    ]
    starts = situation.layout.deployments[question.squad].squares
    free = [
        at for at, _ in starts if at not in situation.at and at not in situation.closed | situation.fixtures
    ]
    model = min(
        waiting,
        key=lambda model: (situation.gun(model) is not None, situation.view.profile(model).assault_bonus),
    )
    return Deploy(
        model.id, max(free, key=lambda at: sum(distance(at, other) for other in situation.troopers))
    )
