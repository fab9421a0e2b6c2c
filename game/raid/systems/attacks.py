"""These rules roll attacks, both ranged and melee."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...core.dice import Dice
from ..attack_profile import (
    CONVERSION_RANGE,
    AttackConditions,
    AttackProfile,
    attack_profile,
    mean_damage,
    mortal_wounds,
    unsaved_per_attack,
)
from ..commands import Aim, Fight, Gait, Shoot
from ..components import Shielded, Slowed, Spent
from ..events import (
    Attacked,
    Boosted,
    Cause,
    HazardRolled,
    MortalWoundsRolled,
    ShieldRaised,
    Sickened,
)
from ..model import Model
from ..position import Position, within
from ..setup import INFANTRY, NEVER, Amount, Weapon
from ..state import RaidState
from ..tasks import AskShield, Strike
from ..throws import AttackStep, Throw
from ..weapon_bonuses import has_boost, improved
from .casualties import hurt


def conditions_of(position: Position, me: Model, weapon: Weapon, foe: Model) -> AttackConditions:
    turn = position.turn_of(me.id)
    # A raider that shoots outside its own turn is reacting, which is not staying still.
    reacting = me.raider is not None and position.active_turn is not turn
    modifier = me.profile.traits.guide_hit_bonus if turn.guided == foe.id else 0
    if weapon.melee:
        modifier += sum(other.profile.traits.engaged_enemy_melee_hit_mod for other in position.engaged(me.id))
        return AttackConditions(
            charged=turn.charged, hit_modifier=modifier, boosted=turn.boosted, shielded=foe.shielded
        )
    unseen = weapon.indirect_fire and not position.sees(me.square, foe.square)
    ignores_cover = improved(weapon, me.profile.traits, False).ignores_cover
    return AttackConditions(
        far=weapon.conversion and not within(me.square, foe.square, CONVERSION_RANGE),
        unseen=unseen,
        boosted=turn.boosted,
        half_range=within(me.square, foe.square, weapon.range / 2),
        cover=not ignores_cover and (unseen or position.in_cover(foe.square, me.square)),
        stationary=not (reacting or turn.spent or turn.gait is Gait.ADVANCE),
        hit_modifier=modifier,
        shielded=foe.shielded,
    )


def profile_for(position: Position, model: int, aim: Aim, **overrides: bool) -> AttackProfile:
    """Return the attack's profile as things stand, but for the given fields of `AttackConditions`."""
    me, foe = position.models[model], position.models[aim.target]
    weapon = me.profile.weapons[aim.weapon]
    conditions = replace(conditions_of(position, me, weapon, foe), **overrides)
    stats = attack_profile(me.profile, weapon, foe.profile, conditions)
    return replace(stats, attacks=Amount(aim.share)) if aim.share else stats


def _opening(position: Position, model: int, aim: Aim) -> tuple[AttackProfile, ...]:
    """Return the roll for mortal wounds, if any, of an attack that begins with that aim."""
    me, foe = position.models[model].profile, position.models[aim.target].profile
    return mortal_wounds(me, foe, me.weapons[aim.weapon].melee, position.turn_of(model).charged)


def profiles_against(position: Position, attack: Shoot | Fight, target: int) -> tuple[AttackProfile, ...]:
    """Return all that the attack rolls against one of its targets."""
    aims = [aim for aim in attack.aims if aim.target == target]
    stats = tuple([profile_for(position, attack.model, aim, boosted=attack.boost) for aim in aims])
    return stats + _opening(position, attack.model, aims[0]) if attack.aims[0].target == target else stats


def can_boost(me: Model, melee: bool) -> bool:
    return not me.spent.boost and has_boost(me.profile.traits, melee)


def boost_choices(me: Model, melee: bool) -> tuple[bool, ...]:
    """List the values that an attack's `boost` may have."""
    return (False, True) if can_boost(me, melee) else (False,)


def spend_boost(state: RaidState, attack: Shoot | Fight) -> None:
    state.change_turn(boosted=attack.boost)
    if attack.boost:
        state.change(attack.model, Spent, boost=True)
        state.emit(Boosted(attack.model))


def harm_of(position: Position, model: int, aim: Aim, boosted: bool = False) -> float:
    """Estimate the wounds that one weapon takes."""
    return mean_damage(profile_for(position, model, aim, boosted=boosted), position.models[aim.target].wounds)


def declare(state: RaidState, model: int, aims: tuple[Aim, ...]) -> None:
    """Let each target raise its shield, then roll."""
    targets = dict.fromkeys(aim.target for aim in aims)
    state.schedule(*[AskShield(target, model, aims) for target in targets], Strike(model, aims))


def shield_helps(position: Position, question: AskShield) -> bool:
    foe = position.models[question.model]
    if not foe.profile.traits.once_per_game_invuln or foe.spent.shield:
        return False
    return any(
        profile_for(position, question.attacker, aim)
        != profile_for(position, question.attacker, aim, shielded=True)
        for aim in question.aims
        if aim.target == foe.id
    )


def raise_shield(state: RaidState, question: AskShield) -> None:
    state.change(question.model, Spent, shield=True)
    state.put(question.model, Shielded())
    state.emit(ShieldRaised(question.model, state.models[question.model].profile.traits.once_per_game_invuln))


