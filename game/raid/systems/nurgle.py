"""In the Nurgle phase models wake or wander, and a GM may make awards and choose the rot."""

from itertools import takewhile

from ...board.geometry import AROUND
from ...core.game import Refusal
from ..commands import Award, ChooseRot, Cost, EndPhase, Wander
from ..components import GAME, Awake, Idle, Phase, Placed, RotRate, WaitingTurns
from ..events import Drift, RotChosen, Wandered, Woke
from ..paths import drift
from ..position import Position
from ..state import RaidState
from ..tasks import AskNurgle, Upkeep, WakeNurgle
from . import casualties, guards, movement, reactions
from .rounds import begin_phase
from .sound import audible


def wake(state: RaidState, task: WakeNurgle) -> None:
    """Begin one GM's part of the phase."""
    if not state.raiders:
        return
    if not task.gm:
        begin_phase(state, Phase.NURGLE)
    if task.gm + 1 < state.setup.gm_count:
        state.schedule(WakeNurgle(task.gm + 1))
    for model in state.models_of(task.gm):
        if audible(state, model):
            state.put(model.id, Awake())
        elif not model.post:
            state.put(model.id, Idle())
    state.emit(Woke(tuple([model.id for model in state.models_of(task.gm) if model.awake])))
    if state.models_of(task.gm) or state.setup.gm:
        state.schedule(AskNurgle(task.gm))
    if movers := guards.walk_back(
        state, [model for model in state.models_of(task.gm) if model.post and not model.awake]
    ):
        state.schedule(*reactions.provoked(state, movers), Upkeep())


def end_phase(state: RaidState, _: AskNurgle, __: EndPhase) -> None:
    if state.waiting_turns:
        state.drop(GAME, WaitingTurns)
    for model in state.commanded:
        if model.awake or model.idle:
            state.drop(model.id, Awake, Idle)


def price_wander(position: Position, _: AskNurgle, wander: Wander) -> Cost | Refusal:
    idle = {model.id for model in position.commanded if model.idle}
    if not wander.models or len(idle.intersection(wander.models)) < len(wander.models):
        return Refusal("Only a model that heard nobody may wander, and only once. A guard never does.")
    return Cost()


def wander(state: RaidState, question: AskNurgle, order: Wander) -> None:
    drifts = tuple([_wander_one(state, model) for model in order.models])
    state.emit(Wandered(drifts))
    movers = tuple(one.model for one in drifts if len(one.path) > 1)
    state.schedule(*reactions.provoked(state, movers), Upkeep(), question)


def _wander_one(state: RaidState, model: int) -> Drift:
    me, dice, heading = state.models[model], state.dice.roll(2), state.dice.pick(AROUND)
    line = drift(state.steps, me.square, heading, sum(dice), movement.obstacles(state, me))
    path = me.square, *takewhile(lambda square: not state.engaged(model, square), line)
    state.put(model, Placed(path[-1]))
    state.drop(model, Idle)
    state.report_walk(model, path)
    return Drift(model, dice, path)


def price_rot(position: Position, order: ChooseRot) -> Cost | Refusal:
    if not position.setup.gm:
        return Refusal("Only a GM may choose the rot.")
    most = len(position.open_exits)
    return Cost() if 1 <= order.exits <= most else Refusal(f"The rot closes from 1 to {most} exits a round.")


def choose_rot(state: RaidState, order: ChooseRot) -> None:
    state.put(GAME, RotRate(order.exits))
    state.emit(RotChosen(order.exits))


def price_award(position: Position, order: Award) -> Cost | Refusal:
    if not position.setup.gm:
        return Refusal("Only a GM may award archeotech.")
    if all(raider.id != order.raider for raider in position.raiders):
        return Refusal("That is not a raider aboard.")
    most = position.rules.most_award
    return Cost() if 1 <= order.amount <= most else Refusal(f"An award is from 1 to {most}.")


def award(state: RaidState, order: Award) -> None:
    casualties.award(state, order.raider, order.amount)
