"""The swarm answers questions about entries, reveals and the scattered deployment here."""

from collections import Counter

from ....board.geometry import FACINGS, Facing, Square, ahead, distance, lead, reading_order
from ....core.dice import Dice
from ....mission.commands import Deploy
from ....mission.entries import guard_zone
from ....mission.tasks import AskDeploy
from ....mission.view import Model
from ..distance_maps import UNREACHABLE
from ..indexed_view import IndexedView
from .analysis import SquadAnalysis

# A squad model this many steps from the goal holds it.
_HELD = 10


def hidden_spaces(indexed: IndexedView, origin: Square) -> list[Square]:
    """Return where the rest of a blip that is revealed by choice may stand."""
    free, clear = indexed.spaces(origin), indexed.board.sight.clear
    for square, model in indexed.troopers.items():
        assert model.facing
        if not indexed.board.sight.field(square).isdisjoint(free):
            blockers = indexed.blockers(model)
            free = [
                to for to in free if lead(square, model.facing, to) < 0 or not clear(square, to, blockers)
            ]
    return free


def place(indexed: IndexedView, analysis: SquadAnalysis, origin: Square) -> Square:
    return min(
        hidden_spaces(indexed, origin),
        key=lambda to: (analysis.attack_field.get(to, UNREACHABLE), reading_order(to)),
    )


def face(indexed: IndexedView, analysis: SquadAnalysis, square: Square) -> Facing:
    """Face a target on a neighbouring square, or else the way to one."""
    onward = indexed.distances.descent(analysis.attack_field, square, 1)

    def score(facing: Facing) -> tuple[float, bool, float]:
        target = analysis.assault_targets(indexed.at[square]).get((square, facing))
        in_front = bool(onward) and lead(square, facing, onward[0]) > 0
        return (
            target.worth if target else 0,
            in_front,
            -analysis.attack_field.get(ahead(square, facing), UNREACHABLE),
        )

    return max(FACINGS, key=score)


def _front(indexed: IndexedView, analysis: SquadAnalysis, square: Square) -> Square:
    """Return where the way down the attack field from there ends."""
    return [square, *indexed.distances.descent(analysis.attack_field, square, len(analysis.attack_field))][-1]


def entry_costs(
    indexed: IndexedView, analysis: SquadAnalysis, blip: Model, dice: Dice
) -> dict[Square, float]:
    """Price each entry with room, in steps. The cheapest are near the squad and, if wary, across its way.

    A weak blip may go elsewhere as a bluff.
    """
    rules, waiting = indexed.rules, [model.entry for model in indexed.view.blips]
    tactics, wary = analysis.tactics, analysis.tactics.wary
    goals = indexed.aims.main.squares
    onward = indexed.field(goals) if wary and goals else None
    # An ambush is of little use where an escort already holds the exit.
    held = (
        onward and min((onward.get(at, UNREACHABLE) for at in indexed.troopers), default=UNREACHABLE) <= _HELD
    )
    ambush = tactics.ambush / 3 if held and indexed.probe else tactics.ambush
    noise = round(tactics.bluff) if wary and blip.value == 1 else 4
    queues = [model.entry for model in indexed.swarm]
    fronts: Counter[Square] = Counter()
    for model in indexed.swarm if tactics.front else ():
        fronts[_front(indexed, analysis, indexed.square_of(model))] += model.value or 1

    def cost(square: Square) -> float:
        steps = analysis.attack_field.get(square, UNREACHABLE) + dice.below(noise)
        if not wary:
            return steps
        guarded = not guard_zone(indexed.board, square, rules.guard_range).isdisjoint(indexed.troopers)
        queue = queues.count(square)
        if fronts:
            steps += tactics.front * fronts[_front(indexed, analysis, square)]
        if onward:
            steps += ambush * onward.get(square, UNREACHABLE)
        return steps + tactics.guarded * guarded + tactics.spread * queue

    return {
        at: cost(at)
        for at in indexed.layout.entries
        if at not in indexed.view.closed_entries and waiting.count(at) < rules.entry_capacity
    }


def scatter(indexed: IndexedView, question: AskDeploy) -> Deploy:
    """Put a squad model that is still to be placed on the loneliest starting square."""
    waiting, free = indexed.view.undeployed(question.squad), indexed.free_starts(question.squad)
    model = min(
        waiting,
        key=lambda model: (model.gun is not None, model.profile.assault_bonus),
    )
    return Deploy(model.id, max(free, key=lambda at: sum(distance(at, other) for other in indexed.troopers)))