def strike(state: RaidState, task: Strike) -> None:
    me = state.models[task.model]
    weapons = me.profile.weapons
    if used := dict.fromkeys(weapons[aim.weapon].name for aim in task.aims if weapons[aim.weapon].one_shot):
        state.change(me.id, Spent, weapons=(*me.spent.weapons, *used))
    _roll_mortal_wounds(state, me.id, task.aims[0])
    for aim in task.aims:
        # A Deadly Demise may have killed the attacker, and an earlier weapon the target.
        if task.model in state.models and aim.target in state.models:
            _use(state, task.model, aim)
    for weapon in dict.fromkeys(aim.weapon for aim in task.aims):
        if weapons[weapon].hazardous and task.model in state.models:
            state.emit(test := HazardRolled(task.model, state.dice.d6(), weapons[weapon].hazard_fails_on))
            if test.failed:
                hurt(state, task.model, state.rules.hazard_wounds, Cause.HAZARD)


def _roll_mortal_wounds(state: RaidState, model: int, aim: Aim) -> None:
    for stats in _opening(state, model, aim):
        die = state.dice.d6()
        state.emit(MortalWoundsRolled(model, aim.target, die, stats.wound))
        if die >= stats.wound:
            hurt(state, aim.target, stats.damage.roll(state.dice), Cause.MORTAL, model)


def _use(state: RaidState, model: int, aim: Aim) -> None:
    me, foe = state.models[model], state.models[aim.target]
    weapon = me.profile.weapons[aim.weapon]
    conditions = conditions_of(state, me, weapon, foe)
    stats = profile_for(state, model, aim)
    throws: list[Throw] = []
    count = stats.attacks.roll(state.dice)
    hits, lethal = _roll_hits(state.dice, stats, count, throws)
    ordinary, critical = _roll_wounds(state.dice, stats, hits, throws)
    unsaved = _roll_saves(
        state.dice, ((stats.save, ordinary + lethal), (stats.critical_save, critical)), throws
    )
    state.emit(
        Attacked(
            model=model,
            target=foe.id,
            origin=me.square,
            square=foe.square,
            weapon=weapon.label,
            style=weapon.style,
            melee=weapon.melee,
            cover=conditions.cover,
            attacks=count,
            throws=tuple([throw for throw in throws if throw.dice]),
            unsaved=unsaved,
            expected=round(stats.attacks.mean * unsaved_per_attack(stats), 4),
            lethal=lethal,
        )
    )
    if unsaved:
        damage = sum([stats.harm(stats.damage.roll(state.dice)) for _ in range(unsaved)])
        hurt(state, foe.id, damage, Cause.MELEE if weapon.melee else Cause.SHOT, model)
    change = me.profile.traits.plague_wind_move_mod if weapon.psychic and not weapon.melee else 0
    if change and hits + lethal and foe.id in state.models and INFANTRY in foe.profile.keywords:
        state.put(foe.id, Slowed(change))
        state.emit(Sickened(foe.id, change))


def _roll(
    dice: Dice,
    count: int,
    needed: int,
    reroll: int,
    steps: tuple[AttackStep, AttackStep],
    throws: list[Throw],
) -> tuple[int, ...]:
    """Return the dice, followed by a new one for each that showed `reroll` or less and so failed."""
    rolled = dice.roll(count)
    again = dice.roll(sum(die <= reroll for die in rolled))
    throws += Throw(steps[0], needed, rolled), Throw(steps[1], needed, again)
    return rolled + again


def _roll_hits(dice: Dice, stats: AttackProfile, attacks: int, throws: list[Throw]) -> tuple[int, int]:
    """Return the hits that must roll to wound, and those that wound without a roll."""
    if not stats.hit:
        return attacks, 0
    steps = AttackStep.HIT, AttackStep.HIT_REROLL
    rolled = _roll(dice, attacks, stats.hit, stats.hit_reroll, steps, throws)
    critical = sum(die >= stats.critical_hit for die in rolled)
    lethal = critical * stats.lethal
    sustained = sum([stats.sustained.roll(dice) for _ in range(critical)])
    return sum(die >= stats.hit for die in rolled) - lethal + sustained, lethal


def _roll_wounds(dice: Dice, stats: AttackProfile, hits: int, throws: list[Throw]) -> tuple[int, int]:
    """Return the numbers of ordinary and critical wounds."""
    steps = AttackStep.WOUND, AttackStep.WOUND_REROLL
    rolled = _roll(dice, hits, stats.wound, stats.wound_reroll, steps, throws)
    critical = sum(die >= stats.critical for die in rolled)
    return sum(die >= stats.wound for die in rolled) - critical, critical


def _roll_saves(dice: Dice, wounds: Sequence[tuple[int, int]], throws: list[Throw]) -> int:
    """Count the wounds that get through, given pairs of a save and a number of wounds."""
    unsaved = 0
    for save in dict.fromkeys(save for save, _ in wounds):
        count = sum(number for score, number in wounds if score == save)
        rolled = dice.roll(count) if save < NEVER else ()
        throws.append(Throw(AttackStep.SAVE, save, rolled))
        unsaved += count - sum(die >= save for die in rolled)
    return unsaved
