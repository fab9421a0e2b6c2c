"""These rules cover losing wounds, dying, and the traits that undo either."""

from ...board.geometry import Square
from ...board.scenario import When
from .. import components as parts
from ..events import Awarded, Cause, DemiseRolled, Healed, Hurt, Killed, RevivalRolled
from ..model import Model
from ..position import within
from ..setup import NEVER, Amount
from ..state import RaidState
from ..throws import AttackStep, Throw


def hurt(state: RaidState, model: int, damage: int, cause: Cause, attacker: int | None = None) -> None:
    """Deal damage that only Feel No Pain can stop."""
    me = state.models[model]
    left, profile = me.wounds, me.profile
    rolled: dict[tuple[AttackStep, int], list[int]] = {}
    for _ in range(damage):
        last = left == 1 and profile.last_wound < profile.fnp
        step, score = (
            (AttackStep.LAST_WOUND, profile.last_wound) if last else (AttackStep.FEEL_NO_PAIN, profile.fnp)
        )
        if score < NEVER:
            rolled.setdefault((step, score), []).append(die := state.dice.d6())
            if die >= score:
                continue
        left -= 1
        if not left:
            break
    throws = tuple([Throw(step, score, tuple(dice)) for (step, score), dice in rolled.items()])
    state.put(model, parts.Health(left))
    state.emit(Hurt(model, me.square, cause, damage, throws, me.wounds - left, left))
    if not left:
        _slay(state, me, cause, attacker)


def _slay(state: RaidState, me: Model, cause: Cause, killer: int | None) -> None:
    traits = me.profile.traits
    state.put(me.id, parts.Fallen(me.square, killer))
    state.drop(me.id, parts.Placed, parts.Awake, parts.Idle, parts.Slowed, parts.Shielded)
    state.emit(Killed(me.id, me.square, cause, killer))
    if not traits.revive_once_on or me.spent.revival:
        _leave_body(state, me, killer)
    if traits.deadly_demise:
        die = state.dice.d6()
        state.emit(DemiseRolled(me.id, me.square, die, die == 6))
        for other in list(state.models.values()) if die == 6 else ():
            if other.id in state.models and within(me.square, other.square, state.rules.demise_range):
                hurt(state, other.id, traits.deadly_demise.roll(state.dice), Cause.DEMISE)


def _leave_body(state: RaidState, me: Model, killer: int | None) -> None:
    """Make the death final, and credit the killer."""
    state.put(me.id, parts.Body(me.square))
    state.drop(me.id, parts.Fallen)
    state.report(When.DEATH, me.id, me.square)
    if me.raider:
        state.put(me.id, parts.Gone(parts.Fate.DEAD, state.round, waiting=True))
    if killer is None or not state.everyone[killer].raider:
        return
    state.change(killer, parts.Haul, kills=state.everyone[killer].kills + 1)
    if me.garrison is None or killer not in state.models:
        return
    bonus = state.setup.layout.garrisons[me.garrison].bonus
    guards = (other for other in state.everyone.values() if other.garrison == me.garrison)
    if bonus and not any(other.aboard or other.fallen for other in guards):
        award(state, killer, bonus, me.garrison)


def award(state: RaidState, raider: int, amount: int, garrison: int | None = None) -> None:
    state.change(raider, parts.Haul, archeotech=state.models[raider].archeotech + amount)
    state.emit(Awarded(raider, amount, garrison))


def upkeep(state: RaidState) -> None:
    """Roll revivals, heal, and end any shield. This follows each model's turn."""
    for me in list(state.everyone.values()):
        if me.fallen:
            _roll_revival(state, me, me.fallen.killer)
        if me.shielded:
            state.drop(me.id, parts.Shielded)
        if me.aboard and me.wounds < me.profile.wounds and me.profile.traits.full_heal_each_phase:
            state.put(me.id, parts.Health(me.profile.wounds))
            state.emit(Healed(me.id, me.profile.wounds))


def _nearest_free(state: RaidState, square: Square) -> Square | None:
    if state.free(square):
        return square
    return next((near for near in state.board.walk([square], state.closed) if state.free(near)), None)


def _roll_revival(state: RaidState, me: Model, killer: int | None) -> None:
    die, traits = state.dice.d6(), me.profile.traits
    square = _nearest_free(state, me.square) if die >= traits.revive_once_on else None
    state.change(me.id, parts.Spent, revival=True)
    state.emit(RevivalRolled(me.id, die, square))
    if square is None:
        _leave_body(state, me, killer)
    else:
        wounds = Amount.of(traits.revive_wounds).roll(state.dice)
        state.put(me.id, parts.Placed(square), parts.Health(min(wounds, me.profile.wounds)))
        state.drop(me.id, parts.Fallen)
