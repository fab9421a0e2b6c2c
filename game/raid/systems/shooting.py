"""These rules declare shots and guide them."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...core.game import Refusal
from ..commands import Aim, Cost, Gait, Guide, Shoot
from ..components import TurnStep
from ..events import Guided
from ..model import Model
from ..position import Position
from ..state import RaidState
from . import attacks
from .sound import make_noise
from .targeting import (
    combinations,
    fell_back,
    refuse_sighting,
    refuse_stage,
    refuse_target,
    refuse_weapons,
    sensible_combinations,
)


def refuse_aim(position: Position, me: Model, aim: Aim) -> Refusal | None:
    weapon, turn = me.profile.weapons[aim.weapon], position.turn_of(me.id)
    if turn.gait is Gait.ADVANCE and not (weapon.assault or me.profile.traits.shoot_after_advance):
        return Refusal("Only Assault weapons fire after an advance.")
    if refusal := refuse_target(
        position, me, aim.target, weapon.range, weapon.indirect_fire and not weapon.torrent
    ):
        return refusal
    if engaged := position.engaged(me.id):
        if not weapon.pistol:
            return Refusal("An engaged model fires only pistols.")
        if all(foe.id != aim.target for foe in engaged):
            return Refusal("An engaged model fires only at a model engaged with it.")
    friends = [other for other in position.engaged(aim.target) if not other.hostile_to(me)]
    if friends and weapon.blast:
        return Refusal("A Blast weapon cannot target a model engaged with its own side.")
    if any(friend.id != me.id for friend in friends):
        return Refusal("The target is engaged with another Nurgle model.")
    return None


def price_volley(position: Position, shoot: Shoot) -> Cost | Refusal:
    """Price a shot by the rules that hold both in the model's turn and in a reaction."""
    me = position.models[shoot.model]
    if refusal := refuse_weapons(me, shoot.aims, melee=False):
        return refusal
    if shoot.boost and not attacks.can_boost(me, melee=False):
        return Refusal("It has no shooting bonus to spend.")
    if len({me.profile.weapons[aim.weapon].pistol for aim in shoot.aims}) > 1:
        return Refusal("It fires its pistols or its other guns, not both.")
    for aim in shoot.aims:
        if refusal := refuse_aim(position, me, aim):
            return refusal
    return Cost(noise=position.rules.noise.shooting * len({aim.target for aim in shoot.aims}))


def price_shoot(position: Position, shoot: Shoot) -> Cost | Refusal:
    turn = position.turn_of(shoot.model)
    if fell_back(turn) and not position.models[shoot.model].profile.traits.shoot_after_fall_back:
        return Refusal("It cannot shoot after falling back.")
    return refuse_stage(turn, TurnStep.SHOOT) or price_volley(position, shoot)


def _aims(position: Position, me: Model, targets: Sequence[Model]) -> Iterator[list[Aim]]:
    """Yield the allowed aims of the model's other guns, and then those of its pistols."""
    for pistols in (False, True):
        aims = [
            Aim(index, target.id)
            for index, weapon in enumerate(me.profile.weapons)
            if not weapon.melee and weapon.pistol == pistols and not weapon.used_up(me.spent.weapons)
            for target in targets
        ]
        yield [aim for aim in aims if not refuse_aim(position, me, aim)]


def _shots(me: Model, aims: tuple[Aim, ...]) -> list[Shoot]:
    return [Shoot(me.id, aims, boost) for boost in attacks.boost_choices(me, melee=False)]


def shot_options(position: Position, me: Model, targets: Sequence[Model]) -> Iterator[Shoot]:
    """Yield every way to fire at some of those targets, whatever the stage of the turn."""
    for aims in _aims(position, me, targets):
        for chosen in combinations(me, aims):
            yield from _shots(me, chosen)


def sensible_shots(position: Position, me: Model, foe: Model) -> Iterator[Shoot]:
    """Yield the ways to fire at one target that hold no gun back without a reason."""
    harm = partial(attacks.harm_of, position, me.id)
    for aims in _aims(position, me, [foe]):
        for chosen in filter(None, sensible_combinations(me, aims, harm)):
            yield from _shots(me, chosen)


def fire(state: RaidState, shoot: Shoot, cost: Cost) -> None:
    make_noise(state, shoot.model, cost.noise)
    attacks.declare(state, shoot.model, shoot.aims)


def take_shot(state: RaidState, shoot: Shoot, cost: Cost) -> None:
    state.change_turn(stage=TurnStep.CHARGE)
    attacks.spend_boost(state, shoot)
    fire(state, shoot, cost)


def price_guide(position: Position, guide: Guide) -> Cost | Refusal:
    me, turn = position.models[guide.model], position.turn_of(guide.model)
    if not me.profile.traits.guide_hit_bonus:
        return Refusal("It cannot guide.")
    if turn.guided is not None:
        return Refusal("It has already picked a target this turn.")
    refusal = refuse_stage(turn, TurnStep.SHOOT)
    return refusal or refuse_sighting(position, me, guide.target, me.profile.traits.guide_range) or Cost()


def guide_at(state: RaidState, guide: Guide, _: Cost) -> None:
    state.change_turn(guided=guide.target)
    state.emit(Guided(guide.model, guide.target))
