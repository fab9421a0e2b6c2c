"""The Nurgle phase: who wakes, who wanders, and the GM's awards."""

from ...board.geometry import AROUND
from ...core.game import Refusal
from ..agenda import AskNurgle, Upkeep, WakeNurgle
from ..commands import Award, Cost, EndPhase, Wander
from ..components import Awake, Idle, Phase, Placed
from ..events import Drift, Wandered, Woke
from ..position import Position
from ..table import Table
from . import casualties, movement, reactions
from .rounds import begin_phase
from .sound import audible


def wake(table: Table, _: WakeNurgle) -> None:
    if not table.raiders:
        return
    begin_phase(table, Phase.NURGLE)
    for model in table.nurgle:
        table.put(model.id, Awake() if audible(table, model) else Idle())
    table.tell(Woke(tuple([model.id for model in table.nurgle if model.awake])))
    if table.nurgle or table.setup.gm:
        table.schedule(AskNurgle())


def end_phase(table: Table, _: AskNurgle, __: EndPhase, ___: Cost) -> None:
    for model in table.nurgle:
        if model.awake or model.idle:
            table.drop(model.id, Awake, Idle)


def price_wander(position: Position, _: AskNurgle, wander: Wander) -> Cost | Refusal:
    idle = {model.id for model in position.nurgle if model.idle}
    if not wander.models or len(idle.intersection(wander.models)) < len(wander.models):
        return Refusal("Only a model that heard nobody may wander, and only once.")
    return Cost()


def wander(table: Table, question: AskNurgle, order: Wander, _: Cost) -> None:
    drifts = tuple([_drift(table, model) for model in order.models])
    table.tell(Wandered(drifts))
    movers = tuple(drift.model for drift in drifts if len(drift.path) > 1)
    table.schedule(*reactions.provoked(table, movers), Upkeep(), question)


def _drift(table: Table, model: int) -> Drift:
    me, dice, (dx, dy) = table.models[model], table.dice.roll(2), table.dice.pick(AROUND)
    solid, path = movement.obstacles(table, me), [me.square]
    for _ in range(int(sum(dice) / (table.rules.diagonal if dx and dy else table.rules.step))):
        to = path[-1][0] + dx, path[-1][1] + dy
        if to not in table.board.neighbours(path[-1], solid) or table.engaged(model, to):
            break
        path.append(to)
    table.put(model, Placed(path[-1]))
    table.drop(model, Idle)
    return Drift(model, dice, tuple(path))


def price_award(position: Position, order: Award) -> Cost | Refusal:
    if not position.setup.gm:
        return Refusal("Only a GM may award archeotech.")
    if all(raider.id != order.raider for raider in position.raiders):
        return Refusal("That is not a raider aboard.")
    most = position.rules.most_award
    return Cost() if 1 <= order.amount <= most else Refusal(f"An award is from 1 to {most}.")


def award(table: Table, order: Award) -> None:
    casualties.award(table, order.raider, order.amount)
