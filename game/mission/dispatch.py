"""These tables say which system handles each action, answer and task. A new rule is entered here."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..board.geometry import FACINGS
from ..core.dispatch import ActionRule, AnswerRule, Dispatch
from ..core.game import Command
from ..core.tasks import Question, Task
from . import commands as cmd
from . import tasks
from .events import ShotKind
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
        shooting.price_fire, lambda state, fire: shooting.fire_weapon(state, fire, ShotKind.PAID)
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


def _starting_squares(state: MissionState, question: tasks.AskDeploy) -> Iterable[Command]:
    squares = state.layout.deployments[question.squad].squares
    return (cmd.Deploy(model, square) for model in state.squad for square, _ in squares)


def _entries(state: MissionState, _: tasks.AskEntry) -> Iterable[Command]:
    return map(cmd.PlaceBlip, state.layout.entries)


def _spaces(state: MissionState, question: tasks.AskPlace) -> Iterable[Command]:
    return map(cmd.Place, reveals.spaces(state, question.emerging))


_PASS = _only(cmd.Pass())
ANSWERS: dict[type[Question], dict[type[Command], AnswerRule]] = {
    tasks.AskHoldBack: {
        cmd.Choose: AnswerRule(deployment.hold_back, deployment.refuse_hold_back, options=_any_trooper)
    },
    tasks.AskDeploy: {
        cmd.Deploy: AnswerRule(deployment.deploy_model, deployment.refuse_deploy, options=_starting_squares)
    },
    tasks.AskCarrier: {
        cmd.Choose: AnswerRule(deployment.equip_carrier, deployment.refuse_carrier, options=_any_trooper)
    },
    tasks.AskEntry: {
        cmd.PlaceBlip: AnswerRule(reinforcement.place_blip, reinforcement.refuse_entry, options=_entries)
    },
    tasks.AskPlace: {cmd.Place: AnswerRule(reveals.place_stealer, reveals.refuse_place, options=_spaces)},
    tasks.AskFacing: {cmd.Face: AnswerRule(reveals.face_stealer, options=lambda *_: map(cmd.Face, FACINGS))},
    tasks.AskReroll: {
        cmd.Reroll: AnswerRule(assault.reroll, options=_only(cmd.Reroll())),
        cmd.Pass: AnswerRule(assault.keep_dice, options=_PASS),
    },
    tasks.AskTurnToAttacker: {
        cmd.TurnToAttacker: AnswerRule(assault.turn_to_attacker, options=_only(cmd.TurnToAttacker())),
        cmd.Pass: AnswerRule(options=_PASS),
    },
    tasks.AskInterrupt: {cmd.Pass: AnswerRule(options=_PASS)},
    tasks.AskFreeShot: {cmd.Pass: AnswerRule(interrupts.pass_free_shot, options=_PASS)},
}

TASKS: dict[type[Task], Callable[[MissionState, Any], None]] = {
    tasks.DrawBlips: reinforcement.draw,
    tasks.AssignEntry: reinforcement.assign_entry,
    tasks.StartTurn: turns.start_turn,
    tasks.StartStealerPhase: turns.start_stealer_phase,
    tasks.FinishTurn: turns.finish_turn,
    tasks.JudgeTurn: victory.judge_turn,
    tasks.SpotBlips: reveals.spot,
    tasks.Burst: blasts.burst,
    tasks.RevealBlip: reveals.reveal_seen,
    tasks.Emerge: reveals.emerge,
    tasks.React: interrupts.react,
    tasks.FireOverwatch: overwatch.fire,
    tasks.OfferInterrupt: interrupts.offer,
    tasks.OfferFreeShot: interrupts.offer_free_shot,
    **effects.ENGINE.tasks,
}

DISPATCH = Dispatch(ACTIONS, ANSWERS, TASKS, before_task=effects.ENGINE.match)
# A map without triggers has nothing to match between tasks.
PLAIN_DISPATCH = Dispatch(ACTIONS, ANSWERS, TASKS)
