"""Losing wounds, dying, and the traits that undo either."""

from ...board.geometry import Square
from .. import components as parts
from ..events import Awarded, Cause, DemiseRolled, Healed, Hurt, Killed, RevivalRolled, Step, Throw
from ..model import Model
from ..position import within
from ..setup import NEVER, Amount
from ..table import Table


def hurt(table: Table, model: int, damage: int, cause: Cause, attacker: int | None = None) -> None:
    """Damage that only Feel No Pain can stop."""
    me = table.models[model]
    left, profile = me.wounds, me.profile
    rolled: dict[tuple[Step, int], list[int]] = {}
    for _ in range(damage):
        last = left == 1 and profile.last_wound < profile.fnp
        step, score = (Step.LAST_WOUND, profile.last_wound) if last else (Step.FEEL_NO_PAIN, profile.fnp)
        if score < NEVER:
            rolled.setdefault((step, score), []).append(die := table.dice.d6())
            if die >= score:
                continue
        left -= 1
        if not left:
            break
    throws = tuple([Throw(step, score, tuple(dice)) for (step, score), dice in rolled.items()])
    table.put(model, parts.Health(left))
    table.tell(Hurt(model, me.square, cause, damage, throws, me.wounds - left, left))
    if not left:
        _slay(table, me, cause, attacker)


def _slay(table: Table, me: Model, cause: Cause, killer: int | None) -> None:
    traits = me.profile.traits
    table.put(me.id, parts.Fallen(me.square, killer))
    table.drop(me.id, parts.Placed, parts.Awake, parts.Idle, parts.Slowed, parts.Shielded)
    table.tell(Killed(me.id, me.square, cause, killer))
    if not traits.revive_once_on or me.spent.revival:
        _lay_out(table, me, killer)
    if traits.deadly_demise:
        die = table.dice.d6()
        table.tell(DemiseRolled(me.id, me.square, die, die == 6))
        for other in list(table.models.values()) if die == 6 else ():
            if other.id in table.models and within(me.square, other.square, table.rules.demise_range):
                hurt(table, other.id, traits.deadly_demise.roll(table.dice), Cause.DEMISE)


def _lay_out(table: Table, me: Model, killer: int | None) -> None:
    """It is dead for good."""
    table.put(me.id, parts.Body(me.square))
    table.drop(me.id, parts.Fallen)
    if me.raider:
        table.put(me.id, parts.Gone(parts.Fate.DEAD, table.round, waiting=True))
    if killer is None or not table.everyone[killer].raider:
        return
    table.change(killer, parts.Haul, kills=table.everyone[killer].kills + 1)
    if me.garrison is None or killer not in table.models:
        return
    bonus = table.setup.layout.garrisons[me.garrison].bonus
    comrades = (other for other in table.everyone.values() if other.garrison == me.garrison)
    if bonus and not any(other.aboard or other.fallen for other in comrades):
        award(table, killer, bonus, me.garrison)


def award(table: Table, raider: int, amount: int, garrison: int | None = None) -> None:
    table.change(raider, parts.Haul, archeotech=table.models[raider].archeotech + amount)
    table.tell(Awarded(raider, amount, garrison))


def upkeep(table: Table) -> None:
    """After each model's turn: revivals, healing, and the end of any shield."""
    for me in list(table.everyone.values()):
        if me.fallen:
            _roll_revival(table, me, me.fallen.killer)
        if me.shielded:
            table.drop(me.id, parts.Shielded)
        if me.aboard and me.wounds < me.profile.wounds and me.profile.traits.full_heal_each_phase:
            table.put(me.id, parts.Health(me.profile.wounds))
            table.tell(Healed(me.id, me.profile.wounds))


def _nearest_free(table: Table, square: Square) -> Square | None:
    if table.free(square):
        return square
    return next((near for near in table.board.walk([square], table.closed) if table.free(near)), None)


def _roll_revival(table: Table, me: Model, killer: int | None) -> None:
    die, traits = table.dice.d6(), me.profile.traits
    square = _nearest_free(table, me.square) if die >= traits.revive_once_on else None
    table.change(me.id, parts.Spent, revival=True)
    table.tell(RevivalRolled(me.id, die, square))
    if square is None:
        _lay_out(table, me, killer)
    else:
        wounds = Amount.of(traits.revive_wounds).roll(table.dice)
        table.put(me.id, parts.Placed(square), parts.Health(min(wounds, me.profile.wounds)))
        table.drop(me.id, parts.Fallen)
