"""Close assault on models, doors, ducts and the probe."""

from ...board.geometry import OPPOSITE, Facing, Square, ahead
from ...core.game import Refusal
from ..agenda import AskReroll, AskTurnToAttacker
from ..commands import Assault, Pass, Reroll, TurnToAttacker
from ..components import DoorState, Duct, Lurking, Overwatch, Probe, Sustain
from ..events import Assaulted, Cause, Rerolled
from ..setup import ENEMY, SQUAD, Profile, Rules
from ..table import Table
from . import casualties, doors, movement, objectives, probe


def breaks(rules: Rules, profile: Profile, dice: tuple[int, ...], bulkhead: bool) -> bool:
    """Whether those dice destroy a door, duct or bulkhead."""
    if bulkhead:
        return dice.count(6) >= rules.bulkhead_sixes
    return max(dice) + profile.assault_bonus >= rules.door_score


def _thrust(table: Table, model: int) -> tuple[Square, Facing]:
    """The square that a model's assault falls on, and the way that it strikes."""
    if model in table.positions:
        square, facing = table.pose(model)
        return ahead(square, facing), facing
    way_in = movement.arrival(table, model)
    assert way_in and way_in.facing
    return way_in.square, way_in.facing


def price_assault(table: Table, assault: Assault) -> int | Refusal:
    model = assault.model
    stealer, on_board = table.is_stealer(model), model in table.positions
    if not stealer and model not in table.squad:
        return Refusal("A blip cannot assault.")
    if not on_board and not stealer:
        return Refusal("It is not on the board.")
    if not on_board and table.world.get(model, Lurking).held:
        return movement.MUST_WAIT
    square, _ = _thrust(table, model)
    if (other := table.occupant.get(square)) is not None:
        allowed = other in table.squad if stealer else table.is_stealer(other)
    else:
        allowed = on_board and (square in table.closed or (stealer and square in table.fixtures))
    return (
        table.rules.costs.assault if allowed else Refusal("There is no enemy or closed door straight ahead.")
    )


def strike(table: Table, assault: Assault) -> None:
    attacker = assault.model
    square, _ = _thrust(table, attacker)
    defender = table.occupant.get(square)
    if defender is None:
        _smash(table, attacker, square)
        return
    table.world.drop(defender, Overwatch)
    attack = table.dice.roll(table.profile(attacker).assault_dice)
    defence = table.dice.roll(table.profile(defender).assault_dice)
    table.emit(Assaulted(attacker, defender, square, attack, defence))
    trooper = attacker if attacker in table.squad else defender
    if table.profile(trooper).reroll:
        table.schedule(AskReroll(SQUAD, trooper, attacker, defender, attack, defence))
    else:
        _settle(table, attacker, defender, attack, defence)


def _smash(table: Table, attacker: int, square: Square) -> None:
    target = table.fixtures.get(square) or table.doors[square]
    if table.world.find(target, Probe):
        table.emit(Assaulted(attacker, target, square, (), ()))
        probe.harm(table)
        return
    profile, door = table.profile(attacker), table.door(square)
    dice = table.dice.roll(profile.assault_dice)
    table.emit(Assaulted(attacker, target, square, dice, ()))
    if breaks(table.rules, profile, dice, bool(door and door.bulkhead)):
        if table.world.find(target, Duct):
            objectives.break_duct(table, target)
        else:
            doors.change(table, attacker, square, DoorState.DESTROYED)


def reroll(table: Table, melee: AskReroll, _: Reroll) -> None:
    assert melee.subject
    defending = melee.subject == melee.defender
    dice = list(melee.attack if defending else melee.defence)
    dice[dice.index(max(dice))] = table.dice.d6()
    table.emit(Rerolled(melee.subject, melee.attacker if defending else melee.defender, tuple(dice)))
    attack, defence = (tuple(dice), melee.defence) if defending else (melee.attack, tuple(dice))
    _settle(table, melee.attacker, melee.defender, attack, defence)


def keep_dice(table: Table, melee: AskReroll, _: Pass) -> None:
    _settle(table, melee.attacker, melee.defender, melee.attack, melee.defence)


def _settle(
    table: Table, attacker: int, defender: int, attack: tuple[int, ...], defence: tuple[int, ...]
) -> None:
    margin = max(attack) + table.profile(attacker).assault_bonus
    margin -= max(defence) + table.profile(defender).assault_bonus
    towards = OPPOSITE[_thrust(table, attacker)[1]]
    if margin > 0:
        casualties.kill(table, defender, attacker, Cause.ASSAULT)
    elif table.positions[defender].facing is not towards:
        table.schedule(AskTurnToAttacker(SQUAD if defender in table.squad else ENEMY, defender, towards))
    elif margin < 0:
        casualties.kill(table, attacker, defender, Cause.ASSAULT)


def turn_to_attacker(table: Table, question: AskTurnToAttacker, _: TurnToAttacker) -> None:
    assert question.subject
    table.world.drop(question.subject, Sustain)
    movement.face(table, question.subject, question.facing)
