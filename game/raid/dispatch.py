"""These tables say which system handles each action, answer and task. A new rule is entered here."""

from collections.abc import Callable
from typing import Any

from ..core.dispatch import ActionRule, AnswerRule, Dispatch
from ..core.game import Command, Refusal
from ..core.tasks import Question, Task
from . import commands as cmd
from . import tasks
from .commands import Cost
from .position import Position
from .setup import gm_seat, is_gm
from .state import RaidState
from .systems import (
    arrivals,
    attacks,
    casualties,
    charges,
    consoles,
    fights,
    loot,
    movement,
    nurgle,
    reactions,
    rounds,
    shooting,
    triggers,
    turns,
)

FREE = Cost()
# Any other action ends the move first.
PART_OF_MOVE = (cmd.Declare, cmd.Move, cmd.UseDoor, cmd.UseConsole)
_TURN_QUESTIONS = (tasks.AskTurn, tasks.AskNurgle)

ACTIONS: dict[type[Command], ActionRule] = {
    cmd.Declare: ActionRule(movement.price_declare, movement.declare),
    cmd.Move: ActionRule(movement.price_move, movement.take_leg),
    cmd.UseDoor: ActionRule(movement.price_door, movement.use_door),
    cmd.UseConsole: ActionRule(consoles.price_console, consoles.use_console),
    cmd.Guide: ActionRule(shooting.price_guide, shooting.guide_at),
    cmd.Shoot: ActionRule(shooting.price_shoot, shooting.take_shot),
    cmd.Charge: ActionRule(charges.price_charge, charges.take_charge),
    cmd.Fight: ActionRule(fights.price_fight, fights.take_fight),
    cmd.EndTurn: ActionRule(lambda *_: FREE, turns.end_turn),
    cmd.Wait: ActionRule(turns.price_wait, turns.wait),
}
# A GM gives these whenever it is arranging or moving its models, and the question stays.
GM_ORDERS: dict[type[Command], ActionRule] = {
    cmd.Award: ActionRule(nurgle.price_award, nurgle.award),
    cmd.ChooseRot: ActionRule(nurgle.price_rot, nurgle.choose_rot),
}


def _yes_or_no(
    yes: Callable[[RaidState, Any], None], no: Callable[[RaidState, Any], None] = lambda *_: None
) -> dict[type[Command], AnswerRule]:
    return {
        cmd.Accept: AnswerRule(lambda state, question, *_: yes(state, question)),
        cmd.Pass: AnswerRule(lambda state, question, *_: no(state, question)),
    }


def _reroll(state: RaidState, question: tasks.AskReroll) -> None:
    if question.target is None:
        movement.roll_advance(state, question.model)
    else:
        charges.roll_charge(state, question.model, question.target)


_ARRANGE = AnswerRule(arrivals.arrange, arrivals.price_arrangement)
_DODGE = AnswerRule(reactions.dodge, reactions.price_dodge)
ANSWERS: dict[type[Question], dict[type[Command], AnswerRule]] = {
    tasks.AskGarrison: {
        cmd.Post: _ARRANGE,
        cmd.Shift: _ARRANGE,
        cmd.Dismiss: _ARRANGE,
        cmd.Transfer: AnswerRule(arrivals.transfer, arrivals.price_transfer),
        cmd.EndPhase: AnswerRule(),
    },
    tasks.AskNurgle: {
        cmd.Wander: AnswerRule(nurgle.wander, nurgle.price_wander),
        cmd.EndPhase: AnswerRule(nurgle.end_phase),
    },
    tasks.AskTurn: {},
    tasks.AskReturn: _yes_or_no(arrivals.return_as_prisoner, arrivals.retire),
    tasks.AskReroll: _yes_or_no(_reroll),
    tasks.AskShield: _yes_or_no(attacks.raise_shield),
    tasks.AskReact: {
        cmd.Shoot: AnswerRule(reactions.react, reactions.price_reaction),
        cmd.Pass: AnswerRule(),
    },
    tasks.AskDodge: {cmd.Move: _DODGE, cmd.UseDoor: _DODGE, cmd.Pass: AnswerRule()},
    tasks.AskSearch: _yes_or_no(loot.search),
    tasks.AskGear: _yes_or_no(loot.take_gear),
    tasks.AskExtract: _yes_or_no(rounds.extract),
}

ASK_IF: dict[type[Question], Callable[[Position, Any], bool]] = {
    tasks.AskTurn: turns.turn_goes_on,
    tasks.AskShield: attacks.shield_helps,
    tasks.AskReact: reactions.can_react,
    tasks.AskSearch: loot.can_search,
    tasks.AskExtract: rounds.can_extract,
}


def _resume(state: RaidState, task: tasks.Resume) -> None:
    rule = ACTIONS[type(task.action)]
    if task.action.model in state.models and isinstance(cost := rule.price(state, task.action), Cost):
        rule.do(state, task.action, cost)


TASKS: dict[type[Task], Callable[[RaidState, Any], None]] = {
    tasks.PlaceRaiders: arrivals.place_raiders,
    tasks.BeginRound: rounds.begin_round,
    tasks.DealCards: rounds.deal_cards,
    tasks.BeginTurn: turns.begin_turn,
    tasks.FinishTurn: turns.finish_turn,
    tasks.Resume: _resume,
    tasks.Strike: attacks.strike,
    tasks.RollDodge: reactions.roll_dodge,
    tasks.Upkeep: lambda state, _: casualties.upkeep(state),
    tasks.WakeNurgle: nurgle.wake,
    tasks.BeginLoot: rounds.begin_loot,
    tasks.EndRound: rounds.end_round,
    **triggers.ENGINE.tasks,
}

DISPATCH = Dispatch(ACTIONS, ANSWERS, TASKS, ASK_IF, triggers.before_task)


def in_turn(question: Question | None) -> bool:
    """Tell whether the question is answered by actions, and so stays until the turn or phase ends."""
    return isinstance(question, _TURN_QUESTIONS)


def _refuse_actor(position: Position, question: Question, model: int) -> Refusal | None:
    me = position.models.get(model)
    if me is None:
        return Refusal("There is no such model aboard.")
    if isinstance(question, tasks.ModelQuestion):
        return None if model == question.model else Refusal("It is another model's turn.")
    if me.raider:
        return Refusal("It is the Nurgle phase.")
    if me.seat != gm_seat(position.acting_gm):
        return arrivals.OTHER_GMS
    if me.post and not me.awake:
        return Refusal("A guard acts once in a round, and only if it hears a raider.")
    return None if me.awake else Refusal("It hears no raider." if me.idle else "It has had its turn.")


def check(position: Position, command: Command) -> Cost | Refusal:
    question = position.question
    if question is None:
        return Refusal("The raid is over.")
    if isinstance(command, cmd.Action):
        if refusal := _refuse_actor(position, question, command.model):
            return refusal
        if in_turn(question):
            cost: Cost | Refusal = ACTIONS[type(command)].price(position, command)
            return cost
    if (
        type(command) in GM_ORDERS
        and isinstance(question, tasks.GmQuestion | tasks.AskTurn)
        and (decision := position.decision)
        and is_gm(decision.seat)
    ):
        price: Cost | Refusal = GM_ORDERS[type(command)].price(position, command)
        return price
    verdict: Cost | Refusal | None = DISPATCH.check_answer(position, question, command)
    return verdict or FREE
