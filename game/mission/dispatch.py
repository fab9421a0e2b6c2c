"""These tables say which system handles each action, answer and task. A new rule is entered here."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..board.geometry import FACINGS
from ..core.dispatch import ActionRule, AnswerRule, Dispatch
from ..core.game import Command
from ..core.tasks import Question, Task
from . import commands as cmd
from . import tasks as ag
from .events import Trigger
from .state import MissionState
from .systems import (
    abilities,
    assault,
    blasts,
    consoles,
    deployment,
    doors,
    effects,
    interrupts,
    movement,
    objectives,
    overwatch,
    probe,
    reinforcement,
    reveals,
    shooting,
    turns,
    victory,
)

# A model that lurks behind an entry may take only these actions.
OFF_BOARD = (cmd.Step, cmd.Assault)

ACTIONS: dict[type[Command], ActionRule] = {
    cmd.Step: ActionRule(movement.price_step, movement.take_step),
    cmd.Turn: ActionRule(movement.price_turn, movement.take_turn),
    cmd.Jump: ActionRule(movement.price_jump, movement.take_jump),
    cmd.UseDoor: ActionRule(doors.price_use, doors.use_door),
    cmd.Bust: ActionRule(doors.price_bust, doors.bust_door),
    cmd.Assault: ActionRule(assault.price_assault, assault.strike),
    cmd.Fire: ActionRule(
        shooting.price_fire, lambda state, fire: shooting.fire_weapon(state, fire, Trigger.PAID)
    ),
    cmd.SetOverwatch: ActionRule(overwatch.price_overwatch, overwatch.set_overwatch),
    cmd.Unjam: ActionRule(overwatch.price_unjam, overwatch.clear_jam),
    cmd.Detonate: ActionRule(blasts.price_detonate, blasts.set_off),
    cmd.PlantCharge: ActionRule(objectives.price_charge, objectives.plant_charge),
    cmd.Leave: ActionRule(objectives.price_leave, objectives.leave_board),
    cmd.TakeProbe: ActionRule(probe.price_take, probe.take_probe),
    cmd.GiveProbe: ActionRule(probe.price_give, probe.give_probe),
    cmd.UseConsole: ActionRule(consoles.price_use, consoles.use_console),
    cmd.UseAbility: ActionRule(abilities.price_use, abilities.use),
}


def action_candidates(state: MissionState, model: int) -> Iterator[cmd.AnyAction]:
    """Return every action that the model might be allowed, and some that it will not be."""
    yield cmd.Assault(model)
    if start := movement.arrival(state, model):
        yield cmd.Step(model, start.square)
        return
    yield from movement.candidates(state, model)
    yield from doors.candidates(state, model)
    if model in state.squad:
        yield from shooting.candidates(state, model)
        yield from consoles.candidates(state, model)
        yield from probe.candidates(state, model)
        yield from (kind(model) for kind in (cmd.SetOverwatch, cmd.Unjam, cmd.Detonate))
        yield from objectives.candidates(state, model)
        yield from abilities.candidates(state, model)


def _only(command: Command) -> Callable[[MissionState, Any], Iterable[Command]]:
    return lambda *_: [command]


def _any_trooper(state: MissionState, _: Question) -> Iterable[Command]:
    return map(cmd.Choose, state.squad)


def _starting_squares(state: MissionState, question: ag.AskDeploy) -> Iterable[Command]:
    squares = state.layout.deployments[question.squad].squares
    return (cmd.Deploy(model, square) for model in state.squad for square, _ in squares)


def _entries(state: MissionState, _: ag.AskEntry) -> Iterable[Command]:
    return map(cmd.PlaceBlip, state.layout.entries)


def _spaces(state: MissionState, question: ag.AskPlace) -> Iterable[Command]:
    return map(cmd.Place, reveals.spaces(state, question.emerging))


_PASS = _only(cmd.Pass())
ANSWERS: dict[type[Question], dict[type[Command], AnswerRule]] = {
    ag.AskHoldBack: {
        cmd.Choose: AnswerRule(deployment.hold_back, deployment.refuse_hold_back, options=_any_trooper)
    },
    ag.AskDeploy: {
        cmd.Deploy: AnswerRule(deployment.deploy_model, deployment.refuse_deploy, options=_starting_squares)
    },
    ag.AskCarrier: {
        cmd.Choose: AnswerRule(deployment.equip_carrier, deployment.refuse_carrier, options=_any_trooper)
    },
    ag.AskEntry: {
        cmd.PlaceBlip: AnswerRule(reinforcement.place_blip, reinforcement.refuse_entry, options=_entries)
    },
    ag.AskPlace: {cmd.Place: AnswerRule(reveals.place_stealer, reveals.refuse_place, options=_spaces)},
    ag.AskFacing: {cmd.Face: AnswerRule(reveals.face_stealer, options=lambda *_: map(cmd.Face, FACINGS))},
    ag.AskReroll: {
        cmd.Reroll: AnswerRule(assault.reroll, options=_only(cmd.Reroll())),
        cmd.Pass: AnswerRule(assault.keep_dice, options=_PASS),
    },
    ag.AskTurnToAttacker: {
        cmd.TurnToAttacker: AnswerRule(assault.turn_to_attacker, options=_only(cmd.TurnToAttacker())),
        cmd.Pass: AnswerRule(options=_PASS),
    },
    ag.AskInterrupt: {cmd.Pass: AnswerRule(options=_PASS)},
    ag.AskFreeShot: {cmd.Pass: AnswerRule(interrupts.pass_free_shot, options=_PASS)},
}

TASKS: dict[type[Task], Callable[[MissionState, Any], None]] = {
    ag.DrawBlips: reinforcement.draw,
    ag.AssignEntry: reinforcement.assign_entry,
    ag.StartTurn: turns.start_turn,
    ag.StartStealerPhase: turns.start_stealer_phase,
    ag.FinishTurn: turns.finish_turn,
    ag.JudgeTurn: victory.judge_turn,
    ag.SpotBlips: reveals.spot,
    ag.Burst: blasts.burst,
    ag.RevealBlip: reveals.reveal_seen,
    ag.Emerge: reveals.emerge,
    ag.React: interrupts.react,
    ag.FireOverwatch: overwatch.fire,
    ag.OfferInterrupt: interrupts.offer,
    ag.OfferFreeShot: interrupts.offer_free_shot,
    **effects.ENGINE.tasks,
}

DISPATCH = Dispatch(ACTIONS, ANSWERS, TASKS, before_task=effects.ENGINE.match)
