"""This system handles close assault on models, doors, ducts and the probe."""

from ...board.geometry import OPPOSITE, Facing, Square, ahead
from ...core.game import Refusal
from ..abilities import on_guard
from ..commands import Assault, Pass, Reroll, TurnToAttacker
from ..components import DoorState, Duct, Guard, Lurking, Overwatch, Probe, Sustain
from ..events import Assaulted, Cause, Rerolled
from ..setup import ENEMY, SQUAD, Profile, Rules
from ..state import MissionState
from ..tasks import AskReroll, AskTurnToAttacker
from . import casualties, doors, movement, objectives, probe


def breaks(rules: Rules, profile: Profile, dice: tuple[int, ...], bulkhead: bool) -> bool:
    """Return whether those dice destroy a door, duct or bulkhead."""
    if bulkhead:
        return dice.count(6) >= rules.bulkhead_sixes
    return max(dice) + profile.assault_bonus >= rules.door_score


def _roll(state: MissionState, model: int) -> tuple[int, ...]:
    return state.dice.roll(on_guard(state.profile(model), state.world.find(model, Guard)).assault_dice)


def _assault_target(state: MissionState, model: int) -> tuple[Square, Facing]:
    """Return the square that a model's assault falls on, and the way that it strikes."""
    if model in state.positions:
        square, facing = state.pose(model)
        return ahead(square, facing), facing
    start = movement.arrival(state, model)
    assert start and start.facing
    return start.square, start.facing


def price_assault(state: MissionState, assault: Assault) -> int | Refusal:
    model = assault.model
    stealer, on_board = state.is_stealer(model), model in state.positions
    if not stealer and model not in state.squad:
        return Refusal("A blip cannot assault.")
    if not on_board and not stealer:
        return Refusal("It is not on the board.")
    if not on_board and state.world.get(model, Lurking).held:
        return movement.MUST_WAIT
    square, _ = _assault_target(state, model)
    if (other := state.occupant.get(square)) is not None:
        allowed = other in state.squad if stealer else state.is_stealer(other)
    else:
        allowed = on_board and (square in state.closed or (stealer and square in state.fixtures))
    return (
        state.rules.costs.assault if allowed else Refusal("There is no enemy or closed door straight ahead.")
    )


def strike(state: MissionState, assault: Assault) -> None:
    attacker = assault.model
    square, facing = _assault_target(state, attacker)
    defender = state.occupant.get(square)
    if defender is None:
        _assault_object(state, attacker, square)
        return
    state.world.drop(defender, Overwatch)
    if state.world.find(defender, Guard) and state.positions[defender].facing is not OPPOSITE[facing]:
        movement.face(state, defender, OPPOSITE[facing])
    attack, defence = _roll(state, attacker), _roll(state, defender)
    state.emit(Assaulted(attacker, defender, square, attack, defence))
    trooper = attacker if attacker in state.squad else defender
    if state.profile(trooper).reroll:
        state.schedule(AskReroll(SQUAD, trooper, attacker, defender, attack, defence))
    else:
        _settle(state, attacker, defender, attack, defence)


def _assault_object(state: MissionState, attacker: int, square: Square) -> None:
    target = state.fixtures.get(square) or state.doors[square]
    if state.world.find(target, Probe):
        state.emit(Assaulted(attacker, target, square, (), ()))
        probe.harm(state)
        return
    profile, door = state.profile(attacker), state.door(square)
    dice = _roll(state, attacker)
    state.emit(Assaulted(attacker, target, square, dice, ()))
    if breaks(state.rules, profile, dice, bool(door and door.armoured)):
        if state.world.find(target, Duct):
            objectives.break_duct(state, target)
        else:
            doors.change(state, attacker, square, DoorState.DESTROYED)


def reroll(state: MissionState, melee: AskReroll, _: Reroll) -> None:
    assert melee.subject
    defending = melee.subject == melee.defender
    dice = list(melee.attack if defending else melee.defence)
    dice[dice.index(max(dice))] = state.dice.d6()
    state.emit(Rerolled(melee.subject, melee.attacker if defending else melee.defender, tuple(dice)))
    attack, defence = (tuple(dice), melee.defence) if defending else (melee.attack, tuple(dice))
    _settle(state, melee.attacker, melee.defender, attack, defence)


def keep_dice(state: MissionState, melee: AskReroll, _: Pass) -> None:
    _settle(state, melee.attacker, melee.defender, melee.attack, melee.defence)


def _settle(
    state: MissionState, attacker: int, defender: int, attack: tuple[int, ...], defence: tuple[int, ...]
) -> None:
    margin = max(attack) + state.profile(attacker).assault_bonus
    margin -= max(defence) + state.profile(defender).assault_bonus
    towards = OPPOSITE[_assault_target(state, attacker)[1]]
    if margin > 0:
        casualties.hit(state, defender, attacker, Cause.ASSAULT)
    elif state.positions[defender].facing is not towards:
        state.schedule(AskTurnToAttacker(SQUAD if defender in state.squad else ENEMY, defender, towards))
    elif margin < 0:
        casualties.hit(state, attacker, defender, Cause.ASSAULT)


def turn_to_attacker(state: MissionState, question: AskTurnToAttacker, _: TurnToAttacker) -> None:
    assert question.subject
    state.world.drop(question.subject, Sustain)
    movement.face(state, question.subject, question.facing)
